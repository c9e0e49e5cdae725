"""`astar check`: the marking of answers to a maze, as shortest, longer or illegal."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import ClassVar

from astar_cli.commands.check.checker import Checker
from astar_cli.commands.check.options import CheckOptions
from astar_cli.commands.check.report import assessment_figure, check_report
from astar_cli.commands.common.batch_command import MazeCommand, Task, Tick, finished
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.inputs import source_name
from astar_cli.commands.common.mazes import file_name
from astar_cli.commands.common.table import BatchTable, Fields
from astar_cli.errors import MazeError
from astar_cli.mechanics import Mechanics
from astar_cli.model.places import stops
from astar_cli.model.results import Assessment
from astar_cli.options.output import Saving, Views
from astar_cli.options.places import Ends, Via
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Counting, Method, Ranking, Rules, Steps, Topology
from astar_cli.parsers import read
from astar_cli.render.formatting import cost_text, legend_notes
from astar_cli.render.pictures import Figure, SceneFigure
from astar_cli.render.records import Record
from astar_cli.render.scenes import maze_scene
from astar_cli.render.screen import Screen


class Check(MazeCommand[CheckOptions, Assessment]):
    """Judge answers to a maze, under its rules and these flags. One is drawn; several give a table.

    An answer is moves (RRDL, EESW, or the words), a list of ROW,COL, a record of solve --json, or
    the maze with a path drawn in.

    Exit status: 0 all shortest, 1 any longer or illegal, 2 bad input.
    """

    options_type = CheckOptions
    summary = "Judge routes: shortest, longer or illegal."
    main_options = (
        *(Ends.start, Ends.goal, Symbols.wall, Symbols.floor, Mechanics.door, Steps.connectivity),
        *(Via.via, Views.json, Views.csv, Saving.save),
    )
    ignored_options = (*Method.options.values(), *Ranking.options.values(), Counting.all_shortest)
    examples = """
        astar check maze.txt answer.txt
        astar check maze.txt answers/ --csv > marks.csv
        echo RRDDL | astar check maze.txt -
    """
    json_keys = csv_keys = ("source", "status", "cost", "shortest", "step", "problem", "error")

    _unreadable_maze: Outcome[Assessment] | None = None  # which is then the only input

    def inputs(self) -> Sequence[str]:
        return self.options.answers

    def maze_path(self, paths: Sequence[str]) -> str:
        return self.options.maze_path

    def begin(self, paths: list[str]) -> list[str]:
        path, resolved = self.options.maze_path, self.files.plain
        name = source_name(path)
        try:
            data = self.files.reader.read(path)
            resolved = self.files.options_for(path, data)
            maze = self._maze = read(data, resolved.reading, file_name(path))
            maze.rules = Rules.of(maze.rules, Topology.of(resolved.options))  # to draw it by
            via = stops(maze, resolved.options.via)
            self._checker = Checker(maze, via=via, reading=resolved.reading, **resolved.search)
        except (MazeError, MemoryError) as error:
            self._unreadable_maze = Outcome[Assessment](name).fail(error, resolved.note)
            return [path]
        notes = [*legend_notes(maze), *maze.notes, resolved.note]
        self.opening_notes = [(name, note) for note in notes if note]
        return paths

    def tasks(self, path: str) -> list[Task[Assessment]]:
        if self._unreadable_maze:
            return [finished(self._unreadable_maze)]
        return [partial(self._check, path)]

    def files_read(self, paths: Sequence[str]) -> Iterator[str]:
        yield from self.files.files_behind(self.options.maze_path)
        yield from paths

    def _check(self, path: str, tick: Tick) -> Outcome[Assessment]:
        outcome: Outcome[Assessment] = Outcome(source_name(path))
        try:
            outcome.result = self._checker.check(self.files.reader.read(path))
        except Exception as error:
            outcome.fail(error)
        return outcome

    def fields(self, result: Assessment, as_json: bool) -> Iterable[Record]:
        yield {key: getattr(result, key) for key in ("cost", "shortest", "step", "problem")}

    def table(self) -> CheckTable:
        return CheckTable()

    def report(self, result: Assessment, screen: Screen) -> Iterable[str]:
        return screen.text(check_report(result, screen))

    def figure(self, outcome: Outcome[Assessment]) -> Figure | None:
        """An answer that cannot be read gets the blank maze, so that it too can be handed back."""
        if outcome.result is not None:
            return assessment_figure(outcome.result)
        if self._unreadable_maze or outcome.error is None:
            return None
        return SceneFigure(maze_scene(self._maze), mark=f"Unreadable: {outcome.error.message}")


class CheckTable(BatchTable[Assessment]):
    columns: ClassVar = {"status": "<10", "cost": ">7", "shortest": ">8", "step": ">5"}
    noun = "answer"
    error_in_row = error_in_summary = "unreadable"

    def fields(self, result: Assessment) -> Iterable[Fields]:
        yield {
            "cost": "" if result.cost is None else cost_text(result.cost),
            "shortest": "no path" if result.shortest is None else cost_text(result.shortest),
            "step": str(result.step or ""),
            "remark": result.problem or "",
        }


COMMAND = Check
