"""An edited maze as text. It is written in the first way that reads back as the same maze."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import compress, product
from typing import Any

from astar_cli.commands.common.mazes import MazeFiles
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.errors import MazeError
from astar_cli.model.appearance import Appearance
from astar_cli.model.maze import Maze
from astar_cli.options.places import Partial, Via
from astar_cli.options.reading import Reading
from astar_cli.options.rules import Rules
from astar_cli.parsers import read
from astar_cli.parsers.options import Meaning
from astar_cli.render.formatting import cost_text
from astar_cli.render.grid import draw_grid
from astar_cli.render.scenes import features_scene, maze_scene
from astar_cli.render.screen import Screen


def as_text(maze: Maze, options: SolveOptions, path: str) -> tuple[bytes, SolveOptions]:
    """The file for `path`, and the options under which it is the same maze with the same rules."""
    meaning = {k: v for k, v in Meaning.of(options).given.items() if k not in Reading.options}
    digits = [f"{cost}={cost}" for cost in range(2, 10) if cost in (maze.costs or ())]
    readings = [{}, meaning, meaning | {"costs": [*meaning.get("costs", ()), *digits]}]
    wanted = SolveOptions.of(maze.rules, options)
    for flags, (data, ends) in product(readings, list(_texts(maze))):
        for no_config in None, True:
            with suppress(MazeError):
                given = SolveOptions(**flags, **ends, no_config=no_config)
                resolved = MazeFiles(given).options_for(path, data)
                again = read(data, resolved.reading, path)
                if _essence(again) == _essence(maze):
                    found = SolveOptions.of(again.rules, resolved.options)
                    return data, given.with_flags(**_lacking(found, wanted))
    if maze.lattice and maze.costs:
        raise MazeError("no text has both thin walls and costs", "set the costs back to 1")
    raise MazeError("no text would read back as this maze, so it was not saved")


def _texts(maze: Maze) -> Iterator[tuple[bytes, dict[str, Any]]]:
    """In its own symbols and in the usual ones, each with its ends marked or else as flags."""
    plain = maze.copy()
    if maze.lattice is None:
        plain.appearance, plain.legend = _usual_symbols(maze), None
    ends = {"start": maze.starts, "goal": maze.goals}
    for scene_of, flags in (maze_scene, {}), (features_scene, ends):
        for each in (maze, plain) if maze.appearance.tiles else (plain,):
            yield "".join(Screen().text(draw_grid(scene_of(each), Screen()))).encode(), flags


def _usual_symbols(maze: Maze) -> Appearance:
    if maze.costs is None:
        return Appearance("".join("." if ground else "#" for ground in maze.ground), floor=".")
    tiles = [cost_text(cost) if ground else "#" for ground, cost in zip(maze.ground, maze.costs)]
    return Appearance(tiles, separator=" ", floor="1")


def _essence(maze: Maze) -> tuple[object, ...]:
    """All that a route depends on, besides the rules."""
    costs = list(compress(maze.costs or (), maze.ground))
    features = maze.features
    moves = features._replace(rules=(), mechanics=()), [rule.kinds for rule in features.rules]
    ends = set(maze.starts), set(maze.goals)
    return maze.cols, maze.ground, maze.lattice, set(costs) <= {1} or costs, ends, moves


def _lacking(found: SolveOptions, wanted: SolveOptions) -> dict[str, Any]:
    """The keywords for moving and searching in which two sets of options differ."""
    names = (*Rules.options, *Via.options, *Partial.options)
    return {n: getattr(wanted, n) for n in names if getattr(wanted, n) != getattr(found, n)}
