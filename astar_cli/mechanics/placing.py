"""Add to a maze what its mechanics compile to."""

from collections.abc import Iterable

from astar_cli.buffers import both
from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message
from astar_cli.mechanics.base import Mechanic
from astar_cli.model.features import PLAIN, Features, Link
from astar_cli.model.maze import Maze


def place(maze: Maze, mechanic: Mechanic, new: Features) -> None:
    """Merge a mechanic's features with the maze's. With none, the maze does not have it."""
    if new == PLAIN:
        return
    old = maze.features
    changes_moves = new.exits or new.goes_beyond_exits
    maze.features = Features(
        exits=both(old.exits, new.exits) if old.exits and new.exits else old.exits or new.exits,
        slides=_either(old.slides, new.slides),
        links=_checked_links((*old.links, *new.links), mechanic),
        storeys=max(old.storeys, new.storeys),
        stacked=old.stacked or new.stacked,
        rules=(*old.rules, *new.rules),
        blocks_corners=(*old.blocks_corners, *new.blocks_corners),
        items={**old.items, **new.items},
        mechanics=(*old.mechanics, mechanic),
        names=(*old.names, mechanic.name) if changes_moves else old.names,
    )


def _either(first: bytes | None, second: bytes | None) -> bytes | None:
    return bytes(map(max, first, second)) if first and second else first or second


def _checked_links(links: Iterable[Link], mechanic: Mechanic) -> tuple[Link, ...]:
    """Each link once. One kind of link can lead from a cell to only one other."""
    by_source: dict[tuple[Cell, int], Link] = {}
    for link in links:
        if link.source == link.target:
            problem = "{} leads from {} to itself"
            advice = "give two different cells"
        elif by_source.setdefault((link.source, link.move), link) != link:
            problem = "{} gives the cell {} two destinations"
            advice = "keep one"
        else:
            continue
        raise MazeError(Message(problem, mechanic.option(), cell_text(link.source)), advice)
    return tuple(by_source.values())
