"""`astar solve`: its options, its work, and what it prints."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from astar_cli.commands.common.batch_command import MazeCommand, View
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.solver import Solver
from astar_cli.commands.common.views import GridView
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.commands.solve.record import (
    CSV_KEYS,
    FORMS,
    JSON_KEYS,
    Solved,
    solution_fields,
    why_fields,
    within_text,
)
from astar_cli.errors import MazeError, Message, printable
from astar_cli.mechanics import Mechanics
from astar_cli.model.maze import Maze
from astar_cli.model.places import stops
from astar_cli.options.output import Saving, Views
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.parsers.config import Resolved
from astar_cli.render.records import Record
from astar_cli.render.screen import Screen
from astar_cli.search.query import Progress

if TYPE_CHECKING:
    from astar_cli.commands.common.table import BatchTable
    from astar_cli.render.pictures import Figure


class Solve(MazeCommand[SolveOptions, Solved]):
    """Solve the mazes in files, folders or stdin. One is drawn; several give a table.

    Exit status: 0 solved, 1 no path, 2 bad input; in a batch, the highest.
    """

    options_type = SolveOptions
    summary = "Solve mazes, and draw them or list the results."
    main_options = (
        *(Ends.start, Ends.goal, Symbols.wall, Symbols.floor, Mechanics.door, Rules.connectivity),
        *(Rules.algorithm, SolveOptions.animate, SolveOptions.print, Views.json, Saving.save),
    )
    examples = """
        astar solve maze.txt
        astar solve level.txt --wall '#' --start @ --goal '>'
        astar solve grid.csv --start 0,0 --goal bottom-right -c 8
        astar solve dungeon.txt --door A..Z=a..z --portal 1..9
        astar solve maze.png --save solved.png
        astar solve mazes/ --csv -j 4 > results.csv
    """
    json_keys = JSON_KEYS
    csv_keys = (*CSV_KEYS, "turns", "path_count")

    def work(self, maze: Maze, resolved: Resolved[SolveOptions], progress: Progress) -> Solved:
        options = resolved.options
        solver = Solver(maze, **resolved.search)
        solution = solver.solve(
            via=stops(maze, options.via), partial=options.partial, progress=progress
        )
        if solution.rules.is_capped and solution.rules != solver.rules:
            failed = f"the search that was chosen has no route within {solution.rules.max_cost}"
            maze.notes.append(f"{failed}, so this is the result of A*")
        if solution or not self.view.shows_why:
            return Solved(solution, None)
        from astar_cli.commands.solve.explain import explain  # it loads the general engine

        return Solved(solution, explain(solution, resolved.reading))

    def refuse_batch(self) -> None:
        if self.options.animate:
            raise MazeError(Message("{} takes one maze, not several", SolveOptions.animate))

    def own_view(self) -> type[View[Solved]] | None:
        if self.options.print:
            return RouteView
        if self.options.no_stats:
            return BareGridView
        return GridView if self.options.for_the_grid else None

    def fields(self, result: Solved, as_json: bool) -> Iterable[Record]:
        fields = solution_fields(result.solution, as_json)
        if result.why:
            fields["why"] = why_fields(result.why)
        if self.options.time:
            fields["seconds"] = round(result.solution.seconds, 7)
        yield fields

    def table(self) -> BatchTable[Solved]:
        from astar_cli.commands.solve.table import SolveTable

        return SolveTable({"time": ">8"} if self.options.time else {})

    def report(self, result: Solved, screen: Screen) -> Iterable[str]:
        from astar_cli.commands.solve.report import solution_text

        options = self.options
        if options.animate:
            from astar_cli.commands.solve.animate import play

            play(result.solution, screen, options.speed, options.show)
        return solution_text(
            result.solution,
            screen,
            why=result.why,
            stats=not options.no_stats,
            show=options.show,
            all_steps=options.all_steps,
            time=options.time,
        )

    def figure(self, outcome: Outcome[Solved]) -> Figure | None:
        from astar_cli.commands.solve.figure import SolutionFigure

        if outcome.result is None:
            if self.view.several or not (self.options.save or "").lower().endswith(".png"):
                return None
            from astar_cli.commands.solve.refused import refused_figure

            figure = refused_figure(outcome, self.files)
            if figure:
                note = f"{printable(self.options.save or '')} shows it as it was read"
                outcome.notes = [*outcome.notes, note]
            return figure
        return SolutionFigure(*outcome.result, self.options.show, self.options.speed)

    def step_cost(self, result: Solved) -> float | None:
        return result.solution.rules.step_costs[0] if result.solution.path else None


class BareGridView(GridView[Solved]):
    """For --no-stats."""

    shows_why = shows_legend = False

    def foot(self, statuses: Mapping[str, int]) -> Iterable[str]:
        return ()


class RouteView(View[Solved]):
    """For --print. Among several mazes, each line begins with the name and a tab."""

    shows_notes = shows_legend = False

    @property
    def form(self) -> str:
        return self.command.options.value_of(SolveOptions.print) or ""

    def entry(self, outcome: Outcome[Solved]) -> Iterable[str]:
        if outcome.result is None or not outcome.result.solution.path:
            return ()
        prefix = f"{printable(outcome.source)}\t" if self.several else ""
        return (f"{prefix}{line}\n" for line in FORMS[self.form](outcome.result.solution))

    def remark(self, result: Solved) -> str | None:
        if result.status == "unsolvable":
            return f"there is no path{within_text(result.solution)}"
        if result.status == "partial":
            return "the route ends short of the goal"
        if result.solution.rules.smooth and self.form != "waypoints":
            waypoints = SolveOptions.print.set_to("waypoints")
            return f"this follows the grid; the smoothed route is {waypoints}"
        return None


COMMAND = Solve
