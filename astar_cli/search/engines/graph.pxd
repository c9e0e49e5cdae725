# C types for graph.py.
cimport cython

from astar_cli.model.regions cimport wrapped_neighbour
from astar_cli.search.engines.open_lists cimport Heap

cdef int NEXT_STOREY, PREVIOUS_STOREY
cdef double INFINITE


@cython.final
cdef class Graph:
    cdef public double limit
    cdef const unsigned char[::1] moves, ground, first_direction
    cdef const double[::1] cell_costs
    cdef unsigned char[::1] has_links
    cdef dict links
    cdef int[8] offsets
    cdef double[8] prices
    cdef double storey_price
    cdef readonly int cols, size, most_edges
    cdef int storey_size, edge_count
    cdef bint uniform, stacked, wraps, is_reversed
    cdef int[::1] edge_cells, edge_moves
    cdef double[::1] edge_costs

    cpdef int neighbour(self, int cell, int direction) noexcept
    @cython.locals(cell=int)
    cdef set_links(self, dict links)
    @cython.locals(moves=int, direction=int, move=int, target=int, cost=double)
    cdef int list_edges(self, int cell) except -1
    cdef inline void join_storey(self, int cell, int target, int move) noexcept
    cdef inline void add_step(self, int cell, int target, int move, double price) noexcept
    cdef inline void add_edge(self, int target, int move, double cost) noexcept
    @cython.locals(moves="unsigned char[::1]", cell=int, direction=int)
    cpdef reverse(self)
    @cython.locals(g="double[::1]", result=object, closed="unsigned char[::1]", cell=int, edge=int, target=int, cost=double)
    cpdef object distances(self, object sources, bytes dead_ends, Heap open_list=*)
