"""The geometry of a line drawing: where its posts stand, and so where its cells and walls are."""

import math
import re
import unicodedata
from functools import cache
from itertools import pairwise

from astar_cli.errors import MazeError
from astar_cli.maze import Cell
from astar_cli.parsers.text.grid import Grid

OTHERWISE = "if walls are whole cells, name them all, as in --wall '+-|#'"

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


class Drawing:
    def __init__(self, page: Grid) -> None:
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
            raise MazeError(f"the wall lines and posts are not evenly spaced; {OTHERWISE}")
        for number, line in enumerate(self._lines):
            is_outside = not self._post_lines[0] <= number <= self._post_lines[-1]
            if is_outside and not STROKES.isdisjoint(line):
                raise page.error_at(
                    number * page.cols, "this row has no wall line beyond it; add one"
                )

    def _find_post_lines(self) -> range:
        """Those with a post or a level wall, and any between at which the uprights change."""
        is_level = re.compile(f"[{re.escape(ACROSS + POSTS)}]").search
        seen = _even_steps([number for number, line in enumerate(self._lines) if is_level(line)])
        if seen.step <= 2:
            return seen
        uprights = [re.sub(f"[^{UPRIGHT}]", " ", line) for line in self._lines]
        for step in (step for step in range(seen.step, 1, -1) if seen.step % step == 0):
            finer = range(seen.start, seen.stop, step)
            if all(len(set(uprights[above + 1 : below])) == 1 for above, below in pairwise(finer)):
                return finer
        return range(seen.start, seen.stop)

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

    def error_at(self, row: int, col: int, message: str) -> MazeError:
        """An error at one of `tiles`."""
        line = self._post_lines[row // 2] + row % 2 * (self._post_lines.step // 2)
        column = self._post_columns[col // 2] + col % 2
        return self._page.error_at(line * self._page.cols + column, message)

    def tiles(self) -> list[str]:
        """The text of each post, wall and cell. What a tight drawing leaves out is drawn in."""
        tiles = self._cut(self._lines[self._post_lines[0]])
        for above, below in pairwise(self._post_lines):
            if below == above + 1:
                middle = "".join(
                    ["│" if "d" in _arms(char) else " " for char in self._lines[above]]
                )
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
