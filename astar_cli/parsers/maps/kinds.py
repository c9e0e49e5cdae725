"""A level's tiles for a person to look at, and the flags that make one of them wall or floor."""

import colorsys
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from astar_cli.directions import Cell
from astar_cli.errors import quoted
from astar_cli.model.kinds import Kind
from astar_cli.parsers.maps.level import EMPTY, TileLayer, Tiles, normalised
from astar_cli.parsers.maps.walls import LayerWalls, Selection

GOLDEN_TURN = 0.381966  # of the circle of hues, which keeps any few of them far apart


class LevelTiles(NamedTuple):
    """The layers from the bottom up, and what the flags name already."""

    layers: Sequence[LayerWalls]
    in_cells: Callable[[TileLayer], Tiles]  # a layer's tile in each cell of the maze
    wall: Selection
    floor: Selection

    def picture(self) -> Image.Image:
        """A colour for each id, as the level's own art may be missing."""
        topmost, *others = (self.in_cells(each.layer) for each in self.layers)
        for tiles in others:
            topmost = np.where(tiles == EMPTY, topmost, tiles)
        ids, numbers = np.unique(topmost, return_inverse=True)
        colours = np.array([colorsys.hsv_to_rgb(n * GOLDEN_TURN, 0.7, 1) for n in range(len(ids))])
        colours[ids == EMPTY] = 1
        return Image.fromarray((255 * colours).astype(np.uint8)[numbers.reshape(topmost.shape)])

    def kind_at(self, cell: Cell) -> Kind:
        """The tile that is a wall or in doubt there, or else the topmost."""
        stack = [(each, int(self.in_cells(each.layer)[cell])) for each in self.layers]
        stack = [(each, tile) for each, tile in stack if tile != EMPTY]
        decisive = [(each, tile) for each, tile in stack if tile in (*each.ids, *each.doubts)]
        if not stack:
            return Kind("a cell with no tile", self._by_id(EMPTY, True), self._by_id(EMPTY, False))
        walls, tile = (decisive or stack)[-1]
        name = walls.doubts.get(tile) or next(iter(walls.layer.kinds[tile].names), "")
        if any(map(str.isalpha, name)) and "," not in name:
            return Kind(quoted(name), self._by_name(name, True), self._by_name(name, False))
        return Kind(f"tile {tile}", self._by_id(tile, True), self._by_id(tile, False))

    def _by_name(self, name: str, is_wall: bool) -> dict[str, list[str]]:
        flags = {}
        for flag, named in ("wall", self.wall), ("floor", self.floor):
            flags[flag] = [each for plain, each in named.names.items() if plain != normalised(name)]
            flags[flag] += _listed(named.ids_among(self._ids))
        flags["wall" if is_wall else "floor"].append(name)
        return flags

    def _by_id(self, tile: int, is_wall: bool) -> dict[str, list[str]]:
        """Ids replace every guess, so the walls that there are now are named too."""
        walls = {EMPTY for each in self.layers if each.empty_is_wall}
        walls = walls.union(*(each.ids for each in self.layers))
        walls = walls | {tile} if is_wall else walls - {tile}
        return {
            "wall": [*self.wall.names.values(), *_listed(walls)],
            "floor": [*self.floor.names.values(), *_listed(set() if walls else self._ids)],
        }

    @property
    def _ids(self) -> set[int]:
        return {EMPTY}.union(*(each.layer.kinds for each in self.layers))


def _listed(ids: set[int]) -> list[str]:
    return [",".join(map(str, sorted(ids)))] if ids else []
