# C types for walls.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef unsigned char OPEN, CLOSED
cdef int[8] ROW_STEPS, COL_STEPS

@cython.locals(states="unsigned char[::1]")
cpdef bytearray explored(Search search)

@cython.locals(within="unsigned char[::1]", farthest=int, greatest=double)
cpdef tuple closed_within(Search search, double limit, double tolerance)

@cython.locals(least=double, h=double, cell=int)
cpdef list nearest_cells(const unsigned char[::1] region, Goals goals, double tolerance)

@cython.locals(flood="int[::1]", walls="int[::1]", came_by="unsigned char[::1]", cell=int, neighbour=int, direction=int)
cpdef list fewest_walls(const unsigned char[::1] ground, const unsigned char[::1] moves, int cols, int start, set goals)
