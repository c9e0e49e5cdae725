"""Draw the visible part of a maze as it stood after some step of its search."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import product
from math import ceil, floor

from PIL import Image, ImageColor

from astar_cli.commands.explore.dots import dots_of
from astar_cli.commands.explore.finding import Finding
from astar_cli.commands.explore.viewport import BOX_LINES, HALVES, Viewport
from astar_cli.directions import Cell, Tiling
from astar_cli.model.results import ListEntry
from astar_cli.model.solution import CLOSED, OPEN
from astar_cli.render.formatting import cost_text
from astar_cli.render.grid import bare_tiles
from astar_cli.render.screen import FAINT, Line, Span, merged, width_of
from astar_cli.render.theme import BLACK, MARKS, PAINTS, WHITE, Role

CURSOR, LATEST = "#d700d7", "#ffff5f"  # the latest is the cell that the step closed
SCORE_COLOURS = {"G": "#005faf", "H": "#af005f", "F": BLACK}
ROUTE, DOTTED_WALL = "#af0000", "#4e4e4e"

_SHADES = {OPEN: Role.OPEN, CLOSED: Role.CLOSED}
_ARROWS = dict(zip(((r, c) for r in (-1, 0, 1) for c in (-1, 0, 1)), "↖↑↗←·→↙↓↘"))


class Painter:
    """Draws one finding. Without colour, glyphs say what the colours would."""

    def __init__(self, finding: Finding, coloured: bool) -> None:
        self._finding, self._maze, self._coloured = finding, finding.maze, coloured
        # A step changes only the shades behind them.
        self._dots = lru_cache(maxsize=2)(partial(dots_of, self._picture))

    def lines(self, view: Viewport, step: int, cursor: Cell) -> list[Line]:
        finding = self._finding
        self._view, self._step, self._cursor = view, step, cursor
        self._scene = finding.after if step == finding.steps else finding.before
        self._latest, self._fresh = None, {}
        if finding.timeline and 0 < step < finding.steps:
            done = finding.timeline.expansion(step)
            self._latest = done.closed.cell
            self._fresh = {new.cell: "•" for new in done.opens}
            self._fresh |= {new.cell: "!" for _, new in done.improves}
        columns, lines = view.size
        self._screen: list[list[Span]] = [[(" ", "")] * columns for _ in range(lines)]
        if view.zoom.down >= 1:
            self._draw_cells()
        elif view.zoom == HALVES:
            self._draw_halves()
        else:
            self._draw_dots()
        row, col = divmod(self._maze.block_index(cursor), self._scene.width)
        if view.zoom.down < 1:
            self._draw_marks(row, col)
        elif view.zoom.down >= BOX_LINES:
            self._draw_rulers()
            self._draw_bars_beside(row, col)
        return list(map(merged, self._screen))

    # What is at a block

    def _cell(self, row: int, col: int) -> Cell | None:
        if self._maze.lattice is None:
            return row, col
        return (row // 2, col // 2) if row % 2 and col % 2 else None

    def _shade(self, row: int, col: int) -> int | None:
        """That of the search. The gap between two cells is closed if both are."""
        timeline, maze = self._finding.timeline, self._maze
        if timeline is None:
            return None
        if cell := self._cell(row, col):
            return _SHADES.get(timeline.state_at(maze.index(cell), self._step))
        sides = [((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)]
        states = [
            maze.contains(at) and timeline.state_at(maze.index(at), self._step) for at in sides
        ]
        return Role.CLOSED if states == [CLOSED, CLOSED] else None

    def _code(self, row: int, col: int) -> int:
        code = self._scene.roles[row * self._scene.width + col]
        if code in MARKS or code in (Role.WALL, Role.ON_SHORTEST):
            return code
        if shade := self._shade(row, col):
            return shade
        terrain, cell = self._finding.terrain, self._cell(row, col)
        return (terrain and cell and code == Role.FLOOR and terrain[self._maze.index(cell)]) or code

    def _fill(self, row: int, col: int, code: int) -> str:
        if code not in MARKS and self._latest and self._latest == self._cell(row, col):
            return LATEST
        if self._picture and code in (Role.WALL, Role.FLOOR):
            beneath = "#{:02x}{:02x}{:02x}".format(*self._picture.getpixel((col, row)))  # type: ignore[misc]
            return mixed(PAINTS[code].fill, beneath, 0.15 if code == Role.WALL else 0.35)
        return PAINTS[code].fill

    def _symbol(self, row: int, col: int, code: int) -> str:
        """A mark's glyph, or else what the ground is: its cost, its own symbol, or a fence."""
        scene, maze, cell = self._scene, self._maze, self._cell(row, col)
        block = row * scene.width + col
        if code in MARKS:
            return scene.glyph_at(block)
        if code == Role.WALL or cell is None:
            return ""
        if maze.costs is not None and (cost := maze.costs[maze.index(cell)]) != 1:
            return cost_text(cost)
        tile = self._tiles[block].strip() if self._tiles else ""
        return "" if maze.legend and tile in (*maze.legend.floor, maze.appearance.floor) else tile

    @cached_property
    def _tiles(self) -> Sequence[str]:
        return bare_tiles(self._maze) if self._maze.features.name() else ()

    @cached_property
    def _picture(self) -> Image.Image | None:
        source = self._maze.appearance.picture or self._maze.appearance.tile_picture
        return source().convert("RGB") if source else None

    def _look(self, ink: str, fill: str, bold: bool = False) -> str:
        return ("bold " if bold else "") + (f"{ink} on {fill}" if self._coloured else "")

    def _cursor_look(self, fill: str) -> str:
        return self._look(_ink(fill), fill, bold=True) if self._coloured else "bold reverse"

    def _put(self, x: int, y: int, line: Line) -> None:
        if 0 <= y < len(self._screen):
            spans = [(char, style) for text, style in line for char in text]
            left, right = max(0, x), min(x + len(spans), len(self._screen[y]))
            if left < right:
                self._screen[y][left:right] = spans[left - x : right - x]

    # A cell in one character or more

    def _draw_cells(self) -> None:
        view = self._view
        for row, col in product(view.y.visible(view.size[1]), view.x.visible(view.size[0])):
            left, top, right, bottom = view.area(row, col)
            for y, line in enumerate(self._cell_lines(row, col, right - left, bottom - top), top):
                self._put(left, y, line)

    def _cell_lines(self, row: int, col: int, width: int, height: int) -> Iterator[Line]:
        code, cell = self._code(row, col), self._cell(row, col)
        fill, symbol = self._fill(row, col, code), _narrow(self._symbol(row, col, code))
        timeline, is_box = self._finding.timeline, height >= BOX_LINES and cell is not None
        entry = timeline.entry_at(cell, self._step) if timeline and cell and is_box else None
        if code in MARKS and entry and self._step < self._finding.steps:
            fill = self._fill(row, col, self._shade(row, col) or code)
        elif code in MARKS and (entry or (cell is None and self._view.zoom.down >= BOX_LINES)):
            fill = mixed(fill, WHITE, 0.55)
        if code != Role.WALL and self._maze.lattice is None and (row + col) % 2:
            fill = mixed(fill, BLACK, 0.07 if is_box else 0.04)
        if entry:
            yield from self._box(entry, code, symbol, fill, width, height)
            return
        blank = " " if self._coloured or code in MARKS else _plain_glyph(code)
        if not self._coloured and cell and code == Role.FLOOR:
            symbol = symbol or "·"
        style = self._look(_ink(fill), fill, bold=code in MARKS)
        if cell == self._cursor and not is_box:
            style = self._cursor_look(mixed(fill, CURSOR, 0.65))
            blank = "#" if blank == "█" else blank  # which in reverse would look like floor
        symbol = symbol if len(symbol) <= width else "+"
        for line in range(height):
            text = symbol if line == (height - 1) // 2 else ""
            yield [(format(text, f"{blank}^{width}"), style)]

    def _box(
        self, entry: ListEntry, code: int, symbol: str, fill: str, width: int, height: int
    ) -> Iterator[Line]:
        """G, H and F from the top, beside the cell's symbol and the arrow to its parent."""
        plain = self._look(BLACK, fill)
        corner = (symbol if len(symbol) == 1 else " ", plain)
        if code in MARKS and code != Role.PATH:
            corner = corner[0], self._look(_ink(PAINTS[code].fill), PAINTS[code].fill, bold=True)
        news = self._fresh.get(entry.cell, " ")
        if not self._coloured and news == " ":
            row, col = divmod(self._maze.block_index(entry.cell), self._scene.width)
            news = _plain_glyph(self._shade(row, col) or Role.FLOOR)
        arrow = _arrow(entry, self._maze.rules.tiling)
        beside = [corner, (arrow, self._look(BLACK, fill, bold=True)), (news, plain)]
        margin = (height - BOX_LINES) // 2
        digits = self._finding.digits
        edge = "▕", self._look(mixed(fill, BLACK, 0.3), fill)
        rows: list[Line] = [[(" " * (width - 1), plain), edge] for _ in range(height)]
        for line, (name, value) in enumerate(zip("GHF", (entry.g, entry.h, entry.f))):
            label = f"{name} " if width >= digits + 4 else ""
            text = (label + _score(value, digits).rjust(digits)).rjust(width - 2 - 2 * margin)
            style = self._look(SCORE_COLOURS[name], fill, bold=name == "F")
            pad = (" " * margin, plain)
            rows[margin + line] = [pad, beside[line], (text, style), pad, edge]
        if not self._coloured:
            rows[-1] = [(text, f"{style} underline") for text, style in rows[-1]]
        yield from rows

    def _draw_bars_beside(self, row: int, col: int) -> None:
        """The cursor, which must not hide a box's colour or its scores."""
        (left, top, right, bottom), (columns, lines) = self._view.area(row, col), self._view.size
        for y in range(max(0, top), min(lines, bottom)):
            for x, bar in (left - 1, "▐"), (right - 1, "▌"):
                if 0 <= x < columns:
                    _, on, fill = self._screen[y][x][1].partition(" on ")
                    self._screen[y][x] = bar, f"{CURSOR}{on}{fill}" if self._coloured else ""

    def _draw_rulers(self) -> None:
        """Number the rows and the columns, where there is a margin to do it in."""
        view, maze = self._view, self._maze
        for row in range(maze.rows) if view.x.origin <= -2 else ():
            y = view.y.middle(maze.block_index((row, 0)) // self._scene.width)
            self._put(-view.x.origin - len(str(row)) - 1, y, [(str(row), FAINT)])
        for col in range(maze.cols) if view.y.origin < 0 else ():
            x = view.x.middle(maze.block_index((0, col)) % self._scene.width)
            self._put(x, -view.y.origin - 1, [(str(col), FAINT)])

    # Several cells in a character

    def _draw_halves(self) -> None:
        view, height = self._view, self._scene.height
        cols = view.x.visible(view.size[0])
        for y in range(view.size[1]):
            top = view.y.block_at(y)
            if 0 <= top < height:
                rows = range(top, min(top + 2, height))
                self._put(int(view.x.start(cols[0])), y, [self._halves(rows, col) for col in cols])

    def _halves(self, rows: range, col: int) -> Span:
        codes = [self._code(row, col) for row in rows]
        if self._coloured:
            fills = (
                CURSOR if self._cell(row, col) == self._cursor else self._fill(row, col, code)
                for row, code in zip(rows, codes)
            )
            return "▀", " on ".join(fills)
        if Role.PATH in codes:
            return self._maze.appearance.path[0], "bold"
        walls = sum(bit for bit, code in zip((1, 2), codes) if code == Role.WALL)
        return " ▀▄█"[walls] if walls else _plain_glyph(max(codes)), ""

    def _draw_dots(self) -> None:
        view = self._view
        dots = self._dots(self._scene, view.x, view.y, view.size)
        for y, characters in enumerate(dots.lines, dots.top):
            line = []
            for glyph, is_route, fill, row, col in characters:
                if shade := self._shade(row, col):
                    fill = mixed(fill, PAINTS[shade].fill, 0.7)
                if is_route:
                    glyph = glyph if self._coloured else self._maze.appearance.path[0]
                    fill = mixed(fill, PAINTS[Role.PATH].fill, 0.45)
                elif shade and not self._coloured and glyph == " ":
                    glyph = PAINTS[shade].glyph
                line.append((glyph, self._look(ROUTE if is_route else DOTTED_WALL, fill, is_route)))
            self._put(dots.left, y, line)

    def _draw_marks(self, cursor_row: int, cursor_col: int) -> None:
        """Each takes a whole character, and so does the cursor unless its half has a colour."""
        scene, view, glyphs = self._scene, self._view, {}
        for role, blocks in scene.stacked:
            fill = PAINTS[role].fill
            for block in blocks if role != Role.PATH else ():
                row, col = divmod(block, scene.width)
                place = view.x.middle(col), view.y.middle(row)
                glyphs[place] = _narrow(scene.glyph_at(block))[:1] or PAINTS[Role.LINK].glyph
                self._put(*place, [(glyphs[place], self._look(_ink(fill), fill, bold=True))])
        place = view.x.middle(cursor_col), view.y.middle(cursor_row)
        if place in glyphs or not (self._coloured and view.zoom == HALVES):
            self._put(*place, [(glyphs.get(place, "+"), self._cursor_look(CURSOR))])


@lru_cache(maxsize=4096)
def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another in it."""
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other))
    return "#" + bytes(round(own + share * (theirs - own)) for own, theirs in pairs).hex()


@lru_cache(maxsize=4096)
def _ink(fill: str) -> str:
    """Black or white, whichever stands out."""
    red, green, blue = ImageColor.getrgb(fill)[:3]
    return BLACK if 3 * red + 6 * green + blue > 1300 else WHITE


def _plain_glyph(code: int) -> str:
    if code in (Role.OPEN, Role.CLOSED, Role.ON_SHORTEST):
        return PAINTS[code].glyph
    return "█" if code == Role.WALL else " "


def _narrow(symbol: str) -> str:
    """The user's symbol, unless it would not take one column for each character."""
    return symbol if symbol.isprintable() and width_of(symbol) == len(symbol) else "¤"


def _arrow(entry: ListEntry, tiling: Tiling) -> str:
    if entry.parent is None:
        return " "
    offsets = (to - at for to, at in zip(tiling.centre(entry.parent), tiling.centre(entry.cell)))
    down, right = (ceil(each) if each > 0 else floor(each) for each in offsets)  # a half is a step
    return _ARROWS.get((down, right), PAINTS[Role.LINK].glyph)


def _score(value: float, digits: int) -> str:
    texts = (f"{value:.{decimals}f}" for decimals in ((1, 0) if value % 1 else (0,)))
    return next((text for text in texts if len(text) <= digits), "…")
