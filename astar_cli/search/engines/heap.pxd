# C types for heap.py.
cimport cython

cdef long long CELL_BITS, CELL_MASK


cdef class Heap:
    cdef Py_ssize_t size, room
    cdef readonly bint newest_first
    cdef long long turn, turn_step
    cdef double[::1] fs
    cdef long long[::1] tickets

    cdef void clear(self) noexcept
    cdef int push(self, int cell, double f) except -1
    @cython.final
    cdef inline long long ticket(self, int cell) noexcept
    @cython.final
    cdef inline int insert(self, double f, long long ticket) except -1
    @cython.final
    cdef inline int cell_of(self, long long ticket) noexcept
    @cython.locals(gap=Py_ssize_t, child=Py_ssize_t)
    cdef int pop(self) except -2
    @cython.final
    cdef inline double least(self) noexcept
    @cython.final
    cdef inline void rise(self, Py_ssize_t gap, double f, long long ticket) noexcept
    @cython.final
    cdef inline bint precedes(self, double f, long long ticket, Py_ssize_t slot) noexcept
    @cython.locals(fs="double[::1]", tickets="long long[::1]")
    cdef int grow(self) except -1
