"""Portals: a move from one cell to another, anywhere in the maze."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from astar_cli.directions import LINK, Cell
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.mechanics.base import Joining, Joins, read_joins
from astar_cli.model.appearance import symbol_name
from astar_cli.model.features import Features, Link
from astar_cli.model.maze import Maze
from astar_cli.model.places import cell_at
from astar_cli.options.kinds import RepeatedPairs
from astar_cli.options.places import is_symbol, read_place
from astar_cli.options.settings import CELL, Section, Settings
from astar_cli.options.symbols import is_range

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks, Names, Questions


class PortalOptions(Settings, section=Section.MECHANICS):
    portal: RepeatedPairs[Joins] = RepeatedPairs(
        read=read_joins,
        metavar="SYMBOLS",
        help="The two cells of each symbol are joined. o=O leads one way, as does 1,2=5,6 "
        "between two cells.",
    )


class Portals(Joining, option=PortalOptions.portal):
    name = "portals"
    legend_words = {"portals": "portal"}
    choices = {"p": "portal"}
    takes_cells = True
    link_name = "portal"

    def claim(self, names: Names) -> dict[str, str]:
        self.twins: set[str] = set()  # each occurs twice, and leads both ways
        self.pairs: list[tuple[str, str]] = []  # either side may be a cell instead
        for sources, targets in self.value:
            if targets is None:
                symbols = names.listed(sources)
                if is_range(sources):
                    symbols -= {end for end in names.ends if names.grid.count(end) != 2}
                self.twins |= symbols
            elif is_symbol(sources) or is_symbol(targets):
                self.pairs += names.pairs(self.option(), sources, targets, takes_cells=True)
        sides = {side for pair in self.pairs for side in pair}
        return dict.fromkeys(self.twins | (sides & names.grid.symbols), "portal")

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        return Features(links=(*self._between_twins(maze, grid), *self._between_pairs(maze, grid)))

    def compile_cells(self, maze: Maze) -> Features:
        links = (
            Link(self._cell_at(maze, source), self._cell_at(maze, target), LINK)
            for source, target in self.value
            if target and not (is_symbol(source) or is_symbol(target))
        )
        return Features(links=tuple(links))

    def _between_twins(self, maze: Maze, grid: Grid) -> Iterator[Link]:
        for symbol in sorted(self.twins):
            cells = grid.cells_of(symbol)
            if len(cells) != 2:
                problem = f"the portal {quoted(symbol)} {_occurs(cells)}, and must occur twice"
                advice = "for one-way portals use {}, with symbols or with ROW,COL"
                advice = Message(advice, self.option().set_to("FROM=TO"))
                raise grid.error_at(maze.index(cells[-1]), problem, advice)
            yield Link(cells[0], cells[1], LINK)
            yield Link(cells[1], cells[0], LINK)

    def _between_pairs(self, maze: Maze, grid: Grid) -> Iterator[Link]:
        for source, target in self.pairs:
            sources, targets = (
                grid.cells_of(side) if is_symbol(side) else [self._cell_at(maze, side)]
                for side in (source, target)
            )
            if len(targets) > 1 or (sources and not targets):
                raise MazeError(
                    f"{quoted(target)} {_occurs(targets)}, so {quoted(source)} has no single exit",
                    Message(
                        "the right side of {} must occur once", self.option().set_to("FROM=TO")
                    ),
                )
            yield from (Link(cell, targets[0], LINK) for cell in sources)

    def _cell_at(self, maze: Maze, place: str) -> Cell:
        cell = cell_at(maze, read_place(self.option(), place))
        if cell is None or not maze.is_open(cell):
            problem = "is on a wall" if cell and maze.contains(cell) else "is no cell of this maze"
            advice = Message("give it as {}, from 0", CELL)
            raise MazeError(f"the portal at {quoted(place)} {problem}", advice)
        return cell

    @classmethod
    def ask(cls, questions: Questions, symbol: str, key: str) -> None:
        answers = questions.answers
        if answers.counts[symbol] == 2:
            answers.give(symbol, "portal")
            return
        question = f"Where does the portal {symbol_name(symbol)} lead?"
        target = questions.pick(question, symbol, unique=True)
        if answers.meanings[target] == "portal":  # two symbols that lead to each other
            answers.give(symbol, "portal", target)
        elif answers.counts[symbol] == 1 and questions.confirm(target, "Does it also lead back?"):
            answers.give(symbol, "portal", target)
            answers.give(target, "portal", symbol)
        else:
            answers.give_pair(symbol, "portal", target, "portal exit")


def _occurs(cells: Sequence[Cell]) -> str:
    words = {0: "is not in the maze", 1: "occurs once", 2: "occurs twice"}
    return words.get(len(cells), f"occurs {len(cells):,} times")
