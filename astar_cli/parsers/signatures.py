"""How a format is known from its first bytes, without importing its reader."""

from __future__ import annotations

from astar_cli.parsers.source import Source

PICTURES = "PNG, BMP, JPEG, GIF, WebP, TIFF or PGM"
# What Tiled saves beside its maps: tilesets, templates, and the project with its session.
COMPANION_SUFFIXES = (".tsx", ".tsj", ".tx", ".tj", ".tiled-project", ".tiled-session")

_HEAD = 1 << 13  # bytes in which a signature is sought
_MAGIC = {
    "Png": (b"\x89PNG",),
    "Jpeg": (b"\xff\xd8\xff",),
    "Gif": (b"GIF87a", b"GIF89a"),
    "Tiff": (b"II*\0", b"MM\0*"),
}
_ROS_KEYS = (b"image", b"resolution", b"origin", b"occupied_thresh", b"free_thresh")


def picture_plugin(data: bytes) -> str | None:
    """The name of the Pillow plugin that reads `data`, if it is a picture."""
    head = data[:16]
    if head[:2] in (b"P1", b"P2", b"P3", b"P4", b"P5", b"P6") and head[2:3].isspace():
        return "Ppm"
    if head.startswith(b"BM") and b"\0" in head:
        return "Bmp"
    if head.startswith(b"RIFF") and head[8:12] == b"WEBP":
        return "WebP"
    return next((name for name, magic in _MAGIC.items() if head.startswith(magic)), None)


def _head(source: Source) -> bytes:
    """The first bytes of a text, with those of UTF-16 reduced to ASCII."""
    return source.data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def is_image(source: Source) -> bool:
    return picture_plugin(source.data) is not None


def is_ros(source: Source) -> bool:
    if not source.glimpses(b":"):
        return False
    head = _head(source)
    keys = {key for key in _ROS_KEYS if key + b":" in head or key + b" :" in head}
    return len(keys) > 1 and keys != {b"resolution", b"origin"}  # those two may head a grid


def is_tiled(source: Source) -> bool:
    if not source.glimpses(b"<{"):
        return False
    head = _head(source)
    if head.startswith(b"<"):
        return b"tilewidth" in head and (b"<map" in head or b"<tileset" in head)
    if not head.startswith(b"{") or b'"tilewidth"' not in source.data:
        return False
    return b'"layers"' in source.data or b'"tilecount"' in source.data


def is_ldtk(source: Source) -> bool:
    head = _head(source) if source.glimpses(b"{") else b""
    return head.startswith(b"{") and (b'"LDtk' in head or b'"layerInstances"' in source.data)


def moving_ai_header(source: Source) -> int | None:
    """The line on which a Moving AI header begins."""
    if source.glimpses(b"yY"):
        for number, line in enumerate(source.lines[:10]):
            if line[:80].lower().split() == ["type", "octile"]:
                return number
    return None


def is_moving_ai(source: Source) -> bool:
    return not source.options.lines and moving_ai_header(source) is not None
