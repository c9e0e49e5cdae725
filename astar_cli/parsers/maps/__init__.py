"""Robots' maps and games' levels."""

from importlib import import_module

from astar_cli.errors import MazeError
from astar_cli.parsers.maps.files import well_formed
from astar_cli.parsers.source import Source

MAP_FORMATS = ("ros", "tiled", "ldtk")


def named_files(format: str, source: Source) -> list[str]:
    """The paths of the files that a map names, itself or through another file.

    These are its pictures, tilesets, templates and external levels, whether they exist or not.
    Other formats name none. Of a damaged map, this gives what comes before the damage.
    """
    paths: list[str] = []
    if format not in MAP_FORMATS:
        return paths
    try:
        with well_formed("map"):
            for path in import_module(f"{__name__}.{format}").named_files(source):
                paths.append(path)
    except (MazeError, ImportError):
        pass  # reading the map reports it
    return paths
