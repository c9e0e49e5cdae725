# C types for ring.py.
cimport cython

from astar_cli.search.engines.kernel cimport Search
from astar_cli.search.engines.strips cimport StripSearch

cdef int CLOSED_BIT


cdef class RingSearch(StripSearch):
    cdef unsigned short[::1] cost_and_g
    cdef int[::1] stacks
    cdef Py_ssize_t[256] heights
    cdef Py_ssize_t room
    cdef long long[8] whole_prices
    cdef long long level, wrap, longer, shorter
    cdef bint crowded

    cdef void copy_run(self, Py_ssize_t cell, Py_ssize_t place, Py_ssize_t count) noexcept
    cdef int open_start(self, int place) except -1
    @cython.locals(stack=Py_ssize_t)
    cpdef bint run(self, long long expansions) except -1
    @cython.final
    @cython.locals(strip=int, row=int, col=int)
    cdef inline void close(self, int place) noexcept
    @cython.final
    @cython.locals(in_strip=Py_ssize_t, above=Py_ssize_t, below=Py_ssize_t)
    cdef inline void offer_neighbours(self, Py_ssize_t place, int row, int col, long long g) noexcept
    @cython.final
    @cython.locals(g="long long")
    cdef inline bint offer(self, Py_ssize_t place, int row, int col, long long parent_g, int direction) noexcept
    @cython.final
    @cython.locals(down=int, right=int, rows=int, cols=int)
    cdef inline long long whole_h(self, int row, int col) noexcept
    @cython.final
    @cython.locals(stack=Py_ssize_t, height=Py_ssize_t)
    cdef inline void push(self, int place, long long f) noexcept
    @cython.locals(stacks="int[::1]", stack=Py_ssize_t, height=Py_ssize_t, room=Py_ssize_t)
    cdef int grow(self) except -1
