# C types for arrays.py.
cimport cython

cdef double WALL_COST

@cython.locals(ground="unsigned char[::1]", out_of_range=Py_ssize_t, not_one=Py_ssize_t, cost=double, is_floor=int)
cpdef tuple priced_cells(const double[::1] values, double least, double most)

@cython.locals(is_zero="unsigned char[::1]")
cpdef bytes zero_cells(const double[::1] values)
