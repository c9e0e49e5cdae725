"""Where text goes: a terminal or a pipe, with colour or without."""

import codecs
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import NamedTuple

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
    """What stdout can show. Rich is imported only if there is colour."""

    colours: str | None = None  # Rich's name for the colour system
    size: tuple[int, int] | None = None  # columns and lines; a pipe has none

    @classmethod
    def detect(cls, color: str) -> "Screen":
        """Stdout as it is, under `--color`."""
        size = colours = None
        if sys.stdout.isatty():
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

    @contextmanager
    def taken_over(self) -> Iterator[Callable[[Iterable[Line]], None]]:
        """Show frames on the alternate screen, each written over the last so that none flickers."""

        def show(lines: Iterable[Line]) -> None:
            write(["\x1b[H" + "".join(self.text(lines)).replace("\n", "\x1b[K\n").rstrip("\n")])

        try:
            write(["\x1b[?1049h\x1b[?25l\x1b[?7l"])  # alternate screen, no cursor, no wrapping
            yield show
        finally:
            write(["\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"])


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


def tell(message: str) -> None:
    """A line on stderr. If that is closed or full, the exit status must speak for itself."""
    with suppress(OSError, AttributeError):
        sys.stderr.write(f"astar: {message}\n")
        sys.stderr.flush()


def fall_back_to_ascii() -> None:
    """Have stdout stand in for the characters that its encoding lacks, rather than fail."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        lacking = error.object[error.start : error.end]
        others = ("+" if "\u2500" <= char < "\u2580" else ascii(char)[1:-1] for char in lacking)
        return "".join(map(_IN_ASCII.get, lacking, others)), error.end

    codecs.register_error("astar", stand_in)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="astar", write_through=False)
