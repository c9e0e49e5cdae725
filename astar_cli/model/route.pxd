# C types for route.py.
cimport cython

@cython.locals(turns=Py_ssize_t, no_heading=int, first_link=int, direction=int)
cdef Py_ssize_t count_turns(const unsigned char[::1] directions, int heading) except -1

@cython.locals(kept="int[::1]", result=object, count=Py_ssize_t, last=Py_ssize_t, step=Py_ssize_t)
cdef object ends_and_bends(const int[::1] cells, const unsigned char[::1] directions)

@cython.locals(length=double, down=double, right=double)
cdef double length_along(const int[::1] cells, int cols) noexcept
