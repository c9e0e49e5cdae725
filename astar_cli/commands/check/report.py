"""An assessment, drawn and worded."""

from collections.abc import Iterable

from astar_cli.model.results import Assessment
from astar_cli.render.formatting import cost_text
from astar_cli.render.pictures import Figure, SceneFigure
from astar_cli.render.reports import grid_over, movement, route_text
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import mark_links, query_scene
from astar_cli.render.screen import BAD, FAINT, GOOD, STRONG, WARNING, Line, Screen, plain_text
from astar_cli.render.theme import Role


def check_report(assessment: Assessment, screen: Screen) -> Iterable[Line]:
    best = assessment.solution
    if best.cost is None:
        shortest = "there is no path"
    else:
        shortest = f"the shortest costs {cost_text(best.cost)}"
    rules = f"{movement(best.maze, best.rules)}; {shortest}"
    words = [answer_verdict(assessment), [(rules, FAINT)]]
    return grid_over(words, assessment_scene(assessment), screen)


def answer_verdict(assessment: Assessment) -> Line:
    if assessment.status == "illegal":
        where = f" at step {assessment.step}" if assessment.step else ""
        return [("Illegal", f"bold {BAD}"), (f"{where}: {assessment.problem}", STRONG)]
    if assessment.cost is None:
        return [("Right", f"bold {GOOD}"), (": there is no path", STRONG)]
    found = f": {route_text(len(assessment.route.path) - 1, assessment.cost)}"
    if assessment.status == "shortest":
        return [("Shortest", f"bold {GOOD}"), (found, STRONG)]
    if assessment.problem:
        found += f"; {assessment.problem}"
    return [("Longer", f"bold {WARNING}"), (found, STRONG)]


def assessment_scene(assessment: Assessment) -> Scene:
    """An answer as far as it is legal, and where it goes wrong."""
    scene = query_scene(assessment.solution)
    scene.follow(segment.indexes for segment in assessment.route.segments)
    mark_links(scene, assessment.route)
    if assessment.fault:
        scene.mark(Role.FAULT, [assessment.fault], "where it goes wrong")
    return scene


def assessment_figure(assessment: Assessment) -> Figure:
    return SceneFigure(assessment_scene(assessment), mark=plain_text(answer_verdict(assessment)))
