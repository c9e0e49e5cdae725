"""The options of `astar check`."""

from astar_cli.commands.common.inputs import STDIN
from astar_cli.commands.common.mazes import MazeOptions
from astar_cli.errors import MazeError
from astar_cli.options.kinds import Argument
from astar_cli.options.output import Colouring, Saving, Views
from astar_cli.options.places import Ends, Via
from astar_cli.options.rules import Mover, Touring, Turns
from astar_cli.options.settings import Settings


class CheckInputs(Settings):
    maze_path: Argument[str] = Argument("MAZE")
    answers: Argument[tuple[str, ...]] = Argument("ANSWER...")


class CheckOptions(
    CheckInputs, Ends, MazeOptions, Mover, Turns, Touring, Via, Views, Saving, Colouring
):
    def check(self) -> None:
        super().check()
        if (self.maze_path, *self.answers).count(STDIN) > 1:
            raise MazeError("stdin can be read only once")
