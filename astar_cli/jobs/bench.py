"""Run Moving AI scenario files, and check each cost against the published one."""

import math
import os
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from astar_cli.errors import MazeError, printable
from astar_cli.jobs.inputs import read_input
from astar_cli.maze import Cell
from astar_cli.parsers import load
from astar_cli.parsers.source import ReadOptions, Source
from astar_cli.results.bench import Mismatch, Tally
from astar_cli.rules import SearchFlags
from astar_cli.search.solver import Solver


class Scenario(NamedTuple):
    line: int  # from 0
    map_name: str  # as written, often with folders
    size: tuple[int, int]  # rows and columns
    start: Cell
    goal: Cell
    length: float
    tolerance: float

    def mismatch(self, cost: float | None, problem: str = "no path") -> Mismatch | None:
        """What is wrong with a cost, which is None for the reason given, if anything is."""
        if cost is not None and abs(cost - self.length) <= self.tolerance:
            return None
        # Some sets publish 0 for ends that have no path between them.
        if cost is None and problem == "no path" and self.length == 0:
            return None
        problem = problem if cost is None else f"{cost:.10g}"
        return Mismatch(self.line + 1, self.start, self.goal, self.length, cost, problem)


def read_scenarios(data: bytes) -> list[Scenario]:
    text = Source(data, ReadOptions()).lines
    lines = [(number, line.strip()) for number, line in enumerate(text) if line.strip()]
    if not lines or lines[0][1].lower().split() not in (["version", "1"], ["version", "1.0"]):
        raise MazeError("a scenario file begins with the line 'version 1'")
    rows = [(n, line.split()) for n, line in lines[1:]]
    if not rows:
        raise MazeError("the file holds no scenarios")
    two_decimals = lines[0][1].endswith(".0") or all(_decimals(row[-1]) == 2 for _, row in rows)
    scenarios = []
    for line, row in rows:
        try:
            width, height, start_x, start_y, goal_x, goal_y = map(int, row[-7:-1])
            length = float(row[-1])
            if len(row) < 9 or not 0 <= length < math.inf:
                raise ValueError
        except ValueError:
            fields = "bucket, map, width, height, start x, start y, goal x, goal y and length"
            raise MazeError.at(line, None, f"a scenario is its {fields}") from None
        name = " ".join(row[1:-7]).replace("\\", "/")
        tolerance = _precision(row[-1], two_decimals) / 2 + 1e-7 * length
        ends = (start_y, start_x), (goal_y, goal_x)
        scenarios.append(Scenario(line, name, (height, width), *ends, length, tolerance))
    return scenarios


def _decimals(length: str) -> int:
    return len(length.partition(".")[2])


def _precision(length: str, two_decimals: bool) -> float:
    """A unit in the last place. Files of six significant digits drop their trailing zeros."""
    significant = math.floor(math.log10(float(length) or 1)) - 5
    return 10.0 ** min(-_decimals(length), -2 if two_decimals else significant)


class Bench:
    """Runs scenario files under one set of flags, and keeps the maps it has lately prepared."""

    def __init__(self, flags: SearchFlags, map_path: str | None = None) -> None:
        self._find_map = lru_cache(partial(_find_map, map_path))
        self._solver = lru_cache(maxsize=4)(lambda path: Solver(load(path), **flags))

    def run(self, path: str, tick: Callable[[int, str, int], object]) -> Tally:
        mismatches, expanded, seconds = [], 0, 0.0
        scenarios = read_scenarios(read_input(path))
        for done, scenario in enumerate(sorted(scenarios, key=lambda s: s.map_name)):
            tick(done, "scenarios", len(scenarios))
            solver = self._solver_for(path, scenario)
            if solver.maze.is_open(scenario.start) and solver.maze.is_open(scenario.goal):
                solution = solver.solve(scenario.start, scenario.goal)
                expanded, seconds = expanded + solution.expanded, seconds + solution.seconds
                mismatches.append(scenario.mismatch(solution.cost))
            else:
                mismatches.append(scenario.mismatch(None, "an end that is not on floor"))
        return Tally(len(scenarios), sorted(filter(None, mismatches)), expanded, seconds)

    def _solver_for(self, path: str, scenario: Scenario) -> Solver:
        map_path = self._find_map(path, scenario.map_name)
        solver: Solver = self._solver(map_path)
        if (solver.maze.rows, solver.maze.cols) != scenario.size:
            wanted = "the scenario's map is {1} wide and {0} high".format(*scenario.size)
            found = f"{printable(map_path)} is {solver.maze.cols} by {solver.maze.rows}"
            raise MazeError(f"{wanted}, but {found}; give the right one with --map")
        return solver


def _find_map(given: str | None, scenario_path: str, written: str) -> str:
    """The map that a scenario names: by its own name, or else by the path that is written."""
    if given and not os.path.isdir(given):
        return given
    home = Path(given) if given else Path(scenario_path).parent
    # A written path starts at the root of the set, which may be the folder in use or one above.
    roots = [home] if given else [home, *home.absolute().parents, Path()]
    places = [home / Path(written).name, *(root / written for root in roots)]
    for place in places:
        if place.is_file():
            return str(place)
    tried = " or ".join(printable(str(place)) for place in dict.fromkeys(places[:2]))
    raise MazeError(f"there is no map at {tried}; give its file or its folder with --map")
