"""A heat map of costs, and what is out of reach."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from astar_cli.maze import WALL
from astar_cli.render.figures import band_width, cell_text, cost_text, counted
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.grid import above, figures_fit
from astar_cli.render.terminal.reports.words import first_few, keyed, movement, reading
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.terminal.tables import Fields, Table
from astar_cli.render.theme import BAD, FAINT, GOOD, HEAT, PAINTS, STRONG, Role
from astar_cli.results.reach import Reach


class ReachTable(Table):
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
            "reachable": f"{result.reachable:,}",
            "max cost": cost_text(result.max_cost),
            "missed": f"{len(result.missed):,}" if result.required else "",
        }


TABLE = ReachTable


def report(reach: Reach, scene: Scene, screen: Screen) -> Iterator[Line]:
    return above(list(_words(reach, scene, screen)), scene, screen)


def _words(reach: Reach, scene: Scene, screen: Screen) -> Iterator[Line]:
    maze, costs = scene.maze, reach.costs
    floor = counted(len(maze.ground) - maze.ground.count(WALL), "cell")
    within = "" if costs.within is None else f" within {cost_text(costs.within)}"
    farthest = f"the farthest is {cell_text(reach.farthest)}, at cost {cost_text(reach.max_cost)}"
    yield [(f"Reached {reach.reachable:,} of {floor}{within}", STRONG), (f"; {farthest}", "")]
    required = counted(len(reach.required), "required cell")
    if reach.missed:
        missed = f"Missed {len(reach.missed):,} of {required}"
        where = f": {first_few(list(map(cell_text, reach.missed)))}"
        yield [*keyed(Role.FAULT, maze, ""), (missed, f"bold {BAD}"), (where, "")]
    elif reach.required:
        yield [(f"Missed none of {required}", f"bold {GOOD}")]
    if not figures_fit(scene, screen):
        bands = [(PAINTS[code].glyph, PAINTS[code].style) for code in HEAT if code in scene.key]
        width = cost_text(band_width(reach.max_cost, len(HEAT)))
        yield [*bands, (f" is the cost, in bands of {width}", "")]
    yield [(f"{maze.format} format, {movement(costs.rules)}", FAINT)]
    yield from reading(maze)
