# C types for salesman.py.
cimport cython

cdef double INFINITE, LEAST_GAIN
cdef int NO_PLACE

@cython.locals(g="double[::1]", turned="int[::1]", came_from="int[::1]", places=int, every_goal=int, states=int, state=int, visited=int, here=int, there=int, onward=int, leg=int, cost=double, count=int, last=int, least_cost=double, fewest_turns=int)
cpdef tuple held_karp(const double[::1] costs, const int[::1] turns, const int[::1] goal_at, double tolerance)

@cython.locals(outside="int[::1]", nearest="double[::1]", count=Py_ssize_t, slot=Py_ssize_t, best=Py_ssize_t, joined=Py_ssize_t, place=Py_ssize_t, total=double, leg=double)
cpdef double spanning_tree_cost(const double[::1] costs, Py_ssize_t places, list chosen) except -1

cpdef bint is_better(double cost, long long turns, double rival, long long rival_turns, double tolerance) noexcept

@cython.locals(order="int[::1]", result=object, both_ways=double)
cpdef list good_order(double[::1] costs, Py_ssize_t places, bint returns=*)

@cython.locals(improved=bint, before=Py_ssize_t, after=Py_ssize_t, ends=double, to_last=double, from_first=double, joined=double)
cdef bint improve(const double[::1] costs, int[::1] order) noexcept

cdef bint saves(double old, double new) noexcept
cdef double leg_cost(const double[::1] costs, const int[::1] order, Py_ssize_t step, Py_ssize_t other) noexcept
cdef void reverse(int[::1] order, Py_ssize_t first, Py_ssize_t last) noexcept
