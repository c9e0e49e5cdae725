# C types for sight.py.
cimport cython
from libc cimport math

cdef int NORTH, WEST, EAST, SOUTH
cdef double ROUNDING


@cython.final
cdef class LineOfSight:
    cdef const unsigned char[::1] moves, ground
    cdef const double[::1] squares
    cdef int rows, cols
    cdef double radius, margin

    @cython.locals(step=Py_ssize_t)
    cpdef list smooth(self, const int[::1] path)
    @cython.locals(seen=Py_ssize_t, hidden=Py_ssize_t, ahead=Py_ssize_t)
    cdef Py_ssize_t farthest_in_sight(self, const int[::1] path, Py_ssize_t step) noexcept
    @cython.locals(cell=int, target=int, radius=double)
    cdef bint joins(self, const int[::1] path, Py_ssize_t first, Py_ssize_t last) noexcept
    @cython.locals(down=int, right=int, step=Py_ssize_t, least=double)
    cdef double margin_along(self, const int[::1] path, Py_ssize_t first, Py_ssize_t last) noexcept
    @cython.locals(down=int, right=int, vertical=int, horizontal=int, row_step=int, col_step=int, lead=int)
    cdef bint crosses_open_sides(self, int cell, int target) noexcept
    @cython.locals(down=int, right=int, extent=int, top=int, bottom=int, row=int, col=int, first=int, last=int, low=double, high=double, half_band=double)
    cdef bint keeps_radius(self, int cell, int target, double radius) noexcept
