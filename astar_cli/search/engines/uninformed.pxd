# C types for uninformed.py.
cimport cython

from astar_cli.search.engines.kernel cimport Search

cdef double FORGOTTEN


cdef class UninformedSearch(Search):
    cdef bint depth_first

    @cython.locals(moves=int)
    cdef int expand(self, int cell) except -1
