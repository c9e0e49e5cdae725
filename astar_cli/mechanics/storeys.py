"""Storeys: the blocks of a file lie one above another, joined at all their floor or by stairs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING

from astar_cli.directions import NEXT_STOREY, PREVIOUS_STOREY, Cell
from astar_cli.errors import MazeError, Message
from astar_cli.mechanics.base import Joining, Joins, Mechanic, read_joins
from astar_cli.model.features import Features, Link
from astar_cli.model.maze import Maze
from astar_cli.options.kinds import RepeatedPairs, Switch
from astar_cli.options.settings import Section, Settings

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks, Names


_LINK_NAME = "stairs or portal"


class StoreyOptions(Settings, section=Section.MECHANICS):
    stack: Switch = Switch(help="The file's blocks are storeys, joined wherever there is floor.")
    stairs: RepeatedPairs[Joins] = RepeatedPairs(
        read=read_joins,
        metavar="SYMBOL|A=B",
        help="The file's blocks are storeys, joined only by these stairs.",
    )

    @property
    def has_storeys(self) -> bool:
        return self.stack or bool(self.stairs)

    def check(self) -> None:
        super().check()
        if self.stack and self.stairs:
            problem = "{} joins storeys at all their floor, and {} only at stairs"
            raise MazeError(Message(problem, Stack.option(), Stairs.option()), "give one")


class Stack(Mechanic, option=StoreyOptions.stack):
    name = "storeys"
    is_drawn_over = False
    link_name = _LINK_NAME

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        return Features(storeys=grid.storeys, stacked=True)


class Stairs(Joining, option=StoreyOptions.stairs):
    name = "storeys"
    legend_words = {"stairs": "stairs"}
    link_name = _LINK_NAME

    def claim(self, names: Names) -> dict[str, str]:
        self.pairs: list[tuple[str, str | None]] = []
        for source, target in self.value:
            if target is None:
                self.pairs += [(symbol, None) for symbol in sorted(names.listed(source))]
            else:
                self.pairs += names.pairs(self.option(), source, target)
        sides = {side for pair in self.pairs for side in pair if side}
        return dict.fromkeys(sides & names.grid.symbols, "stairs")

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        height = maze.rows // grid.storeys
        storeys: list[dict[str, list[Cell]]] = [{} for _ in range(grid.storeys)]
        for symbol in self.claimed:
            for cell in grid.cells_of(symbol):
                storeys[cell[0] // height].setdefault(symbol, []).append(cell)
        links = []
        for number, (here, beyond) in enumerate(pairwise(storeys), 1):
            flights = list(self._flights(here, beyond, height))
            if here and beyond and not flights:
                raise self._unjoined(number)
            for first, second in flights:
                links += [Link(first, second, NEXT_STOREY), Link(second, first, PREVIOUS_STOREY)]
        return Features(links=tuple(links), storeys=grid.storeys)

    def _flights(
        self, here: dict[str, list[Cell]], beyond: dict[str, list[Cell]], height: int
    ) -> Iterator[tuple[Cell, Cell]]:
        """The cells that are joined, given those of each symbol on one storey and on the next."""
        for source, target in self.pairs:
            sources, targets = here.get(source, []), set(beyond.get(target or source, []))
            if target and len(sources) == len(targets) == 1:
                yield sources[0], min(targets)
            else:
                same_place = (((row, col), (row + height, col)) for row, col in sources)
                yield from (flight for flight in same_place if flight[1] in targets)

    def _unjoined(self, storey: int) -> MazeError:
        return MazeError(
            f"storeys {storey} and {storey + 1} both have stairs, but none of them join",
            Message(
                "{} joins cells H in the same place, and {} joins A to the B of the next storey "
                "in the file",
                self.option().set_to("H"),
                self.option().set_to("A=B"),
            ),
        )
