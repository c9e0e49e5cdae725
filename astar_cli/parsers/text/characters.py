"""The one reader of the character formats: split the cells, apply a legend, place the ends."""

from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.appearance import Appearance
from astar_cli.buffers import as_doubles
from astar_cli.errors import MazeError
from astar_cli.maze import FLOOR, Maze
from astar_cli.parsers.ends import given_cells, place_ends
from astar_cli.parsers.source import ReadOptions, Source
from astar_cli.parsers.text import doubts
from astar_cli.parsers.text.cells import split_grid
from astar_cli.parsers.text.grid import Grid, number
from astar_cli.parsers.text.key import Key
from astar_cli.parsers.text.legends import LEGENDS, Legend
from astar_cli.rules import Rules


class CharacterParser(NamedTuple):
    legend: Legend

    @property
    def name(self) -> str:
        return self.legend.name

    def recognises(self, source: Source) -> bool:
        grid, options = source.once(split_grid), source.options
        if not _has_evidence(self.legend, grid, options):
            return False
        key = Key(self.legend, grid, options)
        return key.ground.keys() >= grid.symbols if self.legend.loose else not key.strange

    def parse(self, source: Source) -> Maze:
        return read_grid(self.legend, source.once(split_grid), source.options)


def nearest_parser(source: Source) -> CharacterParser:
    """The format that an unrecognised grid comes closest to, which can best say what is wrong."""
    grid, options = source.once(split_grid), source.options
    likely = [legend for legend in LEGENDS if _has_evidence(legend, grid, options)]
    return CharacterParser(min(likely, key=lambda legend: len(Key(legend, grid, options).strange)))


def read_grid(legend: Legend, grid: Grid, options: ReadOptions, header: Sequence[str] = ()) -> Maze:
    key = Key(legend, grid, options)
    doubts.check(key)
    start, goals = key.marks.find(grid, options)
    if legend.one_goal and len(goals) > 1 and not options.goals:
        problem = f"eating all {len(goals)} dots is another puzzle"
        raise grid.error_at(goals[1], f"{problem}; use --goal . for the nearest, or --goal ROW,COL")
    maze = Maze(
        grid.rows,
        grid.cols,
        grid.coded(key.ground),
        costs=_costs(grid, key.costs),
        format=legend.name,
        rules=legend.rules,
        appearance=_appearance(legend, grid, key, header),
        notes=[*grid.notes, *key.notes],
    )
    maze.start = None if start is None else divmod(start, grid.cols)
    maze.goals = tuple(divmod(goal, grid.cols) for goal in goals)
    try:
        place_ends(maze, options, doubt=grid.coordinates)
    except MazeError as error:
        if legend.name == "matrix" and not options.wall and _inverting_mends(maze, grid, options):
            raise MazeError(f"{error}; or, if 1 is the floor, use --wall 0") from None
        raise
    return maze


def _inverting_mends(maze: Maze, grid: Grid, options: ReadOptions) -> bool:
    """Whether an end is on a 1, and none is on a 0."""
    ends = given_cells(maze, options)
    under = {grid.cells[maze.index(end)] if maze.contains(end) else "0" for end in ends}
    return "1" in under and "0" not in under


def _has_evidence(legend: Legend, grid: Grid, options: ReadOptions) -> bool:
    if legend.separated and not (grid.separator and any(map(number, grid.symbols))):
        return False
    # A format's own rules are not assumed on the strength of symbols that flags redefine.
    held = grid.symbols
    if options.named and legend.rules != Rules():
        held -= _redefined(legend, options)
    return legend.evidence(lambda chars: not held.isdisjoint(chars))


def _redefined(legend: Legend, options: ReadOptions) -> set[str]:
    walls, floors = set(legend.walls), set(legend.floors)
    as_walls = (
        set(options.wall) if options.wall or not options.floor else floors - set(options.floor)
    )
    as_marks = options.start_symbols | options.goal_symbols
    return (as_walls - walls) | (set(options.floor) - floors) | (as_marks & (walls | floors))


def _costs(grid: Grid, costs: dict[str, float]) -> Sequence[float] | None:
    if not costs:
        return None
    if len(costs) < 128:
        codes = dict.fromkeys(grid.symbols, 0) | {s: code for code, s in enumerate(costs, 1)}
        return as_doubles(grid.coded(codes), dict(enumerate([1, *costs.values()])))
    from array import array

    return array("d", map((dict.fromkeys(grid.symbols, 1.0) | costs).__getitem__, grid.cells))


def _appearance(legend: Legend, grid: Grid, key: Key, header: Sequence[str]) -> Appearance:
    marks = key.marks
    erased = (*marks.symbols, *key.old_path)
    floors = [s for s in (*legend.floors, *sorted(grid.symbols)) if key.ground.get(s) == FLOOR]
    plain = (s for s in floors if s not in erased and key.costs.get(s, 1) == 1)
    floor = next(plain, "." if legend.loose else legend.floors[0])
    glyphs = floor, key.path, marks.start_glyph, marks.goal_glyph
    return Appearance(grid.cells, grid.separator, tuple(header), *glyphs, erased)
