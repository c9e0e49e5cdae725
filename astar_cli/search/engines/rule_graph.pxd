# C types for rule_graph.py.
cimport cython

from astar_cli.search.engines.graph cimport Graph
from astar_cli.search.engines.hash_map cimport HashMap
from astar_cli.search.engines.state_graph cimport StateGraph, StateInfo

cdef int FORBIDDEN, BLOCKED_AHEAD, FREE_AHEAD, NO_SLIDE, JUMP, NOWHERE, WALL
cdef double GREATEST_COST


cdef class RuleGraph(StateGraph):
    cdef object rule, step, cost, may_end
    cdef double units, worth
    cdef bint false_is_a_state
    cdef list own_states
    cdef dict own_numbers
    cdef HashMap pairs, unfinished

    cpdef int number(self, object state) except -1
    @cython.locals(info=StateInfo)
    cpdef object own_state(self, int state)
    @cython.locals(graph=Graph, info=StateInfo, count=int, edge=int, own=int, extra=double)
    cdef int list_successors(self, int cell, int state) except -1
    @cython.final
    cdef inline tuple position(self, int cell)
    @cython.final
    cdef bint ends_slide(self, object own_state, int cell, int move) except -1
    @cython.final
    @cython.locals(info=StateInfo)
    cdef inline int arrive(self, int built_in, int own, int cell) except -1
    @cython.final
    @cython.locals(key="long long", info=StateInfo)
    cdef inline int pair(self, int built_in, int own) except -1
    @cython.final
    cdef inline int own_number(self, object own_state) except -1
    @cython.final
    cdef inline int number_of_step(self, object own_state) except -1
    @cython.final
    @cython.locals(amount=double)
    cdef inline double price(self, object cost) except -1


cdef class SuccessorGraph(RuleGraph):
    cdef object own_successors
    cdef int rows, cols
    cdef int[9] nearby_moves

    @cython.locals(info=StateInfo, count=int, target=int)
    cdef int list_successors(self, int cell, int state) except -1
    cdef inline object moves_from(self, object own_state, int cell)
    cdef inline int target_of(self, object there) except -2
    @cython.locals(cell=int)
    cdef inline int floor_at(self, int row, int col) noexcept
    cdef inline int move_between(self, int cell, int target) noexcept
    cdef int make_room(self) except -1
