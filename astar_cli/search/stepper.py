"""A search that is run a few steps at a time, to be watched or traced."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from astar_cli.errors import MazeError, Message
from astar_cli.model.results import Expansion, Exploration, ListEntry
from astar_cli.model.solution import Solution
from astar_cli.options.output import Showing
from astar_cli.options.places import Ends, Via
from astar_cli.options.rules import Rules
from astar_cli.search.engines.general import StateSearch
from astar_cli.search.engines.history import History, KernelHistory
from astar_cli.search.engines.kernel import Search
from astar_cli.search.grid import Grid
from astar_cli.search.planner import found_by, itinerary_of
from astar_cli.search.query import EXPANSIONS_PER_RUN, Progress, Query
from astar_cli.search.selection import plain_engine
from astar_cli.search.state_rules import has_rule_states
from astar_cli.search.state_space import informed_space
from astar_cli.search.timeline import Timeline

if TYPE_CHECKING:
    pass


class Stepper:
    """One search, on an engine of its own, which finds what `solve` does."""

    def __init__(self, grid: Grid, query: Query) -> None:
        if query.via or grid.rules.visit_all:
            raise MazeError(
                Message(
                    "{} takes many searches, and only one can be shown",
                    Via.via if query.via else Rules.visit_all,
                ),
                Message("watch a leg at a time, with {} and {}", Ends.start, Ends.goal),
            )
        self._grid, self._query = grid, query
        self._search: Search | StateSearch
        if query.is_plain:
            self._search = plain_engine(grid, keeps_g=True)
            query.begin(grid, self._search)
        else:
            space = informed_space(grid, query.starts, itinerary_of(grid, query))
            self._search = space.search(query.starts)

    @classmethod
    def replaying(cls, solution: Solution) -> Stepper:
        """The search that found a solution. For a partial one, it is the search that failed."""
        grid = Grid.of(solution)
        partial = solution.status == "partial"
        return cls(grid, Query(grid, solution.starts, solution.goals, solution.via, partial))

    @property
    def expanded(self) -> int:
        return self._search.expanded

    @property
    def opened(self) -> int:
        return self._search.opened

    @property
    def finished(self) -> bool:
        return self._search.finished

    def run(self, expansions: int) -> bool:
        """Close up to so many more cells. True once the search is over."""
        return self._search.run(expansions)

    def solution(self) -> Solution:
        """What it has found so far."""
        grid, query, search = self._grid, self._query, self._search
        if isinstance(search, Search):
            return query.result(grid, search)
        if not search.found:
            return query.solution(grid, None, search.expanded, search.opened, query.goals)
        found = found_by(grid, search)
        return query.solution(grid, found, search.expanded, search.opened)

    def exploration(self, score: str | None = None) -> Exploration:
        """The cells reached so far, with the "g", "h" or "f" of the cheapest way to each."""
        search = self._search
        if score is None:
            return Exploration(search.explored())
        nodes = search.cheapest_nodes()
        g, h = map(search.g.__getitem__, nodes.values()), map(search.h, nodes.values())
        values = self._grid.score(score, list(g), list(h))
        return Exploration(search.explored(), score, dict(zip(nodes, values)))

    def expansions(self, with_open_list: bool = False) -> Iterator[Expansion]:
        """Every step from the first, each made only when it is asked for."""
        self._refuse_untraceable()
        return self._expansions(with_open_list)

    @classmethod
    def timeline(cls, solution: Solution, progress: Progress = None) -> Timeline:
        """Every step of the search that found a solution."""
        stepper = cls.replaying(solution)
        stepper._refuse_untraceable()
        log: type[History] = KernelHistory if isinstance(stepper._search, Search) else History
        history = log(stepper._search, len(solution.maze.ground), solution.opened)
        while not history.record(EXPANSIONS_PER_RUN):
            if progress:
                progress(history.steps)
        return Timeline(stepper._grid, history)

    def _refuse_untraceable(self) -> None:
        grid = self._grid
        if grid.rules.minds_turns:
            raise MazeError(
                "a trace lists each cell once, and a search that minds turns meets it with many "
                "headings",
                Message("drop {} and {}", Rules.fewest_turns, Rules.turn_cost),
            )
        if has_rule_states(grid) or grid.features.slides:
            raise MazeError(
                "a trace lists each cell once, and this maze's rules make a search meet it in "
                "many states",
                Message("draw the search with {}", Showing.show.set_to("explored")),
            )
        if grid.algorithm.jumps:
            raise MazeError(
                "a trace lists each cell's neighbours, which jps leaps over",
                Message("use {}", Rules.algorithm.set_to("astar")),
            )

    def _expansions(self, with_open_list: bool) -> Iterator[Expansion]:
        search = self._search
        newest_first = search.open_list.newest_first
        # Each open cell with its F as the kernel has it, in the order of being opened or improved.
        open_cells = dict(map(self._entry, search.cheapest_nodes().values()))
        while not search.finished:
            search.run(1)
            step = Expansion(search.expanded, open_cells.pop(search.current)[1], [], [], None)
            children = [] if search.found else search.children()
            for child, (priority, after) in map(self._entry, children):
                if child not in open_cells:
                    step.opens.append(after)
                else:
                    step.improves.append((open_cells[child][1], after))
                    # With an unchanged F, as in greedy search, the oldest entry keeps its place.
                    if newest_first or priority != open_cells[child][0]:
                        del open_cells[child]
                open_cells[child] = priority, after
            if not open_cells:
                search.run(1)  # lets the kernel find that nothing is left
            if with_open_list:
                by_age = reversed(open_cells.values()) if newest_first else open_cells.values()
                in_order = sorted(by_age, key=lambda entry: entry[0])
                step = step._replace(open_list=[listed for _, listed in in_order])
            yield step

    def _entry(self, node: int) -> tuple[int, tuple[float, ListEntry]]:
        search, cols = self._search, self._grid.cols
        [g], [h], [f] = (
            self._grid.score(name, [search.g[node]], [search.h(node)]) for name in "ghf"
        )
        parent = search.parent(node)
        parent_cell = None if parent < 0 else divmod(search.cell_of(parent), cols)
        listed = ListEntry(divmod(search.cell_of(node), cols), g, h, f, parent_cell)
        return node, (search.priority(node), listed)


def exploration(solution: Solution, score: str | None = None) -> Exploration:
    """The cells that the search for a solution reached, with their "g", "h" or "f" if asked."""
    stepper = Stepper.replaying(solution)
    while not stepper.run(EXPANSIONS_PER_RUN):
        pass
    return stepper.exploration(score)
