"""The refusal that lists the symbols in doubt, and the flags to offer for them."""

from collections.abc import Mapping, Sequence

from astar_cli.errors import MazeError, Message, quoted
from astar_cli.model.appearance import MANY_COSTS, SymbolMeaning, SymbolsInDoubt
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import AnyOption, Section
from astar_cli.options.symbols import flag_values
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.parsers.text.grid import SymbolGrid
from astar_cli.parsers.text.legend.ambiguity import Doubt, give_the_ends

MOST_LISTED = 100  # symbols in one message

_OTHER_RULES = Message.either(
    f'for anything else, see "{Section.MECHANICS.value}" in the help',
    "for anything else, see docs/rules.md",
)


def refusal(
    grid: SymbolGrid, known: Mapping[str, str], doubts: Sequence[Doubt], missing_ends: Sequence[str]
) -> SymbolsInDoubt:
    """The error that lists every symbol with its count, and what is `known` of it or else `?`.

    With no `doubts`, it is the `missing_ends` that are asked for.
    """
    in_order = sorted(grid.symbols, key=lambda symbol: grid.first_of([symbol]))
    doubtful = {symbol for doubt in doubts for symbol in doubt.symbols}
    meanings = [
        SymbolMeaning(symbol, grid.count(symbol), None if symbol in doubtful else known[symbol])
        for symbol in in_order
    ]
    if doubts:
        sentences = {frozenset(doubt.symbols): _sentence(doubt, in_order) for doubt in doubts}
        problem = ", and ".join(sentences.values())  # one for the same symbols is enough
        advice = _advice(doubts, meanings, missing_ends)
    else:
        problem = f"no {' or '.join(missing_ends)} is marked"
        advice = [give_the_ends(missing_ends)]
    listed = _listed(
        [f"{quoted(s)} ({cells:,}) {meaning or '?'}" for s, cells, meaning in meanings]
    )
    placed = MazeError(problem)
    if doubts:
        placed = grid.error_at(doubts[0].cell or grid.first_of(doubts[0].symbols), problem)
    error = SymbolsInDoubt(placed.problem, *advice)
    error.line, error.column = placed.line, placed.column
    error.listing = f"the symbols are {listed}"
    error.meanings, error.missing_ends = meanings, missing_ends
    error.tiles, error.cols, error.separator = grid.tiles, grid.cols, grid.separator
    return error


def _advice(
    doubts: Sequence[Doubt], meanings: Sequence[SymbolMeaning], missing_ends: Sequence[str]
) -> list[str]:
    advice = [piece for doubt in doubts for piece in (doubt.remedy, doubt.hint) if piece]
    if not all(doubt.remedy for doubt in doubts):
        is_wall_or_floor = all(doubt.is_final and not doubt.remedy for doubt in doubts)
        advice += _symbol_advice(meanings, missing_ends, is_wall_or_floor)
    doubtful = {symbol for doubt in doubts for symbol in doubt.symbols} - {MANY_COSTS}
    if any(len(symbol) > 1 and not symbol.isalnum() for symbol in doubtful):
        advice.append(Message("if the rows are split wrongly, {}", USE_LINES))
    return list(dict.fromkeys(advice))


def refusal_of_ends(
    grid: SymbolGrid, known: Mapping[str, str], cause: MazeError, missing_ends: Sequence[str]
) -> SymbolsInDoubt:
    """An error about the coordinates beside a grid, with all that it takes to ask for the ends."""
    error = refusal(grid, known, [], missing_ends)
    error.problem, error.advice, error.listing = cause.problem, cause.advice, ""
    error.line, error.column = cause.line, cause.column
    return error


def _sentence(doubt: Doubt, in_order: list[str]) -> str:
    symbols = [quoted(symbol) for symbol in in_order if symbol in doubt.symbols]
    return f"{_listed(symbols)} {doubt.reason}"


def _listed(items: list[str]) -> str:
    if len(items) > MOST_LISTED:
        return f"{', '.join(items[:MOST_LISTED])} and {len(items) - MOST_LISTED:,} more"
    return ", ".join(items)


def _symbol_advice(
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
    if any(each.meaning == "cost" for each in meanings):
        # Naming the floor would make walls of the costs.
        as_floor = Symbols.costs.set_to(f"{symbol}=1")
    as_wall = Message("if it is a wall, add {}", naming(Symbols.wall, "wall"))
    known = {each.meaning for each in meanings}
    if "wall" in known and known <= {"wall", "start", "goal", None}:  # no floor would be left
        alone = flag_values([symbol], are_characters)[0]
        as_wall = Message("if it is the only wall, add {}", Symbols.wall.set_to(alone))
    return [as_wall, Message("if it is floor, add {}", as_floor)]
