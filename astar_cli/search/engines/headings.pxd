# C types for headings.py.
cimport cython

from astar_cli.search.engines.goals cimport Goals
from astar_cli.search.engines.heap cimport Heap
from astar_cli.search.engines.kernel cimport Search

cdef int NO_HEADING, NO_LABEL, CLOSED_BIT, CELL, HEADING, TURNS, PARENT
cdef Py_ssize_t FIELDS
cdef double ENDLESS
cdef int[8] ROW_STEPS, COL_STEPS


cdef class HeadingSearch(Search):
    cdef double[72] turn_prices
    cdef double least_turn, u_turn, tolerance, level, last_level
    cdef bint counts_turns, every_heading
    cdef int facing, count, arrival
    cdef Py_ssize_t room
    cdef Heap tied
    cdef int[::1] best, labels
    cdef unsigned short[::1] closed_headings
    cdef double[::1] label_g

    cpdef begin(self, int start, Goals goals)
    cpdef bint run(self, long long expansions) except -1
    @cython.final
    cdef inline bint advance(self) except -1
    @cython.locals(turns=int)
    @cython.final
    cdef inline int tie(self, int label) except -1
    @cython.final
    cdef inline bint close(self, int label) noexcept
    @cython.final
    cdef inline bint matters(self, int label) noexcept
    @cython.locals(moves=int, direction=int, turns=int)
    @cython.final
    cdef inline int extend(self, int label) except -1
    @cython.final
    cdef inline int offer(self, int cell, int heading, double g, int turns, int parent) except -1
    @cython.final
    cdef inline bint is_outdone(self, int cell, int heading, double g, int turns) noexcept
    @cython.locals(f=double, first=Py_ssize_t)
    @cython.final
    cdef inline int add_label(self, int cell, int heading, double g, int turns, int parent) except -1
    @cython.locals(down=int, right=int, steps=int)
    @cython.final
    cdef inline bint must_turn(self, int cell, int heading) noexcept
    @cython.final
    cdef inline double with_tolerance(self, double amount) noexcept
    @cython.final
    cdef inline int field(self, int label, int field) noexcept
    @cython.final
    cdef inline int best_field(self, int cell, int field) noexcept
    @cython.locals(labels="int[::1]", label_g="double[::1]")
    cdef int grow(self) except -1
    @cython.locals(label=int)
    cpdef list arrivals(self, set cells)
    cpdef tuple path(self)
    @cython.locals(length=Py_ssize_t, label=int, cells="int[::1]", result=object)
    cpdef tuple path_to(self, int last)
