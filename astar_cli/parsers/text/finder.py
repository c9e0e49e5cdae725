"""Find the mazes among the lines of a text: their rows, their storeys and their captions."""

import re
from itertools import pairwise

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.maze import check_size
from astar_cli.options.reading import Reading
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import (
    BLANK,
    CELLS,
    NUMBERS,
    PADDING,
    USE_LINES,
    WORDS,
    Margin,
    NumberLine,
    kind_of,
    layout_error,
    margin_of,
    numbers_in,
)
from astar_cli.parsers.text.dialect_rules import find_dialect
from astar_cli.parsers.text.dialects import PACKED, Dialect
from astar_cli.parsers.text.grid import FLOOR_LIKE
from astar_cli.parsers.text.layouts import (
    FEWEST_ROWS,
    SEVERAL_OR_STOREYS,
    Layout,
    Page,
    with_storeys,
)
from astar_cli.parsers.text.rows import ROW, RowProfile

LONGEST_NUMBER = 32  # with its space; numpy.savetxt writes 25
SIZE_REACH = 3  # lines above a block, within which its size stands
MOST_OPENINGS = 2  # in a closed border
MOST_OPEN_SHARE = 1 / 4  # of the top and the bottom of a closed border
_EMPTY = "the input is empty"
_OPENING = "[ .·0]+|(?<!-)[oO]+(?!-)"  # an o beside a dash is a post


def find_layouts(page: Page, options: ReadOptions) -> tuple[list[Layout], MazeError | None]:
    """The layout of each maze, and the refusal to give if they might not be several mazes."""
    texts = [text for _, text in page.lines]
    if not any(text.strip(PADDING) for text in texts):
        picked = Message("the lines that {} picks are empty", Reading.lines)
        raise MazeError(picked if options.lines else _EMPTY)
    check_size(len(texts), max(map(len, texts)) // LONGEST_NUMBER or 1)
    dialect = page.dialect or find_dialect(texts, options)
    if options.lines and not options.has_storeys:
        return [Layout(page.lines, dialect)], None
    if not options.has_storeys:
        return _Finder(page, RowProfile(texts, dialect, options), options).flat_mazes()
    layouts = []
    for part in _cut_at_size_lines(page, dialect):
        profile = RowProfile([text for _, text in part.lines], dialect, options)
        layouts += _Finder(part, profile, options).storeyed_mazes()
    return layouts, None


def _cut_at_size_lines(page: Page, dialect: Dialect) -> list[Page]:
    """The mazes of a contest's input, which may differ in width. `3 4 5` is no packed row."""
    if dialect != PACKED:
        return [page]
    sizes = [
        index
        for index, (_, text) in enumerate(page.lines)
        if len(numbers := numbers_in(text)) == 3 and min(numbers) > 0
    ]
    if not sizes or any(kind_of(text) == CELLS and text for _, text in page.lines[: sizes[0]]):
        return [page]
    cuts = [0, *sizes[1:], len(page.lines)]
    return [page._replace(lines=page.lines[begin:stop]) for begin, stop in pairwise(cuts)]


class _Finder:
    """The lines of a page with the role of each. A block is a run of rows, as a range of lines."""

    def __init__(self, page: Page, profile: RowProfile, options: ReadOptions) -> None:
        self._page, self._profile, self._options = page, profile, options
        self._texts = [text for _, text in page.lines]
        self._roles = profile.roles(self._texts)
        if ROW not in self._roles:
            raise layout_error(None, "there is no grid, only titles or numbers")
        if not options.lines:
            for title in re.finditer(f"(?<={ROW}){WORDS}|{WORDS}(?={ROW})", self._roles):
                profile.check_title(page.lines[title.start()])

    def flat_mazes(self) -> tuple[list[Layout], MazeError | None]:
        """One maze, or a maze a block."""
        blocks = _runs(ROW, self._roles)
        if len(blocks) > 1 and self._are_several(blocks):
            return self._one_each(blocks), None
        if len(blocks) == 1 or self._are_one(blocks):
            return [self._layout(range(len(self._texts)))], None
        line, text = self._page.lines[self._first_gap(blocks)]
        gap = quoted(text.strip()) if text.strip(PADDING) else "a blank line"
        advice = Message("remove it if they are one maze, {}, or {}", SEVERAL_OR_STOREYS, USE_LINES)
        return self._one_each(blocks), layout_error(line, f"{gap} has rows on both sides", advice)

    def _are_several(self, blocks: list[range]) -> bool:
        """Each block has its own start, or its own size line or closed border."""
        starts = self._blocks_with_a_start(blocks)
        if starts == len(blocks):
            return True
        if self._gaps_are_full_rows(blocks) or (starts and self._may_be_storeys(blocks)):
            return False
        return all(self._has_size_line(block) or self._is_closed(block) for block in blocks)

    def _are_one(self, blocks: list[range]) -> bool:
        """What lies between the blocks is rows, or blank lines that can safely be passed over."""
        captions = [self._texts[index] for index in self._captions_between(blocks)]
        if captions:  # rows that were cut short, and are refused as such, or of numbers alone
            return all(map(self._profile.may_be_a_row, captions))
        if self._gaps_are_full_rows(blocks):
            return True
        if self._may_be_storeys(blocks):
            return False
        if max(map(len, blocks)) == 1:  # double-spaced text, unless wider gaps make groups of it
            gaps = {below.start - above.stop for above, below in pairwise(blocks)}
            return len(gaps) == 1 or self._has_open_blank_floor(blocks)
        if self._has_blank_floor(blocks):  # an editor may have trimmed a row of floor to nothing
            return self._has_open_blank_floor(blocks)
        is_stray_line = sum(len(block) > 1 for block in blocks) == 1
        whole = range(blocks[0].start, blocks[-1].stop)
        return is_stray_line or (self._blocks_with_a_start(blocks) > 0 and self._is_closed(whole))

    def _may_be_storeys(self, blocks: list[range]) -> bool:
        return len(blocks[0]) > 1 and len(set(map(len, blocks))) == 1

    def _gaps_are_full_rows(self, blocks: list[range]) -> bool:
        """Whether only blank lines as wide as the rows lie between the blocks."""
        gaps = (range(above.stop, below.start) for above, below in pairwise(blocks))
        return all(self._is_blank_row(index) for gap in gaps for index in gap)

    def _is_blank_row(self, index: int) -> bool:
        text = self._texts[index]
        return self._roles[index] == BLANK and bool(text) and self._profile.fits(text)

    def _has_blank_floor(self, blocks: list[range]) -> bool:
        cells = "".join(self._cells(index) for block in blocks for index in block)
        has_written_floor = not FLOOR_LIKE.isdisjoint(cells) or any(map(str.isdigit, cells))
        return " " in cells or not has_written_floor

    def _has_open_blank_floor(self, blocks: list[range]) -> bool:
        """A blank row would be a hole in side walls, so it is floor only where there are none."""
        rows = [self._texts[index].rstrip() for block in blocks for index in block]
        extents = {(len(row) - len(row.lstrip()), len(row)) for row in rows}
        return self._has_blank_floor(blocks) and len(extents) > 1

    def _blocks_with_a_start(self, blocks: list[range]) -> int:
        symbols = self._profile.dialect.symbols
        held = [{s for index in block for s in symbols(self._texts[index])} for block in blocks]
        marks = self._options.start_symbols or "SsAP"
        return max(sum(mark in symbols for symbols in held) for mark in marks)

    def _has_size_line(self, block: range) -> bool:
        above = self._texts[max(block.start - SIZE_REACH, 0) : block.start]
        return any(len(block) in numbers_in(text) for text in above)

    def _is_closed(self, block: range) -> bool:
        """Whether walls close the top and the bottom of a block, but for two narrow openings."""
        outline = f"{self._cells(block[0])}#{self._cells(block[-1])}"
        openings = re.findall(_OPENING, outline)
        are_narrow = len("".join(openings)) <= MOST_OPEN_SHARE * len(outline)
        return len(block) >= FEWEST_ROWS and len(openings) <= MOST_OPENINGS and are_narrow

    def _cells(self, index: int) -> str:
        return "".join(self._profile.dialect.symbols(self._texts[index].strip()))

    def _captions_between(self, blocks: list[range]) -> list[int]:
        whole = range(blocks[0].start, blocks[-1].stop)
        return [index for index in whole if self._roles[index] not in (ROW, BLANK)]

    def _first_gap(self, blocks: list[range]) -> int:
        return min(self._captions_between(blocks), default=blocks[0].stop)

    def _one_each(self, blocks: list[range]) -> list[Layout]:
        """As many lines of numbers follow each block as follow the last. The rest lead the next."""

        def ends_of_numbers(begin: int, stop: int) -> list[int]:
            return [n + 1 for n in range(begin, stop) if re.search("(?<!-)[1-9]", self._texts[n])]

        following = len(ends_of_numbers(blocks[-1].stop, len(self._texts)))
        cuts = [0]
        for above, below in pairwise(blocks):
            cuts.append(max([above.stop, *ends_of_numbers(above.stop, below.start)[:following]]))
        cuts.append(len(self._texts))
        return [self._layout(range(begin, stop)) for begin, stop in pairwise(cuts)]

    def _layout(self, part: range) -> Layout:
        """The one maze in these lines. Blank lines at its ends stay, since they may be floor."""
        roles = self._roles[part.start : part.stop]
        top = part.start + len(roles[: roles.find(ROW)].rstrip(BLANK))
        stop = part.stop - len(roles[roles.rfind(ROW) + 1 :].lstrip(BLANK))
        margin = self._margin([*range(part.start, top), *range(stop, part.stop)])
        return Layout(self._page.lines[top:stop], self._profile.dialect, margin)

    def _margin(self, indexes: list[int]) -> Margin:
        captions, numbers, profile = list(self._page.outside), [], self._profile
        for index in indexes:
            line, text = self._page.lines[index]
            if self._roles[index] == NUMBERS and not self._options.has_storeys:
                is_like_a_row = profile.is_in_alphabet(text) or profile.fits(text)
                cells = min(profile.dialect.widths(text)) if is_like_a_row else 0
                numbers.append(NumberLine(line, text, cells))
            elif self._roles[index] != BLANK:
                captions.append((line, text))
        has_odd_line = any(self._roles[index] == CELLS for index in indexes)
        return margin_of(sorted(captions), numbers)._replace(is_usual=not has_odd_line)

    def storeyed_mazes(self) -> list[Layout]:
        """Mazes whose blocks are storeys. A size line of three numbers begins each maze."""
        sizes = [index for index in range(len(self._texts)) if self._is_size_of_storeys(index)]
        roles = list(self._roles)
        for index in sizes:
            roles[index] = NUMBERS
        self._roles = "".join(roles)
        cuts = sorted({0, *sizes, len(self._texts)})
        parts = [range(begin, stop) for begin, stop in pairwise(cuts)]
        layouts = [self._storeyed(part) for part in parts if ROW in roles[part.start : part.stop]]
        if not layouts:
            raise layout_error(None, "there is no grid, only titles or numbers")
        return layouts

    def _is_size_of_storeys(self, index: int) -> bool:
        """Whether a line is storeys, rows and columns, or the 0 0 0 that ends a contest's input."""
        numbers = numbers_in(text := self._texts[index])
        if len(numbers) != 3 or (self._roles[index] == ROW and self._profile.fits(text)):
            return False
        if numbers == [0, 0, 0]:
            return not self._options.lines and not self._roles[index + 1 :].strip(BLANK)
        return self._profile.cols in numbers and min(numbers) > 0

    def _storeyed(self, part: range) -> Layout:
        blocks = self._storeys(part)
        lines = self._page.lines
        for block in blocks:
            if len(block) != len(blocks[0]):
                problem = f"this storey's height is {len(block)}, and the first one's is "
                problem += f"{len(blocks[0])}"
                advice = Message("make them all one size, or {}", USE_LINES)
                raise layout_error(lines[block.start][0], problem, advice)
        if self._is_size_of_storeys(part.start):
            line, text = lines[part.start]
            size = [len(blocks), len(blocks[0]), self._profile.cols]
            if sorted(numbers_in(text)) != sorted(size):
                found = "{} by {} by {}".format(*size)
                problem = f"{quoted(text)} is not the size of the storeys that follow, {found}"
                raise layout_error(
                    line, problem, Message("put a blank line after each, or {}", USE_LINES)
                )
        inside = {index for block in blocks for index in block}
        margin = self._margin([index for index in part if index not in inside])
        if self._options.lines:
            margin = Margin(margin.notes)
        rows = [lines[index] for index in sorted(inside)]
        return with_storeys(Layout(rows, self._profile.dialect, margin), len(blocks))

    def _storeys(self, part: range) -> list[range]:
        """A blank line as wide as the rows is a row of floor, unless only such lines part them."""
        roles = self._roles[part.start : part.stop]
        blocks = _runs(ROW, roles, part.start)
        if self._has_blank_floor(blocks):
            with_floor = "".join(ROW if self._is_blank_row(n) else self._roles[n] for n in part)
            wider = _runs(ROW, with_floor, part.start)
            if len(wider) > 1 or not self._may_be_storeys(blocks):
                return wider
        return blocks


def _runs(role: str, roles: str, offset: int = 0) -> list[range]:
    runs = re.finditer(f"{role}+", roles)
    return [range(offset + run.start(), offset + run.end()) for run in runs]
