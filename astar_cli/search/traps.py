"""`reach --escape`: the cells where the mover can stop, and from which it cannot get out."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import compress, count

from astar_cli.buffers import both, byte_table, ints_from
from astar_cli.directions import Cell
from astar_cli.errors import Message
from astar_cli.model.results import Reach
from astar_cli.model.route import Path, Route
from astar_cli.options.places import Coverage
from astar_cli.search.engines.dead_ends import DeadEnds
from astar_cli.search.engines.state_graph import SearchTooLarge
from astar_cli.search.floods import reachable, uninformed_grid
from astar_cli.search.grid import Grid
from astar_cli.search.heuristics import relaxed_region
from astar_cli.search.query import Progress
from astar_cli.search.state_rules import Stops
from astar_cli.search.state_space import StateSpace

# These are below the limits of a search, which may end early. Here every node is met and kept.
MOST_STATES, MOST_NODES = 100_000, 20_000_000

_EXPANSIONS_PER_RUN = 1000


class Escape:
    """Whether the mover can always still get to one of the `exits`."""

    def __init__(
        self, grid: Grid, starts: Sequence[Cell], exits: Sequence[Cell], progress: Progress
    ) -> None:
        self._grid, self._starts, self._exits = (
            uninformed_grid(grid, fewest_turns=False),
            starts,
            exits,
        )
        self._dead_ends = self._explore(progress) if grid.complication else None

    def _explore(self, progress: Progress) -> DeadEnds:
        space = StateSpace(self._grid, Stops((), self._exits))
        graph = space.graph()
        dead_ends = DeadEnds(graph)
        for start in self._starts:
            dead_ends.add_start(self._grid.maze.index(start), space.start_state(start))
        cells = relaxed_region(self._grid, self._starts)[0].count(1)
        has_own_rule = self._grid.rules.rule is not None
        # Either order meets every node. These pass the limit of states soonest: a user's rule most
        # often has too many for counting steps, and a built-in one for collecting things.
        while not dead_ends.run(_EXPANSIONS_PER_RUN, depth_first=has_own_rule):
            # Built-in rules can mostly be in any state on any cell, which tells the size early.
            foreseen = 0 if has_own_rule else cells * dead_ends.resting_states
            _check_limits(len(graph.states), max(dead_ends.count, foreseen))
            if progress:
                progress(dead_ends.count)
        return dead_ends

    def traps(self, found: Reach) -> tuple[Path, Route | None]:
        """The traps that can be entered within the cost of `found`, and a shortest way into one."""
        if self._dead_ends is None:
            is_trap, way_in = self._cut_off(found)
        else:
            is_trap, way_in = self._under_rules(self._dead_ends, found.within)
        cells = compress(count(), is_trap) if way_in else ()
        return Path(ints_from(cells), self._grid.cols), way_in

    def _cut_off(self, found: Reach) -> tuple[bytes, Route | None]:
        """Where every step can be taken back, the traps are the region of a start with no exit."""
        grid = self._grid
        is_safe = reachable(grid, list(filter(grid.clearance.is_open, self._exits)))
        trapped = [start for start in map(grid.maze.index, self._starts) if not is_safe[start]]
        if not trapped:
            return b"", None
        is_trap = both(found.reached, is_safe.translate(byte_table({0: 1})))
        return is_trap, self._route(trapped[:1], b"", [0])

    def _under_rules(self, dead_ends: DeadEnds, within: float | None) -> tuple[bytes, Route | None]:
        if not dead_ends.flood_back():
            return b"", None
        limit = math.inf if within is None else self._grid.pricing.greatest_within(within)
        is_trap, nearest = dead_ends.traps_within(limit)
        return bytes(is_trap), self._route(*dead_ends.path_to(nearest)) if nearest >= 0 else None

    def _route(self, cells: list[int], moves: bytes, g: Sequence[float]) -> Route:
        return self._grid.route(Path(ints_from(cells), self._grid.cols), moves, g)


def _check_limits(states: int, nodes: int) -> None:
    if states > MOST_STATES:
        limit = f"{MOST_STATES:,} states"
    elif nodes > MOST_NODES:
        limit = f"{MOST_NODES:,} pairs of a cell and a state"
    else:
        return
    problem = Message("{} tries every state, and its limit is {}", Coverage.escape, limit)
    raise SearchTooLarge(problem, "use a smaller maze, or fewer keys or rules")
