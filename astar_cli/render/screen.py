"""Lines of styled text: laying them out in columns, and writing them to a terminal or a pipe."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby, zip_longest
from typing import IO, NamedTuple

# Styles of text, as Rich names them.
STRONG, FAINT = "bold", "dim"
GOOD, BAD, WARNING, NOTABLE = "color(34)", "color(197)", "color(172)", "color(33)"

Span = tuple[str, str]  # text, which is never read as markup, and its Rich style
Line = list[Span]

GUTTER = 3  # columns between two things side by side

_IN_ASCII = {
    **dict.fromkeys("█▀▄▌▐▘▝▖▗▚▞▛▜▙▟", "#"),
    "░": "~",
    "▒": "^",
    "▓": "x",
    "○": "o",
    "◊": "&",
    "·": ".",
    "─": "-",
    **dict.fromkeys("│▕▏", "|"),
    "▁": "_",
    "▔": "-",
    "━": "=",
    "√": "sqrt ",
}


class Screen(NamedTuple):
    """What a stream can show. Rich is imported only if there is colour."""

    colours: str | None = None  # Rich's name for the colour system
    size: tuple[int, int] | None = None  # columns and lines; a pipe has none

    @classmethod
    def detect(cls, color: str, stream: IO[str] | None) -> Screen:
        """What stdout or stderr can show, given the value of `--color`."""
        size = colours = None
        if stream and stream.isatty():
            import shutil

            columns, lines = shutil.get_terminal_size()
            size = columns or 80, lines or 24
        if color == "always" or (color == "auto" and size and not os.environ.get("NO_COLOR")):
            from rich.console import Console

            console = Console(force_terminal=True)
            colours = None if console.legacy_windows else console.color_system
            colours = colours or ("256" if color == "always" else None)
        return cls(colours, size)

    def text(self, lines: Iterable[Line]) -> Iterator[str]:
        """Each line as it is written, newline included."""
        for line in lines:
            if self.colours:
                pieces = [text.join(_escapes(style, self.colours)) for text, style in line]
            else:
                pieces = [text for text, _ in line]
            yield "".join(pieces) + "\n"

    def print(self, lines: Iterable[Line]) -> None:
        write(self.text(lines))


@cache
def _escapes(style: str, colours: str) -> list[str]:
    """What goes before and after text in `style`."""
    from rich.console import COLOR_SYSTEMS
    from rich.style import Style

    styled = Style.parse(style or "none").render("\0", color_system=COLOR_SYSTEMS[colours])
    return styled.split("\0")


def write(text: Iterable[str]) -> None:
    sys.stdout.writelines(text)
    sys.stdout.flush()


def is_terminal(stream: IO[str] | None) -> bool:
    """Whether `stream` is a terminal that can redraw what it shows."""
    return bool(stream and stream.isatty()) and os.environ.get("TERM") not in ("dumb", "unknown")


def fall_back_to_ascii() -> None:
    """Make stdout substitute ASCII for characters that its encoding lacks, rather than fail."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end

    codecs.register_error("astar", stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="astar", write_through=False)


def _in_ascii(char: str) -> str:
    if char in _IN_ASCII:
        return _IN_ASCII[char]
    if "\u2500" <= char < "\u2580":  # box drawing
        return "+"
    if "\u2800" <= char < "\u2900":  # Braille
        return "."
    return ascii(char)[1:-1]


def row(fields: Sequence[str | Span], formats: Sequence[str], style: str = "") -> Line:
    """A line of a table. Each format is an alignment and a width, such as `>6`."""
    spans = [(field, style) if isinstance(field, str) else field for field in fields]
    while spans and not spans[-1][0]:
        spans.pop()
    line = [(format(text, spec) + "  ", look) for (text, look), spec in zip(spans, formats)]
    if line:
        text, look = line[-1]
        line[-1] = text.rstrip(), look
    return line


def table(
    heads: Sequence[str], aligns: str, rows: Sequence[Sequence[str | Span]]
) -> Iterator[Line]:
    """A table whose columns are as wide as they need to be. `aligns` has a `<` or `>` for each."""
    texts = [[f if isinstance(f, str) else f[0] for f in fields] for fields in (heads, *rows)]
    formats = [f"{align}{max(map(len, column))}" for align, column in zip(aligns, zip(*texts))]
    yield row(heads, formats, STRONG)
    for fields in rows:
        yield row(fields, formats)


def width_of(text: str) -> int:
    """How many columns of a terminal `text` takes."""
    if text.isascii():
        return len(text.expandtabs())
    from rich.cells import cell_len

    return cell_len(text.expandtabs())


def line_width(line: Line) -> int:
    return width_of(plain_text(line))


def wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    """The text in lines that break only at spaces, so that no flag is cut in two."""
    import textwrap

    return textwrap.wrap(
        text, columns, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )


def wrapped_line(line: Line, columns: int, indent: str = "") -> list[Line]:
    """As `wrapped`, for styled text. A line that fits is left as it is."""
    if line_width(line) <= columns:
        return [line]
    spans = [(char, style) for text, style in line for char in text]
    text, end = plain_text(line), 0
    lines: list[Line] = []
    for piece in wrapped(text, columns, indent):
        lead = [(indent, "")] if lines and indent else []
        piece = piece.removeprefix(indent) if lines else piece
        start = text.index(piece, end)
        end = start + len(piece)
        lines.append(merged([*lead, *spans[start:end]]))
    return lines


def side_by_side(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    """Two blocks of lines next to each other, level at the top."""
    blank: Line = []
    edge = max(map(line_width, left)) + GUTTER
    return [
        [*first, (" " * (edge - line_width(first)), ""), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=blank)
    ]


def merged(spans: Iterable[Span]) -> Line:
    """The same text, with neighbouring spans of one style joined."""
    alike = groupby(spans, key=lambda span: span[1])
    return [("".join(text for text, _ in run), style) for style, run in alike]


def plain_text(line: Line) -> str:
    return "".join(text for text, _ in line)
