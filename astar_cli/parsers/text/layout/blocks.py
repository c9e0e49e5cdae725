"""Set aside the lines that are no rows, and decide whether the rest are one maze or several."""

import re
from itertools import groupby

from astar_cli.errors import MazeError, quoted
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.captions import NumberLine, margin_of
from astar_cli.parsers.text.layout import scoring
from astar_cli.parsers.text.layout.layouts import Layout, Page
from astar_cli.parsers.text.margin import PADDING, PICK_ONE, numbers_in

_GAP = "[ .·0]+|(?<!-)[oO]+(?!-)"  # an o beside a dash is a post


class Blocks:
    """The runs of rows on a page, and the lines aside from them. A line is known by its index."""

    def __init__(self, page: Page, best: scoring.Candidate) -> None:
        self._lines, self._outside, self._best = page.lines, page.outside, best
        self._texts = {n: text for n, (_, text) in enumerate(page.lines) if text.strip(PADDING)}
        roles = {n: best.role(text) for n, text in self._texts.items()}
        for n in [n for n in roles if roles[n] == "words"]:
            if best.is_labelled(self._texts[n]):
                raise MazeError.at(page.lines[n][0], None, "this row has a label; remove that")
            roles |= {n + side: "rule" for side in (-1, 1) if self._underlines(n + side, side)}
        self._aside = {n: role for n, role in roles.items() if role != "row"}
        rows = enumerate(n for n in roles if n not in self._aside)
        runs = ([n for _, n in run] for _, run in groupby(rows, lambda row: row[1] - row[0]))
        self._blocks = [range(run[0], run[-1] + 1) for run in runs]

    def layouts(self, options: ReadOptions) -> tuple[list[Layout], MazeError | None]:
        """The mazes, and what to say if they might as well be one."""
        if not (blocks := self._blocks):
            raise MazeError("the input is empty but for a title or a code fence")
        whole = range(blocks[0].start, blocks[-1].stop)
        one = [self._layout(whole, range(len(self._lines)))], None
        if len(blocks) == 1:
            return one
        between = [self._lines[n] for n in self._aside if n in whole]
        line, gap = between[0] if between else self._lines[blocks[0].stop]
        is_floor = not between and self._best.fits(gap)
        texts = ["".join(map(self._texts.__getitem__, block)) for block in blocks]
        starts = max(sum(s in text for text in texts) for s in options.start_symbols or "SsAP")
        if starts == len(blocks) or (not is_floor and all(map(self._is_framed, blocks))):
            return self._several(), None
        is_one = is_floor or (starts and (self._best.has_blanks or self._is_framed(whole)))
        if between:  # rows that were cut short are refused as such
            is_one = all(self._best.is_alike(text) for _, text in between)
        if is_one or min(map(len, blocks)) == 1:
            return one
        problem = f"{quoted(gap.strip()) if between else 'a blank line'} has rows on both sides"
        advice = f"if they are one maze, mend or remove it, or {PICK_ONE}"
        return self._several(), MazeError.at(line, None, f"{problem}; {advice}")

    def _underlines(self, n: int, side: int) -> bool:
        """Whether a line belongs to a caption: as its underline, or as its bare comment mark."""
        title, text, beyond = (self._texts.get(n + side * k, "").rstrip() for k in (-1, 0, 1))
        is_wall = text[-1:] in "#*." and (self._best.fits(text) or len(text) == len(beyond))
        matches = len(text) == len(title) or title.startswith(f"{text} ")
        is_rule = re.fullmatch(r"([-=~^*#.])\1*", text[len(title) - len(title.lstrip()) :])
        return bool(is_rule) and (not beyond or (matches and not is_wall))

    def _is_framed(self, block: range) -> bool:
        """Whether its size stands above a block, or walls close its top and its bottom."""
        edges = (self._best.spelling.symbols(self._texts[n].strip()) for n in (block[0], block[-1]))
        gaps = re.findall(_GAP, outline := "#".join("".join(edge) for edge in edges))
        is_walled = len("".join(gaps)) <= scoring.MOST_OPEN * len(outline)
        is_closed = is_walled and len(gaps) <= scoring.MOST_OPENINGS
        above = self._lines[max(block.start - scoring.SIZE_REACH, 0) : block.start]
        has_size = any(len(block) in numbers_in(text) for _, text in above)
        return has_size or (is_closed and len(block) >= scoring.FEWEST_ROWS)

    def _several(self) -> list[Layout]:
        """As many lines of figures follow each block as follow the last; the rest lead the next."""
        stops, end = [block.stop for block in self._blocks], len(self._lines)
        gaps = map(range, stops, [*(block.start for block in self._blocks[1:]), end])
        figures = [[n for n in gap if re.search("(?<!-)[1-9]", self._lines[n][1])] for gap in gaps]
        owned = [lines[: len(figures[-1])] for lines in figures[:-1]]
        cuts = [own[-1] + 1 if own else stop for stop, own in zip(stops, owned)]
        return [*map(self._layout, self._blocks, map(range, [0, *cuts], [*cuts, end]))]

    def _layout(self, rows: range, share: range) -> Layout:
        aside = [n for n in share if n in self._aside and n not in rows]
        captions = [self._lines[n] for n in aside if self._aside[n] != "numbers"]
        numbers = [self._numbers(*self._lines[n]) for n in aside if self._aside[n] == "numbers"]
        is_usual = all(self._aside[n] != "cells" for n in aside)
        margin = margin_of(sorted(self._outside + captions), numbers, is_usual)
        # Blank lines at either end stay, since they are rows if space is the floor.
        top = max((n + 1 for n in aside if n < rows.start), default=share.start)
        stop = min((n for n in aside if n > rows.start), default=share.stop)
        return Layout(self._lines[top:stop], self._best.spelling, margin)

    def _numbers(self, line: int, text: str) -> NumberLine:
        may_be_a_row = self._best.is_alike(text) or self._best.fits(text)
        return NumberLine(line, text, may_be_a_row * len(self._best.spelling.cells(text.strip())))
