"""Pictures and maps: formats that are known by a signature, and read by a library."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import Maze
from astar_cli.parsers.source import Source

PICTURES = "PNG, BMP, JPEG, GIF or PGM"


class LazyParser(NamedTuple):
    """A format whose reader is imported only when it is needed."""

    name: str
    module: str
    recognises: Callable[[Source], bool]
    summary: str

    def parse(self, source: Source) -> Maze:
        try:
            module = import_module(f"astar_cli.parsers.{self.module}")
        except ModuleNotFoundError as error:
            if error.name != "PIL":
                raise
            raise MazeError.without_pillow("reading a picture") from None
        maze: Maze = module.parse(source)
        return maze


def _is_image(source: Source) -> bool:
    head = source.data[:16]
    netpbm = head[:2] in (b"P1", b"P2", b"P3", b"P4", b"P5", b"P6") and head[2:3].isspace()
    bitmap = head.startswith(b"BM") and b"\0" in head
    return netpbm or bitmap or head.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"))


PICTURES_AND_MAPS = (
    LazyParser("image", "picture.image", _is_image, f"{PICTURES}; near-white is floor"),
)
