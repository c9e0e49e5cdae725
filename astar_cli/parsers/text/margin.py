"""What is written around a grid: titles, its size, and the coordinates of its ends."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from astar_cli.parsers.text.captions import NumberLine, Pair

Line = tuple[int, str]  # its number in the file, from 0, and its text

PADDING = ' \t,;"'  # what a spreadsheet adds to a line
PICK_ONE = "if there are several mazes, pick one with --maze N"
MOST_NUMBERS, LONGEST_NUMBERS = 6, 80  # on one line, a size and two ends; and its characters

_WHOLE = r"-?(?:0|[1-9][0-9]{0,8})"
_NUMBERS = rf"{_WHOLE}(?:(?: ?[x×] ?(?!0)|[\s,;]+){_WHOLE}){{0,{MOST_NUMBERS - 1}}}"
# As in "# 3 4", "(3, 4)" and "N = 3, M = 4", or a size and the symbols in use, as in "9x9* o12".
_DECORATION = r"^[#%] |[()\[\]]|\b[A-Za-z] ?[=:]|^(\d+x\d+)[#*].{4}$"


class Margin(NamedTuple):
    notes: Sequence[str] = ()
    numbers: Sequence["NumberLine"] = ()
    # What is given under the name of each end: pairs, or the text of something that is none.
    ends: Sequence[tuple[str, "Pair | str"]] = ()
    moves: str = ""  # a route that is written out, as in EESW
    is_binding: bool = False  # the ends are keys, and so cannot be ignored as a remark might be
    is_usual: bool = True  # nothing here suggests that the file is in some format of its own

    def noting(self, *notes: str) -> "Margin":
        return self._replace(notes=[*self.notes, *notes]) if notes else self


def numbers_in(line: str) -> list[int]:
    """The numbers of a line that holds only a few whole ones."""
    text = line.strip(PADDING)
    if len(text) > LONGEST_NUMBERS or not any(map(str.isdigit, text)):
        return []
    text = re.sub(_DECORATION, r"\1 ", text).strip()
    return [*map(int, re.findall(_WHOLE, text))] if re.fullmatch(_NUMBERS, text) else []


def uneven(cells: int, cols: int) -> str:
    problem = f"this row has {cells} cell{'s' * (cells != 1)}, where the others have {cols}"
    return f"{problem}; make the rows equally long"
