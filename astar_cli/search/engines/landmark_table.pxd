# C types for landmark_table.py.
cimport cython

from astar_cli.search.engines.goals cimport Bound
from astar_cli.search.engines.open_lists cimport RoughBuckets

cdef int UNREACHED, FARTHEST, DIAGONALS, SPAN, MOST_GROUPS
cdef double ROUNDING


@cython.final
cdef class LandmarkTable:
    cdef unsigned char[::1] moves, is_open
    cdef int[::1] straight, diagonal, outward, inward
    cdef Py_ssize_t size, count
    cdef int[8] offsets
    cdef double straight_price, diagonal_price
    cdef bint is_symmetric
    cdef RoughBuckets open_list

    @cython.locals(cost=double)
    cdef int set_costs(self, const double[::1] cell_costs) except -1
    cdef void set_cost(self, Py_ssize_t cell, double cost) noexcept
    @cython.locals(column="int[::1]", landmark=int)
    cdef int fill(self, int[::1] table, Py_ssize_t number, object landmarks, bint inward) except -1
    cdef inline int open(self, int cell, int distance) except -1
    @cython.locals(cell=Py_ssize_t, neighbour=Py_ssize_t, entered=Py_ssize_t, direction=int, moves=int, distance=int)
    cdef inline int flood(self, int[::1] column, Py_ssize_t stride, bint inward) except -1
    cpdef bint is_shortcut(self, Py_ssize_t cell, int moves, double cost) except -1
    @cython.locals(cell=Py_ssize_t, moves=int, direction=int)
    cpdef add_shortcuts(self, list shortcuts)
    @cython.locals(cell=Py_ssize_t)
    cdef int repair(self, int[::1] column, set cells, bint inward) except -1
    cdef inline bint reaches(self, Py_ssize_t cell) noexcept
    cdef inline int excess(self, Py_ssize_t cell) noexcept


cdef class LandmarkBound(Bound):
    cdef LandmarkTable table
    cdef int[::1] outward, inward
    cdef Py_ssize_t groups
    cdef double units, worth
    cdef bint whole

    @cython.locals(slot=Py_ssize_t, outward=int, inward=int)
    cdef void add_goal(self, Py_ssize_t goal, Py_ssize_t group, bint is_first) noexcept
    @cython.locals(least=int, h=double)
    cdef double at(self, int cell) noexcept
    @cython.final
    @cython.locals(count=Py_ssize_t, row=Py_ssize_t, goal_row=Py_ssize_t, best=int, ahead=int, behind=int)
    cdef inline int to_group(self, Py_ssize_t cell, Py_ssize_t group) noexcept


cdef int rounded_down(double cost) noexcept

@cython.locals(offsets="int[8]", queue="int[::1]", seen="unsigned char[::1]", first=int, cell=int,
               neighbour=int, direction=int, head=int, size=int, depth=int, layer_end=int, deepest=int)
cpdef tuple place_landmarks(const unsigned char[::1] moves, int cols, int count)

@cython.locals(top=int, bottom=int, left=int, right=int, row=int, col=int, sides=double)
cdef int add_rim(const int[::1] piece, int cols, list columns) except -1

cdef double share(double amount) noexcept

@cython.locals(nearest=int, least=double, down=double, right=double)
cdef int nearest_to(const int[::1] piece, int cols, int row, int col) except -1
