# C types for jps.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef unsigned long long DE_BRUIJN, WORD
cdef int[8] ROW_STEPS, COL_STEPS, VERTICAL, HORIZONTAL
cdef unsigned char[64] BIT_NUMBER


cdef class JumpSearch(Search):
    cdef const unsigned char[::1] onward
    cdef int[::1] came_from
    cdef unsigned long long[::1] stops
    cdef Py_ssize_t[8] origins, row_strides, col_strides
    cdef int jumped_from
    cdef bint prunes
    cdef frozenset goal_stops

    cdef void mark_stops(self, int direction, int rows) noexcept
    @cython.locals(stop=bint, differs="unsigned long long")
    @cython.final
    cdef inline void mark_stop(self, int row, int col, int direction, bint is_goal) noexcept
    @cython.locals(cell=int)
    cpdef begin(self, int start, Goals goals)
    @cython.locals(moves=int)
    cdef int expand(self, int cell) except -1
    cdef int run_diagonally(self, int cell, int row, int col, double g, int direction) except -1
    @cython.final
    cdef inline int run_straight(self, int cell, int row, int col, double g, int direction) except -1
    @cython.final
    cdef inline int steps_to_stop(self, Py_ssize_t bit) noexcept
    @cython.final
    cdef inline int land(self, int cell, int row, int col, double g, int direction) except -1
    @cython.final
    cdef inline int ways_on(self, int cell, int came_by) noexcept
    @cython.final
    cdef inline Py_ssize_t bit(self, int row, int col, int direction) noexcept
    @cython.locals(rows=int, cols=int, down=int, right=int)
    cdef int step_back(self, int cell) noexcept
