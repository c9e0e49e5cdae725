# C types for dead_ends.py.
cimport cython

from astar_cli.search.engines.hash_map cimport HashMap
from astar_cli.search.engines.open_lists cimport Heap

cdef int NOWHERE
cdef double INFINITE


@cython.final
cdef class DeadEnds:
    cdef object graph
    cdef HashMap later_nodes
    cdef int[::1] first_nodes, cells, states, pending, last_edges, sources, earlier_edges, parents
    cdef double[::1] g
    cdef unsigned char[::1] can_end, came_by
    cdef bytearray is_final, is_stopped
    cdef list starts
    cdef int size, edge_count, oldest, top
    cdef readonly int count, resting_states

    @cython.locals(key="long long", first=int, node=int)
    cdef int node(self, int cell, int state) except -1
    @cython.locals(node=int)
    cdef int add_node(self, int cell, int state) except -1
    @cython.locals(node=int, cell=int, state=int)
    cpdef bint run(self, long long expansions, bint depth_first) except -1
    cdef inline int add_edge(self, int source, int target) except -1
    @cython.locals(stack="int[::1]", height=int, node=int, edge=int)
    cpdef bint flood_back(self) except -1
    cdef inline bint is_trap(self, int node) except -1
    @cython.locals(open_list=Heap, closed=bytearray, traps=bytearray, node=int, nearest=int, child=int, move=int, cell=int, state=int, cost=double, g=double)
    cpdef tuple traps_within(self, double limit)
    cpdef tuple path_to(self, int node)
