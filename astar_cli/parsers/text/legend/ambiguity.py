"""The rules by which a symbol is in doubt.

Each rule is a function that yields a `Doubt`, and its docstring gives the reason. A rule never
changes what a symbol means.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from itertools import islice
from typing import NamedTuple

from astar_cli.directions import STRAIGHT
from astar_cli.errors import Message, quoted
from astar_cli.model.appearance import MANY_COSTS
from astar_cli.model.regions import flood_fill, like_neighbours
from astar_cli.options.places import Ends
from astar_cli.options.reading import Reading
from astar_cli.options.settings import CELL
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.parsers.text.grid import SymbolGrid, is_text, number
from astar_cli.parsers.text.legend.legends import MATRIX, PATH
from astar_cli.parsers.text.legend.marks import Marks, given_indexes
from astar_cli.parsers.text.legend.meanings import SymbolMeanings

MOST_GAPS = 4  # in an outer wall; with more, it may be open ground among obstacles
SHORTEST_CORRIDOR = 5  # cells; fewer that touch both ends are just an obstacle between them

_SOLID = frozenset("#%█")  # these are drawn as walls, where a letter or @ could be anything
_BLANK = frozenset(" .")
_RINGS = frozenset("oO0")
_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


class Doubt(NamedTuple):
    """Some symbols, and what they could be."""

    symbols: Set[str]
    reason: str  # it follows the symbols in a sentence
    can_wait: bool = False  # it is about the ends alone, which a caller may yet give
    is_final: bool = False  # no evidence can settle it
    hint: str = ""  # a way out that the general advice does not give
    remedy: str = ""  # the one way out, where the general advice does not fit
    cell: int | None = None  # the index to point at, if not the first of these symbols


DoubtRule = Callable[[SymbolMeanings], Iterator[Doubt]]


def find_doubts(meanings: SymbolMeanings) -> list[Doubt]:
    """Every doubt about a grid's symbols."""
    grid, unknown = meanings.grid, meanings.unknown
    check_symbols(grid, unknown | (meanings.options.named & grid.symbols))
    doubts = list(unknown_symbols(unknown))
    for rule in _GROUND_RULES:
        doubts += rule(meanings)
    if meanings.numbers:
        doubts += _first_of(_NUMBER_RULES, meanings)
    doubts += doubts_about_marks(grid, meanings.marks, meanings.options)
    doubts += _goal_as_ground(meanings)
    doubts += _unused_mark_as_ground(meanings)
    return doubts + list(_rival_ends(meanings, doubts))


def check_symbols(grid: SymbolGrid, symbols: Iterable[str]) -> None:
    """Refuse what no flag could make a cell."""
    unprintable = [symbol for symbol in symbols if not is_text(symbol)]
    if not unprintable:
        return
    index = grid.first_of(unprintable)
    symbol = grid.at(index)
    if "\ufffd" in symbol or "\0" in symbol:
        raise grid.error_at(index, "this is not UTF-8 text", "save the maze as UTF-8")
    if symbol == "\t":
        problem, fix = "a tab could be any number of cells", "replace it with spaces"
    else:
        problem, fix = f"{quoted(symbol)} is not a cell, since it cannot be printed", "remove it"
    raise grid.error_at(index, problem, Message("{}, or {}", fix, USE_LINES))


def unknown_symbols(unknown: Set[str]) -> Iterator[Doubt]:
    """Neither a flag nor the format names them."""
    if unknown:
        yield Doubt(unknown, f"{'has' if len(unknown) == 1 else 'have'} no known meaning")


# Which symbols are walls and which are floor


def _no_floor(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """A maze has floor. If all its symbols are walls, one of them is probably not."""
    if meanings.floors or meanings.old_path or meanings.unknown or meanings.legend.water:
        return
    grid = meanings.grid
    walls = {wall for wall in meanings.walls & meanings.unnamed if grid.count(wall) > 2}
    is_open_letter = any(wall.isalpha() and not grid.is_bordered_by(wall, 0) for wall in walls)
    if len(walls) > 1 or is_open_letter:
        yield Doubt(walls, "could be the floor, since nothing else is")


def _two_floors(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Authors use one symbol for floor, so a second is as often a wall, an item or a mark."""
    floors = meanings.plain_floors & meanings.unnamed
    if len(floors) < 2 or _is_resolved(meanings):
        return
    if floors == {"O", "o"} and not meanings.legend.is_catch_all:
        return
    if floors == _BLANK and (meanings.walls or not _is_guessed(meanings)):
        return  # the dots are food or a trail
    if not meanings.walls:
        yield Doubt(floors, "could be a wall or floor, since nothing else is a wall")
        return
    main = " " if " " in floors else max(sorted(floors), key=meanings.grid.count)
    yield Doubt(floors - {main}, f"could be a wall or a mark, since {quoted(main)} is floor")


def _two_walls(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Beside another wall, `W` is as often water, `@` a player, and `x` a trail or a trap."""
    walls = meanings.walls
    if len(walls) < 2 or not (meanings.legend.is_catch_all and _is_guessed(meanings)):
        return
    rivals = {wall for wall in walls - _SOLID if len(wall) == 1}
    if rivals and walls != {"X", "x"} and (meanings.floors or meanings.old_path):
        yield Doubt(rivals, "could be a wall, an item or a mark")


def _ones_as_the_road(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """1 is the floor in many a matrix. It looks so if 0 is all round, and 1 joins the ends."""
    grid = meanings.grid
    if meanings.legend is not MATRIX or "1" not in meanings.walls or not _is_guessed(meanings):
        return
    if grid.is_bordered_by("0") and _is_corridor(grid, "1", meanings.marks):
        reason = "could be either way round, since 0 is outside and 1 joins the ends"
        yield Doubt({"0", "1"}, reason, is_final=True)


def _stars_as_the_road(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Neither stars nor rings are surely walls, so the stars may be the floor if they lead."""
    grid, floors, marks = meanings.grid, meanings.floors, meanings.marks
    if meanings.walls != {PATH} or len(floors) != 1 or not floors <= _RINGS:
        return
    if not _is_guessed(meanings) or meanings.old_path:  # a drawn path shows which is the floor
        return
    each_joins = all(_joins_the_ends(grid, symbol, marks) for symbol in (PATH, *floors))
    if (each_joins or _is_corridor(grid, PATH, marks)) and not grid.is_bordered_by(PATH):
        reason = "could be either way round, since the stars join the ends"
        yield Doubt({PATH, *floors}, reason, is_final=True)


def _open_matrix(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Until the ends are known, only an outer wall shows that 1 is not the floor."""
    if not (meanings.legend is MATRIX and meanings.unknown and "1" in meanings.walls):
        return
    has_ends = not meanings.marks.missing(meanings.options)
    if _is_guessed(meanings) and not (has_ends or meanings.grid.is_bordered_by("1")):
        yield Doubt({"0", "1"} & meanings.unnamed, "could be either way round")


def _caption_disagrees(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """A line beside the grid, such as "0 = wall", outranks what is usual, but is not parsed."""
    if _has_ground_flags(meanings.options):
        return
    for symbol, is_wall in meanings.grid.margin.said:
        if symbol in (meanings.floors if is_wall else meanings.walls) & meanings.unnamed:
            said, usual = ("a wall", "floor") if is_wall else ("floor", "a wall")
            reason = f"is usually {usual}, but a line beside the grid says that it is {said}"
            yield Doubt({symbol}, reason, is_final=True)


_GROUND_RULES = (
    _caption_disagrees,
    _no_floor,
    _two_floors,
    _two_walls,
    _ones_as_the_road,
    _stars_as_the_road,
    _open_matrix,
)


# Whether numbers are costs. Only the first of these rules that applies is reported.


def _zero_among_costs(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """No cost is 0 unless a flag says so, so numbers beside 0 are probably kinds of tile."""
    numbers = meanings.numbers.keys() & meanings.floors
    if "0" not in numbers or not meanings.own_costs or _is_resolved(meanings):
        return
    if MANY_COSTS in numbers:
        numbers = {"0"}
    elif _is_walled_matrix(meanings):
        numbers -= {"0", "1"}
    yield Doubt(numbers, "could be a wall, floor, a mark or a cost")


def _only_ones(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """A cost of 1 says nothing, so 1 as the only number is probably the wall."""
    numbers = meanings.numbers.keys() & meanings.floors
    if numbers - {"0"} != {"1"} or _has_ground_flags(meanings.options) or _is_resolved(meanings):
        return
    if meanings.legend.is_catch_all or not meanings.unknown:
        yield Doubt({"1"}, "could be a wall or a cost")


def _blank_among_numbers(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """An empty cell in a table of numbers may be a wall, or a number that was left out."""
    is_blank = meanings.grid.separator and meanings.unnamed - meanings.numbers.keys() == {" "}
    if is_blank and meanings.numbers.keys() & meanings.floors and not _is_resolved(meanings):
        yield Doubt({" "}, "could be a wall, floor or a missing number", is_final=True)


def _cost_closes_the_border(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """A number all round the grid is the id of a wall tile, unless it is the cheapest ground."""
    costs = meanings.own_costs
    if not costs or not _is_guessed(meanings):
        return
    lowest = 0 if meanings.plain_floors else min(costs.values())
    for symbol, cost in costs.items():
        if cost > lowest and meanings.grid.is_bordered_by(symbol, MOST_GAPS):
            yield _not_surely_costs(
                meanings, f"could be kinds of tile, since {quoted(symbol)} closes the border"
            )


def _digits_but_no_walls(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Among blank or written floor, with no other wall, the digits may be the walls."""
    costs = meanings.own_costs
    if not (costs and meanings.plain_floors and not meanings.walls and _is_guessed(meanings)):
        return
    if not meanings.has_path_that_no_cost_shortens():  # else it is shortest, whatever they are
        yield _not_surely_costs(meanings, "could be a wall or a cost, since nothing else is a wall")


def _rare_digits(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Digits that each occur once or twice among walls are often items, ends or portals."""
    costs, grid = meanings.own_costs, meanings.grid
    has_written_walls = any(number(wall) is None for wall in meanings.walls)
    if not (costs and has_written_walls and _is_guessed(meanings)):
        return
    if meanings.has_whole_path():  # it passes them by, whatever they are
        return
    if all(grid.count(symbol) <= 2 for symbol in costs):
        yield _not_surely_costs(meanings, "could be a mark, an item, a portal or a cost")


def _digits_under_the_ends(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """If the only two digits are where flags put the ends, they are probably the marks."""
    grid, costs = meanings.grid, meanings.own_costs.keys()
    digits = costs | set(filter(str.isdigit, meanings.marks.start))
    if len(digits) != 2 or not meanings.plain_floors or _is_resolved(meanings):
        return
    under_the_ends = {grid.at(index) for index in given_indexes(grid, meanings.options)}
    if costs and costs <= under_the_ends and any(map(grid.is_unique, digits)):
        yield Doubt(set(costs), "could be a mark or a cost")


def _corridors_of_one_cost(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """Two numbers, with 1 all round and the other from end to end, are a wall and a floor."""
    grid, costs, marks = meanings.grid, meanings.own_costs, meanings.marks
    if len(costs) != 2 or meanings.walls or not _is_guessed(meanings):
        return
    outer, inner = sorted(costs, key=costs.__getitem__)
    if grid.count(inner) < SHORTEST_CORRIDOR or not grid.is_bordered_by(outer, MOST_GAPS):
        return
    given = [grid.at(index) for index in given_indexes(grid, meanings.options)]
    if marks.start and marks.goal:
        runs_between = _is_corridor(grid, inner, marks)
    else:
        runs_between = set(given) == {inner}
    if runs_between:
        yield _not_surely_costs(
            meanings, f"could be kinds of tile, since {quoted(outer)} closes the border"
        )


_NUMBER_RULES = (
    _zero_among_costs,
    _only_ones,
    _blank_among_numbers,
    _cost_closes_the_border,
    _digits_but_no_walls,
    _rare_digits,
    _digits_under_the_ends,
    _corridors_of_one_cost,
)


# Which symbols are the ends


def doubts_about_marks(grid: SymbolGrid, marks: Marks, options: ReadOptions) -> Iterator[Doubt]:
    """The usual marks, where the file cannot mean them as the format does."""
    starts = sorted(index for symbol in marks.start for index in islice(grid.find(symbol), 2))
    if len(marks.start) > 1 and not options.start:
        reason, remedy = "could each be the start", give_the_ends(["start"])
        yield Doubt(marks.start, reason, is_final=True, remedy=remedy, cell=starts[1])
    elif len(starts) > 1 and not options.start:
        one, each = Ends.start.set_to(CELL), Ends.start.set_to(min(marks.start))
        remedy = Message("choose one start with {}, or any with {}", one, each)
        yield Doubt(
            marks.start, "marks a second start", is_final=True, remedy=remedy, cell=starts[1]
        )
    if not options.seeks_goal:
        return
    if len(marks.goal) > 1:
        remedy = give_the_ends(["goal"])
        yield Doubt(marks.goal, "could each be the goal", is_final=True, remedy=remedy)
        return
    # Given another start, S may be the exit, as in "sortie", and then F is a fire and G a ghost.
    has_spare_start = options.start_symbols and any(map(grid.is_unique, marks.unused_start))
    if (
        has_spare_start
        and marks.goal
        and marks.goal.isdisjoint("Ee.")
        and not options.numbers_are_claimed
    ):
        rivals, remedy = marks.goal | marks.unused_start, give_the_ends(["goal"])
        yield Doubt(rivals, "could each be the goal", can_wait=True, is_final=True, remedy=remedy)


def give_the_ends(ends: Sequence[str]) -> Message:
    options = Message.joined(" and ", (Ends.options[end] for end in ends))
    return Message("give {} as {}, a symbol, or a corner such as top-left", options, CELL)


def _goal_as_ground(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """A repeated T or F is less often several goals than trees, traps, fire or the floor."""
    goal = meanings.marks.goal
    if not meanings.options.seeks_goal or meanings.options.format or len(goal) != 1:
        return
    if goal <= set("TtFf") and not meanings.grid.is_unique(min(goal)):
        hint = Message(
            "if each {} is a goal, add {}", quoted(min(goal)), Ends.goal.set_to(min(goal))
        )
        yield Doubt(goal, "could be several goals, a wall or floor", is_final=True, hint=hint)


def _unused_mark_as_ground(meanings: SymbolMeanings) -> Iterator[Doubt]:
    """With the ends given elsewhere, many an S, T, F, A or B is a kind of tile and no mark."""
    grid = meanings.grid
    if not (meanings.marks.unused and _is_guessed(meanings)):
        return
    letters = {mark for mark in meanings.marks.unused if mark.upper() in set("STFAB")}
    letters -= {grid.at(index) for index in given_indexes(grid, meanings.options)}
    if many := {letter for letter in letters - meanings.named.stops if grid.count(letter) > 2}:
        yield Doubt(many, "could be a wall or floor")


def _rival_ends(meanings: SymbolMeanings, doubts: list[Doubt]) -> Iterator[Doubt]:
    """Where an end is missing or has no partner, any symbol that occurs once could be one."""
    grid, marks, options = meanings.grid, meanings.marks, meanings.options
    own_start = set() if options.start else marks.start
    own_goal = marks.goal if options.seeks_goal else set()
    is_lone = bool(own_start) != bool(own_goal) and options.needs_goal and not marks.unused
    if meanings.legend.water:
        return
    if is_lone or marks.missing(options):
        rivals = {s for s in meanings.unnamed if (s.isalpha() and len(s) == 1) or s == "@"}
        rivals |= meanings.the_rest - set(meanings.legend.floors) - meanings.numbers.keys()
    elif own_goal and own_goal <= set("Tt") and len(meanings.walls) > 1:
        # T is as often a treasure as a target, and then X is the exit.
        rivals = {wall for wall in meanings.walls & meanings.unnamed if wall.isalpha()}
    else:
        return
    in_doubt = {symbol for doubt in doubts for symbol in doubt.symbols}
    rivals = {s for s in rivals - in_doubt if grid.is_unique(s) and not _is_only(meanings, s)}
    if rivals:
        yield Doubt(rivals, "could be an end", can_wait=True)
    lone_mark = (own_start | own_goal) - in_doubt
    if is_lone and lone_mark and any(map(grid.is_unique, rivals | in_doubt)):
        yield Doubt(lone_mark, "could be an end or an item", can_wait=True)


def _is_only(meanings: SymbolMeanings, symbol: str) -> bool:
    """Whether a symbol is the only wall or the only floor, and so needed as that."""
    return {symbol} in (meanings.walls, meanings.floors) and not meanings.unknown


def known_meanings(meanings: SymbolMeanings) -> dict[str, str]:
    """What a refusal lists beside the symbols that are not in doubt."""
    if _is_walled_matrix(meanings):
        return meanings.in_words() | {"0": "floor", "1": "wall"}
    return meanings.in_words()


def _is_walled_matrix(meanings: SymbolMeanings) -> bool:
    """Whether the grid is a matrix with an outer wall of 1, whatever its other numbers are."""
    has_both = {"0", "1"} <= meanings.unnamed and not _has_ground_flags(meanings.options)
    return has_both and meanings.grid.is_bordered_by("1", MOST_GAPS)


def _not_surely_costs(meanings: SymbolMeanings, reason: str) -> Doubt:
    as_costs = Reading.format.set_to(meanings.legend.name)
    hint = Message("if each number is the cost of its cell, give {}", as_costs)
    return Doubt(set(meanings.own_costs), reason, hint=hint)


def _first_of(rules: Iterable[DoubtRule], meanings: SymbolMeanings) -> list[Doubt]:
    for rule in rules:
        if doubts := list(rule(meanings)):
            return doubts
    return []


def _has_ground_flags(options: ReadOptions) -> bool:
    return bool(options.wall or options.floor)


def _is_guessed(meanings: SymbolMeanings) -> bool:
    """Whether no flag says anything about the ground."""
    options = meanings.options
    return not (options.format or options.costs or _has_ground_flags(options))


def _is_resolved(meanings: SymbolMeanings) -> bool:
    """Whether there are walls or costs, and flags or a strict format vouch for the rest."""
    legend = meanings.legend
    has_obstacles = bool(meanings.walls or meanings.costs or legend.water)
    return has_obstacles and (_has_ground_flags(meanings.options) or not legend.is_catch_all)


def _is_corridor(grid: SymbolGrid, symbol: str, marks: Marks) -> bool:
    """Whether a symbol joins the ends, and by more than the few cells of a small obstacle."""
    if not (marks.start and marks.goal):
        return False
    near = {divmod(grid.first_of(marks.start), grid.cols)}
    for _ in range(SHORTEST_CORRIDOR):
        beside = {(row + down, col + right) for row, col in near for down, right in _SIDES}
        held = {
            (row, col): grid.at(row * grid.cols + col)
            for row, col in beside
            if 0 <= row < grid.rows and 0 <= col < grid.cols
        }
        if not marks.goal.isdisjoint(held.values()):
            return False
        near = {cell for cell in held if held[cell] == symbol}
        if not near:
            return False
    return _joins_the_ends(grid, symbol, marks)


def _joins_the_ends(grid: SymbolGrid, symbol: str, marks: Marks) -> bool:
    if not marks.start:
        return False
    ground = grid.coded(dict.fromkeys([symbol, *marks.symbols], 1))
    moves = like_neighbours(ground, grid.rows, grid.cols, STRAIGHT)
    reached = flood_fill(moves, grid.cols, [grid.first_of(marks.start)])
    return any(reached[index] for goal in marks.goal for index in grid.find(goal))
