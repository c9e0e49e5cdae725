"""Marking of answers to a maze: shortest, longer or illegal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from astar_cli.errors import MazeError
from astar_cli.jobs.check.drawn import judge_drawing
from astar_cli.jobs.check.written import judge_written
from astar_cli.jobs.draw import draw
from astar_cli.maze import WALL, Cell, Maze
from astar_cli.parsers import read_tiles
from astar_cli.parsers.detect import VERDICT
from astar_cli.parsers.source import ReadOptions, Source
from astar_cli.render.grid import bare_tiles
from astar_cli.results.check import Assessment
from astar_cli.search.algorithms import SHORTEST
from astar_cli.search.judge import Judge
from astar_cli.search.solver import Solver
from astar_cli.solution import Solution

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from astar_cli.rules import SearchFlags
    from astar_cli.search.query import Cells

Answer = str | bytes | Solution | Iterable[Cell] | Iterable[str]  # a file's text, cells or moves

_MOST_HEADING_LINES = 100  # above a drawing; it spares searching a long list of cells for one


def check(
    maze: Maze,
    answer: Answer,
    *,
    start: Cell | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    **flags: Unpack[SearchFlags],
) -> Assessment:
    """The assessment of an answer: shortest, longer or illegal, and where it goes wrong."""
    return Checker(maze, start=start, goal=goal, via=via, **flags).check(answer)


class Checker:
    """A maze, solved once for any number of answers. `reading` holds the flags it was read by."""

    def __init__(
        self,
        maze: Maze,
        *,
        start: Cell | None = None,
        goal: Cells | None = None,
        via: Cells = (),
        reading: ReadOptions | None = None,
        **flags: Unpack[SearchFlags],
    ) -> None:
        rules: dict[str, Any] = {**flags, **SHORTEST}
        solver = Solver(maze, **rules)
        self._shortest = solver.solve(start, goal, via=via)
        self._maze = self._shortest.maze
        self._reading = reading or ReadOptions()
        self._judge = Judge(self._shortest)
        if self._shortest and not self._shortest.optimal:
            raise MazeError(
                "there are too many goals to be sure of the shortest way round them all"
            )

    def check(self, answer: Answer) -> Assessment:
        """The assessment of one answer. Raises `MazeError` if it cannot be read for sure."""
        if isinstance(answer, Solution):
            return self._judge.cells(answer.path) if answer.path else self._judge.moves([])
        lines = _as_lines(answer, self._reading)
        beside_copy = self._without_blank_copy(lines)
        if beside_copy is None:
            return self._check_lines(lines)
        # The unmarked maze is a right answer if the path has no cell between its ends.
        unmarked = self._judge.marks(())
        if not any(map(str.strip, beside_copy)):
            return unmarked
        try:
            return self._check_lines(beside_copy)
        except MazeError:
            if unmarked.status == "shortest" and re.search(VERDICT, "\n".join(lines).encode()):
                return unmarked
            raise

    def _check_lines(self, lines: list[str]) -> Assessment:
        # A drawing comes first, since its S, its E and its arrows would also read as moves.
        if len(lines) >= self._maze.rows:
            tiles = self._tiles_in(lines[: 2 * self._maze.blocks[1] + _MOST_HEADING_LINES])
            if tiles and self._keeps_walls_and_ends(tiles):
                return judge_drawing(tiles, self._judge, self._maze)
        try:
            return judge_written(lines, self._judge, self._shortest)
        except MazeError as error:
            if tiles := self._tiles_in(lines):
                with suppress(MazeError):
                    return judge_drawing(tiles, self._judge, self._maze)
            raise self._misfit_drawing(lines) or error from None

    @cached_property
    def _blank_rows(self) -> list[str]:
        """The lines of the maze as it is drawn with no path."""
        return [line.rstrip() for line in draw(self._maze).splitlines()]

    def _without_blank_copy(self, lines: list[str]) -> list[str] | None:
        """The lines without an unmarked copy of the maze, as on a worksheet, if they have one."""
        if len(lines) < self._maze.rows:
            return None
        trimmed, rows = [line.rstrip() for line in lines], self._blank_rows
        for top, line in enumerate(trimmed):
            if line == rows[0] and trimmed[top : top + len(rows)] == rows:
                return lines[:top] + [""] * len(rows) + lines[top + len(rows) :]
        return None

    def _tiles_in(self, lines: list[str]) -> Sequence[str] | None:
        """The text of each block, if the lines hold a grid of the maze's size."""
        try:
            return read_tiles("\n".join(lines).encode(), self._maze, self._reading)
        except MazeError:
            return None

    def _keeps_walls_and_ends(self, tiles: Sequence[str]) -> bool:
        """Whether a grid has most of the maze's walls and end marks, and so is a drawing of it."""
        maze, look = self._maze, self._maze.appearance
        written = look.tiles or bare_tiles(maze)
        walls = [block for block, ground in enumerate(maze.blocks[0]) if ground == WALL]
        ends = [maze.block_index(cell) for cell in (*self._shortest.starts, *self._shortest.goals)]
        kept = sum(tiles[block].strip() == written[block].strip() for block in walls)
        for block in ends:
            kept += tiles[block].strip() in (written[block].strip(), look.start, look.goal)
        return kept > (len(walls) + len(ends)) / 2

    def _misfit_drawing(self, lines: list[str]) -> MazeError | None:
        """The error for lines that are mostly the maze's own symbols, but not of its size."""
        symbols = set("".join(self._blank_rows)) | {self._maze.appearance.path}
        drawn = []
        for number, line in enumerate(lines):
            text = "".join(line.split())
            if len(text) > 2 and sum(char in symbols for char in text) > 0.8 * len(text):
                drawn.append(number)
        if len(drawn) < max(2, len(self._blank_rows) / 2):
            return None
        width = max(map(len, self._blank_rows))
        too_long = [number for number in drawn if len(lines[number].rstrip()) > width]
        return MazeError.at(
            (too_long or drawn)[0],
            None,
            f"this drawing does not match the {self._maze.rows}x{self._maze.cols} maze; "
            "keep every row and column, and change only the cells on the path",
        )


def _as_lines(answer: Answer, reading: ReadOptions) -> list[str]:
    if not isinstance(answer, Iterable):
        raise MazeError(f"an answer is text, cells or moves, not {type(answer).__name__}")
    if not isinstance(answer, str | bytes):
        answer = "\n".join(map(_as_text, answer))
    data = answer.encode(errors="surrogatepass") if isinstance(answer, str) else answer
    return Source(data, reading).lines


def _as_text(item: object) -> str:
    """One move or cell of an answer that is a sequence."""
    if isinstance(item, str):
        return item
    if isinstance(item, Iterable):
        return ",".join(map(str, item))
    raise MazeError(f"an answer's items are cells or moves, not {type(item).__name__}")
