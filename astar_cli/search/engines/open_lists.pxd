# C types for open_lists.py.
cimport cython


cdef long long CELL_BITS, CELL_MASK
cdef int FEW_CELLS
cdef double LAST_BUCKET
cdef int NO_NODE
cdef unsigned long long DE_BRUIJN, WORD
cdef unsigned char[64] BIT_NUMBER


cdef class Heap:
    cdef Py_ssize_t size, capacity
    cdef readonly bint newest_first
    cdef long long sequence, sequence_step
    cdef double[::1] fs
    cdef long long[::1] tags

    cdef void clear(self) noexcept
    cdef int push(self, int cell, double f) except -1
    @cython.final
    cdef inline long long new_tag(self, int cell) noexcept
    @cython.final
    cdef inline int insert(self, double f, long long tag) except -1
    @cython.final
    cdef inline int cell_of(self, long long tag) noexcept
    @cython.locals(gap=Py_ssize_t, child=Py_ssize_t)
    cdef int pop(self) except -2
    @cython.final
    cdef inline double least(self) noexcept
    @cython.final
    cdef inline void rise(self, Py_ssize_t gap, double f, long long tag) noexcept
    @cython.final
    cdef inline bint precedes(self, double f, long long tag, Py_ssize_t slot) noexcept
    @cython.locals(fs="double[::1]", tags="long long[::1]")
    cdef int grow(self) except -1


cdef class Buckets(Heap):
    cdef double buckets_per_f, f_min
    cdef long long count, bucket
    cdef int waiting, free, tied
    cdef int[::1] firsts, links
    cdef unsigned long long[::1] occupied
    cdef double[::1] node_fs
    cdef long long[::1] node_tags

    cdef void clear(self) noexcept
    cdef int push(self, int cell, double f) except -1
    @cython.final
    @cython.locals(bit="unsigned long long")
    cdef inline int add_to_bucket(self, long long bucket, double f, long long tag) except -1
    @cython.locals(node=int)
    cdef int pop(self) except -2
    @cython.final
    @cython.locals(bucket="long long", word="unsigned long long", lowest_bit="unsigned long long")
    cdef inline int next_bucket(self) noexcept
    @cython.final
    cdef inline int new_node(self, double f, long long tag, int following) except -1
    @cython.final
    cdef inline int release(self, int node) noexcept
    @cython.locals(fs="double[::1]", tags="long long[::1]", links="int[::1]", count=int, capacity=int)
    cdef int add_nodes(self) except -1


cdef class RoughBuckets(Buckets):
    @cython.locals(node=int)
    cdef int pop(self) except -2
