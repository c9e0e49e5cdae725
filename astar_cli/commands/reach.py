"""`astar reach`: what can be reached from the start, and at what cost."""

from __future__ import annotations

import math
from collections.abc import Iterable
from itertools import compress, count
from typing import Any, ClassVar

from astar_cli.buffers import doubles_from
from astar_cli.commands.common.batch_command import MazeCommand, View
from astar_cli.commands.common.command import Outcome
from astar_cli.commands.common.mazes import MazeOptions, Paths, as_taken_by
from astar_cli.commands.common.solver import OnMaze, Solver, read_for_ends
from astar_cli.commands.common.table import BatchTable, Fields
from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message
from astar_cli.mechanics import Mechanics
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.places import cells_named
from astar_cli.model.results import Reach
from astar_cli.model.route import Path, Route
from astar_cli.options.kinds import Switch
from astar_cli.options.output import Colouring, Saving, Views, Workers
from astar_cli.options.places import Coverage, Place, Start
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Mover, Steps, Turns
from astar_cli.options.settings import AnyOption, Section, Settings, signature_of
from astar_cli.parsers.config import Resolved
from astar_cli.render.formatting import band_width, cost_text, counted, first_few
from astar_cli.render.grid import scores_fit
from astar_cli.render.marking import banded, mark, overlay
from astar_cli.render.pictures import Figure, SceneFigure
from astar_cli.render.records import Record, csv_line, in_parts
from astar_cli.render.reports import (
    MOST_NAMED_CELLS,
    after_glyph,
    grid_over,
    movement,
    obstacle_line,
    reading_notes,
    route_text,
    sentence,
)
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import features_scene, keep_symbols, mark_ends, mark_links
from astar_cli.render.screen import BAD, FAINT, GOOD, STRONG, Line, Screen
from astar_cli.render.theme import HEAT, PAINTS, Role
from astar_cli.search.query import Cells, Progress

SMALL_HEAT_MAP = 16  # cells a side, up to which each cost is written in full
MOST_NAMED_MOVES = 60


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
    escape: Place | Iterable[Place] = (),
    progress: Progress = None,
    **flags: Any,
) -> Reach:
    """The cost of each cell up to `within`, and which of the places in `require` are beyond it.

    With `escape`, it also finds the traps, from which none of those places can be reached.
    """
    coverage = Coverage(require=require, escape=escape, within=within)
    maze = as_taken_by(ReachOptions, maze)
    if start is not None:
        maze, start, _ = read_for_ends(maze, start, None, needs_goal=False)
    required = _cells(maze, Coverage.require, coverage.require)
    exits = _cells(maze, Coverage.escape, coverage.escape)
    solver = Solver(maze, **flags)
    found = solver.reach(
        start, within=coverage.within, required=required, exits=exits, progress=progress
    )
    if maze.verify:  # a picture's reading is checked by its routes
        for cell in filter(maze.is_open, required):
            solver.solve(found.starts, cell, partial=solver.rules.wide)
        if exits:
            solver.solve(found.starts, exits, partial=solver.rules.wide)
    return found


def _cells(maze: Maze, option: AnyOption, places: Iterable[Place]) -> list[Cell]:
    return sorted({cell for place in places for cell in cells_named(maze, option, place)})


class ReachCommand(MazeCommand[ReachOptions, Reach]):
    """Find the cost from the start to every cell, as a heat map. No goal is needed.

    Exit status: 0 all is well, 1 a required cell is missed or there is a trap, 2 bad input.
    """

    options_type = ReachOptions
    summary = "Map the cost of every cell, and find what is out of reach."
    main_options = (
        *(Start.start, Coverage.require, Coverage.escape, Coverage.within),
        *(Symbols.wall, Symbols.floor),
        *(Mechanics.door, Steps.connectivity, ReachOutput.distances, Views.json, Saving.save),
    )
    examples = """
        astar reach maze.txt --within 20
        astar reach levels/ --start @ --require '$' --escape '>'
        astar reach terrain.csv --start 0,0 --distances > costs.csv
    """
    json_keys = (
        *("source", "status", "reachable", "farthest", "max_cost", "missed", "distances"),
        *("format", "rows", "cols", "legend", "notes", "error", "storeys", "locked_door"),
        *("problem", "traps", "hex"),
    )
    csv_keys = (
        *("source", "status", "reachable", "farthest_row", "farthest_col", "max_cost", "missed"),
        *("format", "rows", "cols", "error", "traps"),
    )

    def work(self, maze: Maze, resolved: Resolved[ReachOptions], progress: Progress) -> Reach:
        options = resolved.options
        return reach(
            maze,
            within=options.within,
            require=options.require,
            escape=options.escape,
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
        door, traps = result.locked_door, result.traps
        record: Record = {
            "reachable": result.reachable,
            "farthest": result.farthest,
            "max_cost": result.max_cost,
            "missed": result.missed if as_json else len(result.missed),
            "distances": ([row] for row in result.rows()) if self.options.distances else None,
            "locked_door": door._asdict() if door else None,
            "problem": result.problem,
            "hex": result.rules.hex,
        }
        if traps is not None:
            record["traps"] = in_parts(len(traps), traps.__getitem__) if as_json else len(traps)
        yield record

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
        remarks = [result.obstacle.remark] if result.obstacle else []
        if result.traps:
            remarks.append(counted(len(result.traps), "trap"))
        yield {
            "remark": ", ".join(remarks),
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
    words += trap_lines(reach)
    if not (reach.traps or scores_fit(scene, screen)):
        bands = [PAINTS[code] for code in HEAT if code in scene.colour_key]
        meaning = f" is the cost, in bands of {cost_text(band_width(reach.max_cost, len(HEAT)))}"
        words.append([*((band.glyph, band.style) for band in bands), (meaning, "")])
    words.append([(movement(maze, reach.rules), FAINT)])
    return grid_over([*words, *reading_notes(maze)], scene, screen)


def reach_verdict(reach: Reach) -> Line:
    ground, within = reach.maze.ground, reach.within
    reached = f"Reached {reach.reachable:,} of {counted(len(ground) - ground.count(WALL), 'cell')}"
    if within is not None:
        reached += f" within {cost_text(within)}"
    farthest = f"the farthest is {cell_text(reach.farthest)}, at cost {cost_text(reach.max_cost)}"
    return [(reached, STRONG), (f"; {farthest}", "")]


def trap_lines(reach: Reach) -> list[Line]:
    maze, traps, way = reach.maze, reach.traps, reach.way_in
    if traps is None:
        return []
    if way is None:
        return [[("No traps: there is always a way out", f"bold {GOOD}")]]
    found = f"{counted(len(traps), 'trap')}, with no way out"
    named = list(map(cell_text, traps[: MOST_NAMED_CELLS + 1]))
    where = f": {first_few(named, MOST_NAMED_CELLS)}"
    first = [*after_glyph(Role.TRAP, maze, ""), (found, f"bold {BAD}"), (where, "")]
    end, steps = cell_text(way.path[-1]), len(way.directions)
    if steps == 0:
        return [first, sentence(f"the start {end} is one")]
    words = f"A shortest way in ends at {end}: {route_text(steps, sum(way.costs))}"
    moves = f", {way.moves}" if steps <= MOST_NAMED_MOVES else ""
    return [first, after_glyph(Role.PATH, maze, words + moves)]


def reach_scene(reach: Reach) -> Scene:
    """The traps if there are any, or else a heat map. Either has marks for what is missed."""
    scene = features_scene(reach.maze)
    if reach.traps and reach.way_in:
        _draw_traps(scene, reach, reach.traps, reach.way_in)
    else:
        _draw_costs(scene, reach)
    if reach.obstacle:
        scene.mark(Role.BREACH, [reach.obstacle.cell], reach.obstacle.name)
    scene.mark(Role.FAULT, reach.missed, "required, and out of reach")
    return scene


def _draw_traps(scene: Scene, reach: Reach, traps: Path, way_in: Route) -> None:
    shades = bytearray(len(reach.reached))
    mark(shades, traps.indexes, Role.TRAP)
    scene.shade(shades)
    scene.colour_key[Role.TRAP] = "trap"
    mark_ends(scene, reach.starts, reach.exits)
    if legend := scene.maze.legend:
        keep_symbols(scene, reach.exits, set(legend.floor) - {scene.maze.appearance.floor})
    if way_in.directions:
        scene.follow(segment.indexes for segment in way_in.segments)
        mark_links(scene, way_in)
        # In text the path would hide its last cell, which may be the only trap.
        scene.layers[Role.PATH] = scene.layers[Role.PATH][:-1]


def _draw_costs(scene: Scene, reach: Reach) -> None:
    maze, band = reach.maze, band_width(reach.max_cost, len(HEAT))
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


COMMAND = ReachCommand
