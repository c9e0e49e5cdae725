"""Reading and judging of a written route: moves, commands, cells or a JSON record.

Each answer has one plain reading, which is the one that is judged. Other readings never earn a
better mark: if one of them would, the answer is unreadable.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise, product, repeat, starmap
from typing import NamedTuple

from astar_cli.commands.check.remarks import CANNOT_READ, find_route
from astar_cli.commands.check.tokens import ROUTE, Kind, Token, diagonal, link_symbols_of
from astar_cli.directions import COMPASS, LINK, NO_HEADING, NORTH, PREVIOUS_STOREY, Cell, turn
from astar_cli.errors import MazeError
from astar_cli.model.maze import Maze
from astar_cli.model.places import cell_at
from astar_cli.model.results import Assessment
from astar_cli.model.solution import Solution
from astar_cli.options.output import Records
from astar_cli.options.places import Via, read_place
from astar_cli.search.judge import Judge

MOST_STEPS = 1_000_000  # that an answer may take beyond twice those of the shortest route
MOST_OPEN_JUMPS = 8  # that are each tried as a jump and as a line; any more go all one way

Run = tuple[bytes, int]  # moves, and how often they are made
Step = tuple[int, int]  # down and right

JUMP: Step = (0, 0)  # stands for a link, or a step across a wrapped edge, in a list of cells

_LISTED_CELL = re.compile(r"(-?[0-9]{1,20}) ?, ?(-?[0-9]{1,20})(?![0-9])")
_RANKS = {"illegal": 0, "longer": 1, "shortest": 2}
_TURNS = {"L": -1, "R": 1}
_ANGLES = (45, 90, 135, 180)


def judge_written(lines: Sequence[str], judge: Judge, shortest: Solution) -> Assessment:
    """The assessment of a written answer. Raises `MazeError` if it cannot be read for sure."""
    if re.match(r'\s*{\s*"', "".join(lines[:20])):
        lines = [_route_of_record("\n".join(lines))]
    elif lines and lines[0].startswith("source,status,"):
        advice = f"give the one that solve {Records.json} prints"
        raise MazeError("a record in CSV holds no route", advice)
    tokens, unsure_before, unsure_after = find_route(lines, shortest)
    kinds = {token.kind for token in tokens}
    if Kind.CELL in kinds:
        assessment = _judge_cells(tokens, judge, shortest)
    elif Kind.FORWARD in kinds:
        assessment = _judge_commands(tokens, judge, shortest)
    else:
        assessment = _judge_moves(tokens, judge, shortest)
    if assessment.status == "illegal":
        if unsure_before:
            raise unsure_before.error(CANNOT_READ)
        if unsure_after and assessment.step is None:  # every step is legal, so more might fix it
            raise unsure_after.error(CANNOT_READ)
    return assessment


def judge_every_cell(lines: Sequence[str], judge: Judge) -> Assessment:
    """Under a rule's own moves, a cell that repeats is a wait, and none may be left out."""
    text = "\n".join(lines)
    if re.search(r"[^\s,;()\[\]]", _LISTED_CELL.sub("", text)):
        raise MazeError("under a rule's successors, an answer is a list of cells, each ROW,COL")
    return judge.cells((int(row), int(col)) for row, col in _LISTED_CELL.findall(text))


def _route_of_record(text: str) -> str:
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        raise MazeError("this is not one whole JSON record") from None
    if record.get("status") == "error" or not record.keys() & {"path", "moves"}:
        raise MazeError("the record has no path or moves")
    route = record.get("path") or record.get("moves") or []
    return json.dumps(route, ensure_ascii=False)


def _best(assessments: Iterable[Assessment]) -> Assessment:
    """The best of the routes that an answer leaves open, or else the one that gets farthest."""

    def merit(assessment: Assessment) -> tuple[int, float]:
        if assessment.cost is None:
            return _RANKS[assessment.status], len(assessment.route.path)
        return _RANKS[assessment.status], -assessment.cost

    return max(assessments, key=merit)


# Moves


def _judge_moves(tokens: list[Token], judge: Judge, shortest: Solution) -> Assessment:
    tokens = _without_total(_with_diagonals(tokens, shortest.rules.connectivity))
    assessment = judge.moves(_expanded(_runs(tokens), shortest))
    if [token.text for token in tokens] == ["UP"] and "P" in link_symbols_of(shortest.maze):
        return _best([assessment, judge.moves([NORTH, LINK])])  # a word, or two letters
    if assessment.status == "shortest":
        return assessment
    for token, doubt, other_tokens, advice in _other_readings(tokens, shortest.rules.connectivity):
        other = None
        with suppress(MazeError):
            other = judge.moves(_expanded(_runs(other_tokens), shortest))
        if other is not None and _RANKS[other.status] > _RANKS[assessment.status]:
            raise token.error(f"cannot tell whether {doubt}", *advice)
    return assessment


def _with_diagonals(tokens: list[Token], connectivity: int) -> list[Token]:
    """DR and SE are diagonals if the moves stand apart, as in `R DR D`. Else they are letters."""
    letters = [token for token in tokens if token.kind in (Kind.UDLR, Kind.NSEW)]
    pairs = [token for token in letters if len(token.moves) > 1]
    if not pairs or not all(re.fullmatch("(?i)[UD][LR]|[NS][EW]", pair.text) for pair in pairs):
        return tokens
    if connectivity > 4:
        return [token._replace(moves=diagonal(token.moves)) for token in tokens]
    has_counts = any(token.kind is Kind.NUMBER for token in tokens)  # as in DR2D2
    if len(pairs) < len(letters) and not has_counts:
        raise pairs[0].error("cannot tell whether {} is two moves or a diagonal", "moves are 4-way")
    return tokens


def _without_total(tokens: list[Token]) -> list[Token]:
    """Drop the number in `D R R D 4`, `RD 2` or `R2 D (3 moves)`, which counts the whole route."""
    numbers = [token for token in tokens if token.kind is Kind.NUMBER]
    if len(numbers) > 1 and _stands_apart(tokens) == numbers[-1:] and _ends_with_total(tokens):
        return tokens[:-1]
    if len(numbers) != 1 or numbers[0] is not tokens[-1] or tokens[-2].kind is Kind.TIMES:
        return tokens
    steps = sum(len(token.moves) for token in tokens)
    # In `right down 2` it is likelier to repeat the last move.
    could_be_total = steps >= 4 or len(tokens[-2].moves) > 1
    if could_be_total and numbers[0].text == str(steps) and not tokens[-2].touches(numbers[0]):
        return tokens[:-1]
    return tokens


def _stands_apart(tokens: list[Token]) -> list[Token]:
    """The numbers that a bracket or a dash parts from the move before them."""
    return [
        number
        for move, number in pairwise(tokens)
        if move.moves and number.kind is Kind.NUMBER
        if number.start > move.start + len(move.text) + 1
    ]


def _ends_with_total(tokens: list[Token]) -> bool:
    """Whether the last token is the number of steps that the others make."""
    if tokens[-1].kind is not Kind.NUMBER or tokens[-2].touches(tokens[-1]):
        return False
    try:
        return tokens[-1].number == sum(len(moves) * count for moves, count in _runs(tokens[:-1]))
    except MazeError:
        return False


def _runs(tokens: list[Token]) -> list[Run]:
    """The moves with their counts, which are read within each phrase between commas."""
    runs: list[Run] = []
    for phrase in _phrases(tokens):
        counts_lead = _counts_lead(phrase)
        counts = {}
        for n, token in enumerate(phrase):
            if token.kind is Kind.NUMBER:
                owner = n + 1 if counts_lead else n - 1
                if not _can_count(phrase, n, owner):
                    raise token.error("cannot tell which move {} counts", "write it as R2 D3")
                counts[owner] = token.number
        for n, token in enumerate(phrase):
            if n not in counts:
                runs.append((token.moves, 1))
            elif counts_lead:
                runs += [(token.moves[:1], counts[n]), (token.moves[1:], 1)]
            else:
                runs += [(token.moves[:-1], 1), (token.moves[-1:], counts[n])]
    return runs


def _phrases(tokens: list[Token]) -> Iterator[list[Token]]:
    """The moves and numbers between one break and the next."""
    for is_break, phrase in groupby(tokens, key=lambda token: token.kind is Kind.BREAK):
        kept = [token for token in phrase if token.kind in ROUTE or token.kind is Kind.NUMBER]
        if kept and not is_break:
            yield kept


def _counts_lead(phrase: list[Token]) -> bool:
    """Whether a phrase's counts stand before their moves, as in `2R 3D`, or after them."""
    numbers = [n for n, token in enumerate(phrase) if token.kind is Kind.NUMBER]
    if not numbers or numbers[-1] == len(phrase) - 1:
        return False
    if numbers[0] == 0:
        return True
    # A move at each end, as in `D R2 D`: a count belongs to the move that it touches.
    sides = {(phrase[n - 1].touches(phrase[n]), phrase[n].touches(phrase[n + 1])) for n in numbers}
    if sides not in ({(True, False)}, {(False, True)}):
        raise phrase[numbers[0]].error("cannot tell which move {} counts", "add commas")
    return sides == {(False, True)}


def _can_count(phrase: list[Token], number: int, owner: int) -> bool:
    """A number counts one move. Of several letters it counts the one that it touches."""
    if not 0 <= owner < len(phrase) or phrase[owner].kind is Kind.NUMBER:
        return False
    first, second = sorted((number, owner))
    return len(phrase[owner].moves) == 1 or phrase[first].touches(phrase[second])


def _expanded(runs: Iterable[Run], shortest: Solution) -> Iterator[int]:
    """Each move in turn. It is lazy, since a few bytes can ask for a billion steps."""
    limit = MOST_STEPS + 2 * len(shortest.path)
    steps = 0
    for moves, count in runs:
        for move in moves:
            yield from repeat(move, min(count, limit - steps))
            steps += count
            if steps > limit:
                raise MazeError("the route is too long to judge", f"the limit is {limit:,} steps")


class OtherReading(NamedTuple):
    """What else some moves could mean. The doubt about `token` completes "cannot tell whether"."""

    token: Token
    doubt: str
    tokens: list[Token]
    advice: tuple[str, ...] = ()


def _other_readings(tokens: list[Token], connectivity: int) -> Iterator[OtherReading]:
    if not tokens:
        return
    yield from _without_stray_moves(tokens)
    yield from _without_numbers(tokens)
    if connectivity > 4:
        yield from _with_moves_joined(tokens)
    else:
        yield from _with_diagonals_split(tokens)


def _without(tokens: list[Token], doubtful: Iterable[Token]) -> list[Token]:
    dropped = set(doubtful)
    return [token for token in tokens if token not in dropped]


def _without_stray_moves(tokens: list[Token]) -> Iterator[OtherReading]:
    moves = [token for token in tokens if token.kind in ROUTE]
    first, last = moves[0], moves[-1]
    if first.line < last.line:
        # The first or last line of letters may be initials, a name or another attempt.
        for end in first, last:
            line = [token for token in tokens if token.line == end.line]
            if end.kind is not Kind.WORD and sum(len(token.moves) for token in line) > 1:
                yield OtherReading(end, "{} is part of the route", _without(tokens, line))
    if (first.text, last.text) == ("S", "E"):
        doubt = "{} is the start or a move south"
        yield OtherReading(first, doubt, _without(tokens, [first, last]))
    dash = bytes([PREVIOUS_STOREY])
    if dashes := [token for token in moves if dash in token.moves]:
        kept = [token for token in tokens if token.moves != dash]
        others = [token._replace(moves=token.moves.replace(dash, b"")) for token in kept]
        yield OtherReading(dashes[0], "the dash of {} is a move to the previous storey", others)


def _without_numbers(tokens: list[Token]) -> Iterator[OtherReading]:
    numbers = [token for token in tokens if token.kind is Kind.NUMBER]
    if len(numbers) > 2 and all(b.number == a.number + 1 for a, b in pairwise(numbers)):
        yield OtherReading(numbers[0], "{} counts a move or numbers it", _without(tokens, numbers))
    if len(numbers) > 1 and (_ends_with_total(tokens) or _stands_apart(tokens) == tokens[-1:]):
        yield OtherReading(tokens[-1], "{} counts one move or all of them", tokens[:-1])
    if len(numbers) == 1 and numbers[0] in (tokens[0], tokens[-1]):
        first, second = tokens[:2] if numbers[0] is tokens[0] else tokens[-2:]
        if not first.touches(second) or len(first.moves + second.moves) > 1:  # but not R2
            doubt = "{} counts one move or all of them"
            yield OtherReading(numbers[0], doubt, _without(tokens, numbers))


def _with_moves_joined(tokens: list[Token]) -> Iterator[OtherReading]:
    """The reading in which `RD`, or `south east` between commas, is one move."""
    joined = {}
    for phrase in _phrases(tokens):
        moves = [token for token in phrase if token.kind in ROUTE]
        if len(moves) == 2 and moves[0].kind is Kind.WORD:
            joined[moves[0]] = diagonal(moves[0].moves + moves[1].moves)
            joined[moves[1]] = b""
        else:
            joined |= {token: diagonal(token.moves) for token in moves}
    if changed := [token for token in joined if joined[token] != token.moves]:
        kept = [token for token in tokens if joined.get(token) != b""]
        others = [token._replace(moves=joined.get(token, token.moves)) for token in kept]
        yield OtherReading(changed[0], "{} begins a diagonal", others, ("write DR or south-east",))


def _with_diagonals_split(tokens: list[Token]) -> Iterator[OtherReading]:
    """The reading in which the dash of `down-right` only separates two moves."""
    words = [token for token in tokens if re.fullmatch("(?i)(up|down)-(left|right)", token.text)]
    if words:
        split = {word: word._replace(moves=_sides(word.moves[0])) for word in words}
        others = [split.get(token, token) for token in tokens]
        yield OtherReading(words[0], "{} is two moves or a diagonal", others)


def _sides(direction: int) -> bytes:
    """The two straight moves that make up a diagonal."""
    return bytes(map(COMPASS.index, COMPASS[direction]))


# Commands


def _judge_commands(tokens: list[Token], judge: Judge, shortest: Solution) -> Assessment:
    """Commands such as `F2 R F1`. With no heading given, any first one will do."""
    if shortest.rules.hex:
        raise tokens[0].error("commands turn by the angles of squares", "give the moves or cells")
    facing = shortest.rules.heading
    headings = range(len(COMPASS)) if facing == NO_HEADING else [facing]
    readings = [_obeyed(tokens, heading) for heading in headings]
    return _best(judge.moves(_expanded(runs, shortest)) for runs in readings)


def _obeyed(tokens: list[Token], heading: int) -> list[Run]:
    runs: list[Run] = []
    for phrase in _phrases(tokens):
        for n, token in enumerate(phrase):
            following = phrase[n + 1 : n + 2]
            amount = next((t.number for t in following if t.kind is Kind.NUMBER), None)
            if token.kind is Kind.NUMBER and n > 0 and phrase[n - 1].kind is not Kind.NUMBER:
                continue
            if token.kind is Kind.FORWARD:
                runs.append((bytes([heading]), 1 if amount is None else amount))
            elif token.kind is Kind.LINK:
                runs.append((token.moves, 1 if amount is None else amount))
            elif token.text.upper() in _TURNS and amount in (None, *_ANGLES):
                eighths = _TURNS[token.text.upper()] * (amount or 90) // 45
                heading = next(d for d in range(8) if (turn(heading, d) - eighths) % 8 == 0)
            else:
                raise token.error("cannot read {} as a command", "they are F2, L, R, R45 and so on")
    return runs


# Cells

_RENUMBERINGS: dict[str, Callable[[int, int], Cell]] = {
    "x,y": lambda x, y: (y, x),
    "counted from 1": lambda row, col: (row - 1, col - 1),
    "x,y counted from 1": lambda x, y: (y - 1, x - 1),
}


def _judge_cells(tokens: list[Token], judge: Judge, shortest: Solution) -> Assessment:
    for token in tokens:
        if token.kind in (Kind.NUMBER, Kind.TIMES, Kind.FORWARD):
            raise token.error("cannot read {} as a cell", "write each as ROW,COL")
    written = (_cell(token, shortest.maze) for token in tokens if token.kind is Kind.CELL)
    # A list of steps, each from a cell to a cell, names most cells twice.
    cells = [cell for cell, _ in groupby(written)]
    assessment = _judge_list(cells, judge, shortest)
    if assessment.status != "illegal":
        return assessment
    for doubt, advice, others in _other_lists(cells, shortest):
        if _judge_list(others, judge, shortest).status != "illegal":
            raise tokens[0].error(doubt, advice)
    if shortest.rules.smooth and any(_step_between(*pair) is None for pair in pairwise(cells)):
        raise tokens[0].error("lines at any angle are not steps", "give the cells or the moves")
    return assessment


def _cell(token: Token, maze: Maze) -> Cell:
    if not token.text.lower().endswith("m"):
        row, col = map(int, re.split(r"[\s,;]+", token.text))
        return row, col
    try:
        cell = cell_at(maze, read_place(Via.via, token.text))
    except MazeError:
        cell = None
    if cell is None:
        raise token.error("{} is not a point of this maze in metres", "give cells as ROW,COL")
    return cell


def _other_lists(cells: list[Cell], shortest: Solution) -> Iterator[tuple[str, str, list[Cell]]]:
    """What else a list of cells could mean, each after the problem and the advice for it."""
    if len(cells) < 2:
        return
    for name, renumber in _RENUMBERINGS.items():
        advice = "write them as ROW,COL, counted from 0"
        yield f"these cells fit only as {name}", advice, [renumber(*cell) for cell in cells]
    yield "these cells fit only from the goal to the start", "list them from the start", cells[::-1]
    if cells[0] not in shortest.starts:
        for goal in shortest.goals:
            if _distance(cells[-1], goal) == 1:
                yield (
                    "these cells leave out both ends",
                    "end the list with the goal",
                    [*cells, goal],
                )


def _judge_list(cells: list[Cell], judge: Judge, shortest: Solution) -> Assessment:
    """A list may leave out the start, or give only the ends and the bends."""
    is_jump, tiling = _jump_test(shortest), shortest.rules.tiling
    lists = []
    if cells[0] not in shortest.starts:
        for start in shortest.starts:
            if _distance(start, cells[0]) == 1 or is_jump(start, cells[0]):
                lists.append([start, *cells])
    routes: list[Iterable[Cell]] = []
    for listed in lists or [cells]:
        routes.append(listed)
        if not all(map(shortest.maze.contains, listed)):
            continue
        bends = list(map(tiling.to_axial, listed))
        for lines in _ways_between(bends, starmap(is_jump, pairwise(listed))):
            if _are_bends(lines):
                routes.append(map(tiling.from_axial, _filled(bends, lines)))
    return _best(map(judge.cells, routes))


def _ways_between(cells: list[Cell], jumps: Iterable[bool]) -> Iterable[list[Step | None]]:
    """Two cells that a link or the edge joins may also be the ends of a straight line."""
    choices: list[list[Step | None]] = []
    for pair, is_jump in zip(pairwise(cells), jumps):
        step = _step_between(*pair)
        if not is_jump:
            choices.append([step])
        else:
            choices.append([JUMP] if step is None else [JUMP, step])
    if sum(len(choice) > 1 for choice in choices) > MOST_OPEN_JUMPS:
        return [[choice[0] for choice in choices], [choice[-1] for choice in choices]]
    return map(list, product(*choices))


def _jump_test(shortest: Solution) -> Callable[[Cell, Cell], bool]:
    """A test for whether a link or a wrapped edge joins two cells."""
    maze, features = shortest.maze, shortest.maze.features
    links = {(link.source, link.target) for link in features.links}
    height = maze.rows // features.storeys

    def is_jump(here: Cell, there: Cell) -> bool:
        down, right = abs(here[0] - there[0]), abs(here[1] - there[1])
        if (here, there) in links or (features.stacked and (down, right) == (height, 0)):
            return True
        is_across = down in (0, 1, height - 1) and right in (0, 1, maze.cols - 1)
        return shortest.rules.wrap and is_across and max(down, right) > 1

    return is_jump


def _are_bends(lines: list[Step | None]) -> bool:
    """Whether each line of a list is straight, or a jump, and the next goes another way."""
    return None not in lines and all(a != b or a == JUMP for a, b in pairwise(lines))


def _filled(bends: list[Cell], lines: list[Step | None]) -> Iterator[Cell]:
    """Every cell of the route through `bends`."""
    yield bends[0]
    for (here, there), line in zip(pairwise(bends), lines):
        if line and line != JUMP:
            for n in range(1, _distance(here, there)):
                yield here[0] + n * line[0], here[1] + n * line[1]
        yield there


def _distance(first: Cell, second: Cell) -> int:
    return max(abs(first[0] - second[0]), abs(first[1] - second[1]))


def _step_between(first: Cell, second: Cell) -> Step | None:
    """The step that leads from one cell to the other, if one does when it is repeated."""
    down, right = second[0] - first[0], second[1] - first[1]
    if down and right and abs(down) != abs(right):
        return None
    return (down > 0) - (down < 0), (right > 0) - (right < 0)
