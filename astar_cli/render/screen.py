"""Where text goes: a terminal or a pipe, with colour or without."""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import zip_longest
from typing import IO, NamedTuple

from astar_cli.render.theme import STRONG

Span = tuple[str, str]  # text, which is never read as markup, and its Rich style
Line = list[Span]

_IN_ASCII = {
    **dict.fromkeys("█▀▄", "#"),
    "░": "~",
    "▒": "^",
    "·": ".",
    "─": "-",
    "│": "|",
    "━": "=",
    "√": "sqrt ",
}


class Screen(NamedTuple):
    """What a stream can show. Rich is imported only if there is colour."""

    colours: str | None = None  # Rich's name for the colour system
    size: tuple[int, int] | None = None  # columns and lines; a pipe has none

    @classmethod
    def detect(cls, color: str, stream: IO[str] | None) -> Screen:
        """Stdout or stderr as it is, under `--color`."""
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
                yield (
                    "".join([text.join(_escapes(style, self.colours)) for text, style in line])
                    + "\n"
                )
            else:
                yield "".join([text for text, _ in line]) + "\n"

    def print(self, lines: Iterable[Line]) -> None:
        write(self.text(lines))


@cache
def _escapes(style: str, colours: str) -> list[str]:
    """What goes before and after text in `style`."""
    from rich.console import COLOR_SYSTEMS
    from rich.style import Style

    return (
        Style.parse(style or "none").render("\0", color_system=COLOR_SYSTEMS[colours]).split("\0")
    )


def write(text: Iterable[str]) -> None:
    sys.stdout.writelines(text)
    sys.stdout.flush()


def is_terminal(stream: IO[str] | None) -> bool:
    """Whether `stream` is a terminal that can redraw what it shows."""
    return bool(stream and stream.isatty()) and os.environ.get("TERM") not in ("dumb", "unknown")


def fall_back_to_ascii() -> None:
    """Have stdout stand in for the characters that its encoding lacks, rather than fail."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return "".join(map(_in_ascii, error.object[error.start : error.end])), error.end

    codecs.register_error("astar", stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="astar", write_through=False)


def _in_ascii(char: str) -> str:
    is_box, is_braille = "\u2500" <= char < "\u2580", "\u2800" <= char < "\u2900"
    return _IN_ASCII.get(char) or ("+" if is_box else "." if is_braille else ascii(char)[1:-1])


GUTTER = 3


def row(fields: Sequence[str | Span], formats: Sequence[str], style: str = "") -> Line:
    """A line of a table. Each format is an alignment and a width, such as `>6`."""
    spans = [(field, style) if isinstance(field, str) else field for field in fields]
    while spans and not spans[-1][0]:
        spans.pop()
    line = [(format(text, spec) + "  ", look) for (text, look), spec in zip(spans, formats)]
    return [*line[:-1], *((text.rstrip(), look) for text, look in line[-1:])]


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
    return width_of("".join(text for text, _ in line))


def side_by_side(left: Sequence[Line], right: Sequence[Line]) -> list[Line]:
    blank: Line = []
    edge = max(map(line_width, left)) + GUTTER
    return [
        [*first, (" " * (edge - line_width(first)), ""), *second] if second else first
        for first, second in zip_longest(left, right, fillvalue=blank)
    ]
