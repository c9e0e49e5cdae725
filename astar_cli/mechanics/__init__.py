"""The options for the rules that a maze's own cells have."""

import math
from collections.abc import Iterable

from astar_cli.directions import COMPASS, EAST, NORTH, SOUTH, WEST, direction_set
from astar_cli.errors import MazeError, Message
from astar_cli.options.kinds import Repeated, RepeatedPairs, Switch, Values, as_typed, invalid
from astar_cli.options.settings import Option, Section, Settings
from astar_cli.options.symbols import paired_symbols, split_pair, typed_number

_ARROWS = {"^": NORTH, "v": SOUTH, "<": WEST, ">": EAST}

Links = tuple[tuple[str, str | None], ...]  # from and to, or else some symbols and None


def _read_doors(values: list[str]) -> tuple[tuple[str, str], ...]:
    """Each door with its key, from `DOOR=KEY`."""
    pairs = []
    for value in values:
        pair = split_pair(value)
        if pair is None or pair[0] == pair[1]:
            raise invalid(Mechanics.door, "DOOR=KEY, as in D=k or A..Z=a..z", value)
        paired_symbols(Mechanics.door, *pair)
        pairs.append(pair)
    return tuple(pairs)


def _read_links(values: list[str]) -> Links:
    return tuple(split_pair(value) or (value, None) for value in values)


def _read_one_ways(values: list[str]) -> tuple[tuple[str, int], ...]:
    """Each symbol with the set of directions in which it can be left."""
    exits = []
    for value in values:
        symbol, _, ways = value.rpartition("=")
        names = ways.upper().replace(",", " ").split()
        if set(value) <= _ARROWS.keys():
            exits += [(arrow, direction_set([_ARROWS[arrow]])) for arrow in value]
        elif symbol and names and set(names) <= set(COMPASS):
            exits.append((symbol, direction_set(map(COMPASS.index, names))))
        else:
            allowed = "any of ^ v < >, or a symbol and compass directions, as in v=S or L=N,E"
            raise invalid(Mechanics.one_way, allowed, value)
    return tuple(exits)


def _read_climb(climb: str | float | Iterable[float]) -> tuple[float, float]:
    """The greatest rise and the greatest fall of a step, from `UP[,DOWN]`."""
    limits = [typed_number(part.strip()) for part in as_typed(climb).split(",")]
    if len(limits) > 2 or not all(limit >= 0 for limit in limits):
        allowed = "UP or UP,DOWN: the most that a step may rise and fall, each 0 or more"
        raise invalid(Mechanics.climb, allowed, as_typed(climb))
    return limits[0], limits[1] if len(limits) == 2 else math.inf


class Mechanics(Settings, section=Section.MECHANICS):
    door: RepeatedPairs[tuple[tuple[str, str], ...]] = RepeatedPairs(
        read=_read_doors,
        metavar="D=k",
        help="The door D opens with the key k. A..Z=a..z pairs two ranges.",
    )
    portal: RepeatedPairs[Links] = RepeatedPairs(
        read=_read_links,
        metavar="SYMBOLS",
        help="The two cells of each symbol are joined. o=O leads one way, as does 1,2=5,6 "
        "between two cells.",
    )
    one_way: RepeatedPairs[tuple[tuple[str, int], ...]] = RepeatedPairs(
        read=_read_one_ways,
        metavar="SYMBOL=WAYS",
        help="The cell can be left only in these directions, as in v=S or L=N,E. "
        "The arrows '^v<>' need no directions.",
    )
    ice: Repeated[Values, tuple[str, ...]] = Repeated(
        read=tuple, metavar="SYMBOLS", help="Slide on these until blocked."
    )
    climb: Option[str | float | tuple[float, float], tuple[float, float] | None] = Option(
        default=None,
        read=_read_climb,
        metavar="UP[,DOWN]",
        help="Numbers, or a to z, are heights. A step may rise by UP, and fall by DOWN or else "
        "by any amount.",
    )
    stack: Switch = Switch(help="The file's blocks are storeys, joined wherever there is floor.")
    stairs: RepeatedPairs[Links] = RepeatedPairs(
        read=_read_links,
        metavar="SYMBOL|A=B",
        help="The file's blocks are storeys, joined only by these stairs.",
    )

    def check(self) -> None:
        super().check()
        if self.climb:
            for option in self.in_use(
                Mechanics.door, Mechanics.portal, Mechanics.one_way, Mechanics.ice
            ):
                problem = Message("{} and {} cannot be used together", Mechanics.climb, option)
                raise MazeError(problem, "every floor cell is a height")
        if self.stack and self.stairs:
            problem = Message(
                "{} joins storeys at all their floor, and {} only at stairs",
                Mechanics.stack,
                Mechanics.stairs,
            )
            raise MazeError(problem, "give one")
