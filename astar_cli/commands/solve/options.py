"""The options of `astar solve`."""

from __future__ import annotations

from astar_cli.commands.common.mazes import MazeOptions, Paths
from astar_cli.commands.solve.record import FORMS
from astar_cli.errors import MazeError, Message
from astar_cli.options.kinds import Choice, Switch
from astar_cli.options.output import VIEW_OPTIONS, Colouring, Saving, Showing, Views, Workers
from astar_cli.options.places import Ends, Partial, Via
from astar_cli.options.rules import Rules
from astar_cli.options.settings import AnyOption, Section, Settings


class SolutionOutput(Settings, section=Section.OUTPUT):
    print: Choice[str | None] = Choice(
        FORMS, default=None, metavar="WHAT", help=f"Print only: {', '.join(FORMS)}."
    )
    no_stats: Switch = Switch(help="Print the grid alone.")
    all_steps: Switch = Switch(help="Print every row of the G/H/F table.")
    time: Switch = Switch(help="Add the search time.")
    animate: Switch = Switch(help="Play the search on the terminal.")


class SolveOptions(
    Paths,
    Ends,
    MazeOptions,
    Rules,
    Via,
    Partial,
    Views,
    Saving,
    SolutionOutput,
    Showing,
    Workers,
    Colouring,
):
    def check(self) -> None:
        super().check()
        own = SolveOptions
        self._check_playback()
        self.only_one(own.no_stats, own.all_steps)
        self.only_one(own.no_stats, own.quiet, own.print, own.time)
        view = self.only_one(*VIEW_OPTIONS, own.print)
        if view and not self.grid and self.for_the_grid:
            template = "{} is for the drawn grid, which {} does not print"
            raise MazeError(Message(template, self.for_the_grid[0], view))

    def _check_playback(self) -> None:
        own = SolveOptions
        saves_gif = (self.save or "").lower().endswith(".gif")
        if self.in_use(own.speed) and not (self.animate or saves_gif):
            raise MazeError(Message("{} goes with {} or a .gif", own.speed, own.animate))
        watching = self.in_use(own.show, own.animate) + [own.save] * saves_gif
        if watching and (self.via or self.visit_all):
            legs = Message("watch a leg at a time, with {} and {}", own.start, own.goal)
            template = "{} shows one search, and {} and {} take many"
            raise MazeError(Message(template, watching[0], own.via, own.visit_all), legs)

    @property
    def for_the_grid(self) -> list[AnyOption]:
        """The options in use that only the drawn grid shows."""
        own = SolveOptions
        options = self.in_use(own.no_stats, own.all_steps, own.animate)
        return options if self.save else options + self.in_use(own.show)
