"""A timeline tells of any step what a trace tells in passing."""

import pytest

from astar_cli import MazeError, generate, parse, solve, trace
from astar_cli.model.solution import CLOSED, OPEN, UNSEEN
from astar_cli.search.stepper import Stepper

SEARCHES = [
    {},
    {"connectivity": 8},
    {"connectivity": 8, "ties": "oldest", "heuristic": "manhattan"},
    {"connectivity": 8, "ties": "oldest", "algorithm": "greedy"},
    {"connectivity": 8, "wrap": True, "heuristic": "manhattan"},
    {"algorithm": "bfs"},
    {"algorithm": "dfs"},
    {"algorithm": "dijkstra", "wrap": True},
]


@pytest.mark.parametrize("flags", SEARCHES, ids=str)
@pytest.mark.parametrize("seed", [1, 2])
def test_every_step_is_that_of_the_trace(flags, seed):
    maze = generate(11, 13, style="scattered", seed=seed)
    timeline = Stepper.timeline(solve(maze, **flags))
    steps = list(trace(maze, open_list=True, **flags))
    assert timeline.steps == len(steps)
    for step in reversed(steps):
        number, cell = step.step, step.closed.cell
        assert timeline.expansion(number) == step._replace(open_list=None)
        assert timeline.open_list(number, 3) == (step.open_list[:3], len(step.open_list))
        assert timeline.entry_at(cell, number) == step.closed
        assert timeline.state_at(maze.index(cell), number) == CLOSED
        assert timeline.state_at(maze.index(cell), number - 1) == OPEN
        for opened in step.opens:
            assert timeline.state_at(maze.index(opened.cell), number - 1) == UNSEEN


def test_a_search_that_fails_ends_with_nothing_open():
    timeline = Stepper.timeline(solve(parse("S.#E\n..#.")))
    assert (timeline.steps, timeline.open_list(4, 3)) == (4, ([], 0))


def test_what_cannot_be_traced_has_no_timeline():
    with pytest.raises(MazeError, match="jps leaps"):
        Stepper.timeline(solve(parse("S..\n..E"), connectivity=8, algorithm="jps"))
