"""The compiled search loops. Read kernel.py first, and general.py for mazes with rules."""

# In the kernel and the fast engines, a cell's state is one 16-bit number. It holds the query that
# last reached the cell, whether the cell is closed, and the direction that it was entered by. A new
# query takes a higher number, so nothing needs resetting between queries. These are here because a
# compiled module's own constants cannot be imported.
DIRECTION_BITS = 7
CLOSED_BIT = 8
NEXT_QUERY = 16
LAST_QUERY = 0xFFF0

# In a state graph: the state after an illegal move, and what lies ahead of a mover that may slide.
FORBIDDEN = -1
NO_SLIDE, BLOCKED_AHEAD, FREE_AHEAD = range(3)
