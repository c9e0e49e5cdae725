"""The options for output that several commands share."""

from __future__ import annotations

from astar_cli.errors import MazeError, Message
from astar_cli.options.kinds import Choice, FileName, Number, Switch, Whole
from astar_cli.options.settings import AnyOption, Option, Section, Settings


class Json(Settings, section=Section.OUTPUT):
    json: Switch = Switch(help="Print one JSON object a line.")


class Records(Json, section=Section.OUTPUT):
    csv: Switch = Switch(help="Print CSV rows.")

    def check(self) -> None:
        super().check()
        self.only_one(*VIEW_OPTIONS)


class Views(Records, section=Section.OUTPUT):
    quiet: Switch = Switch(short="-q", help="Answer by the exit status alone.")
    grid: Switch = Switch(help="Draw every input, however many there are.")
    table: Switch = Switch(help="Print a line for each input, however few there are.")


VIEW_OPTIONS: tuple[AnyOption, ...] = (Views.quiet, Views.json, Views.csv, Views.table, Views.grid)


class Saving(Settings, section=Section.OUTPUT):
    save: FileName = FileName(
        help="Also draw a picture: .png, .svg or .pdf. A .gif plays the search of solve. "
        "For several mazes, give a .pdf, or a folder as in solved/.",
        synonyms=("output", "out", "o"),
    )
    title: Option[str, str] = Option(
        default="", metavar="TEXT", help="Head each page or picture of --save with this."
    )

    def check(self) -> None:
        super().check()
        if self.title and self.save is None:
            raise MazeError(Message("{} goes with {}", Saving.title, Saving.save))


class Showing(Settings, section=Section.OUTPUT):
    show: Choice[str | None] = Choice(
        ("g", "h", "f", "explored"),
        default=None,
        metavar="WHAT",
        help="Write g, h or f in each cell reached, or shade those explored.",
    )
    speed: Number[float] = Number(
        default=1,
        least=0.001,
        most=1000,
        metavar="TIMES",
        help="How much faster to play --animate or a .gif.",
    )


class Workers(Settings, section=Section.OUTPUT):
    jobs: Whole[int] = Whole(
        default=1, least=1, most=256, short="-j", help="Run a batch on N processes."
    )


class Colouring(Settings, section=Section.OUTPUT):
    color: Choice[str] = Choice(
        ("auto", "always", "never"),
        default="auto",
        metavar="WHEN",
        help="always, never, or auto: on a terminal, unless NO_COLOR is set.",
    )


class Output(Views, Saving, Workers, Colouring):
    """All of these."""
