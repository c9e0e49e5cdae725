# C types for goals.py.
cimport cython

cdef int CELLS_A_VISIT


cdef class Bound:
    cdef double at(self, int cell) noexcept


@cython.final
cdef class Goals:
    cdef frozenset cells
    cdef int size, cols, count, first, row, col
    cdef double longer, shorter, direct
    cdef int[::1] top, bottom, left, right
    cdef const double[::1] table
    cdef Bound bound
    cdef bint is_simple, measures_many, has_table, is_staggered
    cdef int shifts_columns, shifted_parity
    cdef long long visits_left

    cpdef double estimate(self, int row, int col) except -1
    cdef inline double estimate_to_one(self, int row, int col) noexcept
    cdef double estimate_to_many(self, int row, int col) except -1
    cdef inline double distance(self, double rows, double cols) noexcept
    cdef inline int line_of(self, int row, int col) noexcept
    cdef inline int along_line(self, int row, int col) noexcept
    cdef inline double hex_distance(self, double lines, double halves) noexcept
    cdef double nearest(self, int node, int row, int col, double best) noexcept
    cdef inline double to_box(self, int node, int row, int col) noexcept
    @cython.locals(node=int, cell=int, row=int, col=int)
    cdef int build_tree(self) except -1
    cdef int build_table(self) except -1
    @cython.locals(order="long long")
    cpdef long long z_order(self, int cell) noexcept


@cython.locals(least=double, h=double, cell=int)
cpdef list nearest_cells(const unsigned char[::1] region, Goals goals, double tolerance)

cpdef estimate_each(Goals goals, const int[::1] cells, double[::1] h, double beyond=*)
