"""Decide whether the blocks of rows in a file are one maze or several."""

import re

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.blocks import Blocks
from astar_cli.parsers.text.layout.layouts import Layout
from astar_cli.parsers.text.layout.scoring import FEWEST_ROWS, MOST_OPEN, MOST_OPENINGS, SIZE_REACH
from astar_cli.parsers.text.margin import PICK_ONE, numbers_in

_STARTS = "SsAP"
_GAP = "[ .·0]+|(?<!-)[oO]+(?!-)"  # an o beside a dash is a post


def one_or_several(page: Blocks, options: ReadOptions) -> tuple[list[Layout], MazeError | None]:
    """The mazes, and what to say if they might as well be one."""
    blocks, best = page.blocks, page.best
    between = [page.lines[n] for n in page.aside if n in page.whole]
    line, gap = between[0] if between else page.lines[blocks[0].stop]
    is_floor = not between and best.fits(gap)
    texts = ["".join(page.lines[n][1] for n in block) for block in blocks]
    starts = max(sum(mark in text for text in texts) for mark in options.start_symbols or _STARTS)
    are_framed = not is_floor and all(_is_framed(page, block) for block in blocks)
    if starts == len(blocks) or are_framed:
        return _shared_out(page), None
    if between:  # rows that were cut short are refused as such
        is_one = all(best.is_alike(text) for _, text in between)
    else:
        is_one = is_floor or (starts > 0 and (best.has_blanks or _is_framed(page, page.whole)))
    if is_one or min(map(len, blocks)) == 1:
        return [page.layout(page.whole)], None
    problem = f"{quoted(gap.strip()) if between else 'a blank line'} has rows on both sides"
    advice = f"if they are one maze, mend or remove it, or {PICK_ONE}"
    return _shared_out(page), MazeError.at(line, None, f"{problem}; {advice}")


def _is_framed(page: Blocks, block: range) -> bool:
    """Whether its size stands above a block, or walls close its top and its bottom."""
    edges = (page.lines[n][1].strip() for n in (block[0], block[-1]))
    outline = "#".join("".join(page.best.spelling.symbols(edge)) for edge in edges)
    gaps = re.findall(_GAP, outline)
    is_closed = len(gaps) <= MOST_OPENINGS and len("".join(gaps)) <= MOST_OPEN * len(outline)
    above = page.lines[max(block.start - SIZE_REACH, 0) : block.start]
    has_size = any(len(block) in numbers_in(text) for _, text in above)
    return has_size or (is_closed and len(block) >= FEWEST_ROWS)


def _shared_out(page: Blocks) -> list[Layout]:
    """As many lines of figures follow each block as follow the last; the rest lead the next."""
    stops, end = [block.stop for block in page.blocks], len(page.lines)
    gaps = map(range, stops, [*(block.start for block in page.blocks[1:]), end])
    figures = [[n for n in gap if re.search("(?<!-)[1-9]", page.lines[n][1])] for gap in gaps]
    owned = [lines[: len(figures[-1])] for lines in figures[:-1]]
    cuts = [own[-1] + 1 if own else stop for stop, own in zip(stops, owned)]
    return [*map(page.layout, page.blocks, map(range, [0, *cuts], [*cuts, end]))]
