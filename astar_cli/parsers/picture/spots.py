"""Find the coloured spots that may mark the ends in a picture."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from PIL import Image, ImageChops

from astar_cli.maze import Cell

COLOURED = 60  # how far apart a pixel's strongest and weakest channels must be
MOST_RUNS = 100_000  # with more, the colour is in the walls

Run = tuple[int, int, int]  # a row, and the columns from and to


class Spot(NamedTuple):
    """Coloured pixels that touch."""

    runs: list[Run]

    @property
    def area(self) -> int:
        return sum(right - left for _, left, right in self.runs)

    @property
    def middle(self) -> Cell:
        row, left, right = self.runs[(len(self.runs) - 1) // 2]
        return row, (left + right - 1) // 2

    def cells(self) -> Iterator[Cell]:
        return ((row, col) for row, left, right in self.runs for col in range(left, right))

    def holds_any(self, cells: list[Cell]) -> bool:
        return bool(cells) and not set(cells).isdisjoint(self.cells())

    def is_compact(self, picture: Image.Image) -> bool:
        """Whether this is a dot, as opposed to a coloured wall or line."""
        height = self.runs[-1][0] - self.runs[0][0] + 1
        width = max(run[2] for run in self.runs) - min(run[1] for run in self.runs)
        side = max(height, width)
        return 4 * self.area >= side * side and 2 * side <= max(picture.size)


def find_spots(picture: Image.Image, notes: list[str]) -> list[Spot]:
    """The coloured dots, with any green one first."""
    red, green, blue = channels = picture.split()
    strongest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    weakest = ImageChops.darker(ImageChops.darker(red, green), blue)
    coloured = ImageChops.subtract(strongest, weakest).point(lambda spread: spread >= COLOURED)
    if not coloured.getbbox():
        return []
    patches = _patches(coloured)
    if not patches or not all(patch.is_compact(picture) for patch in patches):
        # Dots may touch coloured walls, so each hue is looked at alone, but for that of the walls.
        hues = [ImageChops.subtract(coloured, ImageChops.subtract(strongest, c)) for c in channels]
        by_area = sorted(hues, key=lambda hue: hue.histogram()[1])
        if by_area[-1].histogram()[1] > sum(picture.size):
            notes.append("read the dark colours as walls")
            patches = [
                patch
                for hue in by_area[:-1]
                for patch in _patches(ImageChops.subtract(hue, by_area[-1]))
            ]
    spots = [patch for patch in patches if patch.is_compact(picture)]
    largest = max((spot.area for spot in spots), default=0)

    def order(spot: Spot) -> tuple[bool, Cell]:
        place = spot.middle[::-1]
        return green.getpixel(place) != strongest.getpixel(place), spot.middle

    # Much smaller ones are JPEG's specks.
    return sorted((spot for spot in spots if 16 * spot.area >= largest), key=order)


def _patches(mask: Image.Image) -> list[Spot]:
    """The groups of set pixels that touch, found by joining the runs of each row to those above."""
    width = mask.width + 1  # a spare column ends every run at its row's end
    pixels = mask.crop((0, 0, width, mask.height)).tobytes()
    spans = [match.span() for match in islice(re.finditer(b"\x01+", pixels), MOST_RUNS)]
    if len(spans) == MOST_RUNS:
        return []
    leaders = list(range(len(spans)))

    def leader(run: int) -> int:
        while leaders[run] != run:
            leaders[run] = leaders[leaders[run]]
            run = leaders[run]
        return run

    first_above = 0
    for run, (begin, end) in enumerate(spans):
        while spans[first_above][1] < begin - width:
            first_above += 1
        above = first_above
        while above < run and spans[above][0] <= end - width:
            leaders[leader(above)] = leader(run)
            above += 1
    patches: dict[int, Spot] = {}
    for run, (begin, end) in enumerate(spans):
        row, left = divmod(begin, width)
        patches.setdefault(leader(run), Spot([])).runs.append((row, left, left + end - begin))
    return list(patches.values())
