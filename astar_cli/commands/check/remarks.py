"""Separation of a written route from the names, labels and counts around it.

The route runs from the first move or cell of an answer to the last, and may hold nothing else but
counts, punctuation and words such as "then". What stands before or after it is a remark, unless it
could be a part of the route.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from astar_cli.commands.check.tokens import (
    ALPHABETS,
    DIRECTION_WORDS,
    ROUTE,
    Kind,
    Token,
    link_symbols_of,
    tokenize,
)
from astar_cli.directions import EAST
from astar_cli.errors import MazeError
from astar_cli.model.solution import Solution

CANNOT_READ = "cannot read {} as a move, and it could be part of the route"


def _words(text: str) -> list[str]:
    return text.split()


_LABELS = _words("answer path route solution moves steps directions result commands")
# Words that end a label, so that what follows is the whole route.
_LINKING_WORDS = _LABELS + _words("is are was got")
# The fields of a heading. Their values may look like moves: "Name: Al West", "Class 7D".
_FIELDS = _words("name student author by class form year grade group team section room teacher")
_FIELDS += _words("school date id email")
_COUNT_WORDS = _words("total length cost in all that is makes of long turns")
# English words that are spelled with the letters of moves.
_ENGLISH = _words("we see sees seen new sense dull")
# Words that tell of a move which cannot be read for sure.
_MOVING_WORDS = _words("back backward backwards forward forwards straight turn diagonally")
_MOVING_WORDS += _words("again repeat until continue dn lt rt fwd")

_LABEL = f"(?:{'|'.join(_LABELS)})"
_HEADING = re.compile(rf"(?i)^\W*(?:{'|'.join(_FIELDS)})\b.*?(?=\b{_LABEL} *[:=]|$)")
_LIST_NUMBER = re.compile(r"^\s*(?:(?i:step|move) *)?\(?(?:[0-9]+(?:[):]|\.(?![0-9]))|[a-z]\))")
_KEY_IN_LABEL = re.compile(r"\((?=[0-9 ]*[A-Za-z])[^()]{1,60}\)(?= *:)")  # as in "Moves (U/D):"

# The ways to say that there is no path. Each fills a line, after an optional label.
_REASON = r"(?:[.,;!].*| (?:from|to|between|because|in) .*)?"
_CLAIMS = (
    r"(?:no|none|null|-1|\[\])[.!]?",
    r"(?:(?:there is |there are |there's |[a-z ]* has )?no|there isn'?t (?:a|any))(?: \w+)? "
    r"(?:path|route|solution|way)s?(?: (?:is )?(?:exists?|found|possible|through|out))?" + _REASON,
    r"(?:it's |[a-z ]* is )?(?:impossible|unsolvable|unreachable|not possible)" + _REASON,
    r"[a-z ]* (?:cannot|can'?t) be (?:solved|reached)" + _REASON,
)
_NO_PATH = re.compile(rf"(?:[a-z ]*{_LABEL}(?: ?[:=] ?| is ))?(?:i think )?(?:{'|'.join(_CLAIMS)})")
_LONGEST_CLAIM = 200


class WrittenRoute(NamedTuple):
    """The tokens of a route, and any remark beside it that might yet be a part of it."""

    tokens: list[Token]  # none, if the answer claims that there is no path
    unsure_before: Token | None = None
    unsure_after: Token | None = None


def find_route(lines: Sequence[str], shortest: Solution) -> WrittenRoute:
    """The route in an answer. Raises `MazeError`, with a line, where there is doubt."""
    tokens, claim = _tokens_and_claim(lines, link_symbols_of(shortest.maze))
    _demote_end_marks(tokens, shortest)
    _demote_separators(tokens)
    places = [n for n, token in enumerate(tokens) if token.kind in ROUTE]
    if not places:
        _refuse_disguised_moves(tokens, ("UDLR", "NSEW"))
        if claim is None and any(map(str.strip, lines)):
            raise _no_route(lines, tokens, shortest)
        return WrittenRoute([])
    if claim is not None:
        raise claim.error("{} says that there is no path, but a route is given too")

    first, last = _with_counts(tokens, places[0], places[-1])
    before, route, after = tokens[:first], tokens[first : last + 1], tokens[last + 1 :]
    alphabet = _one_alphabet(route)
    for token in route:
        if token.kind in (Kind.OTHER, Kind.COLON):
            raise token.error("cannot read {} in the middle of the route")
    _refuse_disguised_moves(before + after, ["NSEW" if alphabet is Kind.NSEW else "UDLR"])
    unsure = _unsure_label(before, route), _unsure_ending(after, route)
    for token in filter(None, unsure):
        if _is_shortened_direction(token.text.lower()):
            raise token.error(CANNOT_READ)
    return WrittenRoute(route, *unsure)


def _tokens_and_claim(lines: Sequence[str], link_symbols: str) -> tuple[list[Token], Token | None]:
    """The tokens of an answer, and its line that says there is no path, if it has one."""
    tokens: list[Token] = []
    claim = None
    for number, line in enumerate(lines):
        text = line.strip()
        if not text:
            continue
        if _claims_no_path(text):
            claim = Token(Kind.OTHER, text, number)
            continue
        for pattern in _HEADING, _LIST_NUMBER, _KEY_IN_LABEL:
            text = pattern.sub("", text)
        tokens += _demote_prose(list(tokenize(text.strip(), number, link_symbols)))
        tokens.append(Token(Kind.BREAK, "\n", number))
    return tokens, claim


def _claims_no_path(line: str) -> bool:
    if len(line) > _LONGEST_CLAIM or not _NO_PATH.fullmatch(line.lower().replace("’", "'")):
        return False
    # Its reason may name the ends, but "no way to go up, so RRDD" goes on to give a route.
    moves = [token.text for token in tokenize(line, 0, link_symbols="") if token.moves]
    return set(moves) <= {"S", "E", *_ENGLISH}


def _demoted(token: Token, kind: Kind = Kind.OTHER) -> Token:
    """The token as one that is no part of the route."""
    return token._replace(kind=kind, moves=b"")


def _demote_prose(line: list[Token]) -> list[Token]:
    """Among other words, an initial, a dash or a word such as "we" is not a move."""
    words = [token.text for token in line if token.kind is Kind.OTHER]
    if not words:
        return line
    line = [_demoted(token) if token.text in _ENGLISH else token for token in line]
    moves = [token for token in line if token.kind in ROUTE]
    are_dashes = all(token.text == "-" for token in moves)
    is_name = (
        all(word.istitle() and word.lower() not in _LINKING_WORDS for word in words)
        and all(token.kind not in (Kind.COLON, Kind.FILLER) for token in line)
        and all(len(token.text) == 1 and token.text.isupper() for token in moves)
        and len(moves) <= 2
    )
    if are_dashes or is_name:
        return [_demoted(token) if token.kind in ROUTE else token for token in line]
    return line


def _demote_end_marks(tokens: list[Token], shortest: Solution) -> None:
    """The start and the goal, as S and E or as cells, are not moves where they frame the route."""

    def is_end(n: int, letter: str, cells: Sequence[tuple[int, int]]) -> bool:
        if tokens[n].kind is Kind.CELL:
            return tuple(map(int, re.findall(r"-?\d+", tokens[n].text))) in cells
        return tokens[n].text == letter

    starts, goals = shortest.starts, shortest.goals
    places = [n for n, token in enumerate(tokens) if token.kind in ROUTE]
    places = [n for n in places if not _is_separator(tokens[n])] or places
    leading = list(takewhile(lambda n: is_end(n, "S", starts) or is_end(n, "E", goals), places[:2]))
    rest = places[len(leading) :]
    trailing = [rest.pop()] if rest and is_end(rest[-1], "E", goals) else []
    if not rest:
        return
    # "The path from S to E is SSEE": the marks are in a label.
    for n in reversed(leading):
        if any(map(_ends_label, tokens[n + 1 : rest[0]])):
            tokens[n] = _demoted(tokens[n])
    # "S, down, right, E": the marks are not in the route's alphabet.
    alphabets = {tokens[n].kind for n in rest}
    for n in leading + trailing:
        if tokens[n].kind not in alphabets:
            tokens[n] = _demoted(tokens[n])


def _is_separator(token: Token) -> bool:
    """Whether a token is one arrow to the right, which people also write between moves."""
    return token.kind is Kind.ARROW and token.moves == bytes([EAST])


def _demote_separators(tokens: list[Token]) -> None:
    """Arrows between letters, words or cells only separate them, and so do dashes between cells."""
    alphabets = {token.kind for token in tokens} & ALPHABETS
    if alphabets == {Kind.ARROW}:
        for token in tokens:
            if token.text.endswith(("->", "=>")):
                raise token.error("cannot tell whether {} is a move", "write > for right")
        return
    are_moves = any(_is_separator(a) and _is_separator(b) for a, b in pairwise(tokens))
    for n, token in enumerate(tokens):
        is_dash = token.kind is Kind.LINK and Kind.CELL in alphabets
        if is_dash or (_is_separator(token) and not are_moves):
            tokens[n] = _demoted(token, Kind.BREAK)


def _with_counts(tokens: list[Token], first: int, last: int) -> tuple[int, int]:
    """The span from the first move to the last, widened to their counts: "2 steps down"."""

    def widened(end: int, way: int) -> int:
        n = end + way
        while 0 <= n < len(tokens) and tokens[n].kind in (Kind.FILLER, Kind.TIMES):
            n += way
        if tokens[end].kind is Kind.CELL or n < 0 or tokens[n].kind is not Kind.NUMBER:
            return end
        # Beside a run such as RRDD, a bare number is a total or the number of a question.
        is_bare = (
            not tokens[min(n, end)].touches(tokens[max(n, end)])
            and tokens[end + way].kind is not Kind.TIMES
            and tokens[n].text.lower() != "twice"
        )
        return end if is_bare and len(tokens[end].moves) > 2 else n

    return widened(first, -1), widened(last, 1)


def _one_alphabet(route: list[Token]) -> Kind | None:
    """The alphabet of a route. Raises for the first token in another one, or in another case."""
    weights: Counter[tuple[Kind, bool]] = Counter()
    styles = [(token, _style(token)) for token in route if token.kind in ALPHABETS]
    for token, style in styles:
        weights[style] += max(1, len(token.moves))
    if not weights:
        return None
    [(usual, _)] = weights.most_common(1)
    for token, style in styles:
        if style != usual:
            raise token.error("{} is not written like the rest of the route", "keep to one style")
    return usual[0]


def _style(token: Token) -> tuple[Kind, bool]:
    return token.kind, token.kind in (Kind.UDLR, Kind.NSEW) and token.text.isupper()


def _refuse_disguised_moves(remarks: list[Token], alphabets: Sequence[str]) -> None:
    """Raise for a remark that is a mistyped move, or that tells of a move in other words."""
    for token in remarks:
        if token.kind is not Kind.OTHER:
            continue
        word = token.text
        is_run = any(_is_mistyped_run(word, alphabet) for alphabet in alphabets)
        if is_run or _is_mistyped_direction(word.lower()) or word.lower() in _MOVING_WORDS:
            raise token.error(CANNOT_READ)


def _is_mistyped_direction(word: str) -> bool:
    """Whether a word is a direction with its letters swapped or doubled, as in "rigth"."""
    return any(word[0] == right[0] and set(word) == set(right) for right in DIRECTION_WORDS)


def _is_shortened_direction(word: str) -> bool:
    """Whether a word is a direction that lacks some letters, as in "dwn" and "lef"."""
    pattern = ".*".join(map(re.escape, word[:6]))
    return len(word) >= 3 and any(re.match(pattern, right) for right in DIRECTION_WORDS)


def _is_mistyped_run(word: str, alphabet: str) -> bool:
    """Whether a word is mostly move letters, and too long for a name such as Lulu."""
    shortest = 4 if word.isupper() else 6
    hits = sum(letter in alphabet for letter in word.upper())
    return len(word) >= shortest and hits >= 0.75 * len(word)


def _ends_label(token: Token) -> bool:
    return token.kind is Kind.COLON or token.text.lower() in _LINKING_WORDS


def _unsure_label(before: list[Token], route: list[Token]) -> Token | None:
    """The word just before the route, unless it is plainly a label or a heading."""
    line = route[0].line
    for token in reversed(before):
        if token.line < line - 1 or _ends_label(token):
            return None
        if token.kind is Kind.OTHER and token.line == line:
            return token
        if token.kind is Kind.OTHER:
            return _unsure_line([each for each in before if each.line == token.line], route)
    return None


def _unsure_ending(after: list[Token], route: list[Token]) -> Token | None:
    """The word just after the route, unless it is plainly a count or a closing line."""
    line = route[-1].line
    own_line = [token for token in after if token.line == line and token.kind is not Kind.BREAK]
    for token in own_line[:2]:
        is_repeat = token.kind is Kind.TIMES or token.text.lower() == "twice"
        if is_repeat and route[-1].kind is not Kind.NUMBER:
            raise token.error("cannot tell what {} repeats", "write the moves out")
    for token in own_line:
        if token.kind is Kind.OTHER and token.text.lower() not in _COUNT_WORDS:
            return token
    next_line = [token for token in after if token.line == line + 1]
    # Two numbers may be a mistyped cell, and one after a bracket may repeat what is in it.
    numbers = [token for token in own_line + next_line if token.kind is Kind.NUMBER]
    if len(numbers) > 1 or (numbers and after[0].touches(numbers[0])):
        return numbers[0]
    return _unsure_line(next_line, route)


def _unsure_line(line: list[Token], route: list[Token]) -> Token | None:
    """The first word of a line beside the route, if the line is shaped like a move or two."""
    words = [t for t in line if t.kind is Kind.OTHER and t.text.lower() not in _COUNT_WORDS]
    if not 1 <= len(words) <= 2 or any(token.kind is Kind.COLON for token in line):
        return None
    if not words[0].text.istitle():
        return words[0]
    # Such as "Rihht 2" above "Down 3".
    in_words = any(token.kind is Kind.WORD and token.text.istitle() for token in route)
    return words[0] if in_words and route[0].line < route[-1].line else None


def _no_route(lines: Sequence[str], tokens: list[Token], shortest: Solution) -> MazeError:
    """The error for an answer with no move in it. Its longest line is the likeliest attempt."""
    numbers = {token.line for token in tokens if token.text != "\n"} or range(len(lines))
    number = max(sorted(numbers), key=lambda n: len(lines[n].strip()))
    size = f"{shortest.maze.rows}x{shortest.maze.cols}"
    return Token(Kind.OTHER, lines[number].strip(), number).error(
        "cannot read {} as a route",
        "an answer is moves such as RRDL, cells as ROW,COL, "
        f"a JSON record, or the whole {size} maze with a path drawn in",
    )
