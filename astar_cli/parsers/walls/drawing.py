"""Line drawings: how to recognise one, and where its posts, walls and cells are."""

import math
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message
from astar_cli.options.reading import Reading, Symbols
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import SAMPLED, SOME_LINES, Line, sample_of
from astar_cli.parsers.text.grid import MARK_LIKE, WALL_LIKE, SymbolGrid
from astar_cli.parsers.text.padding import CUT_SHORT, Hole

MOST_BLOCKS = 1 / 3  # of what is drawn, for its lines to be the walls
WIDEST_CELL = 3  # characters between two bars, in a drawing of underscores

_BOX = "".join(map(chr, range(0x2500, 0x2580)))
_ARMS = {"UP": "u", "DOWN": "d", "LEFT": "l", "RIGHT": "r", "VERTICAL": "ud", "HORIZONTAL": "lr"}


@cache
def _arms(char: str) -> frozenset[str]:
    """Which of up, down, left and right a box-drawing character reaches towards."""
    words = unicodedata.name(char).split() if char in _BOX else []
    return frozenset("".join(_ARMS.get(word, "") for word in words))


ACROSS = "-" + "".join(char for char in _BOX if _arms(char) == {"l", "r"})
UPRIGHT = "|" + "".join(char for char in _BOX if _arms(char) == {"u", "d"})
POSTS = "+o" + "".join(char for char in _BOX if char not in ACROSS + UPRIGHT)
STROKES = frozenset(ACROSS + UPRIGHT + POSTS)
_USUAL_WALLS = STROKES - {"o"} | set("#█_")
_FRAMED_SPACED_ROW = rf"(?m)^ *[{UPRIGHT}](?: [^\s{UPRIGHT}]){{3,}} [{UPRIGHT}] *$"


def if_no_drawing(lines: Iterable[str]) -> tuple[Message, Message]:
    """Advice for a grid of cells that was taken for a line drawing."""
    text = "\n".join(lines)
    delimiter = "none" if re.search(r"\S\S", text) else "space"
    if delimiter == "none" and re.search(_FRAMED_SPACED_ROW, text):  # its gaps would be cells too
        as_cells = Message("if the lines are only a frame round the cells, remove them")
    else:
        naming = _naming_the_walls(text.replace(" ", "") if delimiter == "space" else text)
        template = "if each character is a cell, add {} and {}"
        as_cells = Message(template, Reading.delimiter.set_to(delimiter), naming)
    return as_cells, Message("if some lines are not the maze, pick its lines with {}", SOME_LINES)


def _naming_the_walls(text: str) -> Message:
    """Whatever the flag leaves out is floor, so it is spelled out only if the rest surely is."""
    walls = sorted(set(text) & _USUAL_WALLS, key=text.index)
    marks = {mark for mark in MARK_LIKE if text.count(mark) == 1}  # many a T would be trees
    rest = set(text) - {*walls, *marks, "\n"}
    if rest and rest <= set(" ."):
        return Symbols.wall.set_to("".join(walls))
    return Message("name all the walls with {}", Symbols.wall)


def is_line_drawing(lines: Sequence[str], options: ReadOptions) -> bool:
    """Whether walls are drawn with dashes and bars, or with box-drawing characters."""
    text = "".join(sample_of(lines))
    if text.isascii() and "-" not in text:
        return False
    drawn = set(text) - options.named
    if sum(map(text.count, drawn & WALL_LIKE)) > MOST_BLOCKS * len(text.replace(" ", "")):
        return False  # the walls are blocks, and the lines are something else
    if not drawn.isdisjoint(_BOX):
        return True
    return "-" in drawn and ("|" in drawn or ("+" in drawn and drawn <= set("+- SEAB")))


def is_underscore_drawing(lines: Sequence[str], options: ReadOptions) -> bool:
    """Whether a line of underscores is the roof of rows that have bars."""
    top, *rows = sample_of(lines[:SAMPLED]) or [""]
    if "_" not in top or "|" in top or not options.named.isdisjoint("_|"):
        return False
    has_bars = "|" in "".join(rows) and "-" not in top + "".join(rows)
    return has_bars and not _underscores_are_cells(top, rows)


def _underscores_are_cells(top: str, rows: list[str]) -> bool:
    """In a drawing they lie between the outer bars, and in other columns than the bars."""
    bars = {bar.start() for row in rows for bar in re.finditer(r"\|", row)}
    outside = [row for row in rows if "_" in row[: min(bars)] + row[max(bars) :]]
    columns = {cell.start() for row in (top, *rows) for cell in re.finditer(r"\S", row)}
    return len(outside) > 1 or len({column % 2 for column in columns}) == 1


class Drawing:
    """The characters of a drawing, divided into `rows` and `cols` of cells by its posts."""

    def __init__(self, page: SymbolGrid) -> None:
        self._page, self._text = page, page.codes
        self._lines = [
            self._text[top : top + page.cols] for top in range(0, len(self._text), page.cols)
        ]
        self._post_lines = self._find_post_lines()
        self._post_columns = self._find_post_columns()
        self.rows, self.cols = len(self._post_lines) - 1, len(self._post_columns) - 1
        # Only box drawing can show a wall in the same character as its post.
        is_tight = 1 in (self._post_lines.step, self._post_columns.step)
        if min(self.rows, self.cols) < 1 or (is_tight and page.symbols.isdisjoint(_BOX)):
            raise MazeError("the wall lines and posts are not evenly spaced", *self.advice)
        # Where every column is a post, a mark or a dot has no cell to stand in.
        if self._post_columns.step == 1 and page.symbols - STROKES - {" "}:
            raise MazeError("the marks stand among the posts, not in cells", *self.advice)
        for number, line in enumerate(self._lines):
            is_outside = not self._post_lines[0] <= number <= self._post_lines[-1]
            if is_outside and not STROKES.isdisjoint(line):
                problem = "this row has no wall line beyond it"
                raise page.error_at(number * page.cols, problem, "add one", *self.advice)

    @property
    def advice(self) -> tuple[Message, Message]:
        return if_no_drawing(self._lines)

    def _find_post_lines(self) -> range:
        """Lines with a post or a level wall and, where posts are left out, blank ones between."""
        is_level = re.compile(f"[{re.escape(ACROSS + POSTS)}]").search
        seen = _even_steps([number for number, line in enumerate(self._lines) if is_level(line)])
        if seen.step <= 2:
            return seen
        uprights = [re.sub(f"[^{UPRIGHT}]", " ", line) for line in self._lines]
        has_posts = not self._page.symbols.isdisjoint(POSTS)
        # With posts, a bare top and bottom are a frame around cells of one character each.
        if has_posts and len(seen) == 2:
            raise MazeError("there are no posts or walls between the rows", *self.advice)
        for step in [seen.step] if has_posts else range(seen.step, 1, -1):
            lines = range(seen.start, seen.stop, step)
            cells = (uprights[above + 1 : below] for above, below in pairwise(lines))
            if seen.step % step == 0 and all(len(set(inside)) == 1 for inside in cells):
                return lines
        raise MazeError("an upright wall ends between two lines of posts", *self.advice)

    def _find_post_columns(self) -> range:
        is_upright, cols = re.compile(f"[{re.escape(UPRIGHT + POSTS)}]").search, self._page.cols
        seen = _even_steps([col for col in range(cols) if is_upright(self._text[col::cols])])
        top = self._lines[self._post_lines[0]] if self._post_lines else ""
        drawn = _even_steps([post.start() for post in re.finditer("[+o]", top)])
        # Trusting a top line that shows every post lets a slip below be reported at its place.
        shows_all = len(drawn) > 2 and (drawn.start, drawn.stop) == (seen.start, seen.stop)
        return drawn if shows_all and seen.step == 1 else seen

    def cell_at(self, index: int) -> Cell:
        """The cell that a character of the page is in, or is nearest to."""
        line, column = divmod(index, self._page.cols)
        row = (line - self._post_lines.start) // self._post_lines.step
        col = (column - self._post_columns.start) // self._post_columns.step
        return min(max(row, 0), self.rows - 1), min(max(col, 0), self.cols - 1)

    def error_at(self, row: int, col: int, problem: str, *advice: str) -> MazeError:
        """An error at one of `tiles`."""
        index = self._line(row) * self._page.cols + self._column(col)
        return self._page.error_at(index, problem, *advice)

    def _line(self, row: int) -> int:
        return self._post_lines[row // 2] + row % 2 * (self._post_lines.step // 2)

    def _column(self, col: int) -> int:
        return self._post_columns[col // 2] + col % 2

    def holes(self) -> list[Hole]:
        """The tiles that lie past the end of each line that was cut short."""
        holes, width = [], 2 * self.cols + 1
        for row in range(2 * self.rows + 1):
            length = self._page.short_rows.get(self._line(row), self._page.cols)
            first = bisect_left(range(width), length, key=self._column)
            if first < width:
                padding = range(row * width + first, (row + 1) * width)
                holes.append(Hole(padding, self.error_at(row, first, *CUT_SHORT)))
        return holes

    def tiles(self) -> list[str]:
        """The text of each post, wall and cell. What a tight drawing leaves out is drawn in."""
        tiles = self._cut(self._lines[self._post_lines[0]])
        for above, below in pairwise(self._post_lines):
            if below == above + 1:
                middle = "".join("│" if "d" in _arms(char) else " " for char in self._lines[above])
            else:
                middle = self._lines[(above + below) // 2]
            tiles += self._cut(middle) + self._cut(self._lines[below])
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


def _even_steps(places: list[int]) -> range:
    """The widest even spacing that takes in all of `places`, which ascend."""
    if not places:
        return range(0)
    return range(places[0], places[-1] + 1, math.gcd(*(p - places[0] for p in places)) or 1)


def redrawn(rows: list[Line]) -> list[Line]:
    """A drawing of underscores and bars, with posts and with a line for each level wall."""
    (number, roof), *below = [(number, text.rstrip()) for number, text in rows if text.strip()]
    bars = [bar.start() for _, text in below for bar in re.finditer(r"\|", text)]
    left, right = min(bars, default=0), max(bars, default=0)
    spacing = math.gcd(*(bar - left for bar in bars))

    def cells(text: str, step: int) -> list[str]:
        return [text[post + 1 : post + step].ljust(step - 1) for post in range(left, right, step)]

    def is_whole(step: int) -> bool:
        walls = {_wall_under(cell) for _, text in rows for cell in cells(text, step)}
        return all(len(set(wall)) == 1 for wall in walls)

    # Bars that are far apart do not show how wide a cell is.
    steps = [step for step in range(2, WIDEST_CELL + 2) if spacing % step == 0]
    step = next(filter(is_whole, sorted(steps, key=lambda step: step != spacing)), spacing)
    if step < 2 or left == right:
        problem = "the bars are not evenly spaced, a cell or more apart"
        raise MazeError.at(number, None, problem, *if_no_drawing(text for _, text in rows))

    def level(text: str) -> str:
        walls = map(_wall_under, cells(text, step))
        return " " * left + "+" + "+".join(walls) + "+"

    drawing = [(number, re.sub("[_.]", " ", roof)), (number, level(roof))]
    for number, text in below:
        drawing += [(number, re.sub("[_.]", " ", text)), (number, level(text))]
    return drawing


def _wall_under(cell: str) -> str:
    """A mark hides part of the wall beneath it. A wall with a gap stays so, to be refused."""
    if "_" not in cell:
        return " " * len(cell)
    return re.sub("[^ ]", "-", cell)
