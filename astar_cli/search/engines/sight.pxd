# C types for sight.py.
cimport cython

cdef int NORTH, WEST, EAST, SOUTH

@cython.locals(step=Py_ssize_t)
cpdef list smooth(const int[::1] path, const unsigned char[::1] moves, int cols)

@cython.locals(seen=Py_ssize_t, hidden=Py_ssize_t, ahead=Py_ssize_t)
cdef Py_ssize_t far_in_sight(const int[::1] path, Py_ssize_t step, const unsigned char[::1] moves, int cols) noexcept

@cython.locals(down=int, right=int, vertical=int, horizontal=int, row_step=int, col_step=int, lead=int)
cdef bint in_sight(int cell, int target, const unsigned char[::1] moves, int cols) noexcept
