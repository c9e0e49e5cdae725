"""Where the rows of a maze are in a text."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from astar_cli.errors import MazeError, Message
from astar_cli.mechanics import Mechanics
from astar_cli.options.reading import Reading
from astar_cli.options.settings import NUMBER
from astar_cli.parsers.text.captions import (
    USE_LINES,
    Line,
    Margin,
    layout_error,
)
from astar_cli.parsers.text.dialects import Dialect

FEWEST_LABELS = 3  # cells that count up, for them to be headings where they are out of place
FEWEST_ROWS = 3  # of a block, for a wall to close it

EVEN_THE_ROWS = Message("make the rows equally long or, to have short ones padded, {}", USE_LINES)
SEVERAL_OR_STOREYS = Message(
    "pick one maze with {}, join storeys with {} or {}",
    Reading.maze.set_to(NUMBER),
    Mechanics.stack,
    Mechanics.stairs,
)


class Page(NamedTuple):
    """The lines of a text in which rows are to be found."""

    lines: list[Line]
    outside: Sequence[Line] = ()  # what is written outside a code fence
    dialect: Dialect | None = None  # if it is already known


class Layout(NamedTuple):
    """The rows of one maze, how they are split into cells, and what is written around them."""

    rows: Sequence[Line]
    dialect: Dialect
    margin: Margin = Margin()
    storeys: int = 1  # they are equally tall, and follow one another in `rows`
    has_lines: bool = True  # the rows are lines of the file, and not the values of an array
    labelled: tuple[int, int] = (0, 0)  # how many rows and columns had a number or a heading

    def error_at(self, row: int, problem: str, advice: str = USE_LINES) -> MazeError:
        """A refusal of one of the rows."""
        if self.has_lines:
            return layout_error(self.rows[row][0], problem, advice)
        return layout_error(None, f"row {row}: {problem}", advice)


class Rectangle(NamedTuple):
    cells: str  # their codes, row after row
    rows: Sequence[int]  # which of the layout's rows they are
    notes: Sequence[str] = ()
    short_rows: Mapping[int, int] | None = None


def with_storeys(layout: Layout, storeys: int) -> Layout:
    """A layout of several storeys. A pair beside them is no end, since it names no storey."""
    if storeys == 1:
        return layout
    ends = [(end, "a pair that names no storey") for end, _ in layout.margin.ends]
    margin = layout.margin._replace(ends=ends, may_hold_bare_ends=False)
    return layout._replace(storeys=storeys, margin=margin)
