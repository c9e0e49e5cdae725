"""The tokenizer for written answers: moves, cells, numbers, punctuation and other words."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from typing import NamedTuple

from astar_cli.directions import COMPASS, LINK, NEXT_STOREY, PREVIOUS_STOREY
from astar_cli.errors import MazeError, quoted
from astar_cli.model.maze import Maze


class Kind(IntEnum):
    # The alphabets of a route. An answer keeps to one.
    CELL = auto()
    UDLR = auto()
    NSEW = auto()
    WORD = auto()  # up, south-east
    ARROW = auto()
    # These go with any alphabet of moves.
    LINK = auto()  # P, + or -
    FORWARD = auto()  # F, which makes L and R turns
    # These may stand among the moves.
    NUMBER = auto()
    TIMES = auto()  # the x of "R x3"
    FILLER = auto()  # go, steps, to the
    BREAK = auto()  # a comma, "then" or the end of a line, which a count never reaches across
    # These may only stand before or after the route.
    COLON = auto()
    OTHER = auto()


ALPHABETS = {Kind.CELL, Kind.UDLR, Kind.NSEW, Kind.WORD, Kind.ARROW}
ROUTE = ALPHABETS | {Kind.LINK, Kind.FORWARD}


class Token(NamedTuple):
    kind: Kind
    text: str
    line: int  # from 0
    start: int = 0  # its column, from 0
    moves: bytes = b""  # directions and link moves

    @property
    def number(self) -> int:
        return _NUMBER_WORDS.get(self.text.lower()) or int(self.text)

    def touches(self, following: Token) -> bool:
        return (self.line, self.start + len(self.text)) == (following.line, following.start)

    def error(self, problem: str, *advice: str) -> MazeError:
        """An error on this token's line. `{}` in `problem` stands for its text."""
        return MazeError.at(self.line, None, problem.replace("{}", quoted(self.text)), *advice)


def _directions(*symbols: str) -> dict[str, int]:
    """A table of symbols, given those of each direction in the order of COMPASS."""
    return {symbol: direction for direction, own in enumerate(symbols) for symbol in own.split()}


DIRECTION_WORDS = _directions("", "up north", "", "left west", "right east", "", "down south", "")
_ARROWS = _directions("↖", "↑ ⬆ ^", "↗", "← ⬅ <", "→ ➡ ➔ ➜ >", "↙", "↓ ⬇ v V", "↘")
_LINKS = {"P": LINK, "+": NEXT_STOREY, "-": PREVIOUS_STOREY}
_LETTERS = _directions("", "U N", "", "L W", "R E", "", "D S", "") | _LINKS

_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
_NUMBER_WORDS = {word: n for n, word in enumerate(_COUNTING.split(), 1)} | {"once": 1, "twice": 2}
_WORD_KINDS = {
    word: kind
    for kind, words in {
        Kind.NUMBER: " ".join(_NUMBER_WORDS),
        Kind.TIMES: "x time times",
        Kind.BREAK: "then and next finally lastly",
        Kind.FILLER: "i you first go goes went move moves moved walk head take step steps "
        "square squares cell cells space spaces tile tiles more to the by for",
    }.items()
    for word in words.split()
}

# A dash after a number or a bracket separates two cells, and is no minus sign.
_INTEGER = r"(?:(?<![\w)\]])-)?[0-9]{1,9}"
_TOKEN = re.compile(
    rf"""
      (?P<cell>
          -?[0-9.]{{1,20}},\ ?-?[0-9.]{{1,20}}m\b                   # in metres
        | ^[0-9]{{1,9}};[0-9]{{1,9}}\b                              # a row of a European CSV
        | (?: {_INTEGER} \ *,\ * {_INTEGER}
            | (?<![0-9]\s) {_INTEGER} [\ \t]+ {_INTEGER} (?![,\s][0-9])  # not among more numbers
          ) (?! [0-9] | \ *(?:steps|moves|nodes|cells) )            # as in "1,024 steps"
      )
    | (?P<duration> [0-9]+\.[0-9]+\ ?s\b )                          # whose s is not south
    | (?P<number> [0-9]+ )
    | (?P<diagonal>                                             # but not in down-right-right
          (?<!\w-) \b (?:up|down|north|south) [-_]? (?:left|right|west|east) (?![^\W\d]|-\w)
      )
    | (?P<times> [x×*](?=\ ?[0-9]) | (?<=[0-9])[x×*] )
    | (?P<word> (?:(?!x[0-9])[^\W\d_])+ (?:['’][a-z]+)? )
    | (?P<pointer> [-=]{{1,3}}> )
    | (?P<arrows> [{"".join(_ARROWS).replace("vV", "")}]+ )
    | (?P<ellipsis> [.*]{{2,}} )
    | (?P<symbol> \S )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_SYMBOL_KINDS = dict.fromkeys(",;.!/)]}", Kind.BREAK) | dict.fromkeys(":=", Kind.COLON)
_DECORATION = set("([{'\"‘’“”`*_•+-–—")


def tokenize(text: str, line: int, link_symbols: str) -> Iterator[Token]:
    """The tokens of one line. `link_symbols` has those of `P`, `+` and `-` that are moves here."""
    is_packed = link_symbols and re.fullmatch(f"[UDLR{re.escape(link_symbols)}]+", text)
    if is_packed and text.strip("P+-") and text != "UP":
        # As astar prints it. Otherwise a link would part it into words, such as DR and UP.
        yield Token(Kind.UDLR, text, line, 0, bytes(map(_LETTERS.__getitem__, text)))
        return
    for match in _TOKEN.finditer(text):
        found, group = match[0], match.lastgroup
        kind, moves = Kind.OTHER, b""
        if group == "cell":
            kind = Kind.CELL
        elif group == "number" and len(found) < 10:
            kind = Kind.NUMBER
        elif group == "times":
            kind = Kind.TIMES
        elif group == "diagonal":
            parts = re.findall("|".join(DIRECTION_WORDS), found.casefold())
            kind, moves = Kind.WORD, diagonal(bytes(DIRECTION_WORDS[part] for part in parts))
        elif group == "word":
            kind, moves = _read_word(found, link_symbols)
        elif group in ("arrows", "pointer"):
            kind, moves = Kind.ARROW, bytes(_ARROWS[char] for char in found.lstrip("-="))
        elif group == "symbol" and found in link_symbols:
            kind, moves = Kind.LINK, bytes([_LINKS[found]])
        elif group == "symbol" and found in _DECORATION:
            continue
        elif group == "symbol":
            kind = _SYMBOL_KINDS.get(found, Kind.OTHER)
        yield Token(kind, found, line, match.start(), moves)


def _read_word(word: str, link_symbols: str) -> tuple[Kind, bytes]:
    lower = word.lower()
    if lower in DIRECTION_WORDS:
        return Kind.WORD, bytes([DIRECTION_WORDS[lower]])
    if lower in _WORD_KINDS:
        return _WORD_KINDS[lower], b""
    if lower == "f":
        return Kind.FORWARD, b""
    if not lower.strip("v"):
        return Kind.ARROW, bytes(map(_ARROWS.__getitem__, word))
    # Letters in mixed case are a name, such as Sue or Drew.
    if word.isascii() and (word.islower() or word.isupper()):
        letters = set(word.upper()) - set(link_symbols)
        for kind, alphabet in (Kind.LINK, ""), (Kind.UDLR, "UDLR"), (Kind.NSEW, "NSEW"):
            if letters.issubset(alphabet):
                return kind, bytes(map(_LETTERS.__getitem__, word.upper()))
    return Kind.OTHER, b""


def link_symbols_of(maze: Maze) -> str:
    """Those of `P`, `+` and `-` that can be moves in this maze."""
    symbols = ""
    if any(link.move == LINK for link in maze.features.links):
        symbols += "P"
    if maze.features.storeys > 1:
        symbols += "+-"
    return symbols


def diagonal(moves: bytes) -> bytes:
    """The diagonal move that two perpendicular moves add up to. Any other moves are unchanged."""
    if len(moves) == 2 and max(moves) < len(COMPASS):
        first, second = COMPASS[moves[0]], COMPASS[moves[1]]
        for name in first + second, second + first:
            if name in COMPASS:
                return bytes([COMPASS.index(name)])
    return moves
