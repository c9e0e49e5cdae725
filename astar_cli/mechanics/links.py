"""What the mechanics share whose option joins symbols, as `SYMBOLS` or as `FROM=TO`."""

from collections.abc import Sequence

from astar_cli.mechanics.base import Mechanic
from astar_cli.options.symbols import split_pair

Joins = tuple[tuple[str, str | None], ...]  # from and to, or else some symbols and None


def read_joins(values: list[str]) -> Joins:
    return tuple(split_pair(value) or (value, None) for value in values)


class Joining(Mechanic):
    value: Joins
    is_drawn_over = False

    def lists(self) -> Sequence[str]:
        return [source for source, target in self.value if target is None]

    def sides(self) -> Sequence[str]:
        return [side for source, target in self.value if target for side in (source, target)]
