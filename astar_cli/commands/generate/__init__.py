"""`astar generate`: mazes that can be solved, as text and as pictures."""

from __future__ import annotations

import operator
import os
import re
from typing import Any, SupportsIndex

from astar_cli.commands.common.command import DirectCommand
from astar_cli.commands.common.saving import Pictures
from astar_cli.commands.generate.carving import DENSITY, FORMATS, STYLES, carved
from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.options.kinds import Argument, Choice, Number, Whole
from astar_cli.options.output import Saving
from astar_cli.options.settings import Section, Settings, signature_of
from astar_cli.parsers.loading import parse
from astar_cli.render.grid import as_written
from astar_cli.render.messages import tell
from astar_cli.render.pictures import SceneFigure
from astar_cli.render.scenes import maze_scene
from astar_cli.render.screen import write

BETWEEN_MAZES = "\n"  # a blank line, by which the reader splits a file into a batch


class Recipe(Settings, section=Section.OUTPUT):
    """What `generate` takes from Python too."""

    style: Choice[str] = Choice(
        STYLES,
        default="perfect",
        help="perfect, braided or scattered. They are corridors with one route (the default), "
        "corridors with loops, and obstacles.",
    )
    density: Number[float] = Number(
        default=DENSITY,
        most=1,
        metavar="SHARE",
        help=f"How much of a scattered maze is wall, from 0 to 1. The default is {DENSITY}.",
    )
    format: Choice[str] = Choice(
        FORMATS,
        default="tiles",
        short="-f",
        help=f"{', '.join(FORMATS)}. The default is tiles. With lines, the walls are thin and "
        "the size is in cells.",
    )


class Series(Settings, section=Section.OUTPUT):
    seed: Whole[int | None] = Whole(
        default=None,
        least=0,
        help="The same seed gives the same maze. Without it, a new one is printed on stderr.",
    )
    count: Whole[int] = Whole(
        default=1,
        least=1,
        help="Write N mazes, from consecutive seeds. solve reads them as a batch.",
    )


class GenerateOptions(Recipe, Series, Saving):
    size: Argument[str] = Argument("ROWSxCOLS", is_path=False)

    def check(self) -> None:
        super().check()
        if Recipe.density.name in self.given and self.style != "scattered":
            scattered = Recipe.style.set_to("scattered")
            raise MazeError(Message("{} goes with {}", Recipe.density, scattered))


class Size(Recipe, kw_only=False):
    rows: int
    cols: int


class GenerateArguments(Size):
    seed: int | None = None


@signature_of(GenerateArguments)
def generate(rows: int, cols: int, *, seed: int | None = None, **flags: Any) -> Maze:
    """A solvable maze of exactly this size. The same seed gives the same maze.

    The size includes the outer wall, except in the `lines` format, whose walls are not cells.
    """
    recipe = Recipe(**flags)
    if isinstance(seed, SupportsIndex):  # Random does not take NumPy's integers
        seed = operator.index(seed)
    size = operator.index(rows), operator.index(cols)
    text = carved(*size, seed, recipe.style, recipe.density, recipe.format)
    return parse(text, format=recipe.format)


class Generate(DirectCommand[GenerateOptions]):
    """Write a maze of exactly this size, with its start and goal marked."""

    options_type = GenerateOptions
    summary = "Write a maze that can be solved."
    main_options = (
        *(Recipe.style, Recipe.density, Series.seed, Series.count, Recipe.format, Saving.save),
    )
    examples = """
        astar generate 41x81 --seed 7 | astar solve
        astar generate 12x12 -f lines --count 6 --save worksheet.pdf > mazes.txt
        astar generate 20x30 --style scattered --density 0.25 -f matrix > field.txt
    """

    def run(self) -> int:
        options, several = self.options, self.options.count > 1
        size = re.fullmatch(r"(\d{1,12})[xX×](\d{1,12})", options.size)
        if not size:
            raise MazeError("the size is ROWSxCOLS, such as 21x41")
        first_seed = int.from_bytes(os.urandom(4), "big") if options.seed is None else options.seed
        pictures = None if options.save is None else Pictures(self.output, ["maze"], several, [])
        drawn = []
        for number, seed in enumerate(range(first_seed, first_seed + options.count), 1):
            maze = generate(int(size[1]), int(size[2]), seed=seed, **Recipe.of(options).given)
            if pictures:
                figure, suffix = SceneFigure(maze_scene(maze)), f"#{number}" if several else ""
                drawn.append(pictures.draw(figure, "maze", suffix, f"seed {seed}"))
            if number > 1:
                write([BETWEEN_MAZES])
            elif options.seed is None:
                what = "these mazes" if several else "this maze"
                tell(f"to make {what} again, add {Series.seed.set_to(seed)}")
            write([as_written(maze)])
        if pictures:
            pictures.finish(drawn)
        return 0


COMMAND = Generate
