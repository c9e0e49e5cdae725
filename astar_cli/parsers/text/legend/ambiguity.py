"""Find the symbols that have no meaning, or more than one."""

from collections.abc import Iterator
from typing import NamedTuple

from astar_cli.errors import quoted
from astar_cli.parsers.text.grid import MANY_COSTS, Grid, is_text, number
from astar_cli.parsers.text.legend.marks import Marks, given_indexes
from astar_cli.parsers.text.legend.meanings import SymbolMeanings

MAY_BE_AN_END = "could be an end"
SHORTEST_CORRIDOR = 5  # so many 1s from end to end are no mere obstacle between them

Doubt = tuple[set[str], str]  # some symbols, and what they could be


class Ambiguity(NamedTuple):
    """What is known of a grid's symbols, and what is not."""

    walls: set[str]
    floors: set[str]
    marks: Marks
    doubtful: set[str]
    reason: str = ""  # what the doubtful symbols could be


def ambiguity_of(meanings: SymbolMeanings) -> Ambiguity:
    grid, unknown = meanings.grid, set(meanings.grid.symbols - meanings.ground.keys())
    check_symbols(grid, unknown | (meanings.options.named & grid.symbols))
    doubts = [(unknown, "")] * bool(unknown) + [*_doubts(meanings, bool(unknown))]
    if spare := _spare_marks(meanings, bool(doubts)):
        doubts.append((spare, MAY_BE_AN_END))
    doubtful = {symbol for symbols, _ in doubts for symbol in symbols}
    walls, floors = meanings.walls, meanings.floors - meanings.costs.keys()
    # Among other symbols, 0 and 1 are still a matrix if they make up most of it.
    others = doubtful - {"0", "1"}
    is_matrix = others and "1" in doubtful and _commonest_two(grid) == {"0", "1"}
    if is_matrix and not any(map(grid.is_bordered_by, others)):
        walls, floors, doubtful = walls | {"1"}, floors - {"1"} | {"0"}, others
    return Ambiguity(
        walls=walls - doubtful,
        floors=floors - doubtful,
        marks=meanings.marks,
        doubtful=doubtful,
        reason=doubts[0][1] if len(doubts) == 1 else "",
    )


def check_symbols(grid: Grid, symbols: set[str]) -> None:
    """Refuse what no flag could make a cell."""
    for symbol in sorted(symbols, key=lambda s: grid.first_of([s])):
        if "\ufffd" in symbol or "\0" in symbol:
            problem = "this is not UTF-8 text; save the maze as UTF-8"
        elif symbol == "\t":
            problem = "a tab could be any number of cells; replace it with spaces"
        elif not is_text(symbol) or not (len(symbol) == 1 or _is_nameable(symbol)):
            problem = f"{quoted(symbol)} is not a cell; a cell is one character or a number"
        else:
            continue
        raise grid.error_at(grid.first_of([symbol]), problem)


def _is_nameable(symbol: str) -> bool:
    return symbol.isalnum() or symbol == MANY_COSTS or number(symbol) is not None


def _doubts(meanings: SymbolMeanings, has_unknown: bool) -> Iterator[Doubt]:
    """Symbols that a legend knows, but that could as well mean something else here."""
    grid, options, legend = meanings.grid, meanings.options, meanings.legend
    walls, floors = meanings.walls, meanings.floors - meanings.costs.keys()
    is_flagged, unnamed = bool(options.wall or options.floor), meanings.unnamed
    has_floor = floors or meanings.costs or meanings.old_path or legend.water or has_unknown
    repeated = {wall for wall in walls & unnamed if not has_floor and grid.count(wall) > 2}
    if len(repeated) > 1 or any(s.isalpha() and not grid.is_bordered_by(s, 0) for s in repeated):
        yield repeated, "could be the floor, since nothing else is"
    if legend.name == "matrix" and not (is_flagged or options.format) and _is_inside_out(meanings):
        yield {"0", "1"}, "could be either way round, since 0 is outside and 1 joins the ends"
    # With no wall in sight, even a format's own second floor may be meant as one.
    if (walls or legend.water or meanings.costs) and (is_flagged or not legend.loose):
        return
    numbers = meanings.numbers.keys() & meanings.floors
    harmless = [{" ", "."}] if legend.loose else [{" ", "."}, {"O", "o"}]
    if "0" in numbers and meanings.prices:
        is_terrain = MANY_COSTS in numbers or "0" not in _commonest_two(grid)
        yield {"0"} if is_terrain else numbers, "could be a wall, a mark or a cost"
    elif numbers - {"0"} == {"1"} and not is_flagged and (legend.loose or not has_unknown):
        yield {"1"}, "could be a wall or a cost"
    elif floors and _are_ends(meanings):
        yield numbers, "could be a mark or a cost"
    elif len(rivals := floors & unnamed) > 1 and rivals not in harmless:
        commonest = " " if walls and " " in rivals else max(sorted(rivals), key=grid.count)
        yield rivals - {commonest}, f"could be a wall or a mark, since {quoted(commonest)} is floor"
    if numbers and grid.separator and unnamed - meanings.numbers.keys() == {" "}:
        problem = "a number is missing; fill it in, or use --wall ' ' if blanks are walls"
        if numbers == {"1"}:
            problem = "is 1 the wall, or are the blanks? say which, with --wall 1 or --wall ' '"
        raise grid.error_at(grid.first_of(" "), problem)


def _is_inside_out(meanings: SymbolMeanings) -> bool:
    grid, marks = meanings.grid, meanings.marks
    if not (marks.start and marks.goal and "1" in grid.symbols and grid.is_bordered_by("0")):
        return False
    from astar_cli.parsers.text.legend.trails import Trail

    return Trail(grid, "1", marks, meanings.options).cells_between_ends() >= SHORTEST_CORRIDOR


def _are_ends(meanings: SymbolMeanings) -> bool:
    """Whether the only two digits are those that flags put the ends on, and one stands once."""
    grid, prices = meanings.grid, meanings.prices.keys()
    digits = prices | set(filter(str.isdigit, meanings.marks.start))
    if len(digits) != 2 or not any(map(grid.stands_once, digits)):
        return False
    return prices <= {grid.at(index) for index in given_indexes(grid, meanings.options)}


def _commonest_two(grid: Grid) -> set[str]:
    return set(sorted(sorted(grid.symbols), key=grid.count)[-2:])


def _spare_marks(meanings: SymbolMeanings, has_doubts: bool) -> set[str]:
    """Symbols that stand once and so may be an end, where one is missing or has no partner."""
    grid, marks, options = meanings.grid, meanings.marks, meanings.options
    missing = [end for end in marks.missing(options) if end == "start" or options.needs_goal]
    own_start, own_goal = marks.start and options.start is None, marks.goal and options.seeks_goal
    is_lone = bool(own_start) != bool(own_goal) and not marks.unused and options.needs_goal
    # Among other unknowns the marks may be items, and a T is as often a treasure as a target.
    is_shaky = (own_start or own_goal) and (has_doubts or (own_goal and marks.goal <= set("Tt")))
    if not (missing or is_lone or is_shaky) or meanings.legend.water:
        return set()
    single = {s for s in meanings.unnamed if (s.isalpha() or s == "@") and len(s) == 1}
    if missing or is_lone:
        single |= meanings.the_rest - set(meanings.legend.floors) - meanings.numbers.keys()
    else:
        single &= meanings.walls if len(meanings.walls) > 1 else set()
    return {
        symbol
        for symbol in single & meanings.ground.keys()
        if grid.stands_once(symbol)
        and (has_doubts or len(meanings.walls if symbol in meanings.walls else meanings.floors) > 1)
    }
