# C types for terrain.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef int CLOSED_BIT, DIRECTION_BITS, NEXT_QUERY


cdef class TiledSearch(Search):
    cdef int shift, width, strip_size, place_count
    cdef int[16] lefts, rights
    cdef unsigned char[::1] tiled_moves
    cdef unsigned short[::1] tiled_state

    @cython.locals(row=int, col=int, cell=int)
    cdef void copy_cells(self) noexcept
    cdef void copy_run(self, Py_ssize_t cell, Py_ssize_t place, Py_ssize_t count) noexcept
    @cython.final
    cdef inline int place_of(self, int cell) noexcept
    cpdef begin(self, int start, Goals goals)
    cdef int open_start(self, int place) except -1
    cdef int came_by(self, int cell) noexcept


cdef class TerrainSearch(TiledSearch):
    cdef double[::1] cost_and_g

    cdef void copy_run(self, Py_ssize_t cell, Py_ssize_t place, Py_ssize_t count) noexcept
    cdef int open_start(self, int place) except -1
    cpdef bint run(self, long long expansions) except -1
    @cython.final
    @cython.locals(strip=int, row=int, col=int)
    cdef inline int close(self, int place) except -1
    @cython.final
    @cython.locals(in_strip=Py_ssize_t, above=Py_ssize_t, below=Py_ssize_t)
    cdef inline int offer_neighbours(self, Py_ssize_t place, int row, int col, double g) except -1
    @cython.final
    @cython.locals(is_new=int, is_cheaper=int)
    cdef inline int offer(self, Py_ssize_t place, int row, int col, double parent_g, int direction) except -1
    @cython.final
    cdef int open(self, Py_ssize_t place, int row, int col, double g, int direction) except -1


cdef class DialSearch(TiledSearch):
    cdef unsigned short[::1] cost_and_g
    cdef int[::1] stacks
    cdef Py_ssize_t[256] heights
    cdef Py_ssize_t capacity
    cdef long long[8] whole_prices
    cdef long long f_min, bucket_mask, longer, shorter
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
    @cython.locals(down=int, right=int, rows=int, cols=int, h="long long", bound="long long")
    cdef inline long long whole_h(self, int row, int col) noexcept
    @cython.final
    @cython.locals(stack=Py_ssize_t, height=Py_ssize_t)
    cdef inline void push(self, int place, long long f) noexcept
    @cython.locals(stacks="int[::1]", stack=Py_ssize_t, height=Py_ssize_t, capacity=Py_ssize_t)
    cdef int grow(self) except -1
