# C types for numbering.py.
cimport cython

cdef unsigned long long GOLDEN_RATIO, LOW_64_BITS


@cython.final
cdef class Numbering:
    cdef long long[::1] keys
    cdef int[::1] slots
    cdef int count
    cdef Py_ssize_t capacity

    cdef int find(self, long long key) noexcept
    cdef int add(self, long long key) except -1
    @cython.locals(mixed="unsigned long long", mask=Py_ssize_t, slot=Py_ssize_t, stride=Py_ssize_t)
    cdef inline Py_ssize_t slot_of(self, long long key) noexcept
    @cython.locals(number=int)
    cdef int grow(self) except -1
