"""Questions about every shortest path at once, asked of a general search that has found one.

A move is *tight* if it is a best way to the node that it leads to. The shortest paths are those
that make only tight moves, and end in a best arrival.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import compress, count

from astar_cli.buffers import ints_from, zeros
from astar_cli.search.engines.general import StateSearch
from astar_cli.search.engines.state_graph import SearchTooLarge
from astar_cli.search.query import EXPANSIONS_PER_RUN

MOST_COVERING_STEPS = 200_000  # beyond those of one pass along the marks


def count_paths(search: StateSearch) -> tuple[int, Sequence[int]]:
    """The number of shortest paths, and in order the cells that are on one. No move may be free."""
    nodes = _close_ties(search)
    ends = set(search.best_arrivals())
    is_on_path = bytearray(search.opened)
    for node in reversed(nodes):
        if node in ends or any(map(is_on_path.__getitem__, search.tight_successors(node))):
            is_on_path[node] = 1
    # A count can have thousands of digits, so each is kept only until it has been passed on.
    paths_to: dict[int, int] = {}
    total, cells = 0, set()
    for node in filter(is_on_path.__getitem__, nodes):
        paths = 1 if search.is_start(node) else paths_to.pop(node, 0)
        cells.add(search.cell_of(node))
        if node in ends:
            total += paths
            continue
        for successor in filter(is_on_path.__getitem__, search.tight_successors(node)):
            paths_to[successor] = paths_to.get(successor, 0) + paths
    return total, ints_from(sorted(cells))


def path_covering(search: StateSearch, marks: set[int], has_free_moves: bool) -> list[int] | None:
    """The cells of a shortest path that enters every one of `marks`, if there is such a path."""
    nodes = _close_ties(search)
    ends = set(search.best_arrivals())
    most_ahead = zeros("d", search.opened)  # the most marks that a path on from a node can enter
    for node in reversed(nodes):
        onward = [most_ahead[successor] for successor in search.tight_successors(node)]
        most = 0 if node in ends else max(onward, default=-math.inf)
        most_ahead[node] = math.inf if has_free_moves else most + (search.cell_of(node) in marks)

    path: list[int] = []
    entered: dict[int, int] = {}  # how often the path enters each mark that it has covered
    covered_at: dict[int, int] = {}  # how many marks it had covered when it last came to a node
    untried = [[node for node in nodes if search.is_start(node)]]
    for _ in range(MOST_COVERING_STEPS + 4 * len(nodes)):
        if not untried[-1]:
            untried.pop()
            if not path:
                return None
            node = path.pop()
            covered_at.pop(node, None)
            _leave(entered, search.cell_of(node))
            continue
        node = untried[-1].pop()
        is_idle_loop = covered_at.get(node) == len(entered)
        if is_idle_loop or len(entered) + most_ahead[node] < len(marks):
            continue
        path.append(node)
        if (cell := search.cell_of(node)) in marks:
            entered[cell] = entered.get(cell, 0) + 1
        covered_at[node] = len(entered)
        if node in ends and len(entered) == len(marks):
            return [search.cell_of(node) for node in path]
        untried.append(search.tight_successors(node))
    raise SearchTooLarge("there are too many ways along the marks")


def _leave(entered: dict[int, int], cell: int) -> None:
    if entered.get(cell, 0) > 1:
        entered[cell] -= 1
    else:
        entered.pop(cell, None)


def _close_ties(search: StateSearch) -> list[int]:
    """Close every node that could be on a shortest path. Give the closed nodes in order of G."""
    search.go_on_to(search.g[search.arrivals[0]])
    while not search.run(EXPANSIONS_PER_RUN):
        pass
    return sorted(compress(count(), search.closed), key=search.g.__getitem__)
