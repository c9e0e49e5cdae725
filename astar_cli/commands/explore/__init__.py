"""`astar explore`: watch a search, edit its maze, and point at the ends.

`session.py` holds the state and `app.py` the widgets. Only `app.py` imports Textual.
"""

from __future__ import annotations

import os
import sys
from typing import TYPE_CHECKING

from astar_cli.commands.common.command import EXIT_STATUS, DirectCommand
from astar_cli.commands.common.inputs import STDIN, file_size
from astar_cli.commands.common.mazes import MazeOptions
from astar_cli.commands.common.views import GridView
from astar_cli.commands.solve import Solve
from astar_cli.errors import MazeError
from astar_cli.options.kinds import Argument
from astar_cli.options.output import Colouring
from astar_cli.options.places import Ends, Partial, Via
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.options.settings import Settings
from astar_cli.render.messages import tell
from astar_cli.render.screen import Screen, is_terminal, write

if TYPE_CHECKING:
    from astar_cli.commands.explore.session import Session


class ExploreInput(Settings):
    path: Argument[str | None] = Argument("[PATH]")


class ExploreOptions(ExploreInput, Ends, MazeOptions, Rules, Via, Partial, Colouring):
    pass


class Explore(DirectCommand[ExploreOptions]):
    """Step through a search, edit the maze and point at its ends, by keys or by mouse.

    With no PATH it gives an empty grid to draw on. On quitting it prints what solve would.
    """

    options_type = ExploreOptions
    summary = "Watch the search, edit the maze, point at the ends."
    main_options = (
        *(Ends.start, Ends.goal, Symbols.wall, Symbols.floor),
        *(Rules.connectivity, Rules.algorithm, Rules.heuristic),
    )
    examples = """
        astar explore maze.txt
        astar explore photo.jpg
        astar explore -c 8 --step-costs 10,14
    """

    @property
    def drawn_file(self) -> str | None:
        path = self.options.path
        return path if path and file_size(path) is not None else None

    def run(self) -> int:
        from astar_cli.commands.explore.session import Session

        path, color = self.options.path, self.options.color
        is_piped = path in (None, STDIN) and os.name == "posix" and not is_terminal(sys.stdin)
        has_keys = is_piped or is_terminal(sys.stdin)
        if not (has_keys and is_terminal(sys.stdout) and is_terminal(sys.stderr)):
            advice = "in a script, use astar solve or astar trace"
            raise MazeError("explore needs a terminal for its keys and its screen", advice)
        path = STDIN if is_piped else path
        try:
            session = Session(self.options, path)
        except MazeError as error:
            raise error.in_file(path) if path and path != STDIN else error from None
        if is_piped:  # the maze has been read, so the keys can take its place
            os.dup2(sys.stderr.fileno(), sys.stdin.fileno())
        show(session, color)
        return self._report(session)

    def _report(self, session: Session) -> int:
        solve = Solve(session.options)
        solve.view = view = GridView(solve, several=False)
        parting = session.parting_words("solve", session.options)
        view.keep_free(len(parting) + 1)
        try:
            maze, resolved = session.as_it_stands()
            maze.notes += filter(None, [resolved.note])
            result = solve.work(maze, resolved, None)
        except MazeError as error:
            tell(error, session.path, self.options.color)
            return EXIT_STATUS["error"]
        write(solve.report(result, view.screen))
        view.screen.print(parting)
        return EXIT_STATUS[result.status]


def show(session: Session, color: str) -> None:
    """Run the view until the person quits."""
    from astar_cli.commands.explore.app import Explorer

    Explorer(session, coloured=Screen.detect(color, sys.stdout).colours is not None).run_to_end()


COMMAND = Explore
