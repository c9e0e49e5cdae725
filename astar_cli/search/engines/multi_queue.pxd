# C types for multi_queue.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef double NEVER
cdef unsigned int LOW_BITS
cdef int CLOSED_BIT
cdef unsigned char[8][256] BEYOND_PARENT


cdef class MultiQueueSearch(Search):
    cdef const unsigned char[::1] queue_for
    cdef long long[::1] stack, entries
    cdef double[::1] fs
    cdef Py_ssize_t height, capacity, count
    cdef Py_ssize_t[8] heads, tails
    cdef double[8] rises
    cdef double f_min
    cdef unsigned int straight, diagonal
    cdef unsigned int[::1] low_g

    cpdef begin(self, int start, Goals goals)
    @cython.locals(entry="long long", cell=int, moves=int)
    cpdef bint run(self, long long expansions) except -1
    @cython.final
    @cython.locals(above=Py_ssize_t, below=Py_ssize_t)
    cdef inline int offer_neighbours(self, int cell, int moves) except -1
    @cython.final
    cdef inline bint offer(self, Py_ssize_t cell, unsigned int g, int direction, Py_ssize_t towards) except -1
    @cython.final
    @cython.locals(entry="long long", height=Py_ssize_t, is_open=bint)
    cdef inline bint advance(self) noexcept
    @cython.locals(entries="long long[::1]", fs="double[::1]", queue=Py_ssize_t, position=Py_ssize_t, old=Py_ssize_t, slot=Py_ssize_t)
    cdef int grow(self) except -1


cdef long long entry_of(long long cell, int moves) noexcept

@cython.locals(up=int, left=int, steepness=int)
cdef int bearing(int rows, int cols) noexcept

@cython.locals(moves=int, needed_move=int, covered=int)
cdef list beyond_parent(int came_by)
