"""The flags that commands share. The library parses their values, as it does astar.toml's."""

from functools import partial
from typing import Any

import click

from astar_cli.cli.help import GROUPS, Option
from astar_cli.options.rules import ALGORITHMS, CHOICES
from astar_cli.render.records import FORMS


class UncheckedPath(click.types.StringParamType):
    """A path that is checked only when it is read, so that one bad file cannot stop a batch."""

    name = "path"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return value

    def shell_complete(self, ctx: click.Context, param: click.Parameter, incomplete: str) -> Any:
        return click.Path().shell_complete(ctx, param, incomplete)


PATH = UncheckedPath()

_ends, _symbols, _rules, _reading, _moving, _searching, _output = (
    partial(Option, group=title) for title in GROUPS
)


def choice(names: Any) -> click.Choice[Any]:
    return click.Choice(list(names), case_sensitive=False)


def ignored(*options: Option) -> list[click.Option]:
    """Flags that a command accepts, but neither uses nor lists in its help."""
    return [
        click.Option(
            option.opts,
            type=option.type,
            is_flag=option.is_flag,
            help=option.help,
            hidden=True,
            expose_value=False,
        )
        for option in options
    ]


START = _ends(
    "--start",
    multiple=True,
    metavar="WHERE",
    help="ROW,COL from 0, a symbol, or a name like top-left. On a robot's map, X,Ym in metres. "
    "Repeat it for the best of several starts.",
)
GOAL = _ends(
    "--goal",
    multiple=True,
    metavar="WHERE",
    help="As --start, or edge for any way out. Repeat it for the nearest of several goals.",
)
REQUIRE = _ends(
    "--require",
    multiple=True,
    metavar="WHERE",
    help="A cell or a symbol that must be in reach. It repeats.",
)

SYMBOLS = [
    _symbols(
        "--wall",
        multiple=True,
        metavar="SYMBOLS",
        help="The walls, as in '#%', 1,2 or 65..100. Without --floor, the rest are floor. "
        "In a picture, a colour as #rrggbb.",
    ),
    _symbols(
        "--floor",
        multiple=True,
        metavar="SYMBOLS",
        help="What can be walked on. Without --wall, the rest are walls. "
        "In a picture, dark, light or a colour.",
    ),
    _symbols(
        "--cost", "costs", multiple=True, metavar="SYMBOL=N", help="Entering that symbol costs N."
    ),
]
RULES = [
    _rules(
        "--door",
        multiple=True,
        metavar="D=k",
        help="The door D opens with the key k. A..Z=a..z pairs two ranges.",
    ),
    _rules(
        "--portal",
        multiple=True,
        metavar="SYMBOLS",
        help="The two cells of each symbol are joined. o=O leads one way, as does 1,2=5,6 "
        "between two cells.",
    ),
    _rules(
        "--one-way",
        multiple=True,
        metavar="SYMBOL=WAYS",
        help="The cell can be left only in these directions, as in v=S or L=N,E. "
        "The arrows '^v<>' need no directions.",
    ),
    _rules("--ice", multiple=True, metavar="SYMBOLS", help="Slide on these until blocked."),
    _rules(
        "--climb",
        metavar="UP[,DOWN]",
        help="Numbers, or a to z, are heights. A step may rise by UP, and fall by DOWN or else "
        "by any amount.",
    ),
    _rules("--wrap", is_flag=True, help="Opposite edges are joined."),
    _rules(
        "--stack",
        is_flag=True,
        help="The file's blocks are storeys, joined wherever there is floor.",
    ),
    _rules(
        "--stairs",
        multiple=True,
        metavar="SYMBOL|A=B",
        help="The file's blocks are storeys, joined only by these stairs.",
    ),
]
READING = [
    _reading(
        "-f", "--format", metavar="NAME", help="The input's format. astar formats lists them."
    ),
    _reading("--lines", metavar="A..B", help="Exactly these lines, from 1, are the rows."),
    _reading(
        "--delimiter",
        metavar="X",
        help="What separates the cells: a character, space, tab or none.",
    ),
    _reading("--maze", type=int, metavar="N", help="Which of a file's mazes, from 1."),
    _reading("--layer", multiple=True, metavar="NAME", help="A level's layer of walls."),
    _reading("--cells", is_flag=True, help="Read a picture of a square maze as its cells."),
    _reading(
        "--threshold",
        type=click.IntRange(1, 255),
        metavar="N",
        help="The brightness, from 1 to 255, between a picture's floor and its walls.",
    ),
    _reading(
        "--config",
        type=PATH,
        metavar="FILE",
        help="Take flags from FILE, and not from the astar.toml in the maze's folder.",
    ),
    _reading("--no-config", is_flag=True, help="Ignore astar.toml."),
]
MAZE = [*SYMBOLS, *RULES, *READING]  # all that says what a file means
MAP = _reading(
    "--map",
    type=PATH,
    metavar="PATH",
    help="The map, or a folder of maps. It is needed if the scenario file does not lead to it.",
)

STEPS = [
    _moving(
        "-c",
        "--connectivity",
        type=click.Choice(CHOICES["connectivity"]),
        metavar="4|8",
        help="8 allows diagonal steps. The default is the format's own rule, or 4.",
    ),
    _moving(
        "--corners",
        type=choice(CHOICES["corners"]),
        metavar="RULE",
        help="For diagonal steps: avoid, cut or squeeze. They need both of the cells beside the "
        "step to be free, one of them, or neither.",
    ),
    _moving(
        "--step-costs",
        metavar="S,D",
        help="Of a straight and a diagonal step, as in 10,14. exact is 1 and the root of 2.",
    ),
]
MOVER = [
    _moving("--size", type=int, metavar="N", help="The mover covers N x N cells."),
    _moving("--radius", metavar="R", help="Keep more than R cells, or Rm metres, from walls."),
]
TURNS = [
    _moving("--turn-cost", type=float, metavar="N", help="The cost of turning by 90 degrees."),
    _moving(
        "--facing",
        type=choice(CHOICES["facing"]),
        metavar="N|E|S|W",
        help="The heading at the start.",
    ),
]
ROUTE = [
    _moving("--fewest-turns", is_flag=True, help="Of the shortest paths, take the straightest."),
    _moving(
        "--via",
        multiple=True,
        metavar="WHERE",
        help="A stop on the way. Repeat it for more, in order.",
    ),
    _moving("--visit-all", is_flag=True, help="Visit every goal, in the cheapest order."),
    _moving("--return", "return_", is_flag=True, help="With --visit-all, end at the start."),
]
PARTIAL = _moving("--partial", is_flag=True, help="With no path, go as near the goal as possible.")
SMOOTH = _moving("--smooth", is_flag=True, help="Join the waypoints by lines at any angle.")
WITHIN = _moving("--within", type=float, metavar="COST", help="Go no farther than this cost.")

_ALGORITHM = partial(
    _searching, "-a", "--algorithm", type=choice([*ALGORITHMS, "ucs"]), metavar="NAME"
)
_HEURISTIC = partial(
    _searching, "-H", "--heuristic", type=choice(CHOICES["heuristic"]), metavar="NAME"
)
_HEURISTIC_NAMES = ", ".join(CHOICES["heuristic"])
RANKING = [
    _searching(
        "--weight",
        type=float,
        metavar="W",
        help="Weighted A*: F = G + W x H. Above 1 it is quicker, but the path may not be shortest.",
    ),
    _searching(
        "--ties",
        type=choice(CHOICES["ties"]),
        metavar="newest|oldest",
        help="Which of two cells with equal F goes first.",
    ),
    _searching("--order", metavar="NSEW", help="The order in which neighbours are opened."),
]
SEARCH = [
    _ALGORITHM(help=f"{', '.join(ALGORITHMS)}. ucs means dijkstra."),
    _HEURISTIC(
        help=f"The estimate H of the cost to the goal. One of {_HEURISTIC_NAMES}. "
        "The default, auto, is the tightest that never overestimates."
    ),
    *RANKING,
]
COMPARED = [
    _ALGORITHM(
        multiple=True, help=f"An algorithm to compare; it repeats. One of {', '.join(ALGORITHMS)}."
    ),
    _HEURISTIC(
        multiple=True, help=f"A heuristic to compare; it repeats. One of {_HEURISTIC_NAMES}."
    ),
]
ALL_SHORTEST = _searching(
    "--all-shortest", is_flag=True, help="Count the shortest paths, and shade every cell on one."
)

JSON = _output("--json", is_flag=True, help="Print one JSON object a line.")
RECORDS = [JSON, _output("--csv", is_flag=True, help="Print CSV rows.")]
SAVE = _output(
    "--save",
    type=PATH,
    metavar="FILE",
    help="Also draw a picture: .png, .svg or .pdf. A .gif plays the search of solve. "
    "For several inputs, give a .pdf, or a folder as in solved/.",
)
TITLE = _output("--title", metavar="TEXT", help="Head each page or picture of --save with this.")
VIEWS = [
    *RECORDS,
    _output("-q", "--quiet", is_flag=True, help="Answer by the exit status alone."),
    _output("--grid", is_flag=True, help="Draw every input, however many there are."),
    _output("--table", is_flag=True, help="Print a line for each input, however few there are."),
    SAVE,
    TITLE,
]
SOLUTION_OUTPUT = [
    _output(
        "--print",
        type=choice(FORMS),
        metavar="WHAT",
        help=f"Print only: {', '.join(FORMS)}.",
    ),
    _output("--no-stats", is_flag=True, help="Print the grid alone."),
    _output("--all-steps", is_flag=True, help="Print every row of the G/H/F table."),
    _output("--time", is_flag=True, help="Add the search time."),
    _output(
        "--show",
        type=choice(["g", "h", "f", "explored"]),
        metavar="WHAT",
        help="Write g, h or f in each cell reached, or shade those explored.",
    ),
    _output("--animate", is_flag=True, help="Play the search on the terminal."),
    _output(
        "--speed", type=float, metavar="TIMES", help="How much faster to play --animate or a .gif."
    ),
]
DISTANCES = _output(
    "--distances", is_flag=True, help="Print the costs as a CSV grid. With --json, add them to it."
)
TRACE_OUTPUT = [
    _output("--open", is_flag=True, help="Add the whole open list to each step."),
    _output("--limit", type=click.IntRange(1, 2**31 - 1), metavar="N", help="Stop after N steps."),
]
JOBS = _output(
    "-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="Run a batch on N processes."
)
COLOR = _output(
    "--color",
    type=click.Choice(["auto", "always", "never"]),
    default="auto",
    is_eager=True,  # so that it is known when another flag is refused
    metavar="WHEN",
    help="always, never, or auto: on a terminal, unless NO_COLOR is set.",
)
