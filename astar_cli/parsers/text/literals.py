"""Parse the literals of a text in JSON, Python, JavaScript, C, Java, Rust or MATLAB.

No code is run or analysed. A text with any other statement is refused, since that statement may
change the array.
"""

import json
import re
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.reading import Reading
from astar_cli.parsers.text.captions import SOME_LINES, Line, layout_error
from astar_cli.parsers.text.grid import unescaped

Entries = list[tuple[str, Any]]  # each value, with its key or the name that it is assigned to

DEEPEST_NESTING = 20

_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_CONSTANTS = {"none": None, "null": None, "true": True, "false": False}
_ESCAPES = {"n": "\n", "t": "\t", "\n": "", "u": "\\u"}

_COMMENT = r"(?://|[#%]).*|/\*(?s:.*?)(?:\*/|\Z)|\.\.\.(?=[ \t]*\n)"
_SPACE = rf"(?:\s+|{_COMMENT})*"
_IMPORT = r"(?:import|using|use|package) [^=\n;]*;?|from \S+ import (?:\([^()]*\)|[^=\n;]*)"
_DECLARATION = r"""(?x)
      (?P<left>[A-Za-z_][\w$ \t.,:<>\[\]*&;+]{0,200}?(?<![+*&<>]))[ \t]*=(?!=)  # int m[2][3] =
    | (?P<typed>[\w: <>,]{1,200}>[ ]\w+)[ ]?(?=\{)                    # vector<vector<int>> m
    | (?P<generic>[\w :<>,&]{1,200}>)[ \t]*=                          # let m: Vec<Vec<u8>> =
    | (?P<key>[A-Za-z_][\w ]{0,40}):                                  # start:
    | export[ ]default
"""
_STATEMENT_END = rf"[ \t]*(?:;|,?[ \t]*(?:{_COMMENT})?[ \t]*(?=\n|\Z))|,? +(?=\w+ ?=)"
_BEFORE_VALUE = r"vec!|&|new \w+(?:\[[\w,]*\])+\s*|(?:\[\d*\])+\w+(?=\{)"  # Rust, Java, C#, Go
_AFTER_VALUE = r"""(?x)
    (?: \.(?:toCharArray|to_string|tolist|splitlines|strip|trim)\(\)
      | \.(?:split|strip)\(["']\\n["']\)
    )*
"""
_WRAPPER = r"(?:\w+\.)?(?:(?:u?int|float|bool|str)\d*_?|(?:as)?array|matrix|tensor|list|tuple)\("
_WRAPPER_END = r"""(?:,\s*(?:dtype\s*=\s*)?[\w.'"<]+)?\s*,?\s*\)"""
_STRING = r"""(?xs)
      \"\"\"(.*?)(?:\"\"\"|\Z) | '''(.*?)(?:'''|\Z) | `([^`]*)`?
    | "((?:[^"\\\n]|\\.)*)" | '((?:[^'\\\n]|\\.)*)'
"""
_ATOM = r"""[^\s\[\]{}(),;:="'`]+(?![^\s\]}),;:=])"""
_KEY = r"""(?:"([^"\n]*)"|'([^'\n]*)'|\.?(\w+))\s*[:=]"""
# A whole row, which is far quicker to take at once: numbers, or one line of simple cells.
_SIMPLE_CELLS = r"""[^\[\]{}()"'`:=/\n]*"""
_QUOTED_CHARACTER = r"""'[^'\\,;\n]'|"[^"\\,;\n]\""""
_WHOLE_ROW = rf"[-\d\s,;.]*(?=[\]}})])|{_SIMPLE_CELLS}(?:(?:{_QUOTED_CHARACTER}){_SIMPLE_CELLS})*"
_TYPE_SUFFIX = r"\b(\d[\d.]*)_?(?:[fFlLu]|[iuf]\d+)\b"  # 1.0f, 1u8
_MODULE_PREFIX = r"\b(?:np|numpy|math)\."
_SIGN_OF_CODE = r"""(?x)
      [\[\]{}] | ;\s*$                    # a bracket, or the end of a statement
    | \w\(                                # a call
    | ^[A-Za-z_$][\w$ .,]*[-+*/^|&]?=     # an assignment
    | ^(?:if|else|for|while|del|return)\b
"""
_SIGN_OF_DATA = r"""(?x)
      = | ^\W*$                            # an assignment, or only brackets
    | [\[{(] \s* (?: [\[{("'] | -?\d+\s*, )  # an array begins
    | [\[{(] \s* $
"""
_SENTENCE = r"^[A-Z](?:\w*,? ){3}"


class Cells(list[str]):
    """A list of plain values as they are written, which `lines` holds line by line."""

    lines: list[list[str]]


class Document(NamedTuple):
    """The values of a text, and its lines that are neither statements nor comments."""

    entries: Entries
    captions: list[Line]


def read_literals(text: str, first_line: int = 0) -> Document:
    """The literals of a text that holds nothing else but imports, comments and captions."""
    if re.match(rf'(?:\s*(?:\[|\{{\s*"\w*"\s*:)){{{DEEPEST_NESTING}}}', text):
        raise _too_deep()  # how deep `json` will go depends on the Python
    if re.match(r'\s*(?:\{|\[\s*[\[{"])', text):
        with suppress(ValueError, RecursionError):
            return Document([("", json.loads(text))], [])
    return _Parser(text, first_line).document()


def first_array(text: str) -> Document | None:
    """The first array of rows in a text, whatever code is around it."""
    if opening := re.search(rf"""[\[{{]\s*(?:{_BEFORE_VALUE})?[\[{{("']""", text):
        with suppress(_NotALiteral):
            return Document([("", _Parser(text[opening.start() :], 0).value())], [])
    return None


def is_flat(value: Any) -> bool:
    """Whether a value is a list of cells, and not of lists or objects."""
    if isinstance(value, Cells):
        return bool(value)
    return (
        isinstance(value, list) and bool(value) and {list, dict, Cells}.isdisjoint(map(type, value))
    )


def _too_deep() -> MazeError:
    return MazeError("a maze is an array of rows, and this nests deeper")


def _is_prose(line: str, before: Document) -> bool:
    """Whether a line with a bracket in it is a title or a sentence, and no code."""
    if re.search(_SIGN_OF_DATA, line):
        return False
    follows_an_array = any(isinstance(value, list | dict) for _, value in before.entries)
    return not follows_an_array or bool(re.search(_SENTENCE, line))


class GridNotFound(MazeError):
    """The brackets of a text are prose or cells, and no array."""


def _no_grid() -> GridNotFound:
    advice = Message("pick its rows with {}, unless code changes them later", SOME_LINES)
    return GridNotFound("the grid cannot be found among the other text", advice)


class _NotALiteral(Exception):
    """What stands at the parser's position is no literal."""


class _Parser:
    """A recursive descent over the text, a pattern at a time."""

    def __init__(self, text: str, first_line: int) -> None:
        self._text, self._position = text, 0
        self._counted = 0, first_line  # a position, and the line that it is on
        self._assigned: set[str] = set()
        self._strings = 0  # how many have been read

    def document(self) -> Document:
        document = Document([], [])
        while self._take(_SPACE) and self._position < len(self._text):
            begin = self._position
            try:
                if not self._take(_IMPORT):
                    document.entries.extend(self._statement())
            except _NotALiteral:
                failure, self._position = self._position, begin
                line = self._expect(".*")[0]
                is_method = line.partition(".")[0] in self._assigned
                if is_method or re.search(_SIGN_OF_CODE, line):
                    error = _no_grid() if _is_prose(line, document) else self._refusal(failure)
                    raise error from None
                document.captions.append((self._line_at(begin), line))
        return document

    def _refusal(self, position: int) -> MazeError:
        is_open = any(self._text.count(a) > self._text.count(b) for a, b in _CLOSERS.items())
        if is_open and not self._text[position:].strip(" \n;"):
            return layout_error(None, "the array's brackets do not pair up")
        position = min(position, len(self._text.rstrip()))
        line = self._text[self._text.rfind("\n", 0, position) + 1 :].partition("\n")[0]
        problem = f"{quoted(line.strip())} is not a plain literal, and code is not run"
        advice = Message(
            "print the finished array and read that, or, if the array is right as it is written, "
            "pick it with {} ({} reads each character as a cell)",
            SOME_LINES,
            Reading.delimiter.set_to("none"),
        )
        return layout_error(self._line_at(position), problem, advice)

    def _line_at(self, position: int) -> int:
        counted, line = self._counted
        self._counted = position, line + self._text.count("\n", counted, position)
        return self._counted[1]

    def _statement(self) -> Entries:
        """`value`, `name = value` or `a, b = value, value`."""
        self._take("- ")  # an item of a YAML list
        declaration = self._take(_DECLARATION)
        left = "".join(declaration.groups("")) if declaration else ""
        values = [self.value()]
        while self._take(rf"[ \t]*,[ \t]*(?!\s|\Z|\w+ ?=|{_COMMENT})"):
            values.append(self.value())
        self._expect(_STATEMENT_END)
        may_be_a_grid = any(isinstance(each, list | dict) or "\n" in str(each) for each in values)
        if not declaration and not may_be_a_grid:
            raise _NotALiteral  # a title, or a line of numbers
        if declaration and declaration["key"]:
            return [(left, values if values[1:] else values[0])]
        names = self._names(left, values[0]) if left else [""]
        if len(names) == 1:
            value = values if values[1:] else values[0]
            return [(names[0], _shaped(value, left))]
        if len(values) == 1 and isinstance(values[0], list):
            values = values[0]
        return list(zip(names, values))

    def _names(self, left: str, value: Any) -> list[str]:
        """The names in a declaration. One that sets an item or an attribute is refused."""
        base = re.split(r"\W", left.strip(), maxsplit=1)[0]
        sets_an_item = left.startswith(f"{base}[") and " " not in re.sub(r"\[.*?\]", "", left)
        is_reused = base in self._assigned and left.startswith((f"{base}[", f"{base}."))
        if is_reused or (sets_an_item and (is_flat(value) or not isinstance(value, list))):
            raise _NotALiteral
        if base in ("for", "if", "elif", "else", "while", "with", "try"):
            raise _NotALiteral
        bare = re.sub(r"(?<!:):(?!:).*|<.*>|\[.*?\]", " ", left)  # without types and sizes
        names = [name.split()[-1].lstrip("*&") for name in bare.split(",") if name.strip()]
        self._assigned.update(names)
        return names or [""]

    def value(self, depth: int = 0) -> Any:
        """The literal at the position, through whatever only wraps it: `np.int64(0)` is 0."""
        if depth > DEEPEST_NESTING:
            raise _too_deep()
        self._take(_SPACE)
        self._take(_BEFORE_VALUE)
        if opener := self._take(r"[\[{(]"):
            value = self._container(_CLOSERS[opener[0]], depth + 1)
        elif string := self._take(_STRING):
            value = _unquoted(string[string.lastindex or 0])
            self._strings += 1
        elif self._take(_WRAPPER):
            value = self.value(depth + 1)
            self._take(_SPACE)
            self._expect(_WRAPPER_END)
        else:
            return _constant(self._expect(_ATOM)[0])
        self._take(_AFTER_VALUE)
        return value

    def _container(self, closer: str, depth: int) -> Any:
        """A list or an object, after its opening bracket."""
        begin = self._position
        row = self._expect(_WHOLE_ROW)[0]
        if self._take(re.escape(closer)):
            return self._cells(row)
        self._position = begin
        self._take(_SPACE)
        if closer == "}" and re.compile(_KEY).match(self._text, self._position):
            return self._object(depth)
        return self._list(closer, depth)

    def _cells(self, row: str) -> Cells:
        if re.search(r"(?<!\S)\.\.\.,? +\d", row):
            raise MazeError("NumPy left cells out of this array", "save it with numpy.savetxt")
        if row.upper() != row.lower():  # it has letters
            row = re.sub(_TYPE_SUFFIX, r"\1", re.sub(_MODULE_PREFIX, "", row))
        lines = []
        for line in filter(str.strip, re.split("[;\n]", row)):
            if "," not in row:
                lines.append(re.findall(rf"{_QUOTED_CHARACTER}|\S+", line))
                continue
            if re.search(r"""[^\s,'"] +[^\s,]""", line):  # an expression, or a lost comma
                self._position -= 1
                raise _NotALiteral
            # Two spaces after the last comma are a blank cell, which is how Java prints one.
            if "\n" in row or not line.endswith(",  "):
                line = line.rstrip().removesuffix(",")
            lines.append(list(map(str.strip, line.split(","))))
        return _joined(lines)

    def _object(self, depth: int) -> dict[str, Any]:
        entries = {}
        while not self._take("}"):
            key = "".join(self._expect(_KEY).groups(""))
            entries[key] = self.value(depth)
            self._take(rf"{_SPACE},?{_SPACE}")
        return entries

    def _list(self, closer: str, depth: int) -> list[Any]:
        """Items with a comma after each but the last, or, as NumPy prints them, with none."""
        lines: list[list[Any]] = [[]]
        has_commas, strings_before = set(), self._strings
        while not self._take(re.escape(closer)):
            lines[-1].append(item := self.value(depth))
            gap = self._expect(rf"({_SPACE})([,;]?)({_SPACE})")
            if not self._text.startswith(closer, self._position) and gap[2] != ";":
                has_commas.add(bool(gap[2]))
            follows = self._text[self._position : self._position + 1]
            is_operand = isinstance(item, list) and not gap[2] and follows not in "[{(" + closer
            if len(has_commas) > 1 or is_operand:  # as in [[0] * 4]
                raise _NotALiteral
            if gap[2] == ";" or "\n" in gap[0]:
                lines.append([])
        items = [item for line in lines for item in line]
        containers = sum(isinstance(item, list | dict) for item in items)
        if False in has_commas and 0 < containers < len(items):  # as in [4 * [0]]
            raise _NotALiteral
        if containers or self._strings > strings_before:
            return items
        return _joined([list(map(str, line)) for line in lines if line])

    def _take(self, pattern: str) -> re.Match[str] | None:
        """Match a pattern at the position, and move past it."""
        if match := _compiled(pattern).match(self._text, self._position):
            self._position = match.end()
        return match

    def _expect(self, pattern: str) -> re.Match[str]:
        if match := self._take(pattern):
            return match
        raise _NotALiteral


_compiled = cache(re.compile)


def _joined(lines: list[list[str]]) -> Cells:
    cells = Cells(lines[0] if len(lines) == 1 else chain.from_iterable(lines))
    cells.lines = lines
    return cells


def _shaped(value: Any, declaration: str) -> Any:
    """In C, one flat list may fill an array that is declared as `m[3][4]`."""
    size = re.search(r"\[\d+\] ?\[([1-9]\d{0,8})\]", declaration)
    if not size or not is_flat(value):
        return value
    if not isinstance(value, Cells) and all(isinstance(row, str) and row[1:] for row in value):
        return value  # each string is a row
    cols = int(size[1])
    return [value[first : first + cols] for first in range(0, len(value), cols)]


def _constant(atom: str) -> Any:
    atom = re.sub(_TYPE_SUFFIX, r"\1", re.sub(_MODULE_PREFIX, "", atom))
    if re.fullmatch(r"-?(?:0|[1-9][0-9]{0,17})", atom):
        return int(atom)
    return _CONSTANTS.get(atom.lower().removesuffix("_"), atom)


def _unquoted(string: str) -> str:
    if "\\" not in string:
        return string
    return unescaped(
        re.sub(r"(?s)\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), string)
    )
