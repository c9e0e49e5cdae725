"""Mazes whose walls are drawn between the cells, in ASCII or with box-drawing characters."""

from itertools import product

from astar_cli.appearance import Appearance
from astar_cli.errors import quoted
from astar_cli.maze import FLOOR, WALL, Maze, cells_of, check_size
from astar_cli.parsers.ends import place_ends
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.body import Body, find_body
from astar_cli.parsers.text.grid import Grid, is_text, symbols_in
from astar_cli.parsers.text.legends import MARKS, PATH
from astar_cli.parsers.text.marks import choose_marks
from astar_cli.parsers.walls.drawing import ACROSS, OTHERWISE, POSTS, STROKES, UPRIGHT, Drawing


def parse(source: Source) -> Maze:
    body, options = source.once(find_body), source.options
    page = _page(body)
    marks = choose_marks(page, options, MARKS[::-1], {*options.wall, *options.floor})
    blank = {" ", ".", PATH, *options.floor} | marks.symbols
    if unknown := page.symbols - set(filter(is_text, STROKES | blank | set(options.wall))):
        index = page.first_of(unknown)
        problem = f"{quoted(page.cells[index])} is neither a wall line nor a mark"
        raise page.error_at(index, f"{problem}; name it with --floor, --wall, --start or --goal")

    drawing = Drawing(page)
    rows, cols, tiles = drawing.rows, drawing.cols, drawing.tiles()
    _mend_outer_wall(tiles, 2 * cols + 1, marks.symbols)
    _check_walls(drawing, tiles, blank)
    lattice = _lattice(tiles, cols, blank, has_filled_cells=bool(options.wall))
    notes, coordinates = body.read_headers(rows, cols)
    appearance = Appearance(
        tiles, start=marks.start_glyph, goal=marks.goal_glyph, erased=(*marks.symbols, PATH)
    )
    maze = Maze(
        rows,
        cols,
        cells_of(lattice, cols),
        lattice=lattice,
        format="lines",
        appearance=appearance,
        notes=notes,
    )

    start, goals = marks.find(page, options)
    maze.start = None if start is None else drawing.cell_at(start)
    maze.goals = tuple(dict.fromkeys(map(drawing.cell_at, goals)))
    if start is not None and maze.start in maze.goals:
        raise page.error_at(start, f"the start and the goal are drawn in one cell; {OTHERWISE}")
    place_ends(maze, options, doubt=coordinates)
    return maze


def _page(body: Body) -> Grid:
    """Every character of the drawing, as a grid."""
    spacing = 2 if len(body.lines) > 3 and not any(body.lines[1::2]) else 1  # double-spaced text
    lines = body.lines[::spacing]
    width = max(map(len, lines), default=0)
    check_size(len(lines), width)
    text = "".join([line.replace("\t", " ").rstrip().ljust(width) for line in lines])

    def locate(index: int) -> tuple[int, int]:
        return body.first + index // width * spacing, index % width

    return Grid(text, width, symbols_in(text), "", locate)


def _mend_outer_wall(tiles: list[str], width: int, marks: set[str]) -> None:
    """A mark may be set into the top or bottom wall, as in +-S-+."""
    for index in (*range(width), *range(-width, 0)):
        if strokes := [char for char in tiles[index] if char in ACROSS]:
            tiles[index] = "".join(strokes[0] if char in marks else char for char in tiles[index])


def _check_walls(drawing: Drawing, tiles: list[str], blank: set[str]) -> None:
    """Refuse a stroke inside a cell, and a wall that is part gap."""
    width = 2 * drawing.cols + 1
    # What may be drawn at a post, between posts across, between posts down, and in a cell.
    allowed = {(0, 0): UPRIGHT + POSTS + ACROSS, (0, 1): ACROSS, (1, 0): UPRIGHT, (1, 1): ""}
    for row, first in product(range(2 * drawing.rows + 1), (0, 1)):
        alike, strokes = tiles[row * width + first : (row + 1) * width : 2], allowed[row % 2, first]
        for tile in dict.fromkeys(alike):
            is_whole = not tile.strip(strokes) if strokes else STROKES.isdisjoint(tile)
            if not (is_whole or blank.issuperset(tile)):
                problem = f"this wall does not run from post to post; line it up, or, {OTHERWISE}"
                raise drawing.error_at(row, first + 2 * alike.index(tile), problem)


def _lattice(tiles: list[str], cols: int, blank: set[str], has_filled_cells: bool) -> bytes:
    """Wall or floor for each tile. Every post is wall, as are the four sides of a filled cell."""
    width = 2 * cols + 1
    kinds = {tile: FLOOR if blank.issuperset(tile) else WALL for tile in set(tiles)}
    lattice = bytearray(map(kinds.__getitem__, tiles))
    for top in range(0, len(tiles), 2 * width):
        lattice[top : top + width : 2] = bytes(cols + 1)
    for top in range(width, len(tiles), 2 * width) if has_filled_cells else ():
        for cell in (cell for cell in range(top + 1, top + width, 2) if lattice[cell] == WALL):
            lattice[cell - width] = lattice[cell - 1] = lattice[cell + 1] = lattice[
                cell + width
            ] = WALL
    return bytes(lattice)
