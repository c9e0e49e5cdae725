"""Turn the symbols of doors, portals, one-way cells, ice, heights and stairs into features."""

from collections.abc import Iterable, Iterator, MutableSequence, Sequence
from itertools import compress, pairwise

from astar_cli.buffers import doubles_from
from astar_cli.directions import ANY_DIRECTION, COMPASS, LINK, NEXT_STOREY, PREVIOUS_STOREY, Cell
from astar_cli.errors import MazeError, quoted
from astar_cli.mechanics import Mechanics
from astar_cli.model.appearance import Legend
from astar_cli.model.features import Door, Features, Link
from astar_cli.model.maze import Maze
from astar_cli.model.places import cell_at
from astar_cli.options.places import is_symbol, read_place
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.parsers.text.grid import MANY_COSTS, SymbolGrid
from astar_cli.parsers.text.legend.marks import Marks
from astar_cli.parsers.text.legend.named import NamedSymbols


def add_features(
    maze: Maze, grid: SymbolGrid, named: NamedSymbols, marks: Marks, options: ReadOptions
) -> None:
    """Fill in the features of `maze`, whose cells are those of `grid`, and complete its legend."""
    if maze.rows % grid.storeys:
        raise MazeError(f"the storeys are not equally tall; {USE_LINES}")
    doors: dict[Cell, Door] = {}
    for symbol, key in named.doors.items():
        doors |= dict.fromkeys(_cells(grid, symbol), Door(symbol, key))
    maze.features = Features(
        doors=doors,
        keys={cell: key for key in sorted(named.keys) for cell in _cells(grid, key)},
        exits=bytes(grid.values(named.exits, ANY_DIRECTION)) if named.exits else None,
        ice=grid.coded(dict.fromkeys(named.ice, 1)) if named.ice else None,
        heights=_heights(maze, grid, named, marks) if options.climb else None,
        climb=options.climb or (0, 0),
        storeys=grid.storeys,
        stacked=options.stack,
    )
    _add_links(maze, [*_portals(maze, grid, named), *_stairs(maze, grid, named)])
    if maze.legend:
        maze.legend = _with_rules(maze.legend, named, options)


def add_portals_between_cells(maze: Maze, options: ReadOptions) -> None:
    """Add the portals that are given by position. They need no symbols, so they fit any format."""
    # Twins have no target. They, and pairs with a symbol, are left to `_portals`.
    links = [
        Link(_portal_cell(maze, source), _portal_cell(maze, target), LINK)
        for source, target in options.portal
        if target and not (is_symbol(source) or is_symbol(target))
    ]
    _add_links(maze, links)


def _portal_cell(maze: Maze, place: str) -> Cell:
    """The cell that one side of --portal gives by position."""
    cell = cell_at(maze, read_place(Mechanics.portal, place))
    if cell is None or not maze.is_open(cell):
        problem = "is on a wall" if cell and maze.contains(cell) else "is no cell of this maze"
        raise MazeError(f"the portal at {quoted(place)} {problem}; give it as ROW,COL, from 0")
    return cell


def _add_links(maze: Maze, links: Iterable[Link]) -> None:
    """Add portals or stairs to a maze. One kind of link can lead from a cell to only one other."""
    by_source: dict[tuple[Cell, int], Link] = {}
    for link in (*maze.features.links, *links):
        flag = "--portal" if link.move == LINK else "--stairs"
        row, col = link.source
        if link.source == link.target:
            raise MazeError(f"{flag} leads from {row},{col} to itself; give two different cells")
        if by_source.setdefault((link.source, link.move), link) != link:
            raise MazeError(f"{flag} gives the cell {row},{col} two destinations; keep one")
    maze.features = maze.features._replace(links=tuple(by_source.values()))


def _cells(grid: SymbolGrid, symbol: str) -> list[Cell]:
    if symbol not in grid.symbols:
        return []
    return [divmod(index, grid.cols) for index in grid.find(symbol)]


def _portals(maze: Maze, grid: SymbolGrid, named: NamedSymbols) -> Iterator[Link]:
    for symbol in sorted(named.twin_portals):
        cells = _cells(grid, symbol)
        if len(cells) != 2:
            problem = f"the portal {quoted(symbol)} {_occurs(cells)}, and must occur twice"
            advice = "for one-way portals use --portal FROM=TO, with symbols or with ROW,COL"
            raise grid.error_at(maze.index(cells[-1]), f"{problem}; {advice}")
        yield Link(cells[0], cells[1], LINK)
        yield Link(cells[1], cells[0], LINK)
    for pair in named.one_way_portals:
        sources, targets = (
            _cells(grid, side) if is_symbol(side) else [_portal_cell(maze, side)] for side in pair
        )
        if len(targets) > 1 or (sources and not targets):
            problem = f"{quoted(pair[1])} {_occurs(targets)}, so {quoted(pair[0])} has no one exit"
            raise MazeError(f"{problem}; the right side of --portal FROM=TO must occur once")
        yield from (Link(source, targets[0], LINK) for source in sources)


def _occurs(cells: Sequence[Cell]) -> str:
    words = {0: "is not in the maze", 1: "occurs once", 2: "occurs twice"}
    return words.get(len(cells), f"occurs {len(cells):,} times")


def _stairs(maze: Maze, grid: SymbolGrid, named: NamedSymbols) -> Iterator[Link]:
    if not named.stairs:
        return
    height = maze.rows // maze.features.storeys
    storeys: list[dict[str, list[Cell]]] = [{} for _ in range(maze.features.storeys)]
    for symbol in named.stair_symbols:
        for cell in _cells(grid, symbol):
            storeys[cell[0] // height].setdefault(symbol, []).append(cell)
    for storey, (here, beyond) in enumerate(pairwise(storeys), 1):
        flights: list[tuple[Cell, Cell]] = []
        for source, target in named.stairs:
            sources, targets = here.get(source, []), set(beyond.get(target or source, []))
            if target and len(sources) == len(targets) == 1:
                flights.append((sources[0], min(targets)))
            else:
                same_place = (((row, col), (row + height, col)) for row, col in sources)
                flights += [flight for flight in same_place if flight[1] in targets]
        if here and beyond and not flights:
            raise MazeError(
                f"storeys {storey} and {storey + 1} both have stairs, but none of them join; "
                "--stairs H joins cells H in the same place, and --stairs A=B joins A to the B "
                "of the next storey in the file"
            )
        for first, second in flights:
            yield Link(first, second, NEXT_STOREY)
            yield Link(second, first, PREVIOUS_STOREY)


def _heights(maze: Maze, grid: SymbolGrid, named: NamedSymbols, marks: Marks) -> Sequence[float]:
    """A start mark that is no height has the lowest, and such a goal mark the highest."""
    for symbol in sorted(grid.symbols - named.heights.keys() - marks.symbols):
        first = grid.first_of([symbol])
        if maze.is_open(divmod(first, grid.cols)):
            problem = f"{quoted(symbol)} has no height, and with --climb all floor needs one"
            raise grid.error_at(first, f"{problem}; give it to --wall, --start or --goal")
    values = grid.numbers.values if grid.numbers else grid.values(named.heights, 0.0)
    heights: MutableSequence[float] = doubles_from(values)
    has_height = grid.coded(dict.fromkeys(named.heights, 1))
    lowest, highest = min(compress(heights, has_height)), max(compress(heights, has_height))
    goals = set(maze.goals)
    for symbol in marks.symbols - named.heights.keys():
        is_start = symbol in marks.start or symbol in marks.unused_start
        for cell in _cells(grid, symbol):
            is_goal = not is_start or (symbol in marks.goal and cell in goals)
            heights[maze.index(cell)] = highest if is_goal else lowest
    return heights


def _with_rules(legend: Legend, named: NamedSymbols, options: ReadOptions) -> Legend:
    legend = legend._replace(floor=[s for s in legend.floor if s not in named.rule_meanings])
    if options.door:
        legend = legend._replace(doors=named.doors, keys=sorted(named.keys))
    if options.portal:
        legend = legend._replace(portals=sorted(named.portal_symbols))
    if options.one_way:
        ways = {symbol: _compass_names(named.exits[symbol]) for symbol in sorted(named.exits)}
        legend = legend._replace(one_way=ways)
    if options.ice:
        legend = legend._replace(ice=sorted(named.ice))
    if options.climb:
        heights = sorted(sorted(named.heights.keys() - {MANY_COSTS}), key=named.heights.__getitem__)
        legend = legend._replace(heights=heights)
    if options.stairs:
        legend = legend._replace(stairs=sorted(named.stair_symbols))
    return legend


def _compass_names(directions: int) -> list[str]:
    return [name for direction, name in enumerate(COMPASS) if directions >> direction & 1]
