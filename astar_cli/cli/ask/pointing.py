"""Open the view of `explore` on a refused maze, and run its command again as it was left."""

from typing import Any

from astar_cli.cli.ask.terminal import is_in_foreground
from astar_cli.cli.batch import Batch
from astar_cli.commands.common.batch_command import MazeCommand
from astar_cli.commands.common.command import EXIT_STATUS
from astar_cli.commands.common.views import GridView
from astar_cli.commands.explore import show
from astar_cli.commands.explore.session import Draft, Session
from astar_cli.commands.solve import Solve
from astar_cli.errors import MazeError

LINES_BELOW = 3  # what follows the solved maze, which must not push it off the screen


def pointed_at(command: MazeCommand[Any, Any], path: str) -> Session | None:
    """What the person made of the maze; or None if pointing cannot help, or nothing was changed."""
    if not is_in_foreground():
        return None
    try:
        session = Session(command.options, path, may_edit=isinstance(command, Solve))
    except MazeError:
        return None
    if not session.needs_settling():
        return None
    show(session, command.output.color)
    return None if session.draft == Draft() else session


def run_as_left(command: MazeCommand[Any, Any], session: Session, name: str) -> int:
    """Run the command of this `name` with the session's changes, and say how to repeat that."""
    options = command.options.of(command.options, session.options)
    again = type(command)(options)
    if session.is_edited:
        again.stand_in = session.as_it_stands()[0]
    status = run_above_prompt(again)
    if status != EXIT_STATUS["error"] and isinstance(again.view, GridView):
        again.view.screen.print(session.parting_words(name, options))
    return status


def run_above_prompt(command: MazeCommand[Any, Any]) -> int:
    batch = Batch(command)
    if isinstance(command.view, GridView):
        command.view.keep_free(LINES_BELOW)
    return batch.run()
