"""The tile ids of a Tiled layer, from any of its encodings."""

import base64
import sys
import zlib
from typing import Any

import numpy as np

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.maps.level import Tiles

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

ID_BITS = 0x0FFF_FFFF  # the rest say how a tile is flipped
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


def tile_ids(data: str | list[Any], compression: str, shape: tuple[int, int]) -> Tiles:
    """`data` is a list of ids, or base 64 of four bytes each."""
    count = shape[0] * shape[1]
    if isinstance(data, str):
        # One tile more than is due shows a surplus, without unpacking all of it.
        ids = np.frombuffer(_unpacked(base64.b64decode(data), compression, 4 * count + 4), "<u4")
    else:
        ids = np.fromiter(map(int, data), np.uint32)
    if ids.size != count:
        amount = "more" if ids.size > count else "fewer"
        raise MazeError(
            f"a layer has {amount} tiles than its {shape[0]} x {shape[1]}; save it again"
        )
    tiles: Tiles = (ids & np.uint32(ID_BITS)).reshape(shape)
    return tiles


def _unpacked(packed: bytes, compression: str, most: int) -> bytes:
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(ZLIB_OR_GZIP).decompress(packed, most)
        if compression == "zstd":
            return bytes(zstd.ZstdDecompressor().decompress(packed, most))
    except (zlib.error, zstd.ZstdError):
        raise MazeError(f"a layer's {compression} data is damaged; save it again") from None
    if compression:
        raise MazeError(f"a layer is compressed with {quoted(compression)}; save it as CSV")
    return packed
