"""Marking of answers to a maze: shortest, longer or illegal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from astar_cli.commands.check.drawn import Drawings
from astar_cli.commands.check.options import CheckOptions
from astar_cli.commands.check.written import judge_every_cell, judge_written
from astar_cli.commands.common.mazes import as_taken_by
from astar_cli.commands.common.solver import OnMaze, QueryArguments, Solver
from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.model.appearance import NOT_SHOWN
from astar_cli.model.maze import Maze
from astar_cli.model.results import Assessment
from astar_cli.model.solution import Solution
from astar_cli.options.rules import SHORTEST
from astar_cli.options.settings import constructor_of, signature_of
from astar_cli.parsers.detect import VERDICT
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.signatures import picture_plugin
from astar_cli.parsers.source import Source
from astar_cli.search.judge import Judge
from astar_cli.search.query import Cells

Answer = str | bytes | Solution | Iterable[Cell] | Iterable[str]  # a file's text, cells or moves

_MOVES = r"(Steps (go|cost) |\S+ format, )"  # the second, as releases up to 0.3.0 began that line
# What `solve` prints under its grid: a report, or what a bare drawing hides.
_FOOTER = re.compile(rf"{VERDICT.decode()}(.*\n){{1,8}}{_MOVES}|\n{re.escape(NOT_SHOWN)}")
_CELL = re.compile(r"([0-9]+,[0-9]+)?")
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class OnAnswer(OnMaze, kw_only=False):
    answer: Answer


class CheckerArguments(QueryArguments):
    reading: ReadOptions | None = None


class CheckArguments(OnAnswer, QueryArguments):
    pass


@signature_of(CheckArguments)
def check(
    maze: Maze,
    answer: Answer,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    **flags: Any,
) -> Assessment:
    """The assessment of an answer: shortest, longer or illegal, and where it goes wrong."""
    return Checker(maze, start=start, goal=goal, via=via, **flags).check(answer)


class Checker:
    """A maze, solved once for any number of answers. `reading` holds the flags it was read by."""

    @constructor_of(CheckerArguments)
    def __init__(
        self,
        maze: Maze,
        *,
        start: Cells | None = None,
        goal: Cells | None = None,
        via: Cells = (),
        reading: ReadOptions | None = None,
        **flags: Any,
    ) -> None:
        rules: dict[str, Any] = {**flags, **SHORTEST, "all_shortest": False}
        shortest = Solver(as_taken_by(CheckOptions, maze), **rules).solve(start, goal, via=via)
        if shortest and not shortest.optimal:
            raise MazeError("there are too many goals to be sure of the shortest tour of them all")
        self._shortest = shortest
        self._reading = reading or ReadOptions()
        self._judge = Judge(shortest)
        self._drawings = Drawings(shortest, self._judge, self._reading)

    def check(self, answer: Answer) -> Assessment:
        """The assessment of one answer. Raises `MazeError` if it cannot be read for sure."""
        if isinstance(answer, Solution):
            return self._judge.cells(answer.path)
        lines = _as_lines(answer, self._reading)
        if self._shortest.rules.has_own_moves:
            return judge_every_cell(lines, self._judge)
        if footer := _FOOTER.search(text := "\n".join(lines)):
            return self._check_own_output(text[: footer.start()], text[footer.start() :])
        if all(map(_CELL.fullmatch, lines)) and any(lines):
            # Cells come first, since they would also read as a grid of two columns.
            with suppress(MazeError):
                listed = judge_written(lines, self._judge, self._shortest)
                if listed.status != "illegal" or self._shortest.maze.cols != 2:
                    return listed
        beside_copy = self._drawings.without_blank_copy(lines)
        if beside_copy is None:
            return self._check_lines(lines)
        if not "".join(beside_copy).strip():  # a drawing of a path that needs no mark
            return self._judge.marks(())
        return self._check_lines(beside_copy)

    def _check_own_output(self, drawing: str, footer: str) -> Assessment:
        if footer.startswith("\nNo path"):
            return self._judge.moves(())
        lines = drawing.split("\n")
        if "\nShrunk" not in footer and (tiles := self._drawings.any_tiles(lines)):
            return self._drawings.judge(tiles, lines)
        raise MazeError(
            "this drawing does not show each cell of the maze", "give the moves instead"
        )

    def _check_lines(self, lines: list[str]) -> Assessment:
        # A plain drawing comes first, since its S, its E and its arrows would also read as moves.
        if tiles := self._drawings.plain_tiles(lines):
            return self._drawings.judge(tiles, lines)
        try:
            return judge_written(lines, self._judge, self._shortest)
        except MazeError as error:
            if tiles := self._drawings.any_tiles(lines):
                with suppress(MazeError):
                    return self._drawings.judge(tiles, lines)
            raise self._drawings.misfit_error(lines) or error from None


def _as_lines(answer: Answer, reading: ReadOptions) -> list[str]:
    if isinstance(answer, Mapping) or not isinstance(answer, Iterable):
        raise MazeError(f"an answer is text, cells or moves, not {type(answer).__name__}")
    if not isinstance(answer, str | bytes | bytearray):
        answer = "\n".join(map(_as_text, answer))
    data = answer.encode(errors="surrogatepass") if isinstance(answer, str) else bytes(answer)
    if picture_plugin(data):
        raise MazeError("this is a picture", "give the route as moves, as cells or drawn in text")
    return [_COLOUR.sub("", line) for line in Source(data, reading).lines]


def _as_text(item: object) -> str:
    """One move or cell of an answer that is a sequence."""
    if isinstance(item, str):
        return item
    if isinstance(item, Iterable):
        return ",".join(map(str, item))
    raise MazeError(f"an answer's items are cells or moves, not {type(item).__name__}")
