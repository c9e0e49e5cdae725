"""Maps of the Moving AI benchmarks: a four-line header, then packed rows."""

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import NOT_SHOWN
from astar_cli.model.maze import Maze, check_size
from astar_cli.parsers.signatures import moving_ai_header
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.captions import SOME_LINES, layout_error, margin_of
from astar_cli.parsers.text.cells import split_layout
from astar_cli.parsers.text.dialects import PACKED
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.layouts import Layout
from astar_cli.parsers.text.legend.legends import MOVING_AI
from astar_cli.parsers.text.legend.symbols import read_symbols
from astar_cli.parsers.text.pages import page_of

_FIX_ONE = Message("fix one of them, or pick the rows with {}", SOME_LINES)


def parse(source: Source) -> Maze:
    """The maze in a text that has a Moving AI header."""
    grid = read_grid(source)
    maze = read_symbols(grid, source.options, MOVING_AI)
    maze.appearance = maze.appearance._replace(header=(*_header(grid.rows, grid.cols),))
    return maze


def read_grid(source: Source) -> SymbolGrid:
    """The cells under the header, or those that --lines picks."""
    if source.options.lines:
        return split_layout(Layout(page_of(source).lines, PACKED), source.options)
    lines, begin = source.lines, moving_ai_header(source) or 0
    filled = [number for number, line in enumerate(lines) if line.strip()]
    kept = [n for n in filled if n >= begin and not lines[n].startswith(("```", NOT_SHOWN))]
    height, width = _size([lines[number] for number in kept[:4]], begin)
    numbers = kept[4:]
    rows = [lines[number].strip() for number in numbers]
    if len(rows) != height:
        problem = f"the header says height {height}, but the count of rows is {len(rows)}"
        raise layout_error(None, problem, _FIX_ONE)
    for number, row in zip(numbers, rows):
        if len(row) != width:
            problem = f"{quoted(row, 12)} has {len(row)} cells, but the header says width {width}"
            raise layout_error(number, problem, _FIX_ONE)

    def locate(index: int) -> tuple[int, int]:
        row, col = divmod(index, width)
        return numbers[row], lines[numbers[row]].index(rows[row]) + col

    margin = margin_of([(number, lines[number]) for number in sorted({*filled} - {*kept})])
    return SymbolGrid("".join(rows), width, locate, margin=margin)


def _header(height: object, width: object) -> list[str]:
    return ["type octile", f"height {height}", f"width {width}", "map"]


def _size(header: list[str], line: int) -> tuple[int, int]:
    words = " ".join(header).lower().split()
    size = dict(zip(words[2:6:2], words[3:6:2]))
    height, width = size.get("height", ""), size.get("width", "")
    are_numbers = all(side.isdecimal() and len(side) < 20 for side in (height, width))
    if words[:2] + words[6:] != ["type", "octile", "map"] or not are_numbers:
        expected = ", ".join(_header("ROWS", "COLS"))
        raise MazeError.at(line, None, f"the header should be four lines: {expected}")
    check_size(int(height), int(width))
    return int(height), int(width)
