"""The exception that bad input raises, and the wording of its messages.

Messages are written with command-line flags, as in `--wall 0`, and with the user's own text
`quoted`. The command line prints them as written. In Python they name keywords instead.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import Self

# The three tables below hold the flags that are also keywords. The first gives the plain words
# that a flag takes as values. Any other word after a flag is part of the sentence.
_VALUE_WORDS = {
    "--algorithm": "astar dijkstra greedy jps bfs dfs",
    "--corners": "avoid cut squeeze",
    "--delimiter": "space tab none",
    "--floor": "dark light unknown",
    "--goal": "edge",
    "--heuristic": "auto manhattan octile chebyshev euclidean zero landmarks",
    "--show": "explored",
    "--wall": "dark light",
}
_WITH_VALUES = (
    "--connectivity --config --cost --density --facing --format --layer "
    "--limit --lines --maze --order --radius --require --seed --size --speed "
    "--start --step-costs --style --threshold --ties --turn-cost --via --weight --within"
)
_SWITCHES = (
    "--all-shortest --all-steps --cells --fewest-turns --partial --return --smooth "
    "--visit-all --wrap"
)
# For these keywords a number is a symbol, so `--wall 1` becomes `wall='1'`.
_TAKES_SYMBOLS = "floor goal layer require start via wall"
_SHORT_FLAGS = {"-a": "--algorithm", "-c": "--connectivity", "-f": "--format", "-H": "--heuristic"}
_OTHER_KEYWORDS = {"--cost": "costs", "--return": "return_"}

_QUOTED = r"'.*?'(?![^\s,;:.)?])"
_FLAG_OR_QUOTED = rf"""(?x)
    (?<![^\s(])
    (?: {_QUOTED}
      | (?P<flag> --[a-z][a-z-]+ | -[a-zA-Z] ) (?![\w/-]|\.\w)
        (?: [ =] (?P<value> {_QUOTED} | (?!-[-a-zA-Z]\b|--|\()\S+?(?=[,;:)?]?(?:\s|$)) ) )?
    )
"""


class Message(str):
    """Text that names options: `Message("drop {}", Rules.weight)`. Each part fills a `{}`.

    As a string it has flags, such as `--weight`, and `for_python` has keywords, such as `weight=`.
    A part may be a message itself. An f-string would keep only the flags.
    """

    for_python: str
    colours: tuple[str, ...]  # those that it names, as #rrggbb, for a terminal to show

    def __new__(cls, template: str, *parts: object) -> Message:
        keywords = (getattr(part, "for_python", part) for part in parts)
        colours = (colour for part in parts if isinstance(part, Message) for colour in part.colours)
        return cls.either(template.format(*parts), template.format(*keywords), *colours)

    @classmethod
    def either(cls, for_shell: str, for_python: str, *colours: str) -> Message:
        message = str.__new__(cls, for_shell)
        message.for_python, message.colours = for_python, colours
        return message

    @classmethod
    def colour(cls, rrggbb: str) -> Message:
        return cls.either(rrggbb, rrggbb, rrggbb)

    @classmethod
    def joined(cls, separator: str, parts: Iterable[object]) -> Message:
        parts = list(parts)
        return cls(separator.join(["{}"] * len(parts)), *parts)

    def __reduce__(self) -> tuple[object, ...]:
        return Message.either, (str(self), self.for_python, *self.colours)


class MazeError(ValueError):
    """Input that cannot be used: the `problem`, and any pieces of `advice`.

    `line` and `column` count from 1, and are None where the fault has no place in a file.
    """

    source: str | None = None  # the file's name, if the message is to begin with it
    line: int | None = None
    column: int | None = None

    def __init__(self, problem: str = "", *advice: str) -> None:
        super().__init__(problem, *advice)
        self.problem, self.advice = problem, advice

    @classmethod
    def at(cls, line: int, column: int | None, problem: str, *advice: str) -> Self:
        """An error at a place in a file, which is given from 0 and reported from 1."""
        error = cls(problem, *advice)
        error.line, error.column = line + 1, None if column is None else column + 1
        return error

    @property
    def place(self) -> str:
        """What the message begins with: the file and the line, as far as they are known."""
        source = "" if self.source is None else f"{printable(self.source)}: "
        if self.line is None:
            return source
        column = "" if self.column is None else f", column {self.column}"
        return f"{source}line {self.line}{column}: "

    @property
    def clauses(self) -> tuple[str, ...]:
        return self.problem, *self.advice

    @property
    def message(self) -> Message:
        """All of it in one line, with the command line's flags."""
        return Message("{}{}", self.place, Message.joined("; ", self.clauses))

    def __str__(self) -> str:
        return self.place + with_keywords(self.message.for_python.removeprefix(self.place))

    def copy(self) -> Self:
        """The same error without its traceback, which holds on to much memory."""
        error = type(self)(self.problem, *self.advice)
        vars(error).update(vars(self))
        return error

    def in_file(self, source: str) -> Self:
        """A copy whose message begins with a file's name, unless it names a file already."""
        error = self.copy()
        error.source = self.source or source
        return error

    def with_advice(self, *more: str) -> Self:
        error = self.copy()
        error.advice += more
        return error


def with_keywords(message: str) -> str:
    """A message with `--start 1,2` as `start=(1, 2)`, and so on. Quoted text is left alone."""
    return re.sub(_FLAG_OR_QUOTED, _as_keyword, message)


def _as_keyword(match: re.Match[str]) -> str:
    flag, value = _SHORT_FLAGS.get(match["flag"], match["flag"]), match["value"]
    if flag is None:
        return match[0]
    keyword = _OTHER_KEYWORDS.get(flag, flag.lstrip("-").replace("-", "_"))
    rest = "" if value is None else f" {value}"
    if flag == "--no-config":
        return f"config=False{rest}"
    if flag in _SWITCHES.split():
        return f"{keyword}=True{rest}"
    if flag not in _VALUE_WORDS and flag not in _WITH_VALUES.split():
        return match[0]
    is_english = value is None or (value.isalpha() and value.islower())
    if is_english and value not in _VALUE_WORDS.get(flag, "").split():
        return f"{keyword}={rest}"
    return f"{keyword}={_as_literal(keyword, value)}"


def _as_literal(keyword: str, value: str) -> str:
    """A flag's value as Python would take it. Placeholders such as N stay as they are."""
    if value.startswith("'") or re.fullmatch("N|R|W", value):
        return value
    is_place = keyword in ("start", "goal", "via", "require")
    if (is_place or keyword == "step_costs") and re.fullmatch(r"-?\d+,-?\d+|ROW,COL", value):
        return f"({value.replace(',', ', ')})"
    if re.fullmatch(r"-?\d+(\.\d+)?", value) and keyword not in _TAKES_SYMBOLS.split():
        return value
    return repr(value)


def printable(text: str) -> str:
    """Escape control characters and undecodable bytes, so that a terminal shows them."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    if "\udc80" <= char <= "\udcff":  # how Python keeps a file name's bytes that are not UTF-8
        return f"\\x{ord(char) - 0xDC00:02x}"
    return ascii(char)[1:-1]


def quoted(text: str, most: int = 40) -> str:
    """The user's own text for a message: in quotes, escaped, and cut to `most` characters."""
    ellipsis = "..." if len(text) > most else ""
    return f"'{printable(text[:most])}{ellipsis}'"


def reason(error: BaseException) -> str:
    """The cause of any exception in one line, as the command line prints it."""
    if isinstance(error, MazeError):
        return error.message
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller maze, or allow the process more"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    return printable(f"{type(error).__name__}: {error}")
