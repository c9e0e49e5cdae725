"""The scenes that the commands draw their results on: a maze with its features and its ends."""

from __future__ import annotations

from collections.abc import Container, Iterable, Sequence

from astar_cli.buffers import byte_table
from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.mechanics import MECHANICS
from astar_cli.mechanics.base import mechanics_of
from astar_cli.model.maze import Maze
from astar_cli.model.route import Route
from astar_cli.model.solution import Solution
from astar_cli.render.grid import as_written, draw_grid
from astar_cli.render.scene import Scene
from astar_cli.render.screen import Screen
from astar_cli.render.theme import Role


def maze_scene(maze: Maze) -> Scene:
    """An unsolved maze."""
    scene = features_scene(maze)
    mark_ends(scene, maze.starts, maze.goals)
    return scene


def unsettled_scene(maze: Maze, refusal: MazeError | None) -> Scene:
    """A maze that could not be solved as it was read, with the places that may be its ends."""
    scene = maze_scene(maze)
    candidates = () if maze.starts and maze.goals else maze.candidates
    scene.mark(Role.CANDIDATE, candidates, "may be an end")
    if refusal and refusal.cell:
        scene.mark(Role.FAULT, [refusal.cell], "in doubt")
    return scene


def query_scene(solution: Solution) -> Scene:
    """The maze and the ends of a solution, as they were before the search."""
    scene = features_scene(solution.maze)
    if solution.without_clearance:
        scene.shade(solution.without_clearance.translate(byte_table({1: Role.TOO_TIGHT})))
        scene.colour_key[Role.TOO_TIGHT] = "too near a wall"
    scene.mark(Role.STOP, solution.via, "stop")
    mark_ends(scene, solution.starts, solution.goals)
    return scene


def features_scene(maze: Maze) -> Scene:
    """The maze with the ends of its links, and what each of its mechanics draws."""
    scene = Scene(maze)
    ends = dict.fromkeys(end for link in maze.features.links for end in (link.source, link.target))
    scene.mark(Role.LINK_END, ends)
    # One that was given cells is placed last, but the last declared is to name the links.
    for mechanic in sorted(mechanics_of(maze), key=lambda each: MECHANICS.index(type(each))):
        mechanic.draw(scene)
        if mechanic.link_name and ends:
            scene.colour_key[Role.LINK_END] = mechanic.link_name
            keep_symbols(scene, ends, mechanic.claimed)
    scene.colour_key = dict(sorted(scene.colour_key.items()))
    return scene


def mark_ends(scene: Scene, starts: Sequence[Cell], goals: Sequence[Cell]) -> None:
    """Where the starts or the goals have different symbols, each keeps its own."""
    scene.mark(Role.START, starts)
    scene.mark(Role.GOAL, goals)
    if legend := scene.maze.legend:
        for cells, symbols in ((starts, legend.starts or []), (goals, legend.goal)):
            if len(symbols) > 1:
                keep_symbols(scene, cells, symbols)


def keep_symbols(scene: Scene, cells: Iterable[Cell], symbols: Container[str]) -> None:
    """Let those of `cells` that are written as one of `symbols` be drawn so."""
    if tiles := scene.maze.appearance.tiles:
        for block in map(scene.maze.block_index, cells):
            if tiles[block].strip() in symbols:
                scene.symbols[block] = tiles[block].strip()


def mark_links(scene: Scene, route: Route) -> None:
    """Both ends of each link taken. In a picture, those with no symbol get the link's number."""
    ends = []
    numbers: dict[int, str] = {}
    for number, link in enumerate(route.links, start=1):
        for end in (link.source, link.target):
            ends.append(end)
            block = scene.maze.block_index(end)
            numbers[block] = f"{numbers[block]},{number}" if block in numbers else str(number)
    scene.labels.update(numbers)
    scene.mark(Role.LINK, ends, "link taken")
    if numbers.keys() >= set(scene.layers[Role.LINK_END]):
        scene.colour_key.pop(Role.LINK_END, None)


def maze_text(maze: Maze) -> str:
    """An unsolved maze as its author wrote it, or else as plain blocks."""
    if maze.appearance.tiles:
        return as_written(maze)
    return "".join(Screen().text(draw_grid(maze_scene(maze), Screen())))
