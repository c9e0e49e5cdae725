"""The range of costs, and how they are kept."""

from __future__ import annotations

import math

SQRT2 = math.sqrt(2)

# No product or sum of costs in this range leaves the range of a double.
LEAST_COST, GREATEST_COST = 1e-100, 1e100
# Doubles add whole numbers exactly up to here.
GREATEST_TOTAL = 2**53


def int_if_whole(number: float) -> float:
    """A whole number as an int, so that it prints as 56 and not 56.0."""
    return int(number) if number % 1 == 0 and number < GREATEST_TOTAL else number
