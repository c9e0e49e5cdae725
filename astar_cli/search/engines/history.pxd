# C types for history.py.
cimport cython

from astar_cli.search.engines.kernel cimport Search

cdef int NONE, NEVER


cdef class History:
    cdef readonly object search
    cdef bint newest_first
    cdef int[::1] latest, ages, ended
    cdef readonly int[::1] closed, nodes, earlier, made
    cdef readonly double[::1] g, f
    cdef readonly int steps, entries

    cpdef bint record(self, int expansions) except -1
    cdef bint step(self) except -1
    cdef int close(self, int cell) except -1
    @cython.locals(entry=int, earlier=int)
    cdef int add(self, int node, int cell, double g, double f) except -1
    cpdef int state_at(self, int cell, int step) except -1
    @cython.locals(entry=int)
    cpdef int entry_at(self, int cell, int step) except -1
    @cython.locals(entry=int, length=int, last=int, place=int)
    cpdef tuple open_list(self, int step, int most)
    @cython.final
    cdef inline bint precedes(self, int entry, int other) noexcept


cdef class KernelHistory(History):
    cdef Search kernel

    @cython.locals(moves=int, cell=int)
    cdef bint step(self) except -1
