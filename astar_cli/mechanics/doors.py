"""Doors: each can be entered only by a mover that has picked up its key."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from astar_cli.directions import Cell, cell_text
from astar_cli.errors import MazeError, Message, printable, quoted
from astar_cli.mechanics.base import Mechanic
from astar_cli.model.appearance import Paint, symbol_name, symbol_text
from astar_cli.model.features import CellRule, Features
from astar_cli.model.maze import Maze
from astar_cli.options.kinds import RepeatedPairs, invalid
from astar_cli.options.settings import Section, Settings
from astar_cli.options.symbols import is_range, paired_symbols, split_pair

if TYPE_CHECKING:
    from astar_cli.mechanics.core import Grid, Marks, Names, Questions, Scene
    from astar_cli.model.solution import Solution

_DOOR = Paint("#875f00", "bold color(231) on color(94)", shape="square")
_KEY = Paint("#ffd700", "bold color(16) on color(227)", shape="dot")


def _read_doors(values: list[str]) -> tuple[tuple[str, str], ...]:
    """Each door with its key, from `DOOR=KEY`."""
    pairs = []
    for value in values:
        pair = split_pair(value)
        if pair is None or pair[0] == pair[1]:
            raise invalid(DoorOptions.door, "DOOR=KEY, as in D=k or A..Z=a..z", value)
        paired_symbols(DoorOptions.door, *pair)
        pairs.append(pair)
    return tuple(pairs)


class DoorOptions(Settings, section=Section.MECHANICS):
    door: RepeatedPairs[tuple[tuple[str, str], ...]] = RepeatedPairs(
        read=_read_doors,
        metavar="D=k",
        help="The door D opens with the key k. A..Z=a..z pairs two ranges.",
    )


class LockedDoor(NamedTuple):
    """A door, as the `Obstacle` that it is while its key is out of reach."""

    cell: Cell
    symbol: str
    key: str

    @property
    def name(self) -> str:
        return "locked door"

    @property
    def remark(self) -> str:
        return f"door {symbol_text(self.symbol)} stays locked"

    def explanation(self, features: Features) -> str:
        door = f"{symbol_text(self.symbol)} at {cell_text(self.cell)}"
        fate = "is out of reach" if self.key in features.items.values() else "is not in the maze"
        return f"The door {door} is locked: its key {symbol_text(self.key)} {fate}."


class Keys(CellRule):
    """A door opens for its key. The state has a bit for each key that is held and has a door."""

    start = 0

    def __init__(self, doors: Mapping[Cell, LockedDoor], keys: Mapping[Cell, str]) -> None:
        self._doors, self._keys = doors, keys
        names = sorted({door.key for door in doors.values()})
        bits = {name: 1 << number for number, name in enumerate(names)}
        self._needs = {cell: bits[door.key] for cell, door in doors.items()}
        self._gives = {cell: bits[key] for cell, key in keys.items() if key in bits}
        cells = self._needs.keys() | self._gives.keys()
        self.kinds = {cell: (self._needs.get(cell), self._gives.get(cell)) for cell in cells}
        self.state_bits = len(bits)

    def step(self, state: int, here: Cell, there: Cell) -> int | None:
        if self._needs.get(there, 0) & ~state:
            return None
        return state | self._gives.get(there, 0)

    def start_at(self, cell: Cell) -> int:
        return self._gives.get(cell, 0)

    def objection(self, there: Cell) -> str:
        return f"the door at {cell_text(there)} needs the key {self._doors[there].key}"

    def obstacles(self, is_reached: Callable[[Cell], object]) -> list[LockedDoor]:
        held = {key for cell, key in self._keys.items() if is_reached(cell)}
        return [door for door in self._doors.values() if door.key not in held]


class Doors(Mechanic, option=DoorOptions.door):
    name = "doors"
    legend_words = {"doors": "door", "keys": "key"}
    choices = {"d": "door", "k": "key"}
    paints = (_DOOR, _KEY)
    is_drawn_over = False

    def lists(self) -> Sequence[str]:
        return ()

    def sides(self) -> Sequence[str]:
        return [side for pair in self.value for side in pair]

    def claim(self, names: Names) -> dict[str, str]:
        self.key_of: dict[str, str] = {}  # by the door's symbol
        self.key_symbols: set[str] = set()
        for doors, keys in self.value:
            for door, key in names.pairs(self.option(), doors, keys):
                if door not in names.grid.symbols or (door in names.ends and is_range(doors)):
                    continue
                if self.key_of.setdefault(door, key) != key:
                    problem = Message("{} gives {} two keys", self.option(), quoted(door))
                    raise MazeError(problem, "keep one")
            self.key_symbols |= names.single(keys)
        return dict.fromkeys(self.key_symbols, "key") | dict.fromkeys(self.key_of, "door")

    def compile(self, maze: Maze, grid: Grid, marks: Marks) -> Features:
        self.keys = {cell: key for key in sorted(self.key_symbols) for cell in grid.cells_of(key)}
        self.doors = {
            cell: LockedDoor(cell, door, key)
            for door, key in self.key_of.items()
            for cell in grid.cells_of(door)
        }
        rules = (Keys(self.doors, self.keys),) if self.doors else ()
        # Beside a diagonal step a door counts as a wall, open or not.
        return Features(rules=rules, blocks_corners=tuple(self.doors), items=self.keys)

    def legend(self) -> dict[str, Any]:
        return {"doors": self.key_of, "keys": sorted(self.key_symbols)}

    def draw(self, scene: Scene) -> None:
        scene.mark_with(_DOOR, self.doors, "door")
        scene.mark_with(_KEY, self.keys, "key")
        symbols = {cell: door.symbol for cell, door in self.doors.items()} | self.keys
        for cell, symbol in symbols.items():
            scene.symbols[scene.maze.block_index(cell)] = symbol

    def details(self, solution: Solution) -> Mapping[str, str]:
        if solution.keys is None:
            return {}
        return {"Keys picked up": " ".join(map(symbol_text, solution.keys)) or "none"}

    def left_unmarked(self, maze: Maze) -> Iterable[Cell]:
        return *self.doors, *self.keys

    @classmethod
    def ask(cls, questions: Questions, symbol: str, key: str) -> None:
        name = symbol_name(symbol)
        if key == "d":
            its_key = questions.pick(f"Which key opens the door {name}?", symbol)
            _record_door(questions, symbol, its_key)
        else:
            its_door = questions.pick(f"Which door does the key {name} open?", symbol)
            _record_door(questions, its_door, symbol)


def _record_door(questions: Questions, door: str, key: str) -> None:
    """Where a key is its door's letter in the other case, offer all such pairs at once."""
    answers = questions.answers
    answers.give_pair(door, "door", key, "key")
    if key != door.swapcase():
        return
    pairs = []
    for each in sorted(answers.in_doubt):
        is_like_door = each != each.swapcase() and each.isupper() == door.isupper()
        if is_like_door and each.swapcase() in answers.in_doubt:
            pairs.append((each, each.swapcase()))
    listed = printable(" ".join(map("=".join, pairs)))
    if pairs and questions.confirm(door, f"Are these doors and keys too? {listed}"):
        for each, its_key in pairs:
            answers.give_pair(each, "door", its_key, "key")
