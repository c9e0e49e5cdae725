# C types for arrays.py.
cimport cython

cdef double ENDLESS

@cython.locals(priced="unsigned char[::1]", strays=Py_ssize_t, others=Py_ssize_t, cost=double, has_cost=int)
cpdef tuple priced_cells(const double[::1] values, double least, double most)

@cython.locals(zero="unsigned char[::1]")
cpdef bytes zero_cells(const double[::1] values)
