"""Mazes whose walls are drawn between the cells, in ASCII or with box-drawing characters."""

from collections.abc import Set
from functools import partial
from itertools import product
from typing import NamedTuple

from astar_cli.errors import MazeError, quoted
from astar_cli.model.appearance import Appearance, Legend
from astar_cli.model.maze import FLOOR, WALL, Maze, cells_of, check_size
from astar_cli.parsers.ends import complete_ends, missing_ends
from astar_cli.parsers.formats import LINES
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.blanks import rows_cut_short
from astar_cli.parsers.text.captions import EndsInDoubt, Line
from astar_cli.parsers.text.coordinates import read_margin
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.layouts import Layout
from astar_cli.parsers.text.legend.ambiguity import (
    Doubt,
    check_symbols,
    doubts_about_marks,
    unknown_symbols,
)
from astar_cli.parsers.text.legend.evidence import infer_ends
from astar_cli.parsers.text.legend.features import add_features
from astar_cli.parsers.text.legend.legends import PATH, USUAL_MARKS
from astar_cli.parsers.text.legend.marks import Marks, choose_marks, marked_ends, place_marks
from astar_cli.parsers.text.legend.named import NamedSymbols
from astar_cli.parsers.text.legend.refusal import refusal, refusal_of_ends
from astar_cli.parsers.text.padding import guard_holes
from astar_cli.parsers.walls.drawing import (
    ACROSS,
    POSTS,
    STROKES,
    UPRIGHT,
    Drawing,
    redrawn,
)

_LEVEL_STROKES = frozenset(ACROSS + POSTS) - {"o"}
_LETTER_O = "\1"  # the code of an o that is no post


def read_lines(layout: Layout, options: ReadOptions, has_underscores: bool) -> Maze:
    """The maze of a line drawing."""
    LINES.refuse_other_options(options)
    page = characters_of(layout, has_underscores)
    symbols = _symbols(page, options)
    if symbols.doubts:
        read = partial(_read_without_doubt, page)
        can_infer = symbols.unknown and not (options.rule_flags or options.wrap)
        if can_infer and (maze := infer_ends(page, symbols.marks, options, symbols.unknown, read)):
            return maze
        # If it is no drawing, naming its symbols would not help, so that comes first.
        _refuse_table(Drawing(page), symbols.unknown)
        raise refusal(page, symbols.in_words(), symbols.doubts, symbols.marks.missing(options))
    return _read(page, options, symbols)


def characters_of(layout: Layout, has_underscores: bool) -> SymbolGrid:
    """Every character of the drawing, as a grid. Its storeys become one drawing."""
    rows = list(layout.rows)
    if layout.storeys > 1 and has_underscores:
        raise MazeError("storeys cannot be drawn with underscores", "draw their walls as +--+")
    if layout.storeys > 1:
        rows = _joined_storeys(rows, layout.storeys)
    elif len(rows) > 3 and not any(text for _, text in rows[1::2]):  # double-spaced text
        rows = rows[::2]
    width = max(len(text) for _, text in rows)
    check_size(len(rows), width)
    if has_underscores:
        rows = redrawn(rows)
    lines = [line.replace("\t", " ").rstrip().ljust(width) for _, line in rows]
    text, names = "".join(lines), {}
    # An o is a post only if it is on a line with other posts or walls. Else it may be a key.
    if "o" in text and all(_LEVEL_STROKES.isdisjoint(line) for line in lines if "o" in line):
        text, names = text.replace("o", _LETTER_O), {_LETTER_O: "o"}
    return SymbolGrid(
        text,
        width,
        lambda index: (rows[index // width][0], index % width),
        margin=layout.margin,
        names=names,
        storeys=layout.storeys,
        short_rows=rows_cut_short([line for _, line in rows], STROKES),
    )


def _joined_storeys(rows: list[Line], storeys: int) -> list[Line]:
    """The lines of all storeys. The top wall of each serves as the bottom of the one before."""
    height = len(rows) // storeys
    joined = rows[:height]
    for top in range(height, len(rows), height):
        width = len(rows[top][1].rstrip())
        for number, text in (rows[top - 1], rows[top]):
            if not STROKES.issuperset(text.strip()) or len(text.rstrip()) != width:
                problem = "the outer walls between two storeys must be closed and equally long"
                raise MazeError.at(number, None, problem, "put any opening at the side")
        joined[-1:] = rows[top : top + height]
    return joined


def tiles_of(drawing: Drawing, page: SymbolGrid) -> list[str]:
    """The text of each post, wall and cell."""
    tiles = drawing.tiles()
    return [tile.replace(_LETTER_O, "o") for tile in tiles] if page.names else tiles


def _strokes(page: SymbolGrid) -> frozenset[str]:
    return STROKES.difference(page.names.values())


class DrawnSymbols(NamedTuple):
    """What the characters of a line drawing mean, other than its strokes."""

    named: NamedSymbols
    floors: set[str]
    marks: Marks
    unknown: frozenset[str]
    doubts: list[Doubt]

    def in_words(self) -> dict[str, str]:
        words = dict.fromkeys(STROKES, "line") | dict.fromkeys(self.named.walls, "wall")
        words |= dict.fromkeys(self.floors | self.marks.unused, "floor")
        return words | self.named.rule_meanings | self.marks.in_words()


def _symbols(page: SymbolGrid, options: ReadOptions) -> DrawnSymbols:
    strokes = _strokes(page)
    named = NamedSymbols(page, options, strokes)
    marks = choose_marks(page, options, named, USUAL_MARKS)
    floors = named.floors | named.stops | (named.rule_meanings.keys() - strokes)
    floors |= page.symbols & {" ", ".", PATH} - named.walls - marks.symbols
    unknown = page.symbols - strokes - named.walls - floors - marks.symbols
    check_symbols(page, unknown | named.walls | floors)
    doubts = [*unknown_symbols(unknown), *doubts_about_marks(page, marks, options)]
    return DrawnSymbols(named, floors, marks, unknown, doubts)


def _read_without_doubt(page: SymbolGrid, options: ReadOptions) -> Maze:
    symbols = _symbols(page, options)
    if symbols.doubts:
        raise MazeError("the flags leave a symbol in doubt")
    return _read(page, options, symbols)


def _read(page: SymbolGrid, options: ReadOptions, symbols: DrawnSymbols) -> Maze:
    named, floors, marks = symbols.named, symbols.floors, symbols.marks
    blank, drawing = floors | marks.symbols | {" "}, Drawing(page)
    if drawing.rows % page.storeys:
        raise MazeError("the storeys differ in their rows of cells", *drawing.advice)
    rows, cols, tiles = drawing.rows, drawing.cols, tiles_of(drawing, page)
    _restore_outer_wall(tiles, 2 * cols + 1, marks.symbols)
    _check_walls(drawing, tiles, blank)
    _refuse_table(drawing, named.walls & page.symbols)
    lattice = _lattice(tiles, cols, blank, has_filled_cells=bool(named.walls))
    appearance = Appearance(
        tiles,
        start=marks.start_glyph,
        goal=marks.goal_glyph,
        erased=(*(marks.symbols - named.rule_meanings.keys()), PATH),
    )
    maze = Maze(
        rows,
        cols,
        cells_of(lattice, cols),
        lattice=lattice,
        format=LINES.name,
        appearance=appearance,
        notes=page.margin.notes,
    )
    maze.legend = Legend(
        wall=sorted(page.symbols - blank),
        floor=sorted(floors | marks.unused),
        start=min(marks.start, default=None),
        goal=sorted(marks.goal),
        costs={},
        starts=sorted(marks.start) if len(marks.start) > 1 else None,
    )
    place_marks(maze, page, marks, options, drawing.cell_at)
    if not set(maze.starts).isdisjoint(maze.goals):
        problem = "the start and the goal are drawn in one cell"
        raise page.error_at(page.first_of(marks.start), problem, *drawing.advice)
    if options.rule_flags:
        cells = _cell_symbols(drawing, page, tiles, named.rule_meanings.keys(), marks.symbols)
        add_features(maze, cells, named, marks)
    try:
        doubt = read_margin(maze, page.margin, options)
        complete_ends(maze, options, doubt, marked_ends(maze, marks))
    except EndsInDoubt as error:
        if unmarked := marks.missing(options):
            raise refusal_of_ends(page, symbols.in_words(), error, unmarked) from None
        raise
    if options.needs_ends and (missing := missing_ends(maze, options)):
        raise refusal(page, symbols.in_words(), [], missing)
    guard_holes(maze, drawing.holes(), options)
    return maze


def _cell_symbols(
    drawing: Drawing, page: SymbolGrid, tiles: list[str], rule_symbols: Set[str], marks: set[str]
) -> SymbolGrid:
    """A grid of one symbol for each cell: that of a rule or of an end, or else a space."""
    width = 2 * drawing.cols + 1
    drawn = rule_symbols - _strokes(page) - {" ", "."}
    for index, tile in enumerate(tiles):
        row, col = divmod(index, width)
        if not (row % 2 and col % 2) and not drawn.isdisjoint(tile):
            problem = f"{quoted(tile.strip())} is between two cells"
            raise drawing.error_at(row, col, problem, "draw it inside one")
    symbols = [" "] * (drawing.rows * drawing.cols)
    for symbol in sorted(drawn | marks):
        for index in page.find(symbol):
            row, col = drawing.cell_at(index)
            if symbols[row * drawing.cols + col] != " ":
                raise page.error_at(
                    index, "this cell holds two symbols", "draw one character in it"
                )
            symbols[row * drawing.cols + col] = symbol
    for cell, symbol in enumerate(symbols):
        row, col = divmod(cell, drawing.cols)
        if symbol == " " and "." in tiles[(2 * row + 1) * width + 2 * col + 1]:
            symbols[cell] = "."
    return SymbolGrid("".join(symbols), drawing.cols, lambda index: None, storeys=page.storeys)


def _restore_outer_wall(tiles: list[str], width: int, marks: set[str]) -> None:
    """A mark may be set into the top or bottom wall, as in +-S-+."""
    for index in (*range(width), *range(-width, 0)):
        if strokes := [char for char in tiles[index] if char in ACROSS]:
            tiles[index] = "".join(strokes[0] if char in marks else char for char in tiles[index])


def _refuse_table(drawing: Drawing, fillings: Set[str]) -> None:
    """Every wall is drawn and some cells are filled, so the lines are only a table's rules."""
    if not fillings or min(drawing.rows, drawing.cols) < 2:
        return
    walls = drawing.tiles()[1::2]  # a row has an odd number of tiles, so these are all the walls
    if not any(STROKES.isdisjoint(wall) for wall in walls):
        problem = "every cell is ruled on all sides, so this seems to be a table"
        raise MazeError(problem, "keep only its rows of cells, with | or commas between the cells")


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
                problem = "this wall does not run from post to post"
                col = first + 2 * alike.index(tile)
                raise drawing.error_at(row, col, problem, "line it up", *drawing.advice)


def _lattice(tiles: list[str], cols: int, blank: set[str], has_filled_cells: bool) -> bytes:
    """Wall or floor for each tile. Every post is wall, as are the four sides of a filled cell."""
    width = 2 * cols + 1
    kinds = {tile: FLOOR if blank.issuperset(tile) else WALL for tile in set(tiles)}
    lattice = bytearray(map(kinds.__getitem__, tiles))
    for top in range(0, len(tiles), 2 * width):
        lattice[top : top + width : 2] = bytes(cols + 1)
    if has_filled_cells:
        for top in range(width, len(tiles), 2 * width):
            for cell in range(top + 1, top + width, 2):
                if lattice[cell] == WALL:
                    for side in (-width, -1, 1, width):
                        lattice[cell + side] = WALL
    return bytes(lattice)
