# C types for general.py.
cimport cython

from astar_cli.search.engines.open_lists cimport Heap
from astar_cli.search.engines.hash_map cimport HashMap
from astar_cli.search.engines.state_graph cimport StateGraph, StateInfo

cdef int[8] ROW_STEPS, COL_STEPS
cdef int NO_HEADING, LINK, NOWHERE
cdef unsigned char OPEN, CLOSED
cdef double INFINITE


@cython.final
cdef class StateSearch:
    cdef readonly StateGraph graph
    cdef readonly Heap open_list
    cdef Heap tied
    cdef HashMap later_nodes
    cdef int[::1] first_nodes, cells, states
    cdef double[72] turn_prices
    cdef readonly double[::1] g
    cdef readonly unsigned char[::1] closed
    cdef int[::1] turns, parents
    cdef unsigned char[::1] came_by
    cdef readonly list arrivals
    cdef list stage_limits
    cdef double g_weight, h_weight, tolerance, least_turn_cost, stop_margin, f_min, f_limit
    cdef bint keeps_cheapest, keeps_latest, reopens, counts_turns, stops_at_goal
    cdef int size, cols, most_nodes
    cdef readonly int current, expanded, opened
    cdef readonly bint finished, found

    cpdef bint run(self, long long expansions) except -1
    @cython.locals(info=StateInfo)
    cdef inline int close(self, int node) except -1
    @cython.locals(graph=StateGraph, n=int)
    cdef int expand(self, int node) except -1
    @cython.locals(info=StateInfo)
    cdef bint relax(self, int cell, int state, double g, int turns, int parent, int move) except -1
    cdef inline bint improves(self, int node, double g, int turns) noexcept
    cdef inline int add_node(self, int cell, int state) except -1
    cdef inline int first_node(self, int cell) noexcept
    cdef inline int find(self, int cell, int state) noexcept
    @cython.locals(info=StateInfo, rival=StateInfo)
    cdef inline bint dominates(self, int first, int state, double g) except -1
    cdef inline bint is_left_behind(self, int node) except -1
    cdef inline int push(self, int node, double f) except -1
    cdef inline int pop(self) except -2
    cdef inline int push_tied(self, int node) except -1
    cdef inline double f(self, int node, double h) except -1
    cpdef double priority(self, int node) except -1
    cpdef double h(self, int node) except -1
    @cython.locals(info=StateInfo, down=int, right=int, steps=int)
    cdef inline bint must_turn(self, int node) except -1
    @cython.locals(is_turn=bint)
    cdef inline int turns_after(self, int node, int move) except -1
    cdef inline double with_tolerance(self, double amount) noexcept
    cdef inline bint are_equal(self, double first, double second) noexcept
    cpdef int cell_of(self, int node) noexcept
    cpdef int state_of(self, int node) noexcept
    cdef inline StateInfo info(self, int node)
    cpdef int parent(self, int node) noexcept
    cpdef int turns_of(self, int node) noexcept
    @cython.locals(node=int, best=int)
    cpdef list best_arrivals(self)
    @cython.locals(graph=StateGraph, n=int, other=int)
    cpdef list tight_successors(self, int node)
    @cython.locals(graph=StateGraph, n=int, node=int, child=int)
    cpdef list children(self)
    @cython.locals(length=int, node=int, step=int, cells="int[::1]", moves="unsigned char[::1]", g="double[::1]", h="double[::1]", buffers=tuple)
    cpdef tuple path_to(self, int last)
    @cython.locals(node=int)
    cpdef list stop_steps(self, int last)
    @cython.locals(node=int)
    cpdef list own_states_to(self, int last)
    @cython.locals(cells="unsigned char[::1]", node=int, cell=int)
    cpdef bytearray explored(self, bint only_final=*)
    @cython.locals(node=int, rival=int)
    cpdef dict cheapest_nodes(self)
    @cython.locals(costs="double[::1]", result=object, node=int, cell=int)
    cpdef object least_costs(self, bint only_final=*)


cdef long long node_key(long long cell, long long state) noexcept
