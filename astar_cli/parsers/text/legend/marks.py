"""Decide which symbols mark the starts and the goals, and find them."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from astar_cli.directions import Cell
from astar_cli.model.ends import EndCells, share_symbols
from astar_cli.model.maze import Maze
from astar_cli.model.places import positions
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import end_named
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.legend.legends import MarkPairs
from astar_cli.parsers.text.legend.named import NamedSymbols


class Marks(NamedTuple):
    """The symbols that place each end, and those that would but for a flag."""

    start: set[str]
    goal: set[str]
    unused_start: set[str]
    unused_goal: set[str]
    start_glyph: str
    goal_glyph: str

    @property
    def unused(self) -> set[str]:
        return self.unused_start | self.unused_goal

    @property
    def symbols(self) -> set[str]:
        return self.start | self.goal | self.unused_start | self.unused_goal

    def in_words(self) -> dict[str, str]:
        return dict.fromkeys(self.goal, "goal") | dict.fromkeys(self.start, "start")

    def missing(self, options: ReadOptions) -> list[str]:
        """The ends that are needed, and that neither a mark nor a flag places."""
        missing = []
        if not (self.start or options.start):
            missing.append("start")
        if not self.goal and options.seeks_goal:
            missing.append("goal")
        return missing


def choose_marks(
    grid: SymbolGrid, options: ReadOptions, named: NamedSymbols, pairs: MarkPairs
) -> Marks:
    """The symbols that flags name as ends, and the format's own marks among the others."""
    free = grid.symbols.difference(
        named.walls, named.floors, named.starts, named.goals, named.rule_meanings
    )
    start_letter, goal_letters = _likeliest_pair(pairs, free)
    start, goal = _either_case(start_letter, free), _either_case(goal_letters, free)
    if grid.names:
        words = {symbol for symbol in free if len(symbol) > 1 and symbol.isalpha()}
        start |= {word for word in words if end_named(word) == "start"}
        goal |= {word for word in words if end_named(word) == "goal"}
    # A repeated letter is as likely to be trees or grass, unless it is all that a start can aim at.
    has_start = start or (named.starts and not options.goal)
    if not has_start or named.goals or len({symbol.upper() for symbol in goal}) > 1:
        goal = {s for s in goal if not s.isalpha() or grid.is_unique(s)}
    return Marks(
        start=named.starts if options.start else start,
        goal=named.goals if options.goal else goal,
        unused_start=start if options.start else set(),
        unused_goal=goal if options.goal else set(),
        start_glyph=min(named.starts or start, default=_free_glyph(start_letter + "&{", options)),
        goal_glyph=min(named.goals or goal, default=_free_glyph(goal_letters + "$}", options)),
    )


def _free_glyph(glyphs: str, options: ReadOptions) -> str:
    """How to draw an end that has no mark, so that the same flags do not read it as a door."""
    return next((glyph for glyph in glyphs if glyph not in options.named), glyphs[0])


@lru_cache(maxsize=32)
def _likeliest_pair(pairs: MarkPairs, free: frozenset[str]) -> tuple[str, str]:
    return max(pairs, key=lambda pair: [bool(_either_case(letters, free)) for letters in pair])


def _either_case(letters: str, symbols: frozenset[str]) -> set[str]:
    return {*letters, *letters.swapcase()} & symbols


def place_marks(
    maze: Maze, grid: SymbolGrid, marks: Marks, options: ReadOptions, cell_at: Callable[[int], Cell]
) -> None:
    """Give `maze` the ends that are marked. `cell_at` gives the cell for an index of `grid`."""
    of_start = {symbol: list(grid.find(symbol)) for symbol in marks.start}
    of_goal = {symbol: list(grid.find(symbol)) for symbol in marks.goal}
    starts, goals = share_symbols(of_start, of_goal, options.start, options.goal)
    maze.starts = tuple(dict.fromkeys(map(cell_at, starts)))
    maze.goals = tuple(dict.fromkeys(map(cell_at, goals)))


def marked_ends(maze: Maze, marks: Marks) -> EndCells:
    """Those of the maze's ends that symbols mark, as opposed to numbers beside its grid."""
    return EndCells(maze.starts if marks.start else (), maze.goals if marks.goal else ())


def given_indexes(grid: SymbolGrid, options: ReadOptions) -> list[int]:
    """The cells of the ends that flags give by position."""
    blank = Maze(grid.rows, grid.cols, bytes(len(grid.codes)))
    cells = positions(blank, (*options.start, *options.goal))
    return [blank.index(cell) for cell in cells if blank.contains(cell)]
