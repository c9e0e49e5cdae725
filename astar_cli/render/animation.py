"""Show frames on the alternate screen, and leave the terminal as it was whatever happens."""

from collections.abc import Iterable
from itertools import chain

from rich.console import Console
from rich.live import Live
from rich.text import Text

from astar_cli.render.atomic import deferred_signals
from astar_cli.render.screen import Line


def play(frames: Iterable[list[Line]], coloured: bool) -> None:
    """Each frame stays until the next comes. A signal acts only between frames."""
    console = Console(force_terminal=True, no_color=not coloured)
    remaining = iter(frames)
    for first in remaining:  # goes round again only after Ctrl-Z
        with (
            deferred_signals() as held,
            Live(console=console, screen=True, auto_refresh=False) as live,
        ):
            for frame in chain([first], remaining):
                lines = (Text.assemble(*line) for line in frame)
                live.update(Text("\n", no_wrap=True).join(lines), refresh=True)
                if held:
                    break
