# C types for regions.py.
cimport cython

cdef int[8] ROW_STEPS, COL_STEPS
cdef int UPWARD, DOWNWARD, LEFTWARD, RIGHTWARD
cdef double ROUNDING

@cython.locals(row=int, col=int, top=int, next_row=int)
cpdef int wrapped_neighbour(int cell, int direction, int storey_rows, int cols) noexcept

@cython.locals(allowed="unsigned char[::1]", cell=int, direction=int)
cpdef bytearray climbable(const double[::1] heights, int storey_rows, int cols, double rise, double fall)

@cython.locals(alike="unsigned char[::1]", bit="unsigned char", cell=Py_ssize_t, direction=int)
cpdef bytearray like_neighbours(const unsigned char[::1] ground, Py_ssize_t rows, Py_ssize_t cols, int wanted)

@cython.locals(size=Py_ssize_t, outward=int, col=Py_ssize_t, first=Py_ssize_t)
cpdef bint leads_off_grid(const unsigned char[::1] moves, Py_ssize_t cols) except -1

@cython.locals(region="unsigned char[::1]", stack="int[::1]", height=int, cell=int, neighbour=int, direction=int)
cpdef bytearray flood_fill(const unsigned char[::1] moves, int cols, object sources)

@cython.locals(flood="int[::1]", walls="int[::1]", came_by="unsigned char[::1]", cell=int, neighbour=int, direction=int, head=Py_ssize_t, tail=Py_ssize_t, touched=Py_ssize_t)
cpdef list fewest_walls(const unsigned char[::1] ground, const unsigned char[::1] moves, int cols, set starts, set goals)
