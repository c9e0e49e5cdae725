"""`astar bench`: Moving AI scenarios are run, and their costs checked against the published."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from astar_cli.commands.common.batch_command import BatchCommand, Task, Tick
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.inputs import read_input, source_name
from astar_cli.commands.common.table import BatchTable, Fields
from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message, printable
from astar_cli.model.results import BenchTotals, Mismatch
from astar_cli.options.kinds import Argument, FileName
from astar_cli.options.output import Colouring, Records
from astar_cli.options.rules import DEFAULT_RULES, Method, Ranking, Rules, Steps, resolve_rules
from astar_cli.options.settings import Section, Settings
from astar_cli.parsers.loading import load
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.source import Source
from astar_cli.render.formatting import counted, duration
from astar_cli.render.records import Record
from astar_cli.render.screen import FAINT, STRONG, Line
from astar_cli.search.solver import Solver

_FIELDS = "bucket, map, width, height, start x, start y, goal x, goal y and length"


class Scenario(NamedTuple):
    """One query of a scenario file."""

    line: int  # from 1
    map_name: str  # as written, often with folders
    size: tuple[int, int]  # rows and columns
    start: Cell
    goal: Cell
    length: float
    tolerance: float  # for the rounding of `length`

    def agrees_with(self, cost: float | None) -> bool:
        if cost is None:
            return self.length == 0  # which some sets publish for ends with no path between them
        return abs(cost - self.length) <= self.tolerance

    def mismatch(self, cost: float | None, found: str) -> Mismatch:
        return Mismatch(self.line, self.start, self.goal, self.length, cost, found)


def read_scenarios(data: bytes) -> list[Scenario]:
    lines = Source(data, ReadOptions()).lines
    rows = {number: line.split() for number, line in enumerate(lines) if line.strip()}
    header = " ".join(rows.pop(min(rows))).lower() if rows else ""
    if header not in ("version 1", "version 1.0"):
        raise MazeError("a scenario file begins with the line 'version 1'")
    if not rows:
        raise MazeError("the file holds no scenarios")
    two_decimals = header.endswith(".0") or all(_decimals(row[-1]) == 2 for row in rows.values())
    return [_scenario(number, row, two_decimals) for number, row in rows.items()]


def _scenario(number: int, row: list[str], two_decimals: bool) -> Scenario:
    """The fields are counted from the end, since a map's name may hold spaces."""
    try:
        width, height, start_x, start_y, goal_x, goal_y = map(int, row[-7:-1])
        length = float(row[-1])
        is_valid = len(row) >= 9 and 0 <= length < math.inf
    except ValueError:
        is_valid = False
    if not is_valid:
        raise MazeError.at(number, None, f"a scenario has nine fields: {_FIELDS}")
    return Scenario(
        line=number + 1,
        map_name=" ".join(row[1:-7]).replace("\\", "/"),
        size=(height, width),
        start=(start_y, start_x),
        goal=(goal_y, goal_x),
        length=length,
        tolerance=_last_place(row[-1], two_decimals) / 2 + 1e-7 * length,
    )


def _decimals(length: str) -> int:
    return len(length.partition(".")[2])


def _last_place(length: str, two_decimals: bool) -> float:
    """A unit in a length's last place. Files give two decimals, or six digits less trailing 0s."""
    sixth_digit = math.floor(math.log10(float(length) or 1)) - 5
    exponent = -2 if two_decimals else sixth_digit
    return 10.0 ** min(exponent, -_decimals(length))


class Runner:
    """A runner of scenario files under one set of flags. It caches the last few maps."""

    def __init__(self, flags: dict[str, Any], map_path: str | None = None) -> None:
        self._find_map = lru_cache(partial(_find_map, map_path))
        # The published lengths assume the format's own rules, so astar.toml has no say.
        self._solver = lru_cache(maxsize=4)(lambda path: Solver(load(path, config=False), **flags))

    def run(self, path: str, tick: Callable[[int, str, int], object]) -> BenchTotals:
        """The totals of one file. `tick` is told of progress, as in 3 "scenarios" of 10."""
        scenarios = read_scenarios(read_input(path))
        scenarios.sort(key=lambda scenario: scenario.map_name)  # so that each map is read once
        mismatches, expanded, seconds = [], 0, 0.0
        for done, scenario in enumerate(scenarios):
            tick(done, "scenarios", len(scenarios))
            solver = self._solver_for(path, scenario)
            if not (solver.maze.is_open(scenario.start) and solver.maze.is_open(scenario.goal)):
                mismatches.append(scenario.mismatch(None, "an end that is not on floor"))
                continue
            solution = solver.solve(scenario.start, scenario.goal)
            expanded += solution.expanded
            seconds += solution.seconds
            cost = solution.cost
            if not scenario.agrees_with(cost):
                found = "no path" if cost is None else f"{cost:.10g}"
                mismatches.append(scenario.mismatch(cost, found))
        return BenchTotals(len(scenarios), sorted(mismatches), expanded, seconds)

    def _solver_for(self, path: str, scenario: Scenario) -> Solver:
        map_path = self._find_map(path, scenario.map_name)
        solver: Solver = self._solver(map_path)
        height, width = scenario.size
        if (solver.maze.rows, solver.maze.cols) != (height, width):
            raise MazeError(
                f"the scenario's map is {width} wide and {height} high, but {printable(map_path)} "
                f"is {solver.maze.cols} by {solver.maze.rows}",
                Message("give the right one with {}", BenchOptions.map),
            )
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
    advice = Message("give its file or its folder with {}", BenchOptions.map)
    raise MazeError(f"there is no map at {tried}", advice)


class BenchInputs(Settings):
    scenarios: Argument[tuple[str, ...]] = Argument("FILE.scen...")


class BenchOptions(
    BenchInputs, Steps, Method, Ranking, Records, Colouring, section=Section.READING
):
    map: FileName = FileName(
        metavar="PATH",
        help="The map, or a folder of maps. It is needed if the scenario file does not lead to it.",
    )


class Bench(BatchCommand[BenchOptions, BenchTotals]):
    """Run Moving AI scenario files, and check each cost against the published one.

    Exit status: 0 all match, 1 a length differs, 2 bad input.
    """

    options_type = BenchOptions
    summary = "Run Moving AI scenarios, and check their lengths."
    main_options = (
        *(BenchOptions.map, Steps.connectivity, Steps.corners, Method.algorithm),
        *(Method.heuristic, Ranking.weight, Records.json, Records.csv),
    )
    examples = """
        astar bench arena.map.scen
        astar bench scenarios/*.scen --map maps/ -a jps --csv
    """
    csv_keys = ("source", "status", "scenarios", "mismatches", "expanded", "seconds", "error")
    json_keys = (*csv_keys, "mismatched")
    has_report = False

    def __init__(self, options: BenchOptions) -> None:
        super().__init__(options)
        search = Rules.of(options).given
        resolve_rules(DEFAULT_RULES, **search)
        self._runner = Runner(search, options.map)

    def inputs(self) -> Sequence[str]:
        return self.options.scenarios

    def tasks(self, path: str) -> list[Task[BenchTotals]]:
        return [partial(self._run, path)]

    def _run(self, path: str, tick: Tick) -> Outcome[BenchTotals]:
        outcome: Outcome[BenchTotals] = Outcome(source_name(path))
        try:
            outcome.result = self._runner.run(path, tick)
        except Exception as error:
            outcome.fail(error)
        return outcome

    def fields(self, result: BenchTotals, as_json: bool) -> Iterable[Record]:
        yield {
            "scenarios": result.scenarios,
            "mismatches": len(result.mismatches),
            "expanded": result.expanded,
            "seconds": round(result.seconds, 6),
            "mismatched": [mismatch._asdict() for mismatch in result.mismatches],
        }

    def table(self) -> "BenchTable":
        return BenchTable()


MOST_MISMATCHES = 10


class BenchTable(BatchTable[BenchTotals]):
    """Scenario files, each followed by the lines of it that do not match."""

    columns: ClassVar = {"status": "<8", "scenarios": ">9", "mismatches": ">10", "expanded": ">13"}

    def __init__(self) -> None:
        super().__init__({"time": ">8"})
        self._tallies: list[BenchTotals] = []

    def fields(self, result: BenchTotals) -> Iterable[Fields]:
        yield {
            "scenarios": f"{result.scenarios:,}",
            "mismatches": f"{len(result.mismatches):,}",
            "expanded": f"{result.expanded:,}",
            "time": duration(result.seconds),
        }

    def rows(self, outcome: Outcome[BenchTotals], width: float) -> Iterator[Line]:
        yield from super().rows(outcome, width)
        if (tally := outcome.result) is None:
            return
        self._tallies.append(tally)
        for mismatch in tally.mismatches[:MOST_MISMATCHES]:
            ends = f"{cell_text(mismatch.start)} to {cell_text(mismatch.goal)}"
            costs = f"is published as {mismatch.published:.10g}, but found {mismatch.found}"
            yield [(f"  line {mismatch.line}: {ends} {costs}", "")]
        if (more := len(tally.mismatches) - MOST_MISMATCHES) > 0:
            yield [(f"  and {more:,} more, which {Records.json} lists", FAINT)]

    def summary(self, statuses: Mapping[str, int]) -> Line:
        total = sum(tally.scenarios for tally in self._tallies)
        right = total - sum(len(tally.mismatches) for tally in self._tallies)
        took = duration(sum(tally.seconds for tally in self._tallies))
        return [(f"{right:,} of {counted(total, 'scenario')} match, in {took} of search", STRONG)]


COMMAND = Bench
