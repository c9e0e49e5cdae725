"""A solution as a picture, or as the frames of a GIF."""

from collections.abc import Iterable

from astar_cli.commands.solve.animate import film
from astar_cli.commands.solve.explain import explain
from astar_cli.commands.solve.scene import solution_scene
from astar_cli.model.results import Why
from astar_cli.model.solution import Solution
from astar_cli.render.geometry import Style, picture_of
from astar_cli.render.pictures import Figure
from astar_cli.render.scene import Scene
from astar_cli.render.shapes import Picture


class SolutionFigure(Figure):
    def __init__(
        self, solution: Solution, why: Why | None, show: str | None = None, speed: float = 1
    ) -> None:
        self._solution, self._why, self._show = solution, why or explain(solution), show
        self.speed = speed

    def picture(self, style: Style) -> Picture:
        return picture_of(solution_scene(self._solution, self._why, self._show), style)

    def frames(self) -> Iterable[Scene]:
        return film(self._solution, self._why, self._show)
