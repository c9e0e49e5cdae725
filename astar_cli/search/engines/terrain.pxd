# C types for terrain.py.
cimport cython

from astar_cli.search.engines.kernel cimport Search
from astar_cli.search.engines.strips cimport StripSearch

cdef int CLOSED_BIT


cdef class TerrainSearch(StripSearch):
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
