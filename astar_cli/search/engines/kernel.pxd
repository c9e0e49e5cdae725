# C types for kernel.py. A method that Python types as returning None returns an error flag here.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.open_lists cimport Heap

cdef int NOWHERE, NEXT_QUERY, LAST_QUERY
cdef int DIRECTION_BITS, CLOSED_BIT
cdef int[8] ROW_STEPS, COL_STEPS
cdef unsigned char OPEN, CLOSED
cdef double INFINITE


cdef class Search:
    cdef const unsigned char[::1] moves, first_direction
    cdef const double[::1] cell_costs
    cdef readonly double[::1] g
    cdef unsigned short[::1] state
    cdef int[::1] trail
    cdef unsigned char[::1] trail_steps
    cdef object trail_buffer, trail_steps_buffer
    cdef int[8] offsets
    cdef double[8] prices
    cdef double g_weight, h_weight, f_limit
    cdef int cols, size, start, open_state, closed_state
    cdef bint uniform
    cdef Goals goals
    cdef readonly Heap open_list
    cdef readonly int current
    cdef readonly long long expanded, opened
    cdef readonly bint finished, found

    cpdef begin(self, int start, Goals goals)
    cpdef bint run(self, long long expansions) except -1
    @cython.locals(moves=int)
    cdef int expand(self, int cell) except -1
    @cython.final
    cdef inline double step_cost(self, int into, int direction) noexcept
    @cython.final
    cdef inline bint relax(self, int cell, int row, int col, double g, int direction) except -1
    @cython.final
    cdef inline double f(self, double g, int row, int col) except -1
    @cython.final
    cdef inline bint is_goal(self, int cell) except -1
    cdef int came_by(self, int cell) noexcept
    cpdef int parent(self, int cell) except -2
    cpdef double priority(self, int cell) except -1
    @cython.locals(cells="unsigned char[::1]", cell=int)
    cpdef bytearray explored(self)
    @cython.locals(costs="double[::1]", result=object, cell=int)
    cpdef object least_costs(self)
    cpdef bint is_closed(self, int cell) except -1
    cpdef tuple path(self)
    @cython.locals(cell=int, place=int)
    cdef int trace_back(self) noexcept
