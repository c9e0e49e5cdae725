# C types for jps.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef int NO_GOAL, LONGEST_RUN, TURN_AFTER_ONE_STEP
cdef int[8] ROW_STEPS, COL_STEPS, VERTICAL, HORIZONTAL, STRAIGHT_FIRST


@cython.final
cdef class Jumps:
    cdef const unsigned char[::1] moves, onward
    cdef unsigned char[::1] runs
    cdef Py_ssize_t[8] offsets
    cdef Py_ssize_t size
    cdef int longest_run

    @cython.locals(cell=Py_ssize_t)
    cdef void measure_all(self, int direction) noexcept
    @cython.locals(unforced=int, turns=int, run=int)
    cdef inline int measure(self, Py_ssize_t cell, int direction) noexcept
    cdef void changed(self, Py_ssize_t cell) noexcept
    cdef void measure_behind(self, Py_ssize_t cell, int direction) noexcept


cdef class JumpSearch(Search):
    cdef Jumps jumps
    cdef int[::1] came_from
    cdef bint prunes
    cdef dict goals_in_row, goals_in_col

    @cython.locals(cell=int)
    cpdef begin(self, int start, Goals goals)
    @cython.locals(moves=int)
    cdef int expand(self, int cell) except -1
    @cython.final
    @cython.locals(steps=int, unforced=int)
    cdef inline int run_diagonally(self, Py_ssize_t cell, int row, int col, double g, int direction) except -1
    @cython.final
    @cython.locals(run=int, steps=int)
    cdef inline int run_straight(self, Py_ssize_t cell, int row, int col, double g, int direction) except -1
    @cython.final
    @cython.locals(rows=int, cols=int, steps=int)
    cdef inline int steps_to_goal(self, int row, int col, int direction) except -1
    @cython.final
    @cython.locals(steps=int)
    cdef inline int steps_to_goals_line(self, int row, int col, int direction) noexcept
    @cython.final
    cdef inline int land(self, int cell, int row, int col, double g, int direction) except -1
    @cython.final
    cdef inline int ways_on(self, int cell, int came_by) noexcept
    @cython.locals(cell=int, place=int, down=int, right=int, diagonal=int, diagonal_steps=int, straight_steps=int)
    cdef int trace_back(self) noexcept
    @cython.final
    @cython.locals(offset=int, step=int)
    cdef inline int write_run(self, int last, Py_ssize_t place, int direction, int steps) noexcept


@cython.locals(index=Py_ssize_t)
cdef int next_along(list line, int position, int sign) except -1
