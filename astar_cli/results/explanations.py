"""What can be learnt beyond a solution: a search's steps, and why it failed."""

from typing import NamedTuple

from astar_cli.maze import Cell

UNSEEN, OPEN, CLOSED = range(3)  # what a search has made of a cell


class Listed(NamedTuple):
    """A cell as it stands on the open or the closed list."""

    cell: Cell
    g: float
    h: float
    f: float
    parent: Cell | None


class Expansion(NamedTuple):
    """One step of a search."""

    step: int
    closed: Listed
    opens: list[Listed]
    improves: list[tuple[Listed, Listed]]  # before and after
    open_list: list[Listed] | None  # in the order of leaving it, if asked for


class Exploration(NamedTuple):
    """How far a search spread."""

    states: bytes | bytearray  # UNSEEN, OPEN or CLOSED for each cell
    figure: str | None = None  # "g", "h" or "f"
    values: dict[int, float] | None = None  # that figure, by the index of each cell reached


class LockedDoor(NamedTuple):
    """A door in the way, whose key is out of reach."""

    cell: Cell
    symbol: str
    key: str


class Why(NamedTuple):
    """Why there is no path."""

    reachable: int
    closest: Cell
    # None if opening walls would not help, or for a wide mover, which may need more of them.
    walls_to_open: list[Cell] | list[tuple[Cell, Cell]] | None
    solvable_with: str | None = None
    gap: Cell | None = None  # one that a point could pass through, and the mover is too wide for
    region: bytes | bytearray = b""  # CLOSED for each cell that can be reached, else UNSEEN
    locked_door: LockedDoor | None = None
    problem: str | None = None  # what is wrong, if the missed cells can be entered all the same

    def __repr__(self) -> str:
        fields = [name for name in self._fields if name != "region"]
        return f"Why({', '.join(f'{name}={getattr(self, name)!r}' for name in fields)})"
