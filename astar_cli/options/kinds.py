"""The kinds of option, each with the way that it is read and that astar.toml writes it."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from astar_cli.costs import GREATEST_COST, int_if_whole
from astar_cli.errors import MazeError, Message, quoted
from astar_cli.options.settings import AnyOption, Given, Option, Value, is_toml_scalar

Values = str | Iterable[str]  # of a flag that is given once or repeated
Pairs = Values | Mapping[str, Any]  # likewise, where each value is LEFT=RIGHT

HUGE = 1e9  # a limit so high is told only to someone who has passed it


class Switch(Option[bool, bool]):
    def __init__(self, *, default: bool = False, **declared: Any) -> None:
        super().__init__(default=default, **declared)

    def read(self, given: Any) -> bool:
        if given not in (False, True):
            raise MazeError(f"{self.name} is True or False")
        return bool(given)

    def from_toml(self, value: object) -> object:
        if not isinstance(value, bool):
            raise MazeError(f"{self.key} is true or false, without quotes")
        return value

    @property
    def off_flag(self) -> str:
        return f"--no-{self.key}"

    @property
    def for_python(self) -> str:
        return f"{self.name}=True"


class Choice(Option[Value, Value]):
    """One of a few values, in any case. `aliases` are other spellings, in lower case."""

    def __init__(
        self, choices: Iterable[Value], *, aliases: Mapping[str, Value] = {}, **declared: Any
    ) -> None:
        super().__init__(**{"metavar": "NAME", **declared})
        self.choices = tuple(choices)
        self._by_spelling = {str(choice).lower(): choice for choice in choices} | dict(aliases)

    def read(self, given: Any) -> Value:
        for spelling, choice in self._by_spelling.items():
            if str(given).lower() == spelling or given == choice:
                return choice
        raise MazeError(Message("{} is one of {}", self, ", ".join(map(str, self.choices))))


class Whole(Option[int, Value]):
    """A whole number."""

    def __init__(self, *, least: float = -math.inf, most: float = math.inf, **declared: Any):
        super().__init__(**{"metavar": "N", **declared})
        self.least, self.most = least, most

    def read(self, given: Any) -> Any:
        try:
            number: float = int(given) if isinstance(given, str) else operator.index(given)
        except (TypeError, ValueError):
            number = math.nan
        if self.least <= number <= self.most:
            return number
        least = "" if self.least == -math.inf else f" from {self.least}"
        most = "" if self.most == math.inf else f" to {self.most}"
        raise MazeError(Message("{} is a whole number{}{}", self, least, most))


class Number(Option[float, Value]):
    def __init__(self, *, least: float = 0, most: float = GREATEST_COST, **declared: Any) -> None:
        super().__init__(**{"metavar": "N", **declared})
        self.least, self.most = least, most

    def read(self, given: Any) -> Any:
        if (number := number_within(given, self.least, self.most)) is None:
            is_too_large = number_within(given, self.most, math.inf) is not None
            most = f"to {self.most:,}" if is_too_large or self.most < HUGE else "up"
            raise MazeError(Message("{} is a number from {} {}", self, self.least, most))
        return number


def number_within(given: Any, least: float = 0, most: float = GREATEST_COST) -> float | None:
    """The number that is given, unless it is none or is out of bounds."""
    try:
        number = float(given)
    except (TypeError, ValueError, OverflowError):
        return None
    return int_if_whole(number) if least <= number <= most else None


class FileName(Option[str, str | None]):
    """A path. It is checked only when it is used, so that one bad file cannot stop a batch."""

    def __init__(self, *, metavar: str = "FILE", **declared: Any) -> None:
        super().__init__(default=None, metavar=metavar, **declared)


class Repeated(Option[Given, Value]):
    """A flag that may be repeated. `read` is given each of its values, as it would be typed."""

    repeats = True

    def __init__(
        self,
        *,
        read: Callable[[list[str]], Value],
        choices: Sequence[object] = (),
        **declared: Any,
    ) -> None:
        super().__init__(default=read([]), read=read, **declared)
        self.choices = choices

    def read(self, given: Any) -> Value:
        if isinstance(given, Mapping):
            values = [f"{as_typed(left)}={as_typed(right)}" for left, right in given.items()]
        elif isinstance(given, str) or not isinstance(given, Iterable):
            values = [str(given)]
        else:
            values = [as_typed(value) for value in given]
        if "" in values:
            raise MazeError(Message("{} cannot be empty", self))
        return super().read(values)

    def from_toml(self, value: object) -> object:
        values = value if isinstance(value, list) else [value]
        if not all(map(is_toml_scalar, values)):
            raise MazeError(f'{self.key} takes a text or a list of them, as in "a" or ["a", "b"]')
        return tuple(map(str, values))


class RepeatedPairs(Repeated[Pairs, Value]):
    """Values of the form LEFT=RIGHT, which Python and astar.toml may also give as a table."""

    def from_toml(self, value: object) -> object:
        if isinstance(value, dict):
            return tuple(f"{left}={Option.from_toml(self, right)}" for left, right in value.items())
        return super().from_toml(value)


def as_typed(value: object) -> str:
    """A value from Python, where a cell or a list of directions may be a tuple."""
    if isinstance(value, tuple | list):
        has_cells = any(isinstance(part, tuple | list) for part in value)
        return ("=" if has_cells else ",").join(map(as_typed, value))
    return str(value)


class Argument(Option[Any, Value]):
    """What a command takes by position. `[X]` may be left out, and `X...` repeats."""

    def __init__(self, metavar: str, *, is_path: bool = True) -> None:
        self.repeats = metavar.endswith("...")
        self.is_required = not metavar.startswith("[")
        self.is_path = is_path
        default: Any = () if self.repeats else None
        super().__init__(default=default, metavar=metavar)


def invalid(option: AnyOption, allowed: str, typed: str) -> MazeError:
    """The error for a value that is not of the form `allowed`."""
    return MazeError(Message("{} is {}; not {}", option, allowed, quoted(typed)))
