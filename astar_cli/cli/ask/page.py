"""The page above a question: the maze with a symbol highlighted, and what each symbol means."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from astar_cli.cli.ask.answers import Answers
from astar_cli.directions import Cell
from astar_cli.errors import printable
from astar_cli.render.screen import FAINT, NOTABLE, STRONG, WARNING, Line, line_width, width_of
from astar_cli.render.theme import PAINTS, Role

HIGHLIGHT = "bold reverse color(214) on color(16)"  # without colour, the reverse is kept
INDENT = "  "
MOST_LEGEND_LINES = 3

_STYLES = {
    None: f"bold {WARNING}",
    "wall": PAINTS[Role.WALL].style,
    "line": "",
    "floor": PAINTS[Role.FLOOR].style,
    "start": PAINTS[Role.START].style,
    "goal": PAINTS[Role.GOAL].style,
}


def page(
    path: str, answers: Answers, focus: str, question: list[Line], size: tuple[int, int]
) -> list[Line]:
    """A page of at most `size` columns and lines. Of a large maze it shows the part in focus."""
    columns, lines = size
    doubt = answers.doubt
    legend = _legend(answers, focus, columns)
    cell_width = max(width_of(printable(symbol)) for symbol in answers.symbols) or 1
    if doubt.separator:
        cell_width += 1
    height = len(doubt.tiles) // doubt.cols
    row, col = first_cell(answers, focus)
    rows = _window(height, lines - len(legend) - len(question) - 3, row)
    cols = _window(doubt.cols, (columns - len(INDENT)) // cell_width, col)

    title = [(printable(path), STRONG)]
    if len(rows) < height:
        title.append((f"  rows {rows[0]} to {rows[-1]} of {height:,}", FAINT))
    if len(cols) < doubt.cols:
        title.append((f"  columns {cols[0]} to {cols[-1]} of {doubt.cols:,}", FAINT))
    maze = [_maze_row(answers, focus, row, cols, cell_width) for row in rows]
    return [title, *maze, [], *legend, [], *question]


def key_lines(labels: Mapping[str, str], columns: int) -> list[Line]:
    """The keys that can be pressed, each with what it does."""
    items = [[(key, f"bold {NOTABLE}"), (f" {label}", "")] for key, label in labels.items()]
    return _flowed(items, columns)


def first_cell(answers: Answers, symbol: str) -> Cell:
    return divmod(answers.doubt.tiles.index(symbol), answers.doubt.cols)


def _maze_row(answers: Answers, focus: str, row: int, cols: range, cell_width: int) -> Line:
    spans = []
    for col in cols:
        symbol = answers.doubt.tiles[row * answers.doubt.cols + col]
        style = HIGHLIGHT if symbol == focus else _style(answers.meanings[symbol])
        text = printable(symbol)
        spans.append((text + " " * (cell_width - width_of(text)), style))
    runs = groupby(spans, key=lambda span: span[1])
    return [(INDENT, ""), *(("".join(text for text, _ in run), style) for style, run in runs)]


def _legend(answers: Answers, focus: str, columns: int) -> list[Line]:
    items = []
    for symbol, meaning in answers.meanings.items():
        name = printable(symbol).strip() or "space"
        label = (f" {meaning}", FAINT) if meaning else (" ?", WARNING)
        items.append([(name, HIGHLIGHT if symbol == focus else _style(meaning)), label])
    lines = _flowed(items, columns)
    in_focus = 0
    for number, line in enumerate(lines):
        if any(style == HIGHLIGHT for _, style in line):
            in_focus = number
    return [lines[number] for number in _window(len(lines), MOST_LEGEND_LINES, in_focus)]


def _style(meaning: str | None) -> str:
    return _STYLES.get(meaning, f"bold {NOTABLE}")


def _window(size: int, room: int, centre: int) -> range:
    """At most `room` of `size` rows or columns, around `centre`."""
    room = max(1, min(room, size))
    first = max(0, min(centre - room // 2, size - room))
    return range(first, first + room)


def _flowed(items: Iterable[Line], columns: int) -> list[Line]:
    """Short items on as few indented lines as they need."""
    gap = "   "
    lines: list[Line] = []
    for item in items:
        if lines and line_width(lines[-1]) + len(gap) + line_width(item) <= columns:
            lines[-1] += [(gap, ""), *item]
        else:
            lines.append([(INDENT, ""), *item])
    return lines
