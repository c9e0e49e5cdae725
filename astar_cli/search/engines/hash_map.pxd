# C types for hash_map.py.
cimport cython

cdef unsigned long long GOLDEN_RATIO, LOW_64_BITS


@cython.final
cdef class HashMap:
    cdef long long[::1] slots
    cdef Py_ssize_t count
    cdef int bits

    cdef int get(self, long long key) noexcept
    cdef int add(self, long long key, int value) except -1
    @cython.locals(mixed="unsigned long long", place=Py_ssize_t)
    cdef inline Py_ssize_t place_of(self, long long key) noexcept
    @cython.locals(old="long long[::1]", old_place=Py_ssize_t)
    cdef int grow(self) except -1
