# C types for regions.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef unsigned char OPEN, CLOSED
cdef int[8] ROW_STEPS, COL_STEPS

@cython.locals(cells="unsigned char[::1]")
cpdef bytearray explored(Search search, ground)

@cython.locals(least=double)
cpdef int closest(Search search, Goals goals) except -1

@cython.locals(flood="int[::1]", walls="int[::1]", came_by="unsigned char[::1]", cell=int, neighbour=int, direction=int)
cpdef list fewest_walls(const unsigned char[::1] ground, const unsigned char[::1] moves, int cols, int start, set goals)
