"""Decide whether the blocks of rows in a file are one maze or several."""

import re
from itertools import chain

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout import scoring
from astar_cli.parsers.text.layout.scoring import BLANK, ROW, Candidate
from astar_cli.parsers.text.margin import PICK_ONE, Line, numbers_in

_OPENING = "[ .·0]+|(?<!-)[oO]+(?!-)"  # an o beside a dash is a post


def parts_of(
    lines: list[Line], roles: str, best: Candidate, options: ReadOptions
) -> tuple[list[slice], MazeError | None]:
    """Each maze's share of the lines, and what to say if they might as well be one."""
    texts = [text for _, text in lines]
    blocks = [range(*run.span()) for run in re.finditer(f"{ROW}+", roles)]
    whole = range(blocks[0].start, blocks[-1].stop)
    between = [lines[n] for n in whole if roles[n] not in (ROW, BLANK)]
    line, gap = between[0] if between else lines[blocks[0].stop]
    drawn = {n: "".join(best.spelling.symbols(texts[n].strip())) for n in chain(*blocks)}
    joined = ["".join(drawn[n] for n in block) for block in blocks]
    starts = max(sum(mark in each for each in joined) for mark in options.start_symbols or "SsAP")

    def is_framed(block: range) -> bool:
        """Whether its size stands above a block, or walls close its top and its bottom."""
        above = texts[max(block.start - scoring.SIZE_REACH, 0) : block.start]
        openings = re.findall(_OPENING, outline := f"{drawn[block[0]]}#{drawn[block[-1]]}")
        is_narrow = len("".join(openings)) <= scoring.MOST_OPEN * len(outline)
        is_closed = is_narrow and len(openings) <= scoring.MOST_OPENINGS
        has_size = any(len(block) in numbers_in(text) for text in above)
        return has_size or (is_closed and len(block) >= scoring.FEWEST_ROWS)

    is_floor = not between and best.fits(gap)
    if starts == len(blocks) or (not is_floor and all(map(is_framed, blocks))):
        return _shares(texts, blocks), None
    is_one = is_floor or (starts > 0 and (" " in "".join(joined) or is_framed(whole)))
    are_cut_short = all(best.is_alike(text) for _, text in between)  # and are refused as such
    if (are_cut_short if between else is_one) or min(map(len, blocks)) == 1:
        return [slice(None)], None
    problem = f"{quoted(gap.strip()) if between else 'a blank line'} has rows on both sides"
    advice = f"if they are one maze, mend or remove it, or {PICK_ONE}"
    return _shares(texts, blocks), MazeError.at(line, None, f"{problem}; {advice}")


def _shares(texts: list[str], blocks: list[range]) -> list[slice]:
    """As many lines of figures follow each block as follow the last; the rest lead the next."""
    gaps = map(range, [b.stop for b in blocks], [*(b.start for b in blocks[1:]), len(texts)])
    *figures, last = ([n + 1 for n in gap if re.search("(?<!-)[1-9]", texts[n])] for gap in gaps)
    cuts = [max([block.stop, *ends[: len(last)]]) for block, ends in zip(blocks, figures)]
    return [*map(slice, [0, *cuts], [*cuts, None])]
