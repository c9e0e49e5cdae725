# C types for transforms.py.
cimport cython
from libc cimport math

cdef double FAR

@cython.locals(squares="double[::1]", centres="double[::1]", heights="double[::1]", starts="double[::1]", result=object, top=Py_ssize_t, end=Py_ssize_t, above=double, first=Py_ssize_t, cell=Py_ssize_t, col=Py_ssize_t, count=Py_ssize_t, centre=double, start=double, height=double)
cpdef object squared_distances(const unsigned char[::1] sources, Py_ssize_t cols, Py_ssize_t storey_rows)

@cython.locals(costs="double[::1]", result=object, size=Py_ssize_t, first=Py_ssize_t, cell=Py_ssize_t)
cpdef object chamfer_distances(const unsigned char[::1] sources, Py_ssize_t cols, double straight, double diagonal)

cdef void spread_from_row(double[::1] costs, Py_ssize_t source, Py_ssize_t row, Py_ssize_t cols, double straight, double diagonal) noexcept

@cython.locals(left="unsigned char[::1]")
cpdef bytearray farther_than(const unsigned char[::1] ground, const double[::1] squares, double limit)

@cython.locals(cell=Py_ssize_t, shortfall=double, own=double)
cpdef into_margin_costs(double[::1] squares, const double[::1] costs, double margin, double surcharge)

@cython.locals(left="unsigned char[::1]", sides="int[::1]", first=Py_ssize_t, col=Py_ssize_t, cell=Py_ssize_t, below=int, below_right=int, inner=int)
cpdef bytearray square_corners(const unsigned char[::1] ground, Py_ssize_t cols, Py_ssize_t side)
