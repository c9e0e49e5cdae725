"""Give each row of an array in C, Java, printed NumPy or the like a line of its own."""

import re

from astar_cli.errors import MazeError
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.layout.scoring import ARRAY_BULK, CELLS, look_of
from astar_cli.parsers.text.margin import Line

# What the names of other arrays hold.
NO_GRID = r"\bd[xyrc]\b|path|route|solution|visited|dir|move|step|edge|colou?r|delta|neighb"

_WIDEST_INDENT = 200  # within which an error gives a cell's true column
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_CELL = rf"(?:{_STRING}|[^\s,;]+)"
# The innermost brackets, unless they are a remark, a size or the coordinates of an end.
_NO_ROW = r"\w*[\]})]|[\w +]*\] ?=|\s*\w+ ?[:=]|(?!True|False)[A-Z]?[a-z]{4,} "
_ROW = rf"(?<![a-z][:=] )[\[{{(](?!{_NO_ROW})([^\[\]{{}}()]*)[\]}})]"
_PIECE = rf"{_ROW}|[^\s\[\]{{}}(),;-](?:(?!{_ROW}).)*"  # a row, or some text between rows
_ODD_ITEM = r"[^§\s]\s*,\s*§\s*,\s*§|§\s*,\s*§\s*,\s*([^§\s\]})]).{0,200}\s*[\]}]"  # § is a row
# Comments, other arrays, and whatever only wraps a cell or a row. What is in a group is kept.
_NOISE = (
    rf"""(?m)\b(?:float|np\.\w+)\(["']?([\w.+-]+)["']?\)|\b(?:np|numpy|math)\.(inf)|({_STRING})"""
    r"|(\b\d[\d, ]{9,}[, ](?=\d))"  # plain cells, which are quickest passed over at once
    r"|(?<=\d)[fLu]\b|\.toCharArray\(\)|\bnew \w+(?:\[\w*\])+|\bvec!|, dtype=\w+"
    rf"|(?i:{NO_GRID})\w{{0,40}}(?:\[\w*\])* ?= ?\{{[-\d\s,{{}}]*\}}(?=;)"
    r"|(?<=;) *(?:\.\.\.|%.*)|//.*|/\*(?s:.{0,999}?)\*/|(^|[\]}],?) {0,99}#.*|(?<!\S)# *\w\w.*"
)


def array_lines(written: str, options: ReadOptions) -> list[Line]:
    """The insides of the innermost brackets and the lines between them, if they are the bulk."""
    text = re.sub(_NOISE, _blanked, written)
    rows = list(re.finditer(_ROW, text))
    bare = re.findall(r"(?m)^[^\[\]{}=\n]+$", re.sub(_ROW, "[]", written))
    others = sum(len(line.strip()) for line in bare if look_of(line) == CELLS)
    if options.named & set("[]{}()") or sum(len(row[1]) for row in rows) <= ARRAY_BULK * others:
        return []
    _check_whole(text)
    head = text[: rows[0].start()].rstrip(" \t\n[{")
    declaration = head.rpartition("\n")[2] if head.endswith(("=", ":", "(")) else ""
    lines, line, previous = [], 0, 0
    for piece in re.finditer(_PIECE, text.replace(declaration, " " * len(declaration), 1)):
        is_whole = piece[1] and (len(rows) == 1 or text.endswith(("=", "= "), 0, piece.start()))
        pattern = re.compile(_row_within(piece[1], text) if is_whole else "(?s).+")
        for row in pattern.finditer(text, *piece.span(piece.lastindex or 0)):
            line, previous = line + text.count("\n", previous, row.start()), row.start()
            before = text[max(0, previous - _WIDEST_INDENT) : previous].rpartition("\n")[2]
            indent = len(before) if "," in row[0] else 0  # elsewhere, spaces might be cells
            lines.append((line, " " * indent + row[0].replace("\n", " ").rstrip(", ")))
    return lines


def _check_whole(text: str) -> None:
    """A lost bracket, or a first or last item that is no row, would otherwise be left out."""
    if re.search(r"\d\.?,? \.\.\.,? +\d", text):
        raise MazeError("NumPy left cells out of this array; save it with numpy.savetxt")
    if text.count("[") != text.count("]") or text.count("{") != text.count("}"):
        raise MazeError("the array's brackets do not pair up")

    def outlined(row: re.Match[str]) -> str:  # pairs may be coordinates, so they are no rows here
        return ("§" if row[1].count(",") > 1 else "()") + "\n" * row[1].count("\n")

    if odd := re.search(_ODD_ITEM, outline := re.sub(_ROW, outlined, text)):
        line = outline.count("\n", 0, odd.start(odd.lastindex or 0))
        raise MazeError.at(line, None, "the rows break off here; write every row out, as cells")


def _row_within(array: str, text: str) -> str:
    """One pair of brackets may hold all the rows: as strings, by a declared width, or as lines."""
    if all(cell[0] in "'\"" and cell[3:] for cell in re.findall(_CELL, array)):
        return _STRING
    declared = re.search(r"\[\d+\] ?\[([1-9]\d{0,8})\]", text)
    return rf"(?:{_CELL}[\s,]*){{1,{declared[1]}}}" if declared else r"[^\s;,][^\n;]*"


def _blanked(noise: re.Match[str]) -> str:
    """What is kept of a match, padded so that every line and column stays where it was."""
    kept = "".join(noise.groups(""))
    return kept + re.sub(".", " ", noise[0][len(kept) :])
