# C types for costs.py.
cimport cython

cdef double INFINITE, ALL_WHOLE

@cython.locals(least=double, greatest=double, cost=double, whole=bint)
cpdef tuple cost_range(const double[::1] costs, const unsigned char[::1] ground)

@cython.locals(within="unsigned char[::1]")
cpdef bytearray keep_within(double[::1] costs, double limit)

@cython.locals(found=Py_ssize_t, greatest=double)
cpdef Py_ssize_t most_expensive(const double[::1] costs, double tolerance) except -1

@cython.locals(costs="double[::1]", result=object, price=double, prices="double[8]")
cpdef object costs_along(const int[::1] path, const unsigned char[::1] directions, list step_prices, const double[::1] cell_costs)

cpdef accumulate(double[::1] costs)
