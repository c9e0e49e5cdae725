"""Mazes whose walls are drawn between the cells, in ASCII or with box-drawing characters."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import compress, count, pairwise

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import FLOOR, WALL, Cell, Look, Maze, check_size
from astar_cli.parsers.body import Body, find_body
from astar_cli.parsers.ends import place_ends
from astar_cli.parsers.grid import Grid, symbols_in
from astar_cli.parsers.legends import MARKS, PATH
from astar_cli.parsers.marks import Marks, choose_marks
from astar_cli.parsers.source import ReadOptions, Source

_BOX = "".join(map(chr, range(0x2500, 0x2580)))
_ARM_WORDS = {
    "UP": "u",
    "DOWN": "d",
    "LEFT": "l",
    "RIGHT": "r",
    "VERTICAL": "ud",
    "HORIZONTAL": "lr",
}
_OTHERWISE = "if walls are whole cells, name them all, as in --wall '+-|#'"


@cache
def _arms(char: str) -> frozenset[str]:
    """Which of up, down, left and right a box-drawing character reaches towards."""
    words = unicodedata.name(char).split() if char in _BOX else []
    return frozenset("".join(_ARM_WORDS.get(word, "") for word in words))


_ACROSS = "-" + "".join(char for char in _BOX if _arms(char) == {"l", "r"})
_UPRIGHT = "|" + "".join(char for char in _BOX if _arms(char) == {"u", "d"})
_POSTS = "+o" + "".join(char for char in _BOX if char not in _ACROSS + _UPRIGHT)
_STROKES = frozenset(_ACROSS + _UPRIGHT + _POSTS)


def parse(source: Source) -> Maze:
    body, options = source.once(find_body), source.options
    page = _page(body)
    marks = choose_marks(page, options, MARKS[::-1], {*options.wall, *options.floor})
    blank = {" ", ".", PATH, *options.floor} | marks.symbols
    if unknown := page.symbols - _STROKES - blank - set(options.wall):
        index = next(compress(count(), map(unknown.__contains__, page.cells)))
        problem = f"{quoted(page.cells[index])} is neither a wall line nor a mark"
        raise page.error_at(index, f"{problem}; name it with --floor, --wall, --start or --goal")
    if not all(symbol.isprintable() for symbol in page.symbols):
        raise MazeError("a control character cannot be a cell")
    drawing = _Drawing(page)
    rows, cols = drawing.rows, drawing.cols
    tiles = drawing.tiles()
    for index in (*range(2 * cols + 1), *range(-2 * cols - 1, 0)):  # a mark set in the outer wall
        if strokes := [char for char in tiles[index] if char in _ACROSS]:
            tiles[index] = tiles[index].translate(
                dict.fromkeys(map(ord, marks.symbols), strokes[0])
            )
    lattice = drawing.lattice(tiles, blank, options.wall)
    width = 2 * cols + 1
    ground = b"".join(
        lattice[top + 1 : top + width : 2] for top in range(width, len(lattice), 2 * width)
    )
    notes, coordinates = body.read_headers(rows, cols)
    erased = (*marks.symbols, PATH)
    look = Look(tiles, start=marks.start_glyph, goal=marks.goal_glyph, erased=erased)
    maze = Maze(rows, cols, ground, lattice=lattice, format="lines", look=look, notes=notes)
    _place_marks(maze, drawing, page, marks, options)
    place_ends(maze, options, doubt=coordinates)
    return maze


def _page(body: Body) -> Grid:
    """Every character of the drawing, as a grid."""
    width = max(map(len, body.lines), default=0)
    check_size(len(body.lines), width)
    text = "".join([line.replace("\t", " ").rstrip().ljust(width) for line in body.lines])
    return Grid(text, width, symbols_in(text), "", lambda i: (body.first + i // width, i % width))


def _place_marks(
    maze: Maze, drawing: _Drawing, page: Grid, marks: Marks, options: ReadOptions
) -> None:
    start, goals = marks.find(page, options)
    maze.start = None if start is None else drawing.cell_at(start)
    maze.goals = tuple(dict.fromkeys(map(drawing.cell_at, goals)))
    if start is not None and maze.start in maze.goals:
        raise page.error_at(start, f"the start and the goal are drawn in one cell; {_OTHERWISE}")


class _Drawing:
    """Where the posts of a drawing stand, and so where its cells and walls are."""

    def __init__(self, page: Grid) -> None:
        self._page = page
        self._lines = [
            "".join(page.cells[i : i + page.cols]) for i in range(0, len(page.cells), page.cols)
        ]
        level = re.compile(f"[{re.escape(_ACROSS + _POSTS)}]")
        self._post_lines = _even_steps(
            n for n, line in enumerate(self._lines) if level.search(line)
        )
        self._post_lines = self._finest_needed(self._post_lines)
        self._post_columns = _even_steps(self._columns_of_posts())
        self.rows, self.cols = len(self._post_lines) - 1, len(self._post_columns) - 1
        is_box = not page.symbols.isdisjoint(_BOX)
        if min(self.rows, self.cols) < 1 or (
            1 in (self._post_lines.step, self._post_columns.step) and not is_box
        ):
            raise MazeError(f"the wall lines and posts are not evenly spaced; {_OTHERWISE}")
        for line in (
            *range(self._post_lines[0]),
            *range(self._post_lines[-1] + 1, len(self._lines)),
        ):
            if not _STROKES.isdisjoint(self._lines[line]):
                raise page.error_at(
                    line * page.cols, "this row has no wall line beyond it; add one"
                )

    def _finest_needed(self, post_lines: range) -> range:
        """A line of posts may hold only uprights. It shows where a cell's lines would disagree."""
        uprights = (
            [re.sub(f"[^{_UPRIGHT}]", " ", line) for line in self._lines]
            if post_lines.step > 2
            else []
        )
        for step in range(post_lines.step, 1, -1):
            finer = range(post_lines.start, post_lines.stop, step)
            if post_lines.step % step == 0 and all(
                len(set(uprights[a + 1 : b])) <= 1 for a, b in pairwise(finer)
            ):
                return finer
        return range(post_lines.start, post_lines.stop)

    def _columns_of_posts(self) -> list[int]:
        """The columns of the top line's posts, if it shows them all; else of every upright."""
        top = self._lines[self._post_lines[0]] if self._post_lines else ""
        drawn = [match.start() for match in re.finditer("[+o]", top)]
        post = re.compile(f"[{re.escape(_UPRIGHT + _POSTS)}]")
        text, cols = "".join(self._lines), self._page.cols
        columns = [col for col in range(cols) if post.search(text[col::cols])]
        shows_all = len(drawn) > 2 and (drawn[0], drawn[-1]) == (columns[0], columns[-1])
        # Trusting the top line lets a slip further down be reported at its place.
        return drawn if shows_all and _even_steps(columns).step == 1 else columns

    def cell_at(self, index: int) -> Cell:
        """The cell that a character is in, or is nearest to."""
        line, column = divmod(index, self._page.cols)
        row = (line - self._post_lines.start) // self._post_lines.step
        col = (column - self._post_columns.start) // self._post_columns.step
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def tiles(self) -> list[str]:
        """The text of each post, wall and cell. What a tight drawing leaves out is drawn in."""
        tiles: list[str] = []
        for above, below in pairwise([*self._post_lines, None]):
            assert above is not None
            tiles += self._cut(self._lines[above])
            if below == above + 1:
                tiles += self._cut(
                    "".join(["│" if "d" in _arms(c) else " " for c in self._lines[above]])
                )
            elif below:
                tiles += self._cut(self._lines[(above + below) // 2])
        return tiles

    def _cut(self, line: str) -> list[str]:
        posts, step = self._post_columns, self._post_columns.step
        pieces = [""] * (2 * len(posts) - 1)
        pieces[::2] = line[posts.start : posts.stop : step]
        if step == 1:
            pieces[1::2] = ["─" if "r" in _arms(post) else " " for post in pieces[:-1:2]]
        else:
            pieces[1::2] = [line[post + 1 : post + step] for post in posts[:-1]]
        return pieces

    def lattice(self, tiles: list[str], blank: set[str], solid: str) -> bytes:
        """Wall or floor for each tile. One that is part wall and part gap is refused."""
        width = 2 * self.cols + 1
        kinds = {tile: FLOOR if blank.issuperset(tile) else WALL for tile in set(tiles)}
        lattice = bytearray(map(kinds.__getitem__, tiles))
        for row in range(2 * self.rows + 1):
            top = row * width
            allowed = (_UPRIGHT, "") if row % 2 else (_UPRIGHT + _POSTS + _ACROSS, _ACROSS)
            for col, strokes in enumerate(allowed):
                for tile in set(tiles[top + col : top + width : 2]):
                    if (
                        kinds[tile] == WALL
                        and tile.strip(strokes)
                        and not (row % 2 and col and _STROKES.isdisjoint(tile))
                    ):
                        raise self._out_of_line(
                            row, col + 2 * tiles[top + col : top + width : 2].index(tile)
                        )
            if row % 2 == 0:
                lattice[top : top + width : 2] = bytes(self.cols + 1)
        if solid:  # a filled cell closes its four sides
            for top in range(width, len(tiles), 2 * width):
                for index in range(top + 1, top + width, 2):
                    if lattice[index] == WALL:
                        for side in (index - width, index - 1, index + 1, index + width):
                            lattice[side] = WALL
        return bytes(lattice)

    def _out_of_line(self, row: int, col: int) -> MazeError:
        line = self._post_lines[row // 2] + row % 2 * (self._post_lines.step // 2)
        column = self._post_columns[col // 2] + col % 2
        problem = f"this wall does not run from post to post; line it up, or, {_OTHERWISE}"
        return self._page.error_at(line * self._page.cols + column, problem)


def _even_steps(places: Iterable[int]) -> range:
    """The widest even spacing that takes in all of `places`, which ascend."""
    places = list(places)
    if not places:
        return range(0)
    return range(places[0], places[-1] + 1, math.gcd(*(p - places[0] for p in places)) or 1)
