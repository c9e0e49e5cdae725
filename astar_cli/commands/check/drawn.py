"""Answers that are drawn into the maze: telling them from writing, and finding their marks."""

from __future__ import annotations

import operator
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import compress, count

from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import WALL
from astar_cli.model.results import Assessment
from astar_cli.model.solution import Solution
from astar_cli.options.output import Showing
from astar_cli.parsers import read_tiles
from astar_cli.parsers.options import ReadOptions
from astar_cli.render.grid import bare_tiles
from astar_cli.render.scenes import maze_text
from astar_cli.render.theme import PAINTS, Role
from astar_cli.search.judge import Judge

_MOST_HEADING_LINES = 100  # above a drawing; it spares searching a long list of cells for one

_SCORED = re.compile(r"[^0-9.-][0-9.]+")  # a mark and its score, as in S0
# What astar itself draws beside a path.
_NOT_MARKS = {
    PAINTS[role].glyph
    for role in (Role.OPEN, Role.CLOSED, Role.CLOSEST, Role.BREACH, Role.ON_SHORTEST)
}


class Drawings:
    """A finder and judge of drawings of one maze, among the lines of an answer."""

    def __init__(self, shortest: Solution, judge: Judge, reading: ReadOptions) -> None:
        self._maze, self._judge, self._reading = shortest.maze, judge, reading
        self._ends = set(map(self._maze.block_index, (*shortest.starts, *shortest.goals)))
        self._path_glyphs = {self._maze.appearance.path, PAINTS[Role.LINK].glyph}

    @cached_property
    def _original(self) -> Sequence[str]:
        return self._maze.appearance.tiles or bare_tiles(self._maze)

    @cached_property
    def _blank_rows(self) -> list[str]:
        """The lines of the maze as it is drawn with no path."""
        return maze_text(self._maze).splitlines()

    def without_blank_copy(self, lines: list[str]) -> list[str] | None:
        """The lines without an unmarked copy of the maze, as on a worksheet, if they have one."""
        if len(lines) < self._maze.rows:
            return None
        squeezed, rows = list(map(_squeezed, lines)), list(map(_squeezed, self._blank_rows))
        for top, line in enumerate(squeezed):
            if line == rows[0] and squeezed[top : top + len(rows)] == rows:
                return lines[:top] + [""] * len(rows) + lines[top + len(rows) :]
        return None

    def any_tiles(self, lines: list[str]) -> Sequence[str] | None:
        """The text of each block, if the lines hold a grid of the maze's size that is like it."""
        try:
            tiles = read_tiles("\n".join(lines).encode(), self._maze, self._reading)
        except MazeError:
            return None
        changed_ends = {tiles[end].strip() for end in self._ends if not self._is_kept(tiles, end)}
        changed_ends -= self._path_glyphs
        if changed_ends and all(map(_SCORED.fullmatch, changed_ends)):
            advice = Message("print it without {}", Showing.show)
            raise MazeError("this drawing shows scores", advice)
        # Any short lines fit a maze with blank floor. A drawing keeps some of it, or is one mark.
        symbols = {tile.strip() for tile in set(tiles)} - {""}
        is_one_mark = len(symbols) == 1 and not min(symbols).isdigit()
        is_like = is_one_mark or any(self._is_kept(tiles, block) for block in range(len(tiles)))
        return tiles if is_like else None

    def plain_tiles(self, lines: list[str]) -> Sequence[str] | None:
        """The same, but only of a grid that keeps most of the maze's walls and end marks."""
        maze = self._maze
        if len(lines) < maze.rows:
            return None
        tiles = self.any_tiles(lines[: 2 * maze.blocks[1] + _MOST_HEADING_LINES])
        if tiles is None:
            return None
        walls = [block for block, ground in enumerate(maze.blocks[0]) if ground == WALL]
        kept = sum(self._is_kept(tiles, block) for block in (*walls, *self._ends))
        return tiles if kept > (len(walls) + len(self._ends)) / 2 else None

    def _is_kept(self, tiles: Sequence[str], block: int) -> bool:
        """Whether a block shows the maze's own symbol, or the mark of its end. A blank does not."""
        look, tile = self._maze.appearance, tiles[block].strip()
        if block in self._ends and tile in (look.start, look.goal):
            return True
        return bool(tile) and tile == self._original[block].strip()

    def misfit_error(self, lines: list[str]) -> MazeError | None:
        """The error for lines that are mostly the maze's own symbols, but not of its size."""
        symbols = set("".join(self._blank_rows)) | {self._maze.appearance.path}
        drawn = []
        for number, text in enumerate(map(_squeezed, lines)):
            if len(text) > 2 and sum(char in symbols for char in text) > 0.8 * len(text):
                drawn.append(number)
        if len(drawn) < max(2, len(self._blank_rows) / 2):
            return None
        # A row that is too long or too short is the likeliest fault.
        widths = {len(row.rstrip()) for row in self._blank_rows}
        odd = [number for number in drawn if len(lines[number].rstrip()) not in widths]
        return MazeError.at(
            (odd or drawn)[0],
            None,
            f"this drawing does not match the {self._maze.rows}x{self._maze.cols} maze",
            "keep every row and column, and change only the cells on the path",
        )

    def _marks(self, tiles: Sequence[str]) -> set[int]:
        """The blocks where a drawing has something that is neither floor nor the maze's own."""
        maze, look = self._maze, self._maze.appearance
        ground = maze.blocks[0]
        changed = list(compress(count(), map(operator.ne, tiles, bare_tiles(maze))))
        lost_walls = sum(
            ground[block] == WALL and look.path not in tiles[block] for block in changed
        )
        has_words = any(len(tiles[block]) > 1 and tiles[block].isalpha() for block in changed)
        if has_words or lost_walls > 1 + ground.count(WALL) / 2:
            raise MazeError("this is not a drawing of the maze")
        unmarked = _NOT_MARKS | {"", look.floor.strip(), *look.erased}
        marks = {
            block
            for block in changed
            if look.path in tiles[block] or tiles[block].strip() not in unmarked
        }
        return marks - {end for end in self._ends if tiles[end].strip() in (look.start, look.goal)}

    def _erased(self, tiles: Sequence[str]) -> set[int]:
        """The written floor that a drawing has made blank, which is one way to show a path."""
        ground, bare = self._maze.blocks[0], bare_tiles(self._maze)
        blank = (block for block, tile in enumerate(tiles) if not tile.strip())
        return {block for block in blank if ground[block] != WALL and bare[block].strip()}

    def judge(self, tiles: Sequence[str], lines: list[str]) -> Assessment:
        """The assessment of a drawing. Any new symbol is a mark, unless the stars make a route."""
        marks = self._marks(tiles) or self._erased(tiles)
        stars = {block for block in marks if not self._path_glyphs.isdisjoint(tiles[block])}
        by_stars = self._judge.marks(stars or marks)
        if by_stars.status != "illegal":
            return by_stars
        if not marks and sum(map(bool, map(str.strip, lines))) > len(self._blank_rows):
            raise MazeError("the drawing has no marks", "if the route is written, give it alone")
        if stars and stars != marks:
            by_all = self._judge.marks(marks)
            if by_all.status != "illegal":
                return by_all
        return by_stars


def _squeezed(line: str) -> str:
    return "".join(line.split())
