"""From a grid of symbols to a maze: choose a legend, settle what is in doubt, place the ends."""

from collections.abc import Sequence
from functools import lru_cache, partial

from astar_cli import appearance
from astar_cli.buffers import as_doubles
from astar_cli.errors import MazeError, quoted
from astar_cli.maze import WALL, Maze
from astar_cli.parsers.ends import place_ends
from astar_cli.parsers.flags import characters
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, number
from astar_cli.parsers.text.legend.ambiguity import MAY_BE_AN_END, ambiguity_of
from astar_cli.parsers.text.legend.features import add_features
from astar_cli.parsers.text.legend.legends import LEGENDS, PATH, Legend
from astar_cli.parsers.text.legend.marks import given_indexes, place_marks
from astar_cli.parsers.text.legend.meanings import SymbolMeanings
from astar_cli.parsers.text.legend.named import NamedSymbols
from astar_cli.rules import Rules


def read_symbols(
    grid: Grid, options: ReadOptions, legend: Legend | None = None, may_infer: bool = True
) -> Maze:
    """The maze under `legend`, or else under the first legend that explains the grid."""
    named = NamedSymbols(grid, options)
    if options.climb and not legend:
        legend = LEGENDS[-1]
    meanings = (
        SymbolMeanings(legend, grid, options, named) if legend else _likeliest(grid, options, named)
    )
    if not (meanings.walls or options.wall or options.floor):
        for stop in options.stop_symbols & grid.symbols & set(meanings.legend.walls):
            raise MazeError(f"{quoted(stop)} is the wall; if it is not, give it to --floor")
    known = ambiguity_of(meanings)
    has_spare_symbols = len(grid.symbols - known.marks.symbols) > 2
    if not known.doubtful and not (
        has_spare_symbols and known.marks.missing(options) and may_infer
    ):
        return _build(meanings)
    if not may_infer:
        raise MazeError("the flags leave a symbol in doubt")
    from astar_cli.parsers.text.legend.evidence import infer
    from astar_cli.parsers.text.legend.refusal import refusal

    read = partial(read_symbols, grid, legend=legend, may_infer=False)
    if not (legend or options.rule_flags) and (maze := infer(grid, known, options, read)):
        return maze
    if known.doubtful and (known.reason != MAY_BE_AN_END or options.needs_ends):
        raise refusal(grid, known, options, read)
    # A doubt about the ends alone can wait, since the caller may yet give them.
    return _build(meanings, refusal(grid, known, options, read).message if known.doubtful else None)


def _likeliest(grid: Grid, options: ReadOptions, named: NamedSymbols) -> SymbolMeanings:
    """The first legend that explains every symbol, or else the one that comes closest."""
    tried = []
    held = grid.symbols - (named.rule_meanings.keys() - named.ice)
    for legend in _in_evidence(held, bool(grid.separator), options):
        meanings = SymbolMeanings(legend, grid, options, named)
        if meanings.ground.keys() >= grid.symbols if legend.loose else not meanings.strange:
            return meanings
        tried.append(meanings)
    return min(tried, key=lambda meanings: len(meanings.strange))


@lru_cache(maxsize=32)  # the mazes of a batch mostly have the same symbols
def _in_evidence(held: frozenset[str], is_separated: bool, options: ReadOptions) -> list[Legend]:
    return [legend for legend in LEGENDS if _has_evidence(legend, held, is_separated, options)]


def _has_evidence(
    legend: Legend, held: frozenset[str], is_separated: bool, options: ReadOptions
) -> bool:
    if legend.separated and not (is_separated and (MANY_COSTS in held or any(map(number, held)))):
        return False
    # A format's own rules are not assumed on the strength of symbols that flags redefine.
    if (
        options.wall or options.floor or options.start or options.goals
    ) and legend.rules != Rules():
        held -= _redefined(legend, options)
    return legend.evidence(lambda symbols: not held.isdisjoint(symbols))


def _redefined(legend: Legend, options: ReadOptions) -> frozenset[str]:
    walls, floors = set(legend.walls), set(legend.floors)
    as_floors = characters(options.floor)
    as_walls = characters(options.wall) if options.wall or not as_floors else floors - as_floors
    as_marks = options.start_symbols | options.goal_symbols
    return (as_floors - floors) | (as_walls - walls) | (as_marks & (walls | floors))


def _build(meanings: SymbolMeanings, ends_advice: str | None = None) -> Maze:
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
        add_features(maze, grid, meanings.named, meanings.marks, options)
    maze.wants_all_goals = legend.all_goals and len(maze.goals) > 1 and not options.goals
    if ends_advice:
        maze.ends_advice = ends_advice
        maze.starts = maze.starts if options.start or not maze.goals else ()
        maze.goals = maze.goals if options.goals else ()
    doubt = None
    if grid.margin.numbers or grid.margin.ends:
        from astar_cli.parsers.text.coordinates import read_margin

        is_flagged = bool(options.wall or options.floor)
        is_plain = is_flagged or not (meanings.prices or meanings.ground.get(PATH) == WALL)
        is_open_matrix = not is_flagged and legend.name == "matrix" and not grid.is_bordered_by("1")
        doubt = read_margin(maze, grid.margin, options, is_plain, may_be_inside_out=is_open_matrix)
    maze.notes += meanings.notes
    try:
        place_ends(maze, options, doubt)
    except MazeError as error:
        under = {grid.at(index) for index in given_indexes(grid, options)}
        if legend.name == "matrix" and not options.wall and under == {"1"} and error is not doubt:
            problem = error.message.partition(";")[0]
            raise MazeError(f"{problem}; if 1 is the floor, use --wall 0") from None
        raise
    return maze


def _costs(grid: Grid, costs: dict[str, float]) -> Sequence[float] | None:
    if not costs:
        return None
    if grid.numbers is None:
        kinds = {price: kind for kind, price in enumerate(dict.fromkeys([1, *costs.values()]))}
        coded = grid.coded({symbol: kinds[price] for symbol, price in costs.items()})
        return as_doubles(coded, {kind: price for price, kind in kinds.items()})
    from astar_cli.parsers.text.decimals.numbers import repriced

    return repriced(grid, costs)


def _appearance(meanings: SymbolMeanings) -> appearance.Appearance:
    grid, legend, marks = meanings.grid, meanings.legend, meanings.marks
    plain = {s for s in meanings.floors if meanings.costs.get(s, 1) == 1} - {MANY_COSTS}
    floors = (symbol for symbol in (*legend.floors, *sorted(plain)) if symbol in plain)
    # Between just two columns, a space that is left by a path would read back as a third.
    is_narrow = grid.cols == 2 and grid.separator.isspace() and not grid.names
    is_narrow &= legend.name != "matrix" or bool(meanings.options.wall)
    return appearance.Appearance(
        tiles=grid.tiles,
        separator="" if is_narrow else grid.separator,
        floor=next(floors, "." if legend.loose else legend.floors[0]),
        path=meanings.path,
        start=marks.start_glyph,
        goal=marks.goal_glyph,
        erased=(*(marks.symbols - meanings.named.rule_meanings.keys()), *meanings.old_path),
    )


def _legend(meanings: SymbolMeanings) -> appearance.Legend:
    marks, costs = meanings.marks, meanings.costs
    floors = meanings.ground.keys() - meanings.walls - marks.start - marks.goal
    return appearance.Legend(
        wall=sorted(meanings.walls),
        floor=sorted(floors - costs.keys()),
        start=min(marks.start, default=None),
        goal=sorted(marks.goal),
        costs={symbol: costs[symbol] for symbol in sorted(costs.keys() - {MANY_COSTS})},
        inferred=bool(meanings.the_rest),
        starts=sorted(marks.start) if len(marks.start) > 1 else None,
    )
