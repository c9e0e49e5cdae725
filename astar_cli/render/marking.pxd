# C types for marking.py.
cimport cython

@cython.locals(index=Py_ssize_t)
cpdef mark(bytearray blocks, indexes, unsigned char code)

cpdef overlay(unsigned char[::1] blocks, const unsigned char[::1] codes)

cpdef bytearray banded(const double[::1] values, const double[::1] edges, int first)
