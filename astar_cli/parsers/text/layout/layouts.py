"""Set aside the lines that are no rows, and find the mazes among those that are."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout import scoring
from astar_cli.parsers.text.layout.page import Page
from astar_cli.parsers.text.layout.scoring import BLANK, CELLS, NUMBERS, ROW, Candidate
from astar_cli.parsers.text.layout.spellings import PACKED, Spelling
from astar_cli.parsers.text.margin import Line, Margin

_COMMONEST = b"#%XxW .o*0123456789SEGABPse,"


class Layout(NamedTuple):
    """The lines of one maze, how they spell its cells, and what is written around them."""

    rows: Sequence[Line]
    spelling: Spelling
    margin: Margin
    has_lines: bool = True  # the rows are lines of the file, and not the values of a document

    def error_at(self, row: int, problem: str) -> MazeError:
        at_line = MazeError.at(self.rows[row][0], None, problem)
        return at_line if self.has_lines else MazeError(f"row {row}: {problem}")


def find_layouts(page: Page, options: ReadOptions) -> tuple[list[Layout], MazeError | None]:
    """Each maze, and what to say if they might as well be one."""
    texts = [text for _, text in page.lines]
    if not (page.spelling or page.outside) and (plain := _plain_spelling(texts)):
        return [Layout(page.lines, plain, Margin())], None
    if not (sample := scoring.sample_of(texts)):
        raise MazeError("the input is empty")
    check_size(len(texts), max(map(len, texts)) // scoring.LONGEST_NUMBER or 1)
    best = scoring.best_of(sample, options, page.spelling)
    if ROW not in (roles := best.roles(texts)):
        raise MazeError("the input is empty but for a title or a code fence")
    parts, doubt = [slice(None)], None
    if re.search(f"{ROW}[^{ROW}]", roles[: roles.rfind(ROW)]):
        from astar_cli.parsers.text.layout.several import parts_of

        parts, doubt = parts_of(page.lines, roles, best, options)
    return [_layout(page.lines[part], roles[part], page.outside, best) for part in parts], doubt


def _layout(lines: list[Line], roles: str, outside: list[Line], best: Candidate) -> Layout:
    if not (outside or roles.strip(ROW + BLANK)):
        return Layout(lines, best.spelling, Margin())
    from astar_cli.parsers.text.captions import NumberLine, margin_of

    # Blank lines at either end stay, since they are rows if space is the floor.
    top = len(roles[: roles.find(ROW)].rstrip(BLANK))
    stop = len(roles) - len(roles[roles.rfind(ROW) + 1 :].lstrip(BLANK))
    captions, numbers = [*outside], []
    for (line, text), role in zip(lines[:top] + lines[stop:], roles[:top] + roles[stop:]):
        if role == NUMBERS:
            may_be_a_row = best.is_alike(text) or best.fits(text)
            numbers.append(NumberLine(line, text, may_be_a_row * min(best.spelling.widths(text))))
        elif role != BLANK:
            captions.append((line, text))
    margin = margin_of(sorted(captions), numbers, is_usual=CELLS not in roles)
    return Layout(lines[top:stop], best.spelling, margin)


def _plain_spelling(lines: list[str]) -> Spelling | None:
    """A short cut for batches: a rectangle of the commonest symbols leaves nothing to score."""
    if len(set(map(len, lines))) != 1 or len(first := lines[0]) <= len("10 10"):  # or the size
        return None
    rows = lines if len(first) < scoring.LONGEST_CAPTION else scoring.sample_of(lines)
    text = "".join(rows)
    if text.encode().translate(None, _COMMONEST) or not all(map(str.strip, lines)):
        return None
    gap = ", " if first[1:3] == ", " else first[1]
    if gap in ", " and all(gap.join(row[:: len(gap) + 1]) == row for row in rows):
        return Spelling(",") if "," in gap else None if " " in first[::2] else Spelling(pitch=2)
    is_walled = any(3 * wall in first and 3 * wall in lines[-1] for wall in "#%XW")
    return PACKED if "," not in text and (is_walled or " " not in text) else None
