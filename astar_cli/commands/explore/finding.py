"""What the view shows of a maze: its scenes, and its search if there is one."""

from contextlib import suppress
from typing import NamedTuple

from astar_cli.commands.common.solver import Solver
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.commands.solve.scene import shade_search, solution_scene
from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.model.places import stops
from astar_cli.model.solution import Solution
from astar_cli.parsers.config import Resolved
from astar_cli.render.geometry import terrain_codes
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import query_scene, unsettled_scene
from astar_cli.search.query import Progress
from astar_cli.search.stepper import Stepper, exploration
from astar_cli.search.timeline import Timeline

MOST_STEPS = 3_000_000  # that are kept, at about 50 bytes each


class Finding(NamedTuple):
    maze: Maze
    before: Scene  # the search is drawn over this
    after: Scene  # and over this, which has the route, once it is finished
    terrain: bytearray | None  # a shade for each cell, if their costs differ
    solution: Solution | None = None
    timeline: Timeline | None = None
    problem: MazeError | None = None  # why there is no solution, or else no timeline
    is_misread: bool = False  # whether the reader refused the maze, which is then provisional

    @property
    def steps(self) -> int:
        return self.timeline.steps if self.timeline else 0

    @property
    def digits(self) -> int:
        """How many characters a score is likely to need."""
        if not (self.timeline and self.steps):
            return 3
        last = self.timeline.expansion(self.steps).closed
        return max(3, len(str(int(2 * (last.g + last.h)))) + 2 * bool(last.g % 1 or last.h % 1))


def unsolved(maze: Maze, problem: MazeError | None = None, is_misread: bool = False) -> Finding:
    scene = unsettled_scene(maze, problem)
    return Finding(maze, scene, scene, terrain_codes(scene), problem=problem, is_misread=is_misread)


def solved(maze: Maze, resolved: Resolved[SolveOptions], progress: Progress) -> Finding:
    try:
        via, partial = stops(maze, resolved.options.via), resolved.options.partial
        solution = Solver(maze, **resolved.search).solve(
            via=via, partial=partial, progress=progress
        )
    except MazeError as error:
        return unsolved(maze, error)
    before, after = query_scene(solution), solution_scene(solution, None, None)
    finding = Finding(solution.maze, before, after, terrain_codes(before), solution)
    if solution.expanded > MOST_STEPS:
        return finding._replace(problem=MazeError(f"it takes more than {MOST_STEPS:,} steps"))
    try:
        return finding._replace(timeline=Stepper.timeline(solution, progress))
    except MazeError as error:
        with suppress(MazeError):  # a route of many searches has none to shade
            shade_search(after, exploration(solution))
        return finding._replace(problem=error)
