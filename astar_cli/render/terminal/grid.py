"""Draw a scene on the terminal or into a pipe, in the best form that fits."""

from collections.abc import Iterator, Sequence

from astar_cli.render.scene import Scene, runs
from astar_cli.render.terminal import glyphs
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.theme import FAINT, PAINTS, WARNING


def draw_grid(scene: Scene, screen: Screen, fit_height: bool = False) -> Iterator[Line]:
    """Every cell, or an overview if the rows would not fit the terminal."""
    header = scene.maze.appearance.header
    columns, lines = screen.size or (0, 0)
    room = max(lines - len(header) - 3, 1) if fit_height else scene.height
    with_figures = figures_fit(scene, screen)
    drawn = None
    if not screen.size or (scene.width <= columns and scene.height <= room):
        drawn, separator = (glyphs.with_figures if with_figures else glyphs.with_glyphs)(scene)
        if screen.size and glyphs.width_of(separator.join(drawn[: scene.width])) > columns:
            drawn = None
    if drawn is None:
        yield from _overview(scene, screen, columns, room if fit_height else None)
    else:
        yield from ([(line, FAINT)] for line in header)
        for top in range(0, len(drawn), scene.width):
            row = slice(top, top + scene.width)
            if screen.colours:
                yield _coloured(drawn[row], scene.roles[row], separator)
            else:
                yield [(_joined(drawn[row], separator), "")]
    if scene.figure and not with_figures:
        yield [("The figures do not fit the terminal; a pipe or --save gets them.", WARNING)]


def figures_fit(scene: Scene, screen: Screen) -> bool:
    """Whether there are figures to write, and room for them."""
    if not scene.figure or not screen.size:
        return bool(scene.figure)
    return scene.width <= screen.size[0] and glyphs.width_with_figures(scene) <= screen.size[0]


def _overview(scene: Scene, screen: Screen, columns: int, lines: int | None) -> Iterator[Line]:
    from astar_cli.render.terminal.overview import draw_overview

    scale = max(-(-scene.width // columns), -(-scene.height // (2 * lines)) if lines else 1)
    yield from draw_overview(scene, scale, screen.colours is not None)
    how = f"at 1:{scale}" if scale > 1 else "in half blocks"
    yield [(f"Fitted to the terminal {how}; a pipe or --save gets every cell.", WARNING)]


def _joined(row: Sequence[str], separator: str) -> str:
    return row if isinstance(row, str) and not separator else separator.join(row)


def _coloured(row: Sequence[str], roles: bytearray, separator: str) -> Line:
    """A span for each run of one role, which is far quicker than a span a cell."""
    return [
        (_joined(row[start:stop], separator) + separator * (stop < len(row)), PAINTS[role].style)
        for role, start, stop in runs(roles)
    ]
