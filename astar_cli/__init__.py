"""Read mazes, and find shortest paths through them.

>>> solve(parse("S.#\\n#.E")).path
[(0, 0), (0, 1), (1, 1), (1, 2)]
"""

from importlib import import_module

__version__ = "0.3.0"

TYPE_CHECKING = False  # as in `typing`, whose import can wait until __main__ has tuned the GC

# Each public name's module. It is imported on first use, so a command loads only what it needs.
_MODULES = {
    "MazeError": "errors",
    "Maze": "maze",
    "Route": "route",
    "Rule": "rules",
    "Rules": "rules",
    "Solution": "solution",
    "load": "parsers",
    "parse": "parsers",
    "Parser": "parsers.source",
    "Source": "parsers.source",
    "Solver": "search.solver",
    "solve": "search.solver",
    "check": "jobs.check",
    "Checker": "jobs.check",
    "reach": "jobs.reach",
    "Assessment": "results",
    "Reach": "results",
    "Why": "results",
    "compare": "jobs.compare",
    "draw": "jobs.draw",
    "save": "jobs.pictures",
    "explain": "jobs.explain",
    "generate": "jobs.generate",
    "trace": "search.stepper",
}

if TYPE_CHECKING:
    from astar_cli.errors import MazeError as MazeError
    from astar_cli.jobs.check import Checker as Checker
    from astar_cli.jobs.check import check as check
    from astar_cli.jobs.compare import compare as compare
    from astar_cli.jobs.draw import draw as draw
    from astar_cli.jobs.explain import explain as explain
    from astar_cli.jobs.generate import generate as generate
    from astar_cli.jobs.pictures import save as save
    from astar_cli.jobs.reach import reach as reach
    from astar_cli.maze import Maze as Maze
    from astar_cli.parsers import load as load
    from astar_cli.parsers import parse as parse
    from astar_cli.parsers.source import Parser as Parser
    from astar_cli.parsers.source import Source as Source
    from astar_cli.results import Assessment as Assessment
    from astar_cli.results import Reach as Reach
    from astar_cli.results import Why as Why
    from astar_cli.route import Route as Route
    from astar_cli.rules import Rule as Rule
    from astar_cli.rules import Rules as Rules
    from astar_cli.search.solver import Solver as Solver
    from astar_cli.search.solver import solve as solve
    from astar_cli.search.stepper import trace as trace
    from astar_cli.solution import Solution as Solution
else:
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'astar_cli' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"astar_cli.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
