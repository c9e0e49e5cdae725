"""Where the mazes of a text are, and how their lines spell their cells."""

from collections.abc import Sequence
from typing import NamedTuple

from astar_cli.errors import MazeError
from astar_cli.maze import check_size
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout import scoring
from astar_cli.parsers.text.layout.spellings import PACKED, Spelling
from astar_cli.parsers.text.margin import Line, Margin

_COMMONEST = b"#%XxW .o*0123456789SEGABPse,"


class Page(NamedTuple):
    lines: list[Line]
    outside: list[Line]  # what is written outside a fence
    spelling: Spelling | None = None  # if it is known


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
    lines, outside, spelling = page
    texts = [text for _, text in lines]
    if not (spelling or outside) and (plain := _plain_spelling(texts)):
        return [Layout(lines, plain, Margin())], None
    from astar_cli.parsers.text.layout.blocks import Blocks

    if not (sample := scoring.sample_of(texts)):
        raise MazeError("the input is empty")
    fewest_cells = max(map(len, texts)) // scoring.LONGEST_NUMBER  # however the lines are split
    check_size(len(texts), fewest_cells or 1)
    found = Blocks(page, scoring.best_of(sample, options, spelling))
    if len(found.blocks) == 1:
        return [found.layout(found.whole)], None
    from astar_cli.parsers.text.layout.several import one_or_several

    return one_or_several(found, options)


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
