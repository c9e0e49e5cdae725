"""Moved to astar_cli.comparison."""

from astar_cli.comparison import Tally as Tally
