"""From a level to a maze: lay a grid over it, and find the walls and the ends in that grid."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import Appearance
from astar_cli.model.maze import Maze, check_size
from astar_cli.model.places import floor_cell, nearest_floor
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.options.settings import CELL, AnyOption
from astar_cli.parsers.ends import take_given_ends
from astar_cli.parsers.maps import shapes
from astar_cli.parsers.maps.kinds import LevelTiles
from astar_cli.parsers.maps.level import (
    END_NAME,
    GOAL_NAMES,
    START_NAMES,
    Level,
    LevelObject,
    TileLayer,
    Tiles,
    is_named,
)
from astar_cli.parsers.maps.shapes import Mask, Points, Raster, Shape
from astar_cli.parsers.maps.walls import NAME, LayerWalls, Walls, find_walls, listed, refusal
from astar_cli.parsers.options import ReadOptions

Value = TypeVar("Value", bound=np.generic)


class LevelGrid(NamedTuple):
    """Where the maze's cells lie in a level, in pixels."""

    origin: complex  # the top left corner of cell 0,0
    cell_size: complex
    rows: int
    cols: int

    def in_cells(self, points: Points) -> Points:
        """Pixels as cells from the top left corner."""
        scale = complex(1 / self.cell_size.real, 1 / self.cell_size.imag)
        return shapes.stretched(points - self.origin, scale).round(9)

    def cell_at(self, point: complex) -> Cell:
        place = self.in_cells(np.array([point]))[0]
        return math.floor(place.imag), math.floor(place.real)

    def about_centres(self, outlines: Iterable[Shape]) -> list[Shape]:
        """Shapes in cells from the centre of cell 0,0."""
        return [each.with_points(self.in_cells(each.points) - (0.5 + 0.5j)) for each in outlines]

    def sample(self, layer: TileLayer, ids: Iterable[int]) -> Mask:
        """The cells at whose centre a layer has one of these ids."""
        return self._at_centres(layer, np.isin(layer.tiles, list(ids)))

    def tiles(self, layer: TileLayer) -> Tiles:
        return self._at_centres(layer, layer.tiles)

    def _at_centres(self, layer: TileLayer, values: NDArray[Value]) -> NDArray[Value]:
        corner, cell, tile = self.origin - layer.origin, self.cell_size, layer.tile_size
        rows = (corner.imag + (np.arange(self.rows) + 0.5) * cell.imag) // tile.imag
        cols = (corner.real + (np.arange(self.cols) + 0.5) * cell.real) // tile.real
        height, width = layer.tiles.shape
        padded = np.pad(values, 1)  # there is no tile beyond the layer
        rows, cols = rows.clip(-1, height).astype(int) + 1, cols.clip(-1, width).astype(int) + 1
        sampled: NDArray[Value] = padded[rows][:, cols]
        return sampled


def level_maze(level: Level, options: ReadOptions) -> Maze:
    """The maze of a level."""
    walls = find_walls(level, options)
    if level.hex_layout:
        _drop_shapes(walls)
    grid = _choose_grid(level, walls)
    raster = _rasterise_shapes(walls, grid)
    is_wall = _wall_tiles(walls.layers, grid) | (raster & shapes.COVERED != 0)
    if not options.is_provisional:
        if is_wall.all():
            raise refusal("these walls leave no floor", level)
        _refuse_doubts(walls.layers, grid, ~is_wall)

    maze = Maze(grid.rows, grid.cols, (~is_wall).tobytes(), format=level.format, notes=walls.notes)
    maze.features = maze.features._replace(exits=shapes.exits_of(raster, is_wall, options.wrap))
    tiles = LevelTiles(walls.layers, grid.tiles, walls.named_wall, walls.named_floor)
    maze.appearance = Appearance(tile_picture=tiles.picture, kind_at=tiles.kind_at)
    places = (grid.cell_at(each.middle) for each in level.objects if not each.missing_template)
    maze.candidates = tuple(filter(maze.is_open, places))
    if level.hex_layout:
        row, col = grid.cell_at(grid.cell_size / 2)  # of the map's own tile 0,0
        maze.rules = _hexagon_rules(level.hex_layout((-row, -col)), options)
    if grid.origin:
        x, y = grid.origin.real / grid.cell_size.real, grid.origin.imag / grid.cell_size.imag
        maze.notes.append(f"cell 0,0 is the map's tile at x {x:.10g}, y {y:.10g}")
    if not is_wall.all():
        _take_ends(maze, level, grid, options)
    return maze


def _drop_shapes(walls: Walls) -> None:
    """Among hexagons a wall is a whole tile, since shapes are measured against squares."""
    for each in walls.layers:
        each.shapes = [tile for tile in each.shapes if tile.tile not in each.ids]
    if tiles := sorted({tile.tile for each in walls.layers for tile in each.shapes}):
        problem = f"collision shapes are not read on hexagons (tiles {listed(map(str, tiles))})"
        advice = Message("remove them, or give {} every tile that is a wall", Symbols.wall)
        raise MazeError(problem, advice)
    if any(each.shapes for each in walls.objects):
        raise MazeError("objects are not read as walls on hexagons", "draw the walls as tiles")


def _hexagon_rules(layout: str, options: ReadOptions) -> Rules:
    if options.hex not in (None, layout):
        raise MazeError(f"this map's hexagons are {layout}", Message("drop {}", Rules.hex))
    return Rules(hex=layout)


def _choose_grid(level: Level, walls: Walls) -> LevelGrid:
    """The grid of the walls' own tiles. Of several, it is the finest and then the least shifted."""
    with_walls = [each.layer for each in walls.layers if each.ids or each.empty_is_wall]
    with_shapes = [each.layer for each in walls.layers if each.shapes]
    layer = min(
        with_walls or with_shapes or level.layers,
        key=lambda layer: (abs(layer.tile_size), abs(layer.origin)),
    )
    grid = LevelGrid(layer.origin, layer.tile_size, *layer.tiles.shape)
    if not level.infinite:
        return grid

    # An infinite map has no edges of its own, so it ends where its contents do.
    corners = [shape.points for each in walls.objects for shape in each.shapes]
    for each in level.layers:
        if each.kinds:
            rows, cols = each.tiles.shape
            size = complex(cols * each.tile_size.real, rows * each.tile_size.imag)
            corners.append(np.array([each.origin, each.origin + size]))
    bounds = grid.in_cells(np.concatenate(corners))
    for end in level.objects:
        if is_named(END_NAME, end.names):
            row, col = grid.cell_at(end.middle)
            bounds = np.append(bounds, complex(col + 0.5, row + 0.5))
    top, left = math.floor(bounds.imag.min()), math.floor(bounds.real.min())
    rows, cols = math.ceil(bounds.imag.max()) - top, math.ceil(bounds.real.max()) - left
    check_size(rows, cols)
    shift = complex(left * grid.cell_size.real, top * grid.cell_size.imag)
    return LevelGrid(grid.origin + shift, grid.cell_size, rows, cols)


def _wall_tiles(layers: list[LayerWalls], grid: LevelGrid) -> Mask:
    is_wall = np.zeros((grid.rows, grid.cols), bool)
    if needs_tile := [each.layer for each in layers if each.empty_is_wall]:
        is_wall[:] = True
        for layer in needs_tile:
            is_wall &= ~grid.sample(layer, layer.kinds)
    for each in layers:
        if each.ids:
            is_wall |= grid.sample(each.layer, each.ids)
    return is_wall


def _rasterise_shapes(walls: Walls, grid: LevelGrid) -> Raster:
    outlines = grid.about_centres(shape for each in walls.objects for shape in each.shapes)
    raster = shapes.rasterise(outlines, grid.rows, grid.cols)
    for each in walls.layers:
        for tile in each.shapes:
            shapes.stamp(raster, grid.about_centres(tile.shapes), tile.rows, tile.cols)
    return raster


def _refuse_doubts(layers: list[LayerWalls], grid: LevelGrid, is_floor: Mask) -> None:
    """Refuse tiles that may be walls, unless they lie where there is a wall anyway."""
    counts: dict[str, int] = {}
    for each in layers:
        for name in dict.fromkeys(each.doubts.values()):
            ids = [tile for tile, doubt in each.doubts.items() if doubt == name]
            if cells := int((grid.sample(each.layer, ids) & is_floor).sum()):
                counts[name] = counts.get(name, 0) + cells
    if counts:
        listing = listed(f"{quoted(name)} ({cells:,})" for name, cells in counts.items())
        as_wall, as_floor = Symbols.wall.set_to(NAME), Symbols.floor.set_to(NAME)
        raise MazeError(
            f"besides its walls, this level has tiles that may be wall or floor: {listing}",
            Message("say which each is, with {} or {}", as_wall, as_floor),
        )


def _take_ends(maze: Maze, level: Level, grid: LevelGrid, options: ReadOptions) -> None:
    """Take the level's own ends and the flags'. A fault in its own is told only by a search."""
    problems = {}
    if not options.start:
        try:
            maze.starts = _own_ends(Ends.start, maze, level, grid, may_be_wall=False)
        except MazeError as error:
            problems[Ends.start] = error.problem
    if options.needs_goal and not options.goal:
        try:
            maze.goals = _own_ends(Ends.goal, maze, level, grid, may_be_wall=options.partial)
        except MazeError as error:
            problems[Ends.goal] = error.problem
    if problems:
        advice = Message("give {} as {} in tiles (y,x)", Message.joined(" and ", problems), CELL)
        maze.ends_error = MazeError(", and ".join(problems.values()), advice)
    take_given_ends(maze, options, partial(floor_cell, maze, partial=options.partial))


def _own_ends(
    end: AnyOption, maze: Maze, level: Level, grid: LevelGrid, may_be_wall: bool
) -> tuple[Cell, ...]:
    """The cells of the objects that are named as the start, or as goals."""
    found = _first_named(START_NAMES if end is Ends.start else GOAL_NAMES, level.objects)
    if not found:
        usual = "start, player or spawn" if end is Ends.start else "goal, exit, end or finish"
        raise MazeError(f"no object is named {usual}")
    cells = {grid.cell_at(each.middle): each for each in found}
    if end is Ends.start and len(cells) > 1:
        raise MazeError(f"{len(cells):,} objects could be the start, at {_cells_listed(cells)}")
    for (row, col), each in cells.items():
        if each.missing_template:
            template = quoted(each.missing_template)
            raise MazeError(f"the {end.name}'s template {template} is missing")
        where = f"the {end.name}, {quoted(each.names[0])} at {row},{col},"
        if not maze.contains((row, col)):
            raise MazeError(f"{where} is outside the level")
        if not (may_be_wall or maze.is_open((row, col))):
            floor = nearest_floor(maze, (row, col))
            assert floor  # a level without floor has no ends sought
            raise MazeError(f"{where} is on a wall (the nearest floor is {_cells_listed([floor])})")
    return tuple(cells)


def _first_named(patterns: Sequence[str], objects: list[LevelObject]) -> list[LevelObject]:
    """The objects that match the first pattern which any of them matches."""
    for pattern in patterns:
        if found := [each for each in objects if is_named(pattern, each.names)]:
            return found
    return []


def _cells_listed(cells: Iterable[Cell]) -> str:
    return listed((f"{row},{col}" for row, col in cells), " and ")
