# C types for jumps.py.
cimport cython

cdef int LONGEST_RUN, TURN_AFTER_ONE_STEP
cdef int[8] VERTICAL, HORIZONTAL, STRAIGHT_FIRST


@cython.final
cdef class Jumps:
    cdef const unsigned char[::1] moves, onward
    cdef unsigned char[::1] runs
    cdef Py_ssize_t[8] offsets
    cdef Py_ssize_t size
    cdef int longest_run

    @cython.locals(cell=Py_ssize_t)
    cdef void measure_all(self, int direction) noexcept
    @cython.locals(unforced=int, turns=int, run=int)
    cdef inline int measure(self, Py_ssize_t cell, int direction) noexcept
    cdef void changed(self, Py_ssize_t cell) noexcept
    cdef void measure_behind(self, Py_ssize_t cell, int direction) noexcept
