# C types for costs.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals

@cython.locals(least=double, greatest=double)
cpdef tuple cost_range(const double[::1] costs, const unsigned char[::1] ground)

@cython.locals(g="double[::1]", result=object, is_straight=bint)
cpdef object g_along(const int[::1] path, int cols, double straight, double diagonal, const double[::1] costs)

@cython.locals(cell=int)
cpdef list estimates(Goals goals, cells)
