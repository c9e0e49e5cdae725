# C types for strips.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef int DIRECTION_BITS, NEXT_QUERY


cdef class StripSearch(Search):
    cdef int shift, width, strip_size, places
    cdef int[16] lefts, rights
    cdef unsigned char[::1] ways
    cdef unsigned short[::1] marks

    @cython.locals(row=int, col=int, cell=int)
    cdef void copy_cells(self) noexcept
    cdef void copy_run(self, Py_ssize_t cell, Py_ssize_t place, Py_ssize_t count) noexcept
    @cython.final
    cdef inline int place_of(self, int cell) noexcept
    cpdef begin(self, int start, Goals goals)
    cdef int open_start(self, int place) except -1
    cdef int came_by(self, int cell) noexcept
