"""A finished search that can be looked at as it stood after any step, without running it again."""

from bisect import bisect_left

from astar_cli.directions import Cell
from astar_cli.model.results import Expansion, ListEntry
from astar_cli.search.engines.history import History
from astar_cli.search.grid import Grid


class Timeline:
    """Step 0 is before the first cell is closed, and `steps` is the last."""

    def __init__(self, grid: Grid, history: History) -> None:
        self._grid, self._history = grid, history
        self.steps = history.steps
        self.state_at = history.state_at  # of a cell's index and a step: UNSEEN, OPEN or CLOSED

    def entry_at(self, cell: Cell, step: int) -> ListEntry | None:
        """A cell's scores and parent, if it had been reached by then."""
        entry = self._history.entry_at(self._grid.maze.index(cell), step)
        return self._listed(entry) if entry else None

    def open_list(self, step: int, most: int) -> tuple[list[ListEntry], int]:
        """The cells that were next to be closed, in order, and how many were open in all."""
        head, length = self._history.open_list(step, most)
        return list(map(self._listed, head)), length

    def expansion(self, step: int) -> Expansion:
        """What a step did, from step 1."""
        history = self._history
        done = Expansion(step, self._listed(history.closed[step]), [], [], None)
        first, stop = (
            bisect_left(history.made, n, 1, history.entries + 1) for n in (step, step + 1)
        )
        for entry in range(first, stop):
            if earlier := history.earlier[entry]:
                done.improves.append((self._listed(earlier), self._listed(entry)))
            else:
                done.opens.append(self._listed(entry))
        return done

    def _listed(self, entry: int) -> ListEntry:
        history, search = self._history, self._history.search
        so_far, to_go = [history.g[entry]], [search.h(history.nodes[entry])]
        [g], [h], [f] = (self._grid.score(name, so_far, to_go) for name in "ghf")
        made = history.made[entry]
        return ListEntry(
            self._cell(entry), g, h, f, self._cell(history.closed[made]) if made else None
        )

    def _cell(self, entry: int) -> Cell:
        index: int = self._history.search.cell_of(self._history.nodes[entry])
        return divmod(index, self._grid.cols)
