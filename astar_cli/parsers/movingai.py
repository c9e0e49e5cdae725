"""Maps of the Moving AI benchmarks: a four-line header, then packed rows."""

from __future__ import annotations

from astar_cli.errors import MazeError, quoted
from astar_cli.maze import Maze, check_size
from astar_cli.parsers.body import skipped
from astar_cli.parsers.characters import read_grid
from astar_cli.parsers.formats import moving_ai_header
from astar_cli.parsers.grid import Grid, symbols_in
from astar_cli.parsers.legends import MOVING_AI
from astar_cli.parsers.source import Source

_HEADER = "type octile, height ROWS, width COLS, map"


def parse(source: Source) -> Maze:
    begin = moving_ai_header(source)
    if begin is None:
        raise MazeError(f"a Moving AI map begins with four lines: {_HEADER}")
    lines = [(n, line.strip()) for n, line in enumerate(source.lines) if line.strip()]
    before, lines = (
        [line for line in lines if line[0] < begin],
        [line for line in lines if line[0] >= begin],
    )
    header, rows = [text for _, text in lines[:4]], lines[4:]
    after = [rows.pop()] if rows and rows[-1][1].startswith("```") else []
    try:
        size = {name.lower(): int(value) for name, value in map(str.split, header[1:3])}
        height, width, _ = size["height"], size["width"], header[3].lower().index("map")
    except (ValueError, LookupError):
        raise MazeError.at(begin, None, f"the header should be four lines: {_HEADER}") from None
    check_size(height, width)
    if len(rows) != height:
        raise MazeError(f"the header says height {height}, but {len(rows)} rows follow; mend one")
    for line, row in rows:
        if len(row) != width:
            problem = f"{quoted(row, 12)} has {len(row)} cells, but the header says width {width}"
            raise MazeError.at(line, None, problem)

    def locate(index: int) -> tuple[int, int]:
        line, row = rows[index // width]
        return line, source.lines[line].index(row) + index % width

    cells = "".join([row for _, row in rows])
    grid = Grid(
        cells, width, symbols_in(cells), "", locate, [skipped(*line) for line in before + after]
    )
    header = ["type octile", f"height {height}", f"width {width}", "map"]
    return read_grid(MOVING_AI, grid, source.options, header)
