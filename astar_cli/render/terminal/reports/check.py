"""An answer's verdict."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from astar_cli.render.figures import cost_text
from astar_cli.render.scene import Scene
from astar_cli.render.terminal.grid import above
from astar_cli.render.terminal.reports.words import movement, route_text
from astar_cli.render.terminal.screen import Line, Screen
from astar_cli.render.terminal.tables import Fields, Table
from astar_cli.render.theme import BAD, FAINT, GOOD, STRONG, WARNING
from astar_cli.results.check import Assessment


class CheckTable(Table):
    noun = "answer"
    columns: ClassVar = {"status": "<8", "cost": ">7", "shortest": ">8", "step": ">5"}

    def fields(self, result: Assessment) -> Iterable[Fields]:
        yield {
            "cost": "" if result.cost is None else cost_text(result.cost),
            "shortest": "no path" if result.shortest is None else cost_text(result.shortest),
            "step": str(result.step or ""),
            "remark": result.problem or "",
        }


TABLE = CheckTable


def report(assessment: Assessment, scene: Scene, screen: Screen) -> Iterator[Line]:
    best = assessment.solution
    rules = f"{best.maze.format} format, {movement(best.rules)}"
    shortest = (
        "there is no path" if best.cost is None else f"the shortest costs {cost_text(best.cost)}"
    )
    return above([_verdict(assessment), [(f"{rules}; {shortest}", FAINT)]], scene, screen)


def _verdict(assessment: Assessment) -> Line:
    status, step, problem = assessment.status, assessment.step, assessment.problem
    if status == "illegal":
        return [
            ("Illegal", f"bold {BAD}"),
            (f"{f' at step {step}' * bool(step)}: {problem}", STRONG),
        ]
    if assessment.cost is None:
        return [("Right", f"bold {GOOD}"), (": there is no path", STRONG)]
    found = f": {route_text(len(assessment.route.path) - 1, assessment.cost)}"
    if status == "shortest":
        return [("Shortest", f"bold {GOOD}"), (found, STRONG)]
    return [("Longer", f"bold {WARNING}"), (found + f"; {problem}" * bool(problem), STRONG)]
