# C types for scanner.py.
cimport cython

cdef unsigned char SPACE, MINUS, POINT, ZERO, NINE
cdef Py_ssize_t EXACT_DIGITS


@cython.final
cdef class Scanner:
    cdef double[::1] numbers, bounds, powers
    cdef const unsigned char[::1] codes
    cdef readonly Py_ssize_t filled
    cdef object read_cell, code_of

    @cython.locals(
        size=Py_ssize_t, at=Py_ssize_t, cells=Py_ssize_t, begin=Py_ssize_t, first=Py_ssize_t,
        point=Py_ssize_t, whole=Py_ssize_t, digits="long long", byte="unsigned char",
        is_negative=bint, is_plain=bint, value=double, code=int, row=bytearray,
    )
    cpdef bytearray row(self, bytes line, unsigned char delimiter)
    @cython.locals(digit=int, span=Py_ssize_t)
    cdef inline int classify(self, double value) except -1


@cython.locals(cell=Py_ssize_t)
cpdef reprice(double[::1] costs, const unsigned char[::1] kinds, const double[::1] prices)
