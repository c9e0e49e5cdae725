# C types for state_graph.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.graph cimport Graph
from astar_cli.search.engines.hash_map cimport HashMap
from astar_cli.search.engines.open_lists cimport Heap

cdef int LINK, FORBIDDEN, NO_SLIDE, BLOCKED_AHEAD, FREE_AHEAD, KIND_BITS
cdef double INFINITE


cdef class Target:
    cpdef double estimate(self, int cell) except -1


cdef class MetricTarget(Target):
    cdef Goals goals
    cpdef double estimate(self, int cell) except -1


cdef class TableTarget(Target):
    cdef const double[::1] table
    cpdef double estimate(self, int cell) except -1


cdef class NearbyTarget(Target):
    cdef HashMap slots
    cdef double[::1] distances
    cdef readonly double radius

    @cython.locals(open_list=Heap, cell=int, edge=int, neighbour=int, distance=double, cost=double)
    cdef double flood(self, Graph graph, object goals, int most_cells) except -1
    cpdef double estimate(self, int cell) except -1


@cython.final
cdef class StateInfo:
    cdef bint is_final
    cdef int heading, family, stage, aim, built_in, own
    cdef list targets
    cdef double rest

    @cython.locals(twin=StateInfo)
    cdef StateInfo paired(self, int built_in, int own)
    @cython.locals(target=Target, nearest=double)
    cdef double estimate(self, int cell) except -1


cdef class StateGraph:
    cdef readonly Graph graph
    cdef readonly object rules
    cdef readonly list states
    cdef list infos
    cdef dict numbers
    cdef const int[::1] kinds
    cdef const unsigned char[::1] slides, allowed
    cdef bint has_slides, is_confined, uses_moves
    cdef HashMap transitions
    cdef int[::1] transition_states, next_cells, next_states, next_moves
    cdef double[::1] transition_costs, next_costs

    cpdef int number(self, object state) except -1
    cpdef object own_state(self, int state)
    @cython.final
    cdef int built_in_number(self, object state) except -1
    @cython.final
    cdef int add_state(self, object state, StateInfo info) except -1
    @cython.locals(n=int)
    cpdef list successors(self, int cell, int state)
    @cython.locals(graph=Graph, count=int, edge=int)
    cdef int list_successors(self, int cell, int state) except -1
    @cython.final
    @cython.locals(key="long long")
    cdef inline int transition(self, int state, int here, int there, int move, int ahead) except -1
    @cython.final
    cdef inline int kind_ahead(self, int cell, int move) noexcept
    @cython.final
    cdef int ask_rules(self, int transition, int state, int here, int there, int move, int ahead) except -1
