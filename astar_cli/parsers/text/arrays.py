"""Split the rows of a JSON, Python, NumPy, Java or C array into cells."""

import re
from collections.abc import Sequence
from itertools import islice

from astar_cli.errors import MazeError
from astar_cli.maze import MOST_CELLS, check_size
from astar_cli.parsers.source import Source
from astar_cli.parsers.text.body import doubtful_coordinates, skipped_lines
from astar_cli.parsers.text.captions import has_word
from astar_cli.parsers.text.grid import Grid, Place, Spellings, unquoted
from astar_cli.parsers.text.rectangle import make_rectangle

_PUNCTUATION = " \t[]{}(),;"
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_TOKEN = re.compile(rf"{_STRING}|[^\s,;]+")
_CHARACTER = re.compile(r"""[^\s'"]""")
_INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_BETWEEN_ROWS = re.compile(r"[\s,;-]*|\s*,\s*(?:new )?[\w.]+!?(?:\[\])?\s*")
_TOO_DEEP = re.compile(r"[\[{](?:[^\[\]{}]{0,40}[\[{]){7}")
# Comments, and the spellings that only wrap a cell or a row. What is in a group is kept.
_NOISE = re.compile(
    rf"""(?m)float\(["'](inf)["']\)|\b(?:np|numpy|math)\.(inf)|(?<=\d)[fLu]\b|\.toCharArray\(\)"""
    rf"|({_STRING})|//.*|/\*(?s:.{{0,999}}?)\*/|(^|[\]}}],?) {{0,99}}#.*|(?<!\S)# *\w\w.*"
)
_DECLARED_WIDTH = re.compile(r"""\[\d+\] ?\[(\d{1,9})\]|(?i:width|cols)["']? ?[:=] ?(\d{1,9})""")
_NAMED_AS_CELLS = re.compile(r"(?i)(wall|obstacle|block|path|route|dir|move|edge)\w*\W*$")

Span = tuple[int, int]
Run = list[Span]  # the insides of bracketed rows that follow one another


def read_array(source: Source) -> Grid | None:
    """The grid, if the bulk of `source` is an array literal."""
    named, written = source.options.named, "\n".join(source.lines)
    if not named.isdisjoint("[]{}()"):
        return None
    if deep := _TOO_DEEP.search(written):
        raise _error(written, deep.start(), "a maze is an array of rows, and this nests deeper")
    text = _NOISE.sub(_blanked, written) if re.search("[#/fLu]|toChar", written) else written
    runs = _runs(text)
    main = max((run for run in runs if _could_be_a_grid(text, run, named)), key=_size, default=None)
    if main is None:
        return None
    begin, end = main[0][0], main[-1][1]
    outside = f"{written[:begin]}\n{written[end:]}".splitlines()
    unbracketed = (line for line in outside if not line.rstrip(", ;").endswith(("]", "}")))
    other_rows = sum(
        len(line.strip(_PUNCTUATION)) for line in unbracketed if not has_word(line, named)
    )
    if other_rows >= (8 if _width(text, main) == 2 and len(runs) == 1 else _size(main)):
        return None
    _check_whole(text, main, runs)
    spans = main if len(main) > 1 else _rows_within(text, main[0])
    rows, separator = _split(text, spans)

    def locate(row: int, nth: int | None) -> Place:
        found = (_TOKEN if separator else _CHARACTER).finditer(text, *spans[row])
        match = None if nth is None else next(islice(found, nth, None), None)
        return _place(text, match.start()) if match else (_place(text, spans[row][0])[0], None)

    grid = make_rectangle(rows, separator, locate, source.options)
    first, last = _place(text, begin)[0], _place(text, end)[0]
    around = (*range(first), *range(last + 1, len(source.lines)))
    notes = skipped_lines(source.lines, [n for n in around if source.lines[n].strip(_PUNCTUATION)])
    for pair in (run[0] for run in runs if run is not main and "," in text[slice(*run[0])]):
        line = _place(text, pair[0])[0]
        notes.append(f"skipped the numbers beside the array on line {line + 1}")
        grid = grid._replace(coordinates=doubtful_coordinates(line, text[slice(*pair)]))
        break
    return grid._replace(notes=[*notes, *grid.notes])


def _blanked(noise: re.Match[str]) -> str:
    """What is kept of a match, padded so that every line and column stays where it was."""
    kept = "".join(noise.groups(""))
    return kept + re.sub(".", " ", noise[0][len(kept) :])


def _runs(text: str) -> list[Run]:
    runs: list[Run] = []
    end = 0
    for match in _INNERMOST.finditer(text):
        if match[1].strip():
            if not runs or not _BETWEEN_ROWS.fullmatch(text, end, match.start()):
                runs.append([])
            runs[-1].append(match.span(1))
            end = match.end()
    return runs


def _size(run: Run) -> int:
    return run[-1][1] - run[0][0]


def _width(text: str, run: Run) -> int:
    """The cells in the first row, counted no further than three."""
    return len(list(islice(_TOKEN.finditer(text, *run[0]), 3)))


def _could_be_a_grid(text: str, run: Run, named: set[str]) -> bool:
    """Not so a remark in brackets, or pairs under a name such as `walls` or `path`."""
    start, stop = run[0]
    if len(run) == 1:
        return not has_word(re.sub(_STRING, "", text[start : min(stop, start + 200)]), named)
    return _width(text, run) != 2 or not _NAMED_AS_CELLS.search(text[max(0, start - 40) : start])


def _check_whole(text: str, main: Run, runs: list[Run]) -> None:
    """A lost bracket, an odd row or a second array would otherwise be left out without a word."""
    begin, end = main[0][0] - 1, main[-1][1] + 1
    for opening, closing in ("[]", "{}"):
        if text.count(opening) != text.count(closing):
            raise _error(text, end - 1, f"the array's {opening} and {closing} do not pair up")
    before, after = text[max(0, begin - 200) : begin].rstrip(), text[end : end + 200]
    wide = [run for run in runs if run is not main and _width(text, run) > 2]
    strays = [run[0][0] - 1 for run in wide if len(run) > 1 or _is_like_a_lone_row(text, run, main)]
    if len(main) > 1 and before.endswith(","):
        strays.append(begin - 1)
    if len(main) > 1 and (more := re.match(r"\s*,\s*(?=[\[{(\d])", after)):
        strays.append(end + more.end())
    if strays:
        problem = "the rows break off here; a file holds one array, of rows of plain cells"
        raise _error(text, min(strays), problem)


def _is_like_a_lone_row(text: str, run: Run, main: Run) -> bool:
    return len(main) == 1 and text.count(",", *run[0]) == text.count(",", *main[0])


def _rows_within(text: str, span: Span) -> list[Span]:
    """The rows inside a single pair of brackets: its strings, its declared rows, or its lines."""
    strings = [match.span() for match in re.compile(_STRING).finditer(text, *span)]
    if strings and all(len(unquoted(text[start:stop])) > 1 for start, stop in strings):
        return strings
    declared = _DECLARED_WIDTH.search(text[: span[0]] + text[span[1] :])
    if declared and (width := int(declared[1] or declared[2])):
        row = re.compile(rf"(?:(?:{_TOKEN.pattern})[\s,]*){{1,{width}}}")
        return [match.span() for match in row.finditer(text, *span)]
    return [match.span() for match in re.compile(r"[^\s;,][^\n;]*").finditer(text, *span)]


def _split(text: str, spans: list[Span]) -> tuple[list[Sequence[str]], str]:
    if not spans:
        raise MazeError("the array is empty")
    if text.count(",") > MOST_CELLS:
        check_size(len(spans), text.count(",") // len(spans) + 1)
    first = text[slice(*spans[0])].strip()
    if re.fullmatch(_STRING, first) and len(unquoted(first)) > 1:
        return [unquoted(text[start:stop].strip()) for start, stop in spans], ""
    spellings, rows = Spellings(), []
    for start, stop in spans:
        row = text[start:stop]
        tokens = _TOKEN.findall(row) if "'" in row or '"' in row else row.replace(",", " ").split()
        check_size(len(spans), len(tokens) or 1)
        if "..." in row and "..." in tokens:
            cause = "NumPy left cells out here; save the array with numpy.savetxt"
            raise _error(text, text.index("...", start), cause)
        rows.append(spellings.row(tokens))
    return rows, ", " if ", " in first else "," if "," in first else " "


def _place(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


def _error(text: str, offset: int, message: str) -> MazeError:
    return MazeError.at(*_place(text, offset), message)
