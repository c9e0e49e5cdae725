"""`astar reach`: what can be reached from the start, and at what cost."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import compress, count
from typing import Any, ClassVar

from astar_cli.buffers import doubles_from
from astar_cli.commands.common.batch_command import MazeCommand, View
from astar_cli.commands.common.mazes import MazeOptions, Paths, as_taken_by
from astar_cli.commands.common.outcome import Outcome
from astar_cli.commands.common.solver import OnMaze, Solver, read_for_ends
from astar_cli.commands.common.table import BatchTable, Fields
from astar_cli.directions import cell_text
from astar_cli.errors import MazeError, Message
from astar_cli.mechanics import Mechanics
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.places import cells_named
from astar_cli.model.results import Reach
from astar_cli.options.kinds import Switch
from astar_cli.options.output import Colouring, Saving, Views, Workers
from astar_cli.options.places import Coverage, Place, Start
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Mover, Steps, Turns
from astar_cli.options.settings import Section, Settings, signature_of
from astar_cli.parsers.config import Resolved
from astar_cli.render.formatting import band_width, cost_text, counted, first_few
from astar_cli.render.grid import scores_fit
from astar_cli.render.marking import banded, overlay
from astar_cli.render.pictures import Figure, SceneFigure
from astar_cli.render.records import Record, csv_line
from astar_cli.render.reports import (
    MOST_NAMED_CELLS,
    after_glyph,
    format_and_movement,
    grid_over,
    obstacle_line,
    reading_notes,
    sentence,
)
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import features_scene, mark_ends
from astar_cli.render.screen import BAD, FAINT, GOOD, STRONG, Line, Screen
from astar_cli.render.theme import HEAT, PAINTS, Role
from astar_cli.search.query import Cells, Progress

SMALL_HEAT_MAP = 16  # cells a side, up to which each cost is written in full


class ReachOutput(Settings, section=Section.OUTPUT):
    distances: Switch = Switch(help="Print the costs as a CSV grid. With --json, add them to it.")


class ReachOptions(
    Paths,
    Start,
    Coverage,
    MazeOptions,
    Mover,
    Turns,
    Views,
    Saving,
    ReachOutput,
    Workers,
    Colouring,
):
    def check(self) -> None:
        super().check()
        self.only_one(Views.quiet, Views.table, Views.grid, ReachOutput.distances)


class ReachArguments(OnMaze, Coverage):
    start: Cells | None = None
    progress: Progress = None


@signature_of(ReachArguments)
def reach(
    maze: Maze,
    *,
    start: Cells | None = None,
    within: float | None = None,
    require: Place | Iterable[Place] = (),
    progress: Progress = None,
    **flags: Any,
) -> Reach:
    """The cost of each cell up to `within`, and which of the places in `require` are beyond it."""
    coverage = Coverage(require=require, within=within)
    maze = as_taken_by(ReachOptions, maze)
    if start is not None:
        maze, start, _ = read_for_ends(maze, start, None, needs_goal=False)
    named = (cells_named(maze, Coverage.require, place) for place in coverage.require)
    required = sorted({cell for cells in named for cell in cells})
    solver = Solver(maze, **flags)
    found = solver.reach(start, within=coverage.within, required=required, progress=progress)
    if maze.verify:  # a picture's reading is checked by its routes
        for cell in filter(maze.is_open, required):
            solver.solve(found.starts, cell, partial=solver.rules.wide)
    return found


class ReachCommand(MazeCommand[ReachOptions, Reach]):
    """Find the cost from the start to every cell, as a heat map. No goal is needed.

    Exit status: 0 all that is required is in reach, 1 some is missed, 2 bad input.
    """

    options_type = ReachOptions
    summary = "Map the cost of every cell, and find what is out of reach."
    main_options = (
        *(Start.start, Coverage.require, Coverage.within, Symbols.wall, Symbols.floor),
        *(Mechanics.door, Steps.connectivity, ReachOutput.distances, Views.json, Saving.save),
    )
    examples = """
        astar reach maze.txt --within 20
        astar reach levels/ --start @ --require '$' --require '>'
        astar reach terrain.csv --start 0,0 --distances > costs.csv
    """
    json_keys = (
        *("source", "status", "reachable", "farthest", "max_cost", "missed", "distances"),
        *("format", "rows", "cols", "legend", "notes", "error", "storeys", "locked_door"),
    )
    csv_keys = (
        *("source", "status", "reachable", "farthest_row", "farthest_col", "max_cost", "missed"),
        *("format", "rows", "cols", "error"),
    )

    def work(self, maze: Maze, resolved: Resolved[ReachOptions], progress: Progress) -> Reach:
        options = resolved.options
        return reach(
            maze,
            within=options.within,
            require=options.require,
            progress=progress,
            **resolved.search,
        )

    def refuse_batch(self) -> None:
        if self.own_view():
            advice = Message("for several mazes, add {}", Views.json)
            raise MazeError(Message("{} prints one grid", ReachOutput.distances), advice)

    def own_view(self) -> type[View[Reach]] | None:
        return DistancesView if self.options.distances and not self.options.json else None

    def fields(self, result: Reach, as_json: bool) -> Iterable[Record]:
        door = result.locked_door
        yield {
            "reachable": result.reachable,
            "farthest": result.farthest,
            "max_cost": result.max_cost,
            "missed": result.missed if as_json else len(result.missed),
            "distances": ([row] for row in result.rows()) if self.options.distances else None,
            "locked_door": door._asdict() if door else None,
        }

    def table(self) -> ReachTable:
        return ReachTable()

    def report(self, result: Reach, screen: Screen) -> Iterable[str]:
        return screen.text(reach_report(result, screen))

    def figure(self, outcome: Outcome[Reach]) -> Figure | None:
        return None if outcome.result is None else SceneFigure(reach_scene(outcome.result))

    def step_cost(self, result: Reach) -> float | None:
        return result.rules.step_costs[0]


class DistancesView(View[Reach]):
    shows_notes = shows_legend = False

    def entry(self, outcome: Outcome[Reach]) -> Iterable[str]:
        return () if outcome.result is None else map(csv_line, outcome.result.rows())


class ReachTable(BatchTable[Reach]):
    columns: ClassVar = {
        "status": "<7",
        "reachable": ">9",
        "max cost": ">8",
        "missed": ">6",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Reach) -> Iterable[Fields]:
        yield {
            "remark": result.obstacle.remark if result.obstacle else "",
            "reachable": f"{result.reachable:,}",
            "max cost": cost_text(result.max_cost),
            "missed": f"{len(result.missed):,}" if result.required else "",
        }


def reach_report(reach: Reach, screen: Screen) -> Iterable[Line]:
    scene = reach_scene(reach)
    maze, words = scene.maze, [reach_verdict(reach)]
    required = counted(len(reach.required), "required cell")
    if reach.missed:
        missed = f"Missed {len(reach.missed):,} of {required}"
        where = f": {first_few(list(map(cell_text, reach.missed)), MOST_NAMED_CELLS)}"
        words.append([*after_glyph(Role.FAULT, maze, ""), (missed, f"bold {BAD}"), (where, "")])
    elif reach.required:
        words.append([(f"Missed none of {required}", f"bold {GOOD}")])
    if reach.problem:
        words.append(sentence(reach.problem))
    if reach.obstacle:
        words.append(obstacle_line(reach.obstacle, maze))
    if not scores_fit(scene, screen):
        bands = [PAINTS[code] for code in HEAT if code in scene.colour_key]
        meaning = f" is the cost, in bands of {cost_text(band_width(reach.max_cost, len(HEAT)))}"
        words.append([*((band.glyph, band.style) for band in bands), (meaning, "")])
    words.append([(format_and_movement(maze, reach.rules), FAINT)])
    return grid_over([*words, *reading_notes(maze)], scene, screen)


def reach_verdict(reach: Reach) -> Line:
    ground, within = reach.maze.ground, reach.within
    reached = f"Reached {reach.reachable:,} of {counted(len(ground) - ground.count(WALL), 'cell')}"
    if within is not None:
        reached += f" within {cost_text(within)}"
    farthest = f"the farthest is {cell_text(reach.farthest)}, at cost {cost_text(reach.max_cost)}"
    return [(reached, STRONG), (f"; {farthest}", "")]


def reach_scene(reach: Reach) -> Scene:
    """A heat map of the cost to each cell."""
    maze, band = reach.maze, band_width(reach.max_cost, len(HEAT))
    scene = features_scene(maze)
    edges = [number * band for number in range(len(HEAT)) if number * band <= reach.max_cost]
    g_per_cost = reach.g[maze.index(reach.farthest)] / (reach.max_cost or 1)
    g_per_cost *= 1 - 1e-12  # a cost on an edge belongs above it, however the two were rounded
    g_edges = doubles_from([*(g_per_cost * edge for edge in edges), math.inf])
    heat = bytearray(reach.reached)
    overlay(heat, banded(reach.g, g_edges, HEAT[0]))
    scene.shade(heat)
    scene.colour_key.update({code: f"{cost_text(edge)}+" for code, edge in zip(HEAT, edges)})

    if max(maze.rows, maze.cols) <= SMALL_HEAT_MAP:
        reached = list(compress(count(), reach.reached))
        values = reach.in_user_units(reach.g[index] for index in reached)
        bands_are_exact = band == 1 and all(isinstance(value, int) for value in values)
        if not bands_are_exact:
            scene.write(dict(zip(reached, values)))
    mark_ends(scene, reach.starts, ())
    if reach.obstacle:
        scene.mark(Role.BREACH, [reach.obstacle.cell], reach.obstacle.name)
    scene.mark(Role.FAULT, reach.missed, "required, and out of reach")
    return scene


COMMAND = ReachCommand
