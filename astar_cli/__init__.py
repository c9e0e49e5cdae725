"""Read mazes, and find shortest paths through them.

>>> solve(parse("S.#\\n#.E")).path
[(0, 0), (0, 1), (1, 1), (1, 2)]
"""

from importlib import import_module

__version__ = "0.4.0"

TYPE_CHECKING = False  # as in `typing`, whose import can wait until __main__ has tuned the GC

# Each public name's module. It is imported on first use, so a command loads only what it needs.
_MODULES = {
    "MazeError": "errors",
    "Maze": "model.maze",
    "Route": "model.route",
    "Rule": "options.rule",
    "Rules": "options.rules",
    "Solution": "model.solution",
    "load": "parsers.loading",
    "parse": "parsers.loading",
    "Parser": "parsers.source",
    "Source": "parsers.source",
    "Solver": "commands.common.solver",
    "solve": "commands.common.solver",
    "check": "commands.check.checker",
    "Checker": "commands.check.checker",
    "reach": "commands.reach",
    "Assessment": "model.results",
    "Reach": "model.results",
    "Why": "model.results",
    "compare": "commands.compare",
    "draw": "drawing",
    "save": "drawing",
    "explain": "commands.solve.explain",
    "generate": "commands.generate",
    "trace": "commands.trace",
}

if TYPE_CHECKING:
    from astar_cli.commands.check.checker import Checker as Checker
    from astar_cli.commands.check.checker import check as check
    from astar_cli.commands.common.solver import Solver as Solver
    from astar_cli.commands.common.solver import solve as solve
    from astar_cli.commands.compare import compare as compare
    from astar_cli.commands.generate import generate as generate
    from astar_cli.commands.reach import reach as reach
    from astar_cli.commands.solve.explain import explain as explain
    from astar_cli.commands.trace import trace as trace
    from astar_cli.drawing import draw as draw
    from astar_cli.drawing import save as save
    from astar_cli.errors import MazeError as MazeError
    from astar_cli.model.maze import Maze as Maze
    from astar_cli.model.results import Assessment as Assessment
    from astar_cli.model.results import Reach as Reach
    from astar_cli.model.results import Why as Why
    from astar_cli.model.route import Route as Route
    from astar_cli.model.solution import Solution as Solution
    from astar_cli.options.rule import Rule as Rule
    from astar_cli.options.rules import Rules as Rules
    from astar_cli.parsers.loading import load as load
    from astar_cli.parsers.loading import parse as parse
    from astar_cli.parsers.source import Parser as Parser
    from astar_cli.parsers.source import Source as Source
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'astar_cli' has no attribute {name!r}")
        from astar_cli.notebook import add_display_hook

        add_display_hook()
        value = globals()[name] = getattr(import_module(f"astar_cli.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
