# C types for flood.py.
cimport cython

@cython.locals(
    depths="int[::1]", queue="int[::1]", rows=int, head=int, tail=int, cell=int, row=int, col=int,
    near=int, near_row=int, near_col=int, is_step=bint,
)
cpdef flood(const unsigned char[::1] ground, int cols, sources, bint diagonals)
