# C types for sweeps.py.
cimport cython

from astar_cli.search.goals cimport Goals
from astar_cli.search.kernel cimport Search

cdef unsigned char OPEN, CLOSED
cdef int[8] ROW_STEPS, COL_STEPS

@cython.locals(alike="unsigned char[::1]", bit="unsigned char", cell=Py_ssize_t, direction=int)
cpdef bytearray like_neighbours(const unsigned char[::1] ground, Py_ssize_t rows, Py_ssize_t cols, int directions)

@cython.locals(least=double, greatest=double)
cpdef tuple cost_range(const double[::1] costs, const unsigned char[::1] ground)

@cython.locals(g="double[::1]", result=object, diagonal=bint)
cpdef object g_along(Search search, const int[::1] path)

@cython.locals(cell=int)
cpdef list estimates(Goals goals, cells)

@cython.locals(cells="unsigned char[::1]")
cpdef bytearray explored(Search search, ground)

@cython.locals(least=double)
cpdef int closest(Search search, Goals goals) except -1
