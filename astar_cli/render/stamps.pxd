# C types for stamps.py.
cimport cython

@cython.locals(index=Py_ssize_t)
cpdef stamp(bytearray blocks, indexes, unsigned char code)
