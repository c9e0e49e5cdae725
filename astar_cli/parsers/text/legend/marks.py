"""Decide which symbols mark the start and the goals, and find them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze
from astar_cli.parsers.places import KINDS_OF_PLACE, cell_at
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid


class Marks(NamedTuple):
    """The symbols that place each end, and those that would but for a flag."""

    start: set[str]
    goal: set[str]
    overridden: set[str]
    start_glyph: str
    goal_glyph: str

    @property
    def symbols(self) -> set[str]:
        return self.start | self.goal | self.overridden

    def missing(self, options: ReadOptions) -> list[str]:
        """The ends that neither a mark nor a flag places."""
        has_start, has_goal = self.start or options.start is not None, self.goal or options.goals
        return ["start"] * (not has_start) + ["goal"] * (not has_goal)

    def find(self, grid: Grid, options: ReadOptions) -> tuple[int | None, list[int]]:
        """The indexes of the start and of the goals."""
        for flag, wanted in (("start", options.start_symbols), ("goal", options.goal_symbols)):
            for symbol in sorted(wanted):
                if not _either_case([symbol], grid.symbols):
                    raise MazeError(f"no cell holds {quoted(symbol)}; --{flag} is {KINDS_OF_PLACE}")
        starts = sorted(index for symbol in self.start for index in islice(grid.find(symbol), 2))
        if len(starts) > 1:
            second = f"{quoted(grid.at(starts[1]))} marks a second start"
            raise grid.error_at(starts[1], f"{second}; keep one, or choose with --start ROW,COL")
        if len({symbol.upper() for symbol in self.goal}) > 1 and options.seeks_goal:
            first, second = sorted(self.goal)[:2]
            doubt = f"either '{first}' or '{second}' could mark the goal"
            raise grid.error_at(next(grid.find(second)), f"{doubt}; choose with --goal")
        goals = sorted(index for symbol in self.goal for index in grid.find(symbol))
        return (starts[0] if starts else None), goals


def choose_marks(
    grid: Grid, options: ReadOptions, pairs: tuple[tuple[str, str], ...], taken: set[str]
) -> Marks:
    """The marks in `grid`, given the format's `pairs` and the symbols `taken` as wall or floor."""
    named_start = _either_case(options.start_symbols, grid.symbols)
    named_goal = _either_case(options.goal_symbols, grid.symbols)
    free = grid.symbols - taken - named_start - named_goal
    start_letter, goal_letters = _likeliest_pair(pairs, free)
    start, goal = _present(start_letter, free), _present(goal_letters, free)
    if grid.names and (
        words := {symbol for symbol in free if len(symbol) > 1 and symbol.isalpha()}
    ):
        from astar_cli.parsers.text.captions import end_named

        start |= {word for word in words if end_named(word) == "start"}
        goal |= {word for word in words if end_named(word) == "goal"}
    # A repeated letter is as likely to be trees or grass, unless it is all that a start can aim at.
    has_start = start or (named_start and not options.goals)
    if not has_start or named_goal or len({symbol.upper() for symbol in goal}) > 1:
        goal = {s for s in goal if not s.isalpha() or grid.stands_once(s)}
    overridden: set[str] = set()
    if options.start is not None:
        overridden |= start
    if options.goals:
        overridden |= goal
    return Marks(
        named_start | start - overridden,
        named_goal | goal - overridden,
        overridden,
        min(named_start or start, default=start_letter),
        min(named_goal or goal, default=goal_letters[0]),
    )


@lru_cache(maxsize=32)
def _likeliest_pair(pairs: tuple[tuple[str, str], ...], free: frozenset[str]) -> tuple[str, str]:
    return max(pairs, key=lambda pair: [bool(_present(letters, free)) for letters in pair])


def _present(letters: str, free: frozenset[str]) -> set[str]:
    return {*letters, *letters.swapcase()} & free


def given_indexes(grid: Grid, options: ReadOptions) -> list[int]:
    """The cells of the ends that flags give by position."""
    blank = Maze(grid.rows, grid.cols, bytes(len(grid.codes)))
    cells = filter(None, (cell_at(blank, end) for end in (options.start, *options.goals)))
    return [blank.index(cell) for cell in cells if blank.contains(cell)]


def _either_case(wanted: Iterable[str], symbols: frozenset[str]) -> set[str]:
    return {symbol if symbol in symbols else symbol.swapcase() for symbol in wanted} & symbols
