# C types for sweeps.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef unsigned char OPEN, CLOSED
cdef int[8] ROW_STEPS, COL_STEPS

@cython.locals(alike="unsigned char[::1]", bit="unsigned char", cell=Py_ssize_t, direction=int)
cpdef bytearray like_neighbours(const unsigned char[::1] ground, Py_ssize_t rows, Py_ssize_t cols, int directions)

@cython.locals(least=double, greatest=double)
cpdef tuple cost_range(const double[::1] costs, const unsigned char[::1] ground)

@cython.locals(g="double[::1]", result=object, is_straight=bint)
cpdef object g_along(const int[::1] path, int cols, double straight, double diagonal, const double[::1] costs)

@cython.locals(cell=int)
cpdef list estimates(Goals goals, cells)

@cython.locals(cells="unsigned char[::1]")
cpdef bytearray explored(Search search, ground)

@cython.locals(least=double)
cpdef int closest(Search search, Goals goals) except -1

@cython.locals(flood="int[::1]", walls="int[::1]", came_by="unsigned char[::1]", cell=int, neighbour=int, direction=int)
cpdef list fewest_walls(const unsigned char[::1] ground, const unsigned char[::1] moves, int cols, int start, set goals)
