"""`astar compare`: several algorithms and heuristics on one maze."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from astar_cli.commands.common.batch_command import MazeCommand
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.mazes import MazeOptions, Paths, as_taken_by
from astar_cli.commands.common.solver import QueryArguments, Solver
from astar_cli.commands.common.table import BatchTable, Fields
from astar_cli.commands.solve.record import CSV_KEYS, JSON_KEYS, solution_fields
from astar_cli.commands.solve.report import heuristic_words
from astar_cli.commands.solve.scene import solution_scene
from astar_cli.costs import int_if_whole
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.model.places import stops
from astar_cli.model.results import Comparison, ComparisonRow
from astar_cli.model.solution import Solution
from astar_cli.options.kinds import Choice, Repeated, Values
from astar_cli.options.output import Colouring, Records, Saving, Workers
from astar_cli.options.places import Ends, Via
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import (
    ALGORITHMS,
    DEFAULT_RULES,
    HEURISTICS,
    SHORTEST,
    Method,
    Mover,
    Ranking,
    Rules,
    Steps,
    Touring,
    Turns,
    resolve_rules,
)
from astar_cli.options.settings import AnyOption, Section, Settings, signature_of
from astar_cli.parsers.config import Resolved
from astar_cli.render.formatting import cost_text, duration
from astar_cli.render.geometry import Style, picture_of
from astar_cli.render.layout import tiled, with_colour_key
from astar_cli.render.pictures import Figure
from astar_cli.render.records import Record
from astar_cli.render.reports import movement, reading_notes
from astar_cli.render.screen import BAD, FAINT, NOTABLE, WARNING, Line, Screen, table
from astar_cli.render.shapes import Picture
from astar_cli.search.query import Cells, Progress, as_places
from astar_cli.search.solver import unsupported_reason

LONGEST_BAR = 16
PANEL_SIDE = 640

Flags = dict[str, Any]


def _any_of(option: Choice[Any], what: str) -> Repeated[Values, tuple[str, ...]]:
    """The same flag, but one that repeats. It chooses the rows, so astar.toml has no say in it."""
    return Repeated(
        read=lambda names: tuple(map(option.read, names)),
        choices=option.choices,
        short=option.short,
        metavar=option.metavar,
        help=f"{what} to compare; it repeats. One of {', '.join(map(str, option.choices))}.",
    )


class Compared(Settings, section=Section.SEARCHING):
    algorithm: Repeated[Values, tuple[str, ...]] = _any_of(Method.algorithm, "An algorithm")
    heuristic: Repeated[Values, tuple[str, ...]] = _any_of(Method.heuristic, "A heuristic")


class CompareOptions(
    Paths,
    Ends,
    MazeOptions,
    Mover,
    Turns,
    Touring,
    Via,
    Compared,
    Ranking,
    Records,
    Saving,
    Workers,
    Colouring,
):
    pass


class CompareArguments(QueryArguments):
    algorithm: Any = None
    heuristic: Any = None
    progress: Progress = None


@signature_of(CompareArguments)
def compare(
    maze: Maze,
    *,
    start: Cells | None = None,
    goal: Cells | None = None,
    via: Cells = (),
    algorithm: str | Iterable[str] | None = None,
    heuristic: Any = None,
    progress: Progress = None,
    **flags: Any,
) -> Comparison:
    """Several searches of one maze, each with how much more its path costs than the shortest.

    `algorithm` and `heuristic` take one value or several, and choose the searches in that order.
    With neither, every algorithm and heuristic that fits the maze is run.
    """
    maze = as_taken_by(CompareOptions, maze)
    # Each search needs them, and an iterator would serve only the first.
    start = None if start is None else as_places(Ends.start, start)
    goal = None if goal is None else as_places(Ends.goal, goal)
    via = as_places(Via.via, via)

    def solve(search: Flags) -> Solution:
        return Solver(maze, **search).solve(start, goal, via=via, progress=progress)

    algorithms, heuristics = _as_list(algorithm), _as_list(heuristic)
    if algorithms or heuristics:
        searches = _chosen_searches(algorithms, heuristics, flags)
    else:
        # If none fits, searching with the flags as they are given raises the reason.
        searches = [
            each for each in _all_searches(flags) if not unsupported_reason(maze, **each)
        ] or [flags]
    solutions = [solve(search) for search in searches]
    costs = [solution.cost for solution in solutions]
    if any(solutions) and not any(solution.optimal for solution in solutions):
        costs.append(solve(flags | SHORTEST).cost)
    least = min((cost for cost in costs if cost is not None), default=0)
    return Comparison(
        ComparisonRow(solution, _excess(solution.cost, least)) for solution in solutions
    )


def _chosen_searches(algorithms: list[str], heuristics: list[Any], flags: Flags) -> list[Flags]:
    """The flags of each algorithm in turn, under each heuristic if it uses one, without repeats.

    It needs no maze, so a batch can call it first to refuse bad flags once.
    """
    names = [Rules.algorithm.read(name) for name in algorithms or ["astar"]]
    if heuristics and not any(ALGORITHMS[name].uses_h for name in names):
        raise _unused(Rules.heuristic)
    if Rules(**flags).weight != 1 and not any(map(_takes_weight, names)):
        raise _unused(Rules.weight)
    searches: list[Flags] = []
    for name in names:
        for heuristic in heuristics if heuristics and ALGORITHMS[name].uses_h else ["auto"]:
            checked = Rules.heuristic.read(heuristic)  # now in lower case
            search = flags | {"algorithm": name, "heuristic": checked}
            if not _takes_weight(name):
                search["weight"] = 1
            resolve_rules(DEFAULT_RULES, **search)
            if search not in searches:
                searches.append(search)
    return searches


def _unused(option: AnyOption) -> MazeError:
    advice = Message("drop {}, or add astar", option)
    return MazeError(f"none of these algorithms uses a {option.name}", advice)


def _takes_weight(algorithm: str) -> bool:
    return ALGORITHMS[algorithm].uses_g and ALGORITHMS[algorithm].uses_h


def _all_searches(flags: Flags) -> list[Flags]:
    """A* under each heuristic, and under the weight if there is one; then the other algorithms."""
    plain_astar = flags | SHORTEST  # whatever search the maze's own rules name
    searches = [plain_astar | {"heuristic": heuristic} for heuristic in HEURISTICS]
    if Rules(**flags).weight != 1:
        searches.append(plain_astar | {"weight": flags["weight"]})
    return searches + [plain_astar | {"algorithm": name} for name in ALGORITHMS if name != "astar"]


def _as_list(value: Any) -> list[Any]:
    if value is None:
        return []
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return list(value)


def _excess(cost: float | None, least: float) -> float | None:
    """`cost - least` without its rounding error, since equal paths may add up in any order."""
    if cost is None:
        return None
    excess = cost - least
    if isinstance(excess, int):
        return excess
    if excess <= 1e-10 * cost:
        return 0
    return int_if_whole(float(f"{excess:.10g}"))


class Compare(MazeCommand[CompareOptions, Comparison]):
    """Search each maze with every heuristic and algorithm that fits it, or with those named.

    --save draws a panel for each search, with the cells that it explored.
    """

    options_type = CompareOptions
    summary = "Compare heuristics and algorithms on a maze."
    main_options = (
        *(Compared.algorithm, Compared.heuristic, Ranking.weight, Ends.start, Ends.goal),
        *(Symbols.wall, Steps.connectivity, Records.json, Records.csv, Saving.save),
    )
    examples = """
        astar compare maze.txt
        astar compare maze.txt -a bfs -a dijkstra -a greedy -a astar --save four.png
        astar compare mazes/ -c 8 --weight 2 --csv
    """
    json_keys = (*JSON_KEYS, "excess")
    csv_keys = (*CSV_KEYS, "excess", "turns")

    def __init__(self, options: CompareOptions) -> None:
        super().__init__(options)
        _chosen_searches([*options.algorithm], [*options.heuristic], self.files.plain.search)

    def work(
        self, maze: Maze, resolved: Resolved[CompareOptions], progress: Progress
    ) -> Comparison:
        options = resolved.options
        return compare(
            maze,
            via=stops(maze, options.via),
            algorithm=options.algorithm,
            heuristic=options.heuristic,
            progress=progress,
            **resolved.search,
        )

    def fields(self, result: Comparison, as_json: bool) -> Iterable[Record]:
        for solution, excess in result:
            fields = solution_fields(solution, as_json)
            yield fields | {"excess": excess, "seconds": round(solution.seconds, 7)}

    def table(self) -> ComparisonTable:
        return ComparisonTable()

    def report(self, result: Comparison, screen: Screen) -> Iterable[str]:
        return screen.text(_report(result))

    def figure(self, outcome: Outcome[Comparison]) -> Figure | None:
        return None if outcome.result is None else Panels(outcome.result)

    def step_cost(self, result: Comparison) -> float | None:
        return result.rules.step_costs[0] if result[0].solution.path else None


class ComparisonTable(BatchTable[Comparison]):
    columns: ClassVar = {
        "algorithm": "<9",
        "heuristic": "<9",
        "cost ": ">8",  # the space is over the "?" of a path that may not be shortest
        "excess": ">6",
        "steps": ">5",
        "time": ">8",
        "expanded": ">8",
    }

    def fields(self, result: Comparison) -> Iterable[Fields]:
        for solution, excess in result:
            rules = solution.rules
            weight = "" if rules.weight == 1 else f" x{rules.weight}"
            cost = "no path" if solution.cost is None else cost_text(solution.cost)
            doubt = "?" if solution and not solution.optimal else " "
            fields: Fields = {
                "algorithm": rules.algorithm + weight,
                "heuristic": rules.heuristic_name,
                "cost ": cost + doubt,
                "excess": "0" if solution else "",
                "steps": str(solution.steps) if solution else "",
                "time": duration(solution.seconds),
                "expanded": f"{solution.expanded:,}",
            }
            if excess:
                fields["excess"] = f"+{cost_text(excess)}", WARNING
            yield fields

    def rows(self, outcome: Outcome[Comparison], width: float) -> Iterator[Line]:
        for line in super().rows(outcome, width):
            # There is no column for the status.
            yield [*line, ("  (error)", BAD)] if outcome.error else line

    def summary(self, statuses: Mapping[str, int]) -> Line:
        return [*super().summary(statuses), ("; ? may not be shortest", FAINT)]


def _report(comparison: Comparison) -> Iterator[Line]:
    """A row for each search, with a bar for the cells that it expanded."""
    solutions = [solution for solution, _ in comparison]
    most = max(1, *(solution.expanded for solution in solutions))
    rows = []
    for solution, fields in zip(solutions, ComparisonTable().fields(comparison)):
        bar = "━" * max(1, round(LONGEST_BAR * solution.expanded / most))
        rows.append([*fields.values(), (bar, NOTABLE)])
    yield from table([*ComparisonTable.columns, ""], "<<>>>>><", rows)
    if any(solution and not solution.optimal for solution in solutions):
        yield [("? may not be shortest", FAINT)]
    yield [(movement(solutions[0].maze, solutions[0].rules), FAINT)]
    yield from reading_notes(solutions[0].maze)


class Panels(Figure):
    """A titled panel for each search, over one colour key."""

    def __init__(self, comparison: Comparison, show: str | None = None) -> None:
        self._comparison, self._show = comparison, show or "explored"

    def picture(self, style: Style) -> Picture:
        style = style._replace(side=PANEL_SIDE, framed=True)
        panels, titles, colour_key = [], [], {}
        for solution, _ in self._comparison:
            is_one_search = not (solution.via or solution.rules.visit_all)
            scene = solution_scene(solution, None, self._show if is_one_search else None)
            panels.append(picture_of(scene, style, with_key=False))
            titles.append(_panel_title(solution))
            colour_key.update(scene.colour_key)
        return with_colour_key(tiled(panels, titles), colour_key)


def _panel_title(solution: Solution) -> list[str]:
    """The two lines over one search's panel in a picture of a comparison."""
    rules = solution.rules
    found = "no path" if solution.cost is None else f"cost {cost_text(solution.cost)}"
    search = ", ".join([rules.algorithm, *heuristic_words(rules)])
    return [search, f"{found}, {solution.expanded:,} expanded"]


COMMAND = Compare
