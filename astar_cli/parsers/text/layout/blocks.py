"""Set aside the lines that are no rows, and find the blocks of those that are."""

import re
from itertools import groupby

from astar_cli.errors import MazeError
from astar_cli.parsers.text.captions import NumberLine, margin_of
from astar_cli.parsers.text.layout.layouts import Layout, Page
from astar_cli.parsers.text.layout.scoring import Candidate
from astar_cli.parsers.text.margin import PADDING


class Blocks:
    """The runs of rows on a page, and the lines aside from them. A line is known by its index."""

    def __init__(self, page: Page, best: Candidate) -> None:
        self.lines, self._outside, self.best = page.lines, page.outside, best
        self._texts = {n: text for n, (_, text) in enumerate(page.lines) if text.strip(PADDING)}
        roles = {n: best.role(text) for n, text in self._texts.items()}
        for n in [n for n in roles if roles[n] == "words"]:
            if best.is_labelled(self._texts[n]):
                raise MazeError.at(page.lines[n][0], None, "this row has a label; remove that")
            roles |= {n + side: "rule" for side in (-1, 1) if self._underlines(n + side, side)}
        self.aside = {n: role for n, role in roles.items() if role != "row"}
        rows = enumerate(n for n in roles if n not in self.aside)
        runs = ([n for _, n in run] for _, run in groupby(rows, lambda row: row[1] - row[0]))
        self.blocks = [range(run[0], run[-1] + 1) for run in runs]
        if not self.blocks:
            raise MazeError("the input is empty but for a title or a code fence")
        self.whole = range(self.blocks[0].start, self.blocks[-1].stop)

    def _underlines(self, n: int, side: int) -> bool:
        """Whether a line belongs to a caption: as its underline, its box or a bare comment mark."""
        near = (self._texts.get(n + side * step, "").rstrip() for step in (-2, -1, 0, 1))
        opposite, title, text, beyond = near
        if not (rule := re.fullmatch(r"([-=~^*#.])\1*", text[len(title) - len(title.lstrip()) :])):
            return False
        is_wall = rule[1] in "#*." and (self.best.fits(text) or len(text) == len(beyond))
        is_boxed = opposite == text and title[0] == rule[1]
        matches = is_boxed or len(text) == len(title) or title.startswith(f"{text} ")
        return not beyond or (matches and not is_wall) or (is_boxed and title[-1] == rule[1])

    def layout(self, rows: range, share: range | None = None) -> Layout:
        """The maze in some rows, with what is written in its `share` of the page."""
        share = share or range(len(self.lines))
        aside = [n for n in share if n in self.aside and n not in rows]
        captions = [self.lines[n] for n in aside if self.aside[n] != "numbers"]
        numbers = [self._numbers(*self.lines[n]) for n in aside if self.aside[n] == "numbers"]
        is_usual = all(self.aside[n] != "cells" for n in aside)
        margin = margin_of(sorted(self._outside + captions), numbers, is_usual)
        # Blank lines at either end stay, since they are rows if space is the floor.
        top = max((n + 1 for n in aside if n < rows.start), default=share.start)
        stop = min((n for n in aside if n > rows.start), default=share.stop)
        return Layout(self.lines[top:stop], self.best.spelling, margin)

    def _numbers(self, line: int, text: str) -> NumberLine:
        may_be_a_row = self.best.is_alike(text) or self.best.fits(text)
        return NumberLine(line, text, may_be_a_row * len(self.best.spelling.cells(text.strip())))
