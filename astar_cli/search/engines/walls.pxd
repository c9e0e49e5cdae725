# C types for walls.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals

cdef int[8] ROW_STEPS, COL_STEPS

@cython.locals(least=double, h=double, cell=int)
cpdef list nearest_cells(const unsigned char[::1] region, Goals goals, double tolerance)

@cython.locals(flood="int[::1]", walls="int[::1]", came_by="unsigned char[::1]", cell=int, neighbour=int, direction=int, head=Py_ssize_t, tail=Py_ssize_t, touched=Py_ssize_t)
cpdef list fewest_walls(const unsigned char[::1] ground, const unsigned char[::1] moves, int cols, set starts, set goals)
