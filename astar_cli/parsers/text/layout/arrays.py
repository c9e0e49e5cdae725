"""Give each row of an array in C, Java, printed NumPy or the like a line of its own."""

import re
from collections.abc import Iterator
from itertools import islice

from astar_cli.errors import MazeError
from astar_cli.parsers.text.layout.candidates import has_word
from astar_cli.parsers.text.margin import Line, end_named

ARRAY_BULK = 2  # how many times the other rows the bracketed ones must be, to be the maze
NO_GRID = "path|route|solution|visited|dir|move|step|edge|colou?r|delta|neighb"  # in a name

_WIDEST_INDENT = 200  # within which an error gives a cell's true column
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
TOKEN = re.compile(rf"{_STRING}|[^\s,;]+")
INNERMOST = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
# Comments, other arrays, and whatever only wraps a cell or a row. What is in a group is kept.
_NOISE = re.compile(
    rf"""(?m)\b(?:float|np\.\w+)\(["']?([\w.+-]+)["']?\)|\b(?:np|numpy|math)\.(inf)|({_STRING})"""
    r"|(?<=\d)[fLu]\b|\.toCharArray\(\)|\bnew \w+(?:\[\w*\])+|\bvec!"
    rf"|(?i:{NO_GRID})\w*(?:\[\w*\])* ?= ?\{{[-\d\s,{{}}]*\}}(?=;)"
    r"|//.*|/\*(?s:.{0,999}?)\*/|(^|[\]}],?) {0,99}#.*|(?<!\S)# *\w\w.*"
)
_DECLARED_WIDTH = r"""\[\d+\] ?\[(\d{1,9})\]|\b(?i:width|cols)["']? ?[:=] ?(\d{1,9})"""


def as_code(written: str, named: frozenset[str]) -> str | None:
    """The text with spaces for its comments, if it is mostly rows in brackets."""
    if not named.isdisjoint("[]{}()"):
        return None
    text = _NOISE.sub(_blanked, written) if re.search("[#/fLu=!]|np|toC|new", written) else written
    inside = sum(len(group[1]) for group in INNERMOST.finditer(text) if _is_row(group))
    outside = INNERMOST.sub("[]", written).splitlines()
    bare = (line.strip() for line in outside if not re.search(r"[\[\]{}=]", line))
    others = sum(len(line) for line in bare if not has_word(line, named))
    if inside and re.search(r"\d\.?,? \.\.\.,? +\d", text):
        raise MazeError("NumPy left cells out of this array; save it with numpy.savetxt")
    return text if inside > ARRAY_BULK * others else None


def array_rows(text: str) -> Iterator[Line]:
    """The insides of the innermost brackets, and whatever is written between them."""
    for opening, closing in ("[]", "{}"):
        if text.count(opening) != text.count(closing):
            raise MazeError(f"the array's {opening} and {closing} do not pair up")
    groups = [group for group in INNERMOST.finditer(text) if _is_row(group)]
    spans, end = list[tuple[int, int]](), 0
    for group in groups:
        spans += _words(text, end, group.start())
        spans += _rows_within(text, group) if len(groups) == 1 else [group.span(1)]
        end = group.end()
    line = previous = 0
    for start, stop in [*spans, *_words(text, end, len(text))]:
        line, previous, row = line + text.count("\n", previous, start), start, text[start:stop]
        indent = len(text[max(0, start - _WIDEST_INDENT) : start].rpartition("\n")[2])
        is_indented = "," in row and row[0] not in "'\""  # elsewhere, spaces might be cells
        yield line, " " * indent * is_indented + row.replace("\n", " ").rstrip(", ")


def _words(text: str, start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Each line between two rows that holds more than punctuation. A declaration is left out."""
    for line in re.compile(r"[^\s\[\]{}(),;-][^\n]*").finditer(text, start, stop):
        if not re.search(r"^dtype" if start else r"[=:(][\s\[{(]*$", line[0]):
            yield line.span()


def _rows_within(text: str, group: re.Match[str]) -> list[tuple[int, int]]:
    """The rows inside a single pair of brackets: its strings, its declared rows, or its lines."""
    declared = re.search(_DECLARED_WIDTH, text)
    row = r"[^\s;,][^\n;]*"
    if all(cell[0] in "'\"" and len(cell) > 3 for cell in TOKEN.findall(group[1])):
        row = _STRING
    elif declared and (width := int(declared[1] or declared[2])):
        row = rf"(?:(?:{TOKEN.pattern})[\s,]*){{1,{width}}}"
    return [match.span() for match in re.compile(row).finditer(text, *group.span(1))]


def _is_row(group: re.Match[str]) -> bool:
    """Not so a remark in brackets, the size in a declaration, or the coordinates of an end."""
    cells = [cell[0] for cell in islice(TOKEN.finditer(group[1]), 9)]
    name = re.findall(r"(\w+)\W*$", group.string[max(0, group.start() - 40) : group.start()])
    is_remark = any(has_word(cell) for cell in cells[:2] if cell[0] not in "'\"")
    return len(cells) > 1 and not is_remark and not any(map(end_named, name))


def _blanked(noise: re.Match[str]) -> str:
    """What is kept of a match, padded so that every line and column stays where it was."""
    kept = "".join(noise.groups(""))
    return kept + re.sub(".", " ", noise[0][len(kept) :])
