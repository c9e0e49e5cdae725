"""The flags to offer for symbols that are in doubt."""

from collections.abc import Sequence

from astar_cli.errors import Message
from astar_cli.model.appearance import MANY_COSTS, SymbolMeaning
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import CELL, AnyOption, Section
from astar_cli.options.symbols import flag_values

_OTHER_RULES = Message.either(
    f'for anything else, see "{Section.MECHANICS.value}" in the help',
    "for anything else, see docs/rules.md",
)


def give_the_ends(ends: Sequence[str]) -> Message:
    options = Message.joined(" and ", (Ends.options[end] for end in ends))
    return Message("give {} as {}, a symbol, or a corner such as top-left", options, CELL)


def symbol_advice(
    meanings: Sequence[SymbolMeaning], missing_ends: Sequence[str], is_wall_or_floor: bool
) -> list[str]:
    """What to add for the symbols that have no meaning, as a piece for each likely one."""
    doubtful = [each for each in meanings if each.meaning is None]
    may_be_end = bool(missing_ends) and any(each.cells == 1 for each in doubtful)
    takes_costs = all(each.meaning != "line" for each in meanings)
    if len(doubtful) == 1 and all(each.symbol != MANY_COSTS for each in meanings):
        symbol = doubtful[0].symbol
        advice = _as_wall_or_floor(symbol, meanings)
        ends = Message.joined(" or ", (Ends.options[end].set_to(symbol) for end in missing_ends))
        as_end = Message("if it is the {}, add {}", " or the ".join(missing_ends), ends)
        as_cost = Message("if it has a cost, add {}", Symbols.costs.set_to(f"{symbol}=N"))
    else:
        advice = [
            Message(
                "name all the walls with {} and all the floor with {}", Symbols.wall, Symbols.floor
            )
        ]
        as_end = give_the_ends(missing_ends)
        as_cost = Message("give any that has a cost as {}", Symbols.costs.set_to("SYMBOL=N"))
    if is_wall_or_floor:
        return [*advice]
    if may_be_end:
        return [as_end, *advice]
    return [*advice, as_cost, _OTHER_RULES] if takes_costs else [*advice, _OTHER_RULES]


def _as_wall_or_floor(symbol: str, meanings: Sequence[SymbolMeaning]) -> list[Message]:
    """Each flag names the known symbols too, since it makes all the rest the other kind."""
    are_characters = all(len(each.symbol) == 1 for each in meanings)

    def naming(option: AnyOption, meaning: str) -> Message:
        known = [each.symbol for each in meanings if each.meaning == meaning]
        values = flag_values([*known, symbol], are_characters)
        flags = [option.set_to(value) for value in values]
        if len(flags) == 1:
            return flags[0]
        return Message.either(" ".join(flags), f"{option.for_python}{values}")

    as_floor = naming(Symbols.floor, "floor")
    if any(
        each.meaning == "cost" for each in meanings
    ):  # naming the floor would make walls of them
        as_floor = Symbols.costs.set_to(f"{symbol}=1")
    return [
        Message("if it is a wall, add {}", naming(Symbols.wall, "wall")),
        Message("if it is floor, add {}", as_floor),
    ]
