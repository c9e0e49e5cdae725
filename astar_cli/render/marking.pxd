# C types for marking.py.
cimport cython

@cython.locals(index=Py_ssize_t)
cpdef mark(bytearray blocks, indexes, unsigned char code)
