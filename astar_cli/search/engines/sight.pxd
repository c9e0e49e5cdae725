# C types for sight.py.
cimport cython

cdef int NORTH, WEST, EAST, SOUTH


@cython.final
cdef class LineOfSight:
    cdef const unsigned char[::1] moves, ground
    cdef int rows, cols, margin
    cdef double radius

    @cython.locals(step=Py_ssize_t)
    cpdef list smooth(self, const int[::1] path)
    @cython.locals(seen=Py_ssize_t, hidden=Py_ssize_t, ahead=Py_ssize_t)
    cdef Py_ssize_t farthest_in_sight(self, const int[::1] path, Py_ssize_t step) noexcept
    cdef bint joins(self, int cell, int target) noexcept
    @cython.locals(down=int, right=int, vertical=int, horizontal=int, row_step=int, col_step=int, lead=int)
    cdef bint crosses_open_sides(self, int cell, int target) noexcept
    @cython.locals(down=int, right=int, top=int, bottom=int, row=int, col=int, first=int, last=int, low=double, high=double, half_band=double)
    cdef bint keeps_radius(self, int cell, int target) noexcept
