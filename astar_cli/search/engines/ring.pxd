# C types for ring.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.kernel cimport Search

cdef int CLOSED_BIT


cdef class RingSearch(Search):
    cdef unsigned char[::1] low_f, small_costs
    cdef int[::1] stacks
    cdef Py_ssize_t[128] heights
    cdef Py_ssize_t room
    cdef long long level, wrap, straight, diagonal, longer, shorter

    @cython.final
    cdef inline void copy_cost(self, Py_ssize_t cell) noexcept
    @cython.locals(stack=Py_ssize_t)
    cpdef begin(self, int start, Goals goals)
    @cython.locals(stack=Py_ssize_t)
    cpdef bint run(self, long long expansions) except -1
    @cython.final
    @cython.locals(above=Py_ssize_t, below=Py_ssize_t, rows=int, cols=int, g="long long")
    cdef inline int offer_neighbours(self, int cell) except -1
    @cython.final
    cdef inline long long h(self, int rows, int cols) noexcept
    @cython.final
    @cython.locals(f="long long", state=int, low_f=int, is_new=int, is_better=int, stack=Py_ssize_t, height=Py_ssize_t)
    cdef inline int offer(self, Py_ssize_t cell, long long price, long long f_if_free, int direction) except -1
    @cython.locals(stacks="int[::1]", stack=Py_ssize_t, height=Py_ssize_t, room=Py_ssize_t)
    cdef int grow(self) except -1
