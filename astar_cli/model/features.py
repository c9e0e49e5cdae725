"""What a maze has besides walls and costs: the primitives that the mechanics compile to."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from astar_cli.directions import Cell, cell_text
from astar_cli.options.rule import Rule

if TYPE_CHECKING:
    from typing import Protocol

    class Obstacle(Protocol):
        """A cell that a rule keeps shut, with the words for it where it is why there is no path."""

        @property
        def cell(self) -> Cell: ...
        @property
        def symbol(self) -> str: ...
        @property
        def name(self) -> str: ...  # in a colour key
        @property
        def remark(self) -> str: ...  # in a table
        def explanation(self, features: "Features") -> str: ...
        def _asdict(self) -> dict[str, Any]: ...


class CellRule(Rule):
    """A rule whose `step` and `cost` depend only on the state and on the kind of cell entered.

    It has the `start` and the `step(state, here, there)` of a `Rule`: the next state, or None to
    forbid the step. A search may leap over the cells that `kinds` does not list, so there `step`
    must keep the state and `cost` must be 0. A rule that acts at every step lists every cell.
    """

    kinds: Mapping[Cell, Hashable]  # cells that are not listed are all of one kind
    state_bits = 0  # with 2 ** this many states, a coarse search among its cells may pay

    def start_at(self, cell: Cell) -> Hashable:
        """The state of a mover that begins on `cell`: by default, as if it had stepped there."""
        state: Hashable = self.step(self.start, cell, cell)
        return state

    def objection(self, there: Cell) -> str:
        """Why `step` forbids entering a cell, for `check`."""
        return f"the rules forbid entering {cell_text(there)}"

    def obstacles(self, is_reached: Callable[[Cell], object]) -> "Sequence[Obstacle]":
        """What stays shut to a mover that gets only to some cells. H and `explain` use it."""
        return ()


class Link(NamedTuple):
    """A move from one cell to any other. A link that leads both ways is two of these."""

    source: Cell
    target: Cell
    move: int  # one of LINKS, from directions.py


class Features(NamedTuple):
    """The defaults describe a plain maze."""

    exits: bytes | None = None  # for each cell, the set of directions in which it may be left
    slides: bytes | None = None  # for each cell, 1 if a mover goes straight on over it
    links: Sequence[Link] = ()
    storeys: int = 1  # they are equally tall, and lie one below another in the maze's rows
    stacked: bool = False  # whether all floor is joined to the floor on the next storey
    rules: Sequence[CellRule] = ()
    blocks_corners: Sequence[Cell] = ()  # floor that counts as a wall beside a diagonal step
    items: Mapping[Cell, str] = {}  # the symbols of what a route picks up
    # Where they came from: each `Mechanic`, and the names of those that change the moves.
    mechanics: Sequence[Any] = ()
    names: Sequence[str] = ()

    @property
    def has_links(self) -> bool:
        return bool(self.links) or (self.stacked and self.storeys > 1)

    @property
    def goes_beyond_exits(self) -> bool:
        """Whether they change the moves in any other way than by `exits`."""
        changes = self.slides or self.links or self.rules or self.blocks_corners
        return bool(changes) or self.storeys > 1

    def obstacles(self, is_reached: Callable[[Cell], object]) -> "dict[Cell, Obstacle]":
        """Those of all the rules, by their cells."""
        return {each.cell: each for rule in self.rules for each in rule.obstacles(is_reached)}

    def name(self) -> str | None:
        """What first makes the maze more than plain, for a message; or None."""
        if self.names:
            return self.names[0]
        return "walls thinner than a cell" if self.exits else None


PLAIN = Features()
