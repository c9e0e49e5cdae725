"""From a grid of symbols to a maze: choose a legend, settle what is in doubt, place the ends."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache, partial

from astar_cli.buffers import as_doubles
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import MANY_COSTS, Appearance, Legend
from astar_cli.model.maze import WALL, Maze
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.options.symbols import characters
from astar_cli.parsers.ends import complete_ends, missing_ends
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import EndsInDoubt
from astar_cli.parsers.text.grid import SymbolGrid, number
from astar_cli.parsers.text.legend.ambiguity import Doubt, find_doubts, known_meanings
from astar_cli.parsers.text.legend.legends import LEGENDS, MATRIX, PATH, TILES, FormatLegend
from astar_cli.parsers.text.legend.marks import given_indexes, marked_ends, place_marks
from astar_cli.parsers.text.legend.meanings import SymbolMeanings
from astar_cli.parsers.text.legend.named import NamedSymbols

MOST_KINDS = 128  # that `SymbolGrid.coded` can tell apart


def read_symbols(
    grid: SymbolGrid, options: ReadOptions, legend: FormatLegend | None = None
) -> Maze:
    """The maze under `legend`, or else under the first legend that explains the grid."""
    meanings = _meanings(grid, options, legend)
    doubts = find_doubts(meanings)
    if legend is None and _is_worth_inferring(meanings, doubts):
        from astar_cli.parsers.text.legend.evidence import infer

        maze = infer(meanings, partial(_read_without_doubt, grid))
        if maze:
            return maze
    if not doubts:
        return _build(meanings)
    from astar_cli.parsers.text.legend.refusal import refusal

    error = refusal(grid, known_meanings(meanings), doubts, _ends_in_question(meanings, doubts))
    if options.needs_ends or not all(doubt.can_wait for doubt in doubts):
        raise error
    return _build(meanings, ends_error=error)


def _read_without_doubt(grid: SymbolGrid, options: ReadOptions) -> Maze:
    meanings = _meanings(grid, options, None)
    if find_doubts(meanings):
        raise MazeError("the flags leave a symbol in doubt")
    return _build(meanings)


def _is_worth_inferring(meanings: SymbolMeanings, doubts: list[Doubt]) -> bool:
    marks, options = meanings.marks, meanings.options
    has_spare_symbols = len(meanings.grid.symbols - marks.symbols) > 2
    if not (doubts or (has_spare_symbols and marks.missing(options))):
        return False
    # Under rules, a flood fill proves nothing, and it matters which end is the start.
    has_rules = options.rule_flags or options.has_other_neighbours
    return not (has_rules or any(doubt.is_final for doubt in doubts))


def _ends_in_question(meanings: SymbolMeanings, doubts: list[Doubt]) -> list[str]:
    """The ends that are missing once the marks in doubt are set aside."""
    doubtful = {symbol for doubt in doubts for symbol in doubt.symbols}
    marks = meanings.marks
    sure = marks._replace(start=marks.start - doubtful, goal=marks.goal - doubtful)
    return sure.missing(meanings.options)


def _meanings(
    grid: SymbolGrid, options: ReadOptions, legend: FormatLegend | None
) -> SymbolMeanings:
    named = NamedSymbols(grid, options)
    if legend or options.numbers_are_claimed:
        meanings = SymbolMeanings(legend or TILES, grid, options, named)
    else:
        meanings = _likeliest(grid, options, named)
    if not (meanings.walls or options.wall or options.floor):
        for stop in sorted(named.stops.intersection(meanings.legend.walls)):
            if stop not in named.rule_meanings:
                advice = Message("if it is not, give it to {}", Symbols.floor)
                raise MazeError(f"{quoted(stop)} is the wall", advice)
    return meanings


def _likeliest(grid: SymbolGrid, options: ReadOptions, named: NamedSymbols) -> SymbolMeanings:
    """The first legend that explains every symbol, or else the one that comes closest."""
    # A claimed symbol is no sign of a format, unless it may be the format's own floor.
    ground = {symbol for each in named.mechanics if each.is_ground for symbol in each.claimed}
    no_signs = named.rule_meanings.keys() - ground
    held = grid.symbols - no_signs
    tried = []
    for legend in _recognised(held, bool(grid.separator), options):
        meanings = SymbolMeanings(legend, grid, options, named)
        # Only the catch-all legend may leave symbols to a flag's "all the rest are floor".
        unexplained = meanings.unknown if legend.is_catch_all else meanings.foreign
        if not unexplained:
            return meanings
        tried.append(meanings)
    return min(tried, key=lambda meanings: len(meanings.foreign))


@lru_cache(maxsize=32)  # the mazes of a batch mostly have the same symbols
def _recognised(
    held: frozenset[str], is_separated: bool, options: ReadOptions
) -> list[FormatLegend]:
    return [legend for legend in LEGENDS if _is_recognised(legend, held, is_separated, options)]


def _is_recognised(
    legend: FormatLegend, held: frozenset[str], is_separated: bool, options: ReadOptions
) -> bool:
    if legend.needs_separator and not (is_separated and any(map(_is_cost, held))):
        return False
    # A format's own moves are not assumed on the strength of symbols that flags redefine.
    if options.names_symbols and legend.rules != Rules():
        has_other_walls = not held.isdisjoint(characters(options.wall) - set(legend.walls))
        held -= _redefined(legend, options)
        if has_other_walls and held.isdisjoint(legend.walls):
            return False
    return legend.recognises(lambda symbols: not held.isdisjoint(symbols))


def _is_cost(symbol: str) -> bool:
    return symbol == MANY_COSTS or bool(number(symbol))


def _redefined(legend: FormatLegend, options: ReadOptions) -> frozenset[str]:
    """The symbols that flags give another meaning than `legend` does."""
    walls, floors = frozenset(legend.walls), frozenset(legend.floors)
    as_floors, as_walls = characters(options.floor), characters(options.wall)
    if as_floors and not as_walls:
        as_walls = floors - as_floors
    as_marks = options.start_symbols | options.goal_symbols
    return (as_floors - floors) | (as_walls - walls) | (as_marks & (walls | floors))


def _build(meanings: SymbolMeanings, ends_error: MazeError | None = None) -> Maze:
    """The maze. With `ends_error`, its marks are in doubt, and a search must be given them."""
    grid, legend, options = meanings.grid, meanings.legend, meanings.options
    maze = Maze(
        grid.rows,
        grid.cols,
        grid.coded(meanings.ground),
        costs=_costs(grid, meanings.costs),
        format=legend.name,
        rules=legend.rules,
        appearance=_appearance(meanings),
        notes=grid.margin.notes,
    )
    maze.legend = _legend(meanings)
    place_marks(maze, grid, meanings.marks, options, lambda index: divmod(index, grid.cols))
    if options.rule_flags:
        from astar_cli.parsers.text.legend.features import add_features

        add_features(maze, grid, meanings.named, meanings.marks)
    maze.may_be_inside_out = legend is MATRIX and not (options.wall or options.floor)
    if ends_error:
        maze.ends_error = ends_error
        if maze.goals and not options.start:
            maze.starts = ()
        if not options.goal:
            maze.goals = ()
    try:
        _complete_ends(maze, meanings)
    except EndsInDoubt as error:
        missing = meanings.marks.missing(options)
        if not missing:
            raise
        from astar_cli.parsers.text.legend.refusal import refusal_of_ends

        raise refusal_of_ends(grid, meanings.in_words(), error, missing) from None
    if options.needs_ends and (missing := missing_ends(maze, options)):
        from astar_cli.parsers.text.legend.refusal import refusal

        raise refusal(grid, meanings.in_words(), [], missing)
    maze.wants_all_goals = legend.wants_all_goals and len(maze.goals) > 1 and not options.goal
    if grid.short_rows:
        from astar_cli.parsers.text.padding import guard_holes, holes_in

        guard_holes(maze, holes_in(grid), options)
    return maze


def _complete_ends(maze: Maze, meanings: SymbolMeanings) -> None:
    """Add the ends that flags, the numbers beside the grid and the openings give."""
    grid, options = meanings.grid, meanings.options
    is_matrix, is_flagged = meanings.legend is MATRIX, bool(options.wall or options.floor)
    doubt = None
    if grid.margin.numbers or grid.margin.ends:
        from astar_cli.parsers.text.coordinates import read_margin

        is_plain = is_flagged or not (meanings.own_costs or meanings.ground.get(PATH) == WALL)
        is_open_matrix = maze.may_be_inside_out and not grid.is_bordered_by("1")
        doubt = read_margin(maze, grid.margin, options, is_plain, may_be_inside_out=is_open_matrix)
    maze.notes += meanings.notes
    try:
        complete_ends(maze, options, doubt, marked_ends(maze, meanings.marks))
    except MazeError as error:
        under_the_ends = {grid.at(index) for index in given_indexes(grid, options)}
        if is_matrix and not options.wall and under_the_ends == {"1"} and error is not doubt:
            advice = Message("if 1 is the floor, use {}", Symbols.wall.set_to("0"))
            raise MazeError(error.problem, advice) from None
        raise


def _costs(grid: SymbolGrid, costs: dict[str, float]) -> Sequence[float] | None:
    if not costs:
        return None
    if grid.numbers:
        from astar_cli.parsers.text.numbers import repriced

        return repriced(grid, costs)
    prices = list(dict.fromkeys([1, *costs.values()]))
    if len(prices) > MOST_KINDS:
        return list(grid.values(costs, 1.0))
    coded = grid.coded({symbol: prices.index(price) for symbol, price in costs.items()})
    return as_doubles(coded, dict(enumerate(prices)))


def _appearance(meanings: SymbolMeanings) -> Appearance:
    grid, legend, marks = meanings.grid, meanings.legend, meanings.marks
    rule_symbols = meanings.named.rule_meanings.keys()
    plain = {s for s in meanings.floors if meanings.costs.get(s, 1) == 1} - {MANY_COSTS}
    floors = (
        symbol for symbol in (*legend.floors, *sorted(plain - rule_symbols)) if symbol in plain
    )
    # Between just two columns, a space that is left by a path would read back as a third.
    is_narrow = grid.cols == 2 and grid.separator.isspace() and not grid.names
    drops_separator = is_narrow and (legend is not MATRIX or meanings.options.wall)
    return Appearance(
        tiles=grid.tiles_padded_with(min(meanings.walls, default=legend.walls[0])),
        separator="" if drops_separator else grid.separator,
        floor=next(floors, "." if legend.is_catch_all else legend.floors[0]),
        path=meanings.path_glyph,
        start=marks.start_glyph,
        goal=marks.goal_glyph,
        erased=(*(marks.symbols - rule_symbols), *meanings.old_path),
    )


def _legend(meanings: SymbolMeanings) -> Legend:
    marks, costs = meanings.marks, meanings.costs
    floors = meanings.ground.keys() - meanings.walls - marks.start - marks.goal
    return Legend(
        wall=sorted(meanings.walls),
        floor=sorted(floors - costs.keys()),
        start=min(marks.start, default=None),
        goal=sorted(marks.goal),
        costs={symbol: costs[symbol] for symbol in sorted(costs.keys() - {MANY_COSTS})},
        inferred=bool(meanings.the_rest),
        starts=sorted(marks.start) if len(marks.start) > 1 else None,
    )
