"""Decide whether the blocks of rows in a file are one maze or several."""

import re
from itertools import groupby, pairwise

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.candidates import Candidate, Role
from astar_cli.parsers.text.layout.scoring import WALL_LIKE
from astar_cli.parsers.text.layout.spellings import Spelling
from astar_cli.parsers.text.margin import Line, numbers_in

PICK_ONE = "if there are several mazes, pick one with --maze N"
MOST_OPENINGS = 2  # in a closed border

_STARTS = "SsAP"
_NO_WALL = f"[^{''.join(WALL_LIKE)}1*+|_\u2500-\u259f-]"

Part = tuple[range, range]  # the lines of a maze's rows, within those that go with it


def part(
    lines: list[Line], roles: list[Role], best: Candidate, options: ReadOptions
) -> tuple[list[Part], MazeError | None]:
    """The mazes, and what to say if they might as well be one."""
    runs = groupby(range(len(lines)), lambda n: roles[n] is Role.ROW)
    blocks = [range(run[0], run[-1] + 1) for run in ([*run] for is_row, run in runs if is_row)]
    whole = range(blocks[0].start, blocks[-1].stop)
    one = [(whole, range(len(lines)))]
    if len(blocks) == 1:
        return one, None
    texts = [[lines[n][1] for n in block] for block in blocks]
    starts = [
        [start in "".join(rows) for rows in texts] for start in options.start_symbols or _STARTS
    ]
    between = [lines[n] for n in whole if roles[n] not in (Role.ROW, Role.BLANK)]
    gaps = [best.spelling.cells(lines[n][1]) for n in whole if roles[n] is Role.BLANK]
    are_floor = best.has_blanks and not between and min(map(len, gaps), default=0) >= best.cols
    are_framed = all(
        _is_closed(rows, best.spelling) or _has_size(lines, block)
        for block, rows in zip(blocks, texts)
    )
    if any(map(all, starts)) or (are_framed and not are_floor):
        return _shared_out(lines, blocks), None
    if between:  # rows that were cut short are refused as such
        is_one = all(best.cells_in(text) for _, text in between)
    else:
        is_closed = _is_closed([row for rows in texts for row in rows], best.spelling)
        is_one = are_floor or is_closed or (best.has_blanks and any(map(any, starts)))
    if is_one or min(map(len, blocks)) < 2:
        return one, None
    line, text = between[0] if between else lines[blocks[0].stop]
    problem = f"{quoted(text.strip()) if between else 'a blank line'} has rows on both sides"
    advice = f"if they are one maze, mend or remove it, or {PICK_ONE}"
    return _shared_out(lines, blocks), MazeError.at(line, None, f"{problem}; {advice}")


def _is_closed(rows: list[str], spelling: Spelling) -> bool:
    """Whether walls run all around, but for a way in and a way out."""
    cells = [[spelling.symbol(c)[-1] for c in spelling.cells(row)] for row in (rows[0], rows[-1])]
    top, bottom = ("".join(row).strip().replace("-o-", "-+-").strip("o") for row in cells)
    sides = [row.strip(' \t,;"') or " " for row in rows[1:-1]]
    left, right = "".join(row[0] for row in sides), "".join(row[-1] for row in sides)
    openings = re.findall(f"{_NO_WALL}+", "#".join([top, bottom, left, right]).replace("o", "+"))
    is_walled = 2 * len("".join(openings)) < len(top + bottom) / 2
    return bool(sides) and len(openings) <= MOST_OPENINGS and is_walled


def _has_size(lines: list[Line], block: range) -> bool:
    above = [numbers_in(text) for _, text in lines[max(block.start - 3, 0) : block.start]]
    return any(len(block) in numbers for numbers in above if len(numbers) > 1) or (
        [len(block)] in above and len(block) > 2
    )


def _shared_out(lines: list[Line], blocks: list[range]) -> list[Part]:
    """As many lines of figures follow each block as follow the last; the rest lead the next."""

    def with_figures(start: int, stop: int) -> list[int]:
        return [n for n in range(start, stop) if re.search("(?<!-)[1-9]", lines[n][1])]

    trailing, cuts = len(with_figures(blocks[-1].stop, len(lines))), [0]
    for above, below in pairwise(blocks):
        own = with_figures(above.stop, below.start)[:trailing]
        cuts.append(own[-1] + 1 if own else above.stop)
    return [(block, range(*cut)) for block, cut in zip(blocks, pairwise([*cuts, len(lines)]))]
