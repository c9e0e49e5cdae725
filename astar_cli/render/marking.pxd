# C types for marking.py.
cimport cython

@cython.locals(index=Py_ssize_t)
cpdef mark(bytearray blocks, indexes, unsigned char code)

cpdef overlay(unsigned char[::1] blocks, const unsigned char[::1] codes)

cpdef bytearray banded(const double[::1] values, const double[::1] edges, int first)

@cython.locals(
    height=Py_ssize_t, down=Py_ssize_t, across=Py_ssize_t, row=Py_ssize_t, col=Py_ssize_t,
    walls=Py_ssize_t, area=Py_ssize_t, topmost=int,
)
cpdef bytearray downsampled(
    const unsigned char[::1] blocks, Py_ssize_t width, Py_ssize_t factor, int first_grey
)
