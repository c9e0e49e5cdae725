"""What the jobs find."""

from astar_cli.results.explanations import CLOSED as CLOSED
from astar_cli.results.explanations import OPEN as OPEN
