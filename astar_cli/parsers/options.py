"""The options that a parser is given, and the symbols that they name."""

from __future__ import annotations

from functools import cached_property

from astar_cli.mechanics import MECHANICS, Mechanics
from astar_cli.mechanics.base import Mechanic
from astar_cli.options.kinds import Switch
from astar_cli.options.places import Ends, Partial, Place, Places, is_symbol
from astar_cli.options.reading import Reading, Symbols
from astar_cli.options.rules import Topology
from astar_cli.options.settings import AnyOption
from astar_cli.options.symbols import BETWEEN_VALUES, characters, symbol_range


class Meaning(Symbols, Mechanics, Topology, Reading):
    """All that says what a file means, apart from its ends."""


class ReadOptions(Ends, Meaning, Partial):
    """What a file means, and what the caller needs of its maze."""

    stops: Places = Places()  # other places that will be asked for, so their symbols are floor
    needs_goal: Switch = Switch(default=True)
    needs_ends: Switch = Switch()  # the caller cannot give an end later, so none may be missing
    is_provisional: Switch = Switch()  # it is only to be looked at, so its walls may be in doubt

    @cached_property
    def mechanics(self) -> list[type[Mechanic]]:
        """Those whose options are given."""
        return [mechanic for mechanic in MECHANICS if self.in_use(mechanic.option())]

    @cached_property
    def numbers_are_claimed(self) -> bool:
        """Whether a mechanic gives every number a meaning, so that none is a cost or a label."""
        return any(mechanic.takes_numbers for mechanic in self.mechanics)

    @cached_property
    def rule_flags(self) -> list[AnyOption]:
        return [mechanic.option() for mechanic in self.mechanics]

    @cached_property
    def symbol_rule_flags(self) -> list[AnyOption]:
        """Those of `rule_flags` that need a grid of symbols."""
        return [each.option() for each in self.mechanics if each(self).needs_symbols()]

    @cached_property
    def seeks_goal(self) -> bool:
        """Whether it falls to the file to say where the goal is."""
        return self.needs_goal and not self.goal

    @cached_property
    def start_symbols(self) -> frozenset[str]:
        return _symbols(self.start)

    @cached_property
    def goal_symbols(self) -> frozenset[str]:
        return _symbols(self.goal)

    @cached_property
    def symbol_values(self) -> list[str]:
        """Each symbol, list or range that any flag names."""
        return [*self._list_values(), *self._single_values()]

    @cached_property
    def names_symbols(self) -> bool:
        return bool(self.symbol_values or self.numbers_are_claimed)

    @cached_property
    def named(self) -> frozenset[str]:
        """Every character that a flag gives a meaning to."""
        lists = self._list_values()
        if self.numbers_are_claimed:
            lists += ["a..z", "0..9"]
        listed = characters(BETWEEN_VALUES.join(lists))
        singles = _symbols(tuple(self._single_values()))
        return listed.union(symbol for symbol in singles if len(symbol) == 1)

    def _list_values(self) -> list[str]:
        """The values that may each list several symbols."""
        ground = [*self.wall.splitlines(), *self.floor.splitlines(), *dict(self.costs)]
        return ground + [value for each in self.mechanics for value in each(self).lists()]

    def _single_values(self) -> list[str]:
        """The values that are each one symbol or one range."""
        sides = [side for each in self.mechanics for side in each(self).sides()]
        return [*filter(is_symbol, (*self.start, *self.goal, *self.stops, *sides))]


def _symbols(places: tuple[Place, ...]) -> frozenset[str]:
    """The symbols among some places, with each range spelled out."""
    values = [place for place in places if is_symbol(place)]
    return frozenset(symbol for value in values for symbol in symbol_range(value) or [value])
