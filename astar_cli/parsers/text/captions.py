"""The lines around a grid: how they differ from rows, and what they say about the maze."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.reading import Reading

Line = tuple[int, str]  # its number in the file, from 0, and its text

# The kinds of line. Each is one character, so that the kinds of a whole text are one string.
CELLS, BLANK, NUMBERS, RULE, WORDS = "c n-w"

PADDING = ' \t,;"'  # what a spreadsheet adds to a line
SAMPLED = 20  # lines, from all over a text, by which its layout is judged
LONGEST_CAPTION = 1000  # a line as long is a row, and is judged by this much of it
MOST_NUMBERS = 6  # on one line: a size and two ends
LONGEST_NUMBERS = 80  # characters of such a line
MOST_NOTES = 6

SOME_LINES = Reading.lines.set_to(Message.either("A..B", "'A..B'"))
USE_LINES = Message(
    "say where the cells are with {} and {}",
    SOME_LINES,
    Reading.delimiter.set_to(Message.either("X", "'X'")),
)

_WHOLE_NUMBER = r"-?(?:0|[1-9][0-9]{0,8})"
_BETWEEN_NUMBERS = r"(?: ?[x×] ?(?!0)|[\s,;]+)"
_NUMBERS = rf"{_WHOLE_NUMBER}(?:{_BETWEEN_NUMBERS}{_WHOLE_NUMBER}){{0,{MOST_NUMBERS - 1}}}"
_AROUND_NUMBERS = r"""(?x)
      ^[#%][ ]             # a comment mark, as in "# 3 4"
    | [()\[\]]             # "(3, 4)"
    | \b[A-Za-z][ ]?[=:]   # "N = 3, M = 4"
    | ^(\d+x\d+)[#*].{4}$  # the size, which is kept, and the symbols in use: "9x9* o12"
"""
_RULE = r"([-=_─═])\1\1+|```.*"
_SHORT_TITLE = r"[A-Z]([a-z])(?!\1)[a-z.](?: \d+)?:?|#+ ?\d+"  # "Box", "Ex. 2", "#3"
_LETTERS_THAT_ARE_CELLS = r"^[\da-f]+$|^[\dA-F]+$|[OoXxWw]"  # hex digits, and walls and floor
_NO_WORD = r"""(?xi)
      (\w)\1*       # one letter, repeated
    | [segftab]{2}  # two marks side by side
    | inf | infinity | nan | null | nne | true | false  # values; "nne" is None without its o
"""
_LABELLED_PAIR = r"""(?xi)  # "Start: (1, 2)", "goal = {x: 3, y: 4}"
    ([a-z_]+(?:[ ][a-z]{3,})??) [\s"':=(\[{]+
    (?:([xy]|row|col)\W{1,3})?       (\d{1,9}) [ ,]+
    (?:\W?(?:[xy]|row|col)\W{1,3})?  (\d{1,9})\b
"""
_BEFORE_ONE_WORD = r"(?=[ ]\w+\s*(?:[,;.]|$))"  # as in "0: wall", but not "Maze 0: walls and traps"
_SAYS = rf"""['"]?\s*(?:=|->|is|means|(?::|[ ]-){_BEFORE_ONE_WORD})\s*(?:an?[ ])?"""
_SAID_TO_BE_WALL = rf"""(?xi)  # "0 = wall", "0 - wall", "Wall: 0", "Walls are 0"
      (?<!\w) (\S) {_SAYS} (?:wall|obstacle|blocked)
    | \b(?:wall|obstacle) (?:\s*[=:]|s[ ]are[ ]) \s* ['"]? ([^\s'"]) (?![\w.]|,\d)
"""
_SAID_TO_BE_FLOOR = rf"(?xi) (?<!\w) (\S) {_SAYS} (?:floor|open|free|empty|road|walkable)"
_END_NAMES = {
    "start": "start|begin|entry|entrance|source|origin|initial|spawn",
    "goal": "goal|end|exit|finish|target|dest|destination",
}
_END_SUFFIX = (
    "(?:ing)?[ _-]?(?:point|pos|position|cell|node|loc|location|coord|coordinate|state)?s?"
)


class EndsInDoubt(MazeError):
    """The coordinates beside a grid fit it in no way, or in several. Given ends settle that."""


class Pair(NamedTuple):
    """Two numbers that may be an end. It is `certain` if they were named as row and column."""

    first: int
    second: int
    line: int | None = None
    certain: bool = False


class NumberLine(NamedTuple):
    """A line of a few whole numbers: a size, coordinates, or a row that was cut short."""

    line: int | None
    text: str
    cells: int = 0  # how many cells it has, if it may be a row


class Margin(NamedTuple):
    """What is written around one grid."""

    notes: Sequence[str] = ()
    numbers: Sequence[NumberLine] = ()
    ends: Sequence[tuple[str, Pair | str]] = ()  # "start" or "goal", with a pair or other text
    moves: str = ""  # a route that is written out, as in EESW
    said: Sequence[tuple[str, bool]] = ()  # symbols that a caption calls a wall (True) or floor
    has_keys: bool = False  # the ends are a document's keys, so they must agree with the marks
    may_hold_bare_ends: bool = True  # two pairs without labels are the start and the goal
    is_usual: bool = True  # nothing suggests a format of its own, which a plugin may know

    def noting(self, *notes: str) -> "Margin":
        """This margin with more notes."""
        if not notes:
            return self
        return self._replace(notes=[*self.notes, *notes])


def layout_error(line: int | None, problem: str, *advice: str) -> MazeError:
    """A refusal about where the cells are. Its advice names the flags that settle that."""
    advice = advice or (USE_LINES,)
    if line is None:
        return MazeError(problem, *advice)
    return MazeError.at(line, None, problem, *advice)


def uneven_row(cells: int, cols: int) -> str:
    """The problem with a row of the wrong length."""
    counted = "1 cell" if cells == 1 else f"{cells} cells"
    return f"this row has {counted}, where the others have {cols}"


def sample_of(lines: Sequence[str]) -> list[str]:
    """About `SAMPLED` lines that are not blank, from all over a text."""
    filled = [line for line in filter(None, lines) if line.strip(PADDING)]
    step = len(filled) // SAMPLED | 1  # odd, since the lines of a drawing alternate
    return filled[::step]


@lru_cache
def kind_of(line: str, named: frozenset[str] = frozenset()) -> str:
    """What a line looks like by itself. Characters that flags have `named` make no words."""
    text = line[:LONGEST_CAPTION].strip(PADDING)
    if numbers_in(text):
        return NUMBERS
    text = text.translate(dict.fromkeys(map(ord, named)))
    if re.fullmatch(_RULE, text):
        return RULE
    if re.fullmatch(_SHORT_TITLE, text):
        return WORDS
    runs_of_letters = re.findall(r"[^\W\d_]{2,}", re.sub(_LETTERS_THAT_ARE_CELLS, "", text))
    return CELLS if all(re.fullmatch(_NO_WORD, run) for run in set(runs_of_letters)) else WORDS


def numbers_in(line: str) -> list[int]:
    """The numbers of a line that holds only a few whole ones, and else none."""
    text = line.strip(PADDING)
    if len(text) > LONGEST_NUMBERS or not any(map(str.isdigit, text)):
        return []
    text = re.sub(_AROUND_NUMBERS, r"\1 ", text).strip()
    if not re.fullmatch(_NUMBERS, text):
        return []
    return [int(number) for number in re.findall(_WHOLE_NUMBER, text)]


def margin_of(captions: Sequence[Line], numbers: Sequence[NumberLine] = ()) -> Margin:
    """The margin that these lines make, with a note for each caption that is skipped."""
    ends = []
    for line, text in captions:
        for label, axis, first, second in re.findall(_LABELLED_PAIR, text[:200]):
            if end := end_named(label) or end_named(label.split()[-1]):
                if axis.lower() in ("x", "col"):
                    first, second = second, first
                ends.append((end, Pair(int(first), int(second), line, certain=bool(axis))))
    moves = next((text for _, text in captions if not text.strip(" NESW")), "")
    notes = [skipped(*caption) for caption in captions[:MOST_NOTES]]
    if len(captions) > MOST_NOTES:
        notes.append(f"skipped {len(captions) - MOST_NOTES:,} more lines around the grid")
    return Margin(notes, numbers, ends, moves, said_in(captions))


def said_in(captions: Sequence[Line]) -> list[tuple[str, bool]]:
    """The symbols that these lines call a wall (True) or floor."""
    said = []
    for _, text in captions:
        for pattern, is_wall in (_SAID_TO_BE_WALL, True), (_SAID_TO_BE_FLOOR, False):
            for match in re.finditer(pattern, text[:200]):
                said.append((match[match.lastindex or 1], is_wall))
    return said


def end_named(name: str) -> str | None:
    """Which end, "start" or "goal", a key or a label such as `startPoint` or `Exit` names."""
    for end, names in _END_NAMES.items():
        if re.fullmatch(f"(?:is_?|maze_?)?(?:{names}){_END_SUFFIX}", name.lower()):
            return end
    return None


def skipped(line: int | None, text: str) -> str:
    """The note for a line that is no row."""
    place = "the numbers" if line is None else f"line {line + 1},"
    return f"skipped {place} {quoted(text.strip(PADDING) or text)}"
