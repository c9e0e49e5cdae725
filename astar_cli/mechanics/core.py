"""What the core hands to a mechanic. It is in the layers above, so only type checkers read this."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, Protocol, TypeVar

from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.model.appearance import Paint
from astar_cli.model.maze import Maze
from astar_cli.options.settings import AnyOption

Value = TypeVar("Value")


class Grid(Protocol):
    """`SymbolGrid`: the symbol of each cell."""

    symbols: frozenset[str]
    storeys: int

    @property
    def numbers(self) -> Any: ...
    def count(self, symbol: str) -> int: ...
    def cells_of(self, symbol: str) -> list[Cell]: ...
    def first_of(self, symbols: Iterable[str]) -> int: ...
    def values(self, by_symbol: Mapping[str, Value], default: Value) -> Iterator[Value]: ...
    def error_at(self, index: int, problem: str, *advice: str) -> MazeError: ...


class Names(Protocol):
    """`NamedSymbols`: the symbols of a grid that the options name."""

    @property
    def grid(self) -> Grid: ...
    @property
    def ends(self) -> set[str]: ...
    def listed(self, value: str) -> set[str]: ...
    def single(self, value: str) -> set[str]: ...
    def pairs(
        self, option: AnyOption, left: str, right: str, takes_cells: bool = False
    ) -> list[tuple[str, str]]: ...
    def possible_floor(self) -> Set[str]: ...
    def numbers(self) -> dict[str, float]: ...


class Marks(Protocol):
    """`Marks`: the symbols of the ends."""

    @property
    def start(self) -> set[str]: ...
    @property
    def unused_start(self) -> set[str]: ...
    @property
    def goal(self) -> set[str]: ...
    @property
    def symbols(self) -> set[str]: ...


class Scene(Protocol):
    """`Scene`: what to draw."""

    maze: Maze
    symbols: dict[int, str]
    labels: dict[int, str]
    relief: Sequence[float] | None

    def shade_with(self, paint: Paint, mask: bytes, meaning: str) -> None: ...
    def mark_with(self, paint: Paint, cells: Iterable[Cell], meaning: str) -> None: ...


class Answers(Protocol):
    """`Answers`: what is known of each symbol at the terminal's questions."""

    symbols: list[str]
    counts: dict[str, int]
    meanings: dict[str, str | None]
    settings: dict[AnyOption, str]

    @property
    def in_doubt(self) -> list[str]: ...
    def is_answered(self, symbol: str) -> bool: ...
    def is_fixed(self, symbol: str) -> bool: ...
    def give(self, symbol: str, meaning: str, value: str | None = None) -> None: ...
    def give_pair(self, symbol: str, meaning: str, partner: str, its_meaning: str) -> None: ...


class Questions(Protocol):
    """`Questions`: the further questions that can be asked about a symbol."""

    @property
    def answers(self) -> Answers: ...
    def confirm(self, symbol: str, question: str) -> bool: ...
    def pick(self, question: str, other: str, unique: bool = False) -> str: ...
    def read_direction(self, symbol: str, question: str) -> str: ...
    def read_number(
        self, symbol: str, question: str, default: str, check: Callable[[str], object]
    ) -> str: ...
