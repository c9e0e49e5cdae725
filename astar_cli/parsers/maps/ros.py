"""A ROS map: map_server's YAML file, and the picture that it names."""

import math
import ntpath
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray
from PIL import Image

from astar_cli.directions import Cell
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import Appearance
from astar_cli.model.kinds import Kind
from astar_cli.model.maze import Maze
from astar_cli.model.metres import MapFrame
from astar_cli.model.places import floor_cell
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import CELL, AnyOption
from astar_cli.parsers.ends import take_given_ends
from astar_cli.parsers.formats import ROBOT_RULES
from astar_cli.parsers.maps.files import Folder, well_formed
from astar_cli.parsers.picture.decode import as_shown, decode
from astar_cli.parsers.source import Source

LONGEST_YAML = 1 << 16  # bytes; a real one has a few hundred
UNKNOWN_GREY = 205
DEFAULTS = {"mode": "trinary", "negate": "0", "occupied_thresh": "0.65", "free_thresh": "0.196"}
NEGATIONS = {"0": False, "false": False, "1": True, "true": True}
MODES = ("trinary", "scale", "raw")
FREE, OCCUPIED, UNKNOWN = range(3)
UNKNOWN_AS_FLOOR = Symbols.floor.set_to("unknown")

Settings = dict[str, Any]


def parse(source: Source) -> Maze:
    options, notes = source.options, list[str]()
    unknown_is_floor = _names_unknown(options.floor)
    with well_formed("ROS map"):
        settings = DEFAULTS | _settings(source.data)
        data = _image(Folder(source), settings["image"], notes)
        try:
            picture = decode(data, exif=False)  # no map loader turns the picture
        except MazeError as error:
            problem = f"{quoted(settings['image'])}: {error.problem}"
            raise MazeError(problem, *error.advice) from None
        states = _pixel_states(picture, settings)
        frame = _frame(settings, picture.height, notes)
    floor = states != OCCUPIED if unknown_is_floor else states == FREE
    if not floor.any():
        raise _no_floor(states, settings)
    maze = Maze(
        picture.height,
        picture.width,
        floor.tobytes(),
        format="ros",
        rules=ROBOT_RULES,
        appearance=Appearance(
            picture=partial(as_shown, data, exif=False), kind_at=partial(_ground_at, states)
        ),
        notes=notes,
    )
    maze.frame, maze.is_picture = frame, True
    advice = "give {} and {} as X,Ym in metres, such as {}, or as {}"
    advice = Message(advice, Ends.start, Ends.goal, Ends.start.set_to("-1.5,2m"), CELL)
    maze.ends_error = MazeError("a robot's map marks no ends", advice)

    def checked(end: AnyOption, cell: Cell) -> Cell:
        where = "on occupied ground"
        if maze.contains(cell) and states[cell] == UNKNOWN:
            where = Message("on unknown ground, which is wall without {}", UNKNOWN_AS_FLOOR)
        return floor_cell(maze, end, cell, options.partial, where)

    take_given_ends(maze, options, checked)
    return maze


def _ground_at(states: NDArray[np.uint8], cell: Cell) -> Kind:
    if states[cell] != UNKNOWN:
        raise MazeError("the map says what this ground is", "only unknown ground can be either")
    return Kind("unknown ground", {"floor": []}, {"floor": ["unknown"]})


def named_files(source: Source) -> Iterator[str]:
    """Both paths at which the picture is sought."""
    name = _settings(source.data)["image"]
    yield from map(Folder(source).path_of, (name, ntpath.basename(name)))


def _settings(data: bytes) -> Settings:
    """The YAML, with every value left as text: map_server reads 5e-2 as a number, and YAML not."""
    if len(data) > LONGEST_YAML:
        raise MazeError("this is too long for a ROS map's YAML file", "the limit is 64 KiB")
    try:
        return dict(yaml.load(data, yaml.BaseLoader))
    except yaml.YAMLError as error:
        problem, advice = "this is not valid YAML", "save the map again"
        if mark := getattr(error, "problem_mark", None):
            raise MazeError.at(mark.line, mark.column, problem, advice) from None
        raise MazeError(problem, advice) from None


def _image(folder: Folder, name: str, notes: list[str]) -> bytes:
    """The picture. A saved map often names it by its path on the machine that made it."""
    beside = ntpath.basename(name)
    if not folder.has(name) and folder.has(beside):
        notes.append(f"there is no {quoted(name)}, so read {quoted(beside)} beside the map")
        name = beside
    return folder.read(name)


def _names_unknown(floor: str) -> bool:
    """Whether --floor is given, with the one value that it has here."""
    for value in floor.splitlines():
        if value.lower() != "unknown":
            raise MazeError(
                Message("a ROS map takes only {}, not {}", UNKNOWN_AS_FLOOR, quoted(value))
            )
    return bool(floor)


def _pixel_states(picture: Image.Image, settings: Settings) -> NDArray[np.uint8]:
    """FREE, OCCUPIED or UNKNOWN for each pixel.

    Its shade is the mean of its colours to older loaders, and its luma to current Nav2.
    """
    pixels = np.atleast_3d(np.asarray(picture))
    colours = min(pixels.shape[2], 3)
    means, lumas = np.arange(255 * colours + 1) / colours, np.arange(256)
    table = _shade_states(np.array(np.meshgrid(means, lumas, indexing="ij")), settings)
    sums = pixels[..., :colours].sum(axis=2, dtype=np.uint16)
    states: NDArray[np.uint8] = table[sums, np.asarray(picture.convert("L"))]
    if picture.mode == "RGBA":
        alpha = pixels[..., 3]
        states[(alpha == 0) | ((alpha < 255) & (states == FREE))] = UNKNOWN
    return states


def _shade_states(shades: NDArray[np.floating[Any]], settings: Settings) -> NDArray[np.uint8]:
    """The state of each pair of shades, which lie along the first axis: the worse of the two.

    The rule is Nav2's, except that the usual grey is never free.
    """
    mode = _choice(settings, "mode", MODES)
    if NEGATIONS[_choice(settings, "negate", tuple(NEGATIONS))] and mode != "raw":
        shades = 255 - shades
    occupancy = (shades / 100 if mode == "raw" else (255 - shades) / 255).max(axis=0)
    is_occupied = occupancy > _number(settings["occupied_thresh"], "occupied_thresh")
    is_free = occupancy <= _number(settings["free_thresh"], "free_thresh")

    states = np.full(occupancy.shape, OCCUPIED, np.uint8)
    states[is_free & ~is_occupied] = FREE
    if mode == "trinary":
        # map_saver writes unknown ground in this grey, and often a free_thresh that frees it.
        is_grey = (shades == UNKNOWN_GREY).all(axis=0)
        states[(~is_free | is_grey) & ~is_occupied] = UNKNOWN
    elif mode == "raw":
        states[occupancy > 1] = UNKNOWN
    return states


def _no_floor(states: NDArray[np.uint8], settings: Settings) -> MazeError:
    problem = f"no pixel of this map is free at free_thresh {quoted(settings['free_thresh'])}"
    if (states == UNKNOWN).any():
        advice = Message("correct it, or cross unknown ground with {}", UNKNOWN_AS_FLOOR)
        return MazeError(problem, advice)
    return MazeError(problem, "check it and negate")


def _frame(settings: Settings, rows: int, notes: list[str]) -> MapFrame:
    origin = settings["origin"]
    if not isinstance(origin, list) or len(origin) != 3:
        raise MazeError("origin must be three numbers, [x, y, yaw]")
    if origin[2] in ("nan", "-nan", ".nan"):  # as map_saver writes for some mappers
        notes.append("took the origin's yaw, which is nan, as 0")
        origin[2] = "0"
    x, y, yaw = (_number(part, "origin") for part in origin)
    resolution = _number(settings["resolution"], "resolution")
    if not 1e-9 <= resolution <= 1e9:
        raise MazeError("resolution must be the side of a pixel in metres, above 0")
    return MapFrame(x=x, y=y, yaw=yaw, resolution=resolution, rows=rows)


def _number(value: object, key: str) -> float:
    try:
        number = float(value) if isinstance(value, str) else math.nan
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise MazeError(f"{key} must be given in numbers")
    return number


def _choice(settings: Settings, key: str, choices: tuple[str, ...]) -> str:
    value = settings[key]
    if not isinstance(value, str) or value.lower() not in choices:
        raise MazeError(f"{key} must be one of {', '.join(choices)}")
    return value.lower()
