"""`Settings`, a record whose fields are declared as `Option`s.

    class Mover(Settings, section=Section.MOVING):
        size: Whole[int] = Whole(default=1, least=1, help="The mover covers N x N cells.")

`Mover(size=2).size` is then the checked value, and `Mover.size` is the declaration. A command's
options inherit from the groups that it takes. `cli/` makes a flag of each, and astar.toml has keys.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum
from functools import cached_property
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Concatenate,
    Generic,
    NoReturn,
    ParamSpec,
    TypeVar,
    overload,
)

from astar_cli.errors import MazeError, Message, printable

if TYPE_CHECKING:
    from typing_extensions import Self, dataclass_transform
else:

    def dataclass_transform(**_):  # only type checkers read it, and Python 3.10 lacks it
        return lambda cls: cls


Given = TypeVar("Given")
Value = TypeVar("Value")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")


class Section(Enum):
    """The parts of a help page, in order."""

    ENDS = "Start and goal"
    SYMBOLS = "Symbols"
    MECHANICS = "Rules of the maze"
    READING = "Reading"
    MOVING = "Moving"
    SEARCHING = "Searching"
    OUTPUT = "Output"


class Option(Generic[Given, Value]):
    """One setting. A caller passes a `Given`, `read` checks it, and the code gets a `Value`.

    Its keyword is the name of its field, and its flag and its key in astar.toml are spelled like
    that, unless `flag` is given. `synonyms` are names that people try for it, to be told the right
    one; "diagonal=8" also gives the value that they meant. `kinds.py` has the usual kinds.
    """

    name: str
    section: Section | None = None  # that of its group; with none, it has no flag
    repeats = False
    choices: Sequence[object] = ()  # for completion in a shell

    def __init__(
        self,
        *,
        default: Value,
        help: str = "",
        metavar: str = "",
        read: Callable[[Any], Value] | None = None,
        flag: str = "",
        short: str = "",
        synonyms: Sequence[str] = (),
    ) -> None:
        self.default, self.help, self.metavar = default, help, metavar
        self.flag, self.short, self.synonyms = flag, short, synonyms
        self._reader = read

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name
        self.flag = self.flag or "--" + name.rstrip("_").replace("_", "-")

    def read(self, given: Any) -> Value:
        """The value of what was typed or passed, or a `MazeError`."""
        value: Value = self._reader(given) if self._reader else given
        return value

    def from_toml(self, value: object) -> object:
        """What a value in astar.toml would be on the command line. A list is parted by commas."""
        parts = value if isinstance(value, list) else [value]
        if not all(map(is_toml_scalar, parts)):
            raise MazeError(f'{self.key} takes one value, as in "text" or 5')
        return ",".join(map(str, parts))

    @property
    def key(self) -> str:
        return self.flag.removeprefix("--")

    def __str__(self) -> str:
        return self.flag

    @property
    def for_python(self) -> str:
        return f"{self.name}="

    def set_to(self, value: object) -> Message:
        """The option with a value, for a message: `--start 1,2`, or `start=(1, 2)` in Python.

        A `Message` is a placeholder, such as `CELL`, and is left as it is.
        """
        if not isinstance(value, Message):
            import shlex

            typed = ",".join(map(str, value)) if isinstance(value, tuple) else str(value)
            value = Message.either(shlex.quote(printable(typed)), repr(value))
        joint = "=" if value.startswith("-") else " "
        flag = self.flag if joint == "=" else self.short or self.flag
        return Message.either(f"{flag}{joint}{value}", f"{self.name}={value.for_python}")

    if TYPE_CHECKING:  # at run time the value is a plain attribute of the record

        @overload
        def __get__(self, instance: None, owner: type) -> Self: ...
        @overload
        def __get__(self, instance: object, owner: type) -> Value: ...
        def __get__(self, instance: object, owner: type) -> Any: ...
        def __set__(self, instance: object, value: Given | None) -> None: ...


AnyOption = Option[Any, Any]

# Placeholders for `Option.set_to`.
CELL = Message.either("ROW,COL", "(ROW, COL)")
NUMBER = Message("N")


def is_toml_scalar(value: object) -> bool:
    return isinstance(value, str | int | float) and not isinstance(value, bool)


@dataclass_transform(kw_only_default=True)
class Settings:
    """Checked values of some options. It cannot be changed.

    A keyword that is None is not given, and leaves the default, or what it is laid over.
    """

    options: ClassVar[dict[str, AnyOption]] = {}
    _defaults: ClassVar[dict[str, Any]] = {}

    given: dict[str, Any]  # the keywords that were set, as they were typed or passed

    def __init_subclass__(cls, section: Section | None = None, kw_only: bool = True) -> None:
        """`kw_only` is for type checkers: see `signature_of`."""
        cls.options = {}
        for base in cls.__bases__:
            cls.options |= getattr(base, "options", {})
        for name, field in vars(cls).items():
            if isinstance(field, Option):
                field.section = section
                cls.options[name] = field
        cls._defaults = {name: option.default for name, option in cls.options.items()}

    def __init__(self, **keywords: Any) -> None:
        self._refuse_unknown(keywords)
        given = {name: value for name, value in keywords.items() if value is not None}
        self._fill(given, {name: self.options[name].read(value) for name, value in given.items()})

    @classmethod
    def _refuse_unknown(cls, keywords: dict[str, Any]) -> None:
        if unknown := keywords.keys() - cls.options.keys():
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")

    def _fill(self, given: dict[str, Any], values: dict[str, Any]) -> None:
        vars(self).update(self._defaults | values, given=given)
        self.check()

    def check(self) -> None:
        """Refuse values that do not go together. A group that overrides this calls it too."""

    @classmethod
    def takes(cls, option: AnyOption) -> bool:
        return cls.options.get(option.name) is option

    @classmethod
    def of(cls, *layers: Settings, **values: Any) -> Self:
        """Those of this class's options that `layers` give. A later layer wins, and `values` last.

        `values` are taken as they are, as if they had been read.
        """
        cls._refuse_unknown(values)
        given, read = {}, {}
        for layer in layers:
            for name in layer.given:
                if cls.takes(layer.options[name]):
                    given[name], read[name] = layer.given[name], getattr(layer, name)
        settings = object.__new__(cls)
        settings._fill(given | values, read | values)
        return settings

    def replace(self, **values: Any) -> Self:
        """A copy with other values, which are taken as they are."""
        return self.of(self, **values)

    def with_flags(self, **keywords: Any) -> Self:
        """A copy under more keywords, which are read as in the constructor."""
        return self.of(self, type(self)(**keywords))

    def value_of(self, option: Option[Any, Value]) -> Value:
        """For code that loops over options. One that this record lacks has its default."""
        value: Value = getattr(self, option.name) if self.takes(option) else option.default
        return value

    def in_use(self, *options: AnyOption) -> list[AnyOption]:
        """Those of `options` that are not at their defaults."""
        given = (option for option in options if option.name in self.given)
        return [option for option in given if self.value_of(option) != option.default]

    def only_one(self, *options: AnyOption) -> AnyOption | None:
        """Which of `options` is in use, if any. Two are an error."""
        used = self.in_use(*options)
        if len(used) > 1:
            raise MazeError(Message("{} and {} cannot be used together", *used[:2]), "choose one")
        return used[0] if used else None

    def as_dict(self) -> dict[str, Any]:
        return dict(zip(self.options, self._values))

    @cached_property
    def _values(self) -> tuple[Any, ...]:
        """Kept, since a batch looks the same settings up in several caches for each maze."""
        return tuple(getattr(self, name) for name in self.options)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} cannot be changed")

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)!r}" for name in self.given)
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: Any) -> bool:
        return type(self) is type(other) and self._values == other._values

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._values)

    def __getstate__(self) -> dict[str, Any]:
        """Without the hash, since that of a text differs from process to process."""
        return {"given": self.given, **self.as_dict()}


Options = TypeVar("Options", bound=Settings)


def signature_of(
    settings: Callable[Arguments, object],
) -> Callable[[Callable[..., Result]], Callable[Arguments, Result]]:
    """Tell type checkers and editors that a function is called like the constructor of `settings`.

    So its `**flags` are typed and complete. That class adds the function's own arguments as plain
    fields, with `kw_only=False` for those that come by position.
    """
    return lambda function: function


def constructor_of(
    settings: Callable[Arguments, object],
) -> Callable[[Callable[..., None]], Callable[Concatenate[Any, Arguments], None]]:
    """As `signature_of`, for an `__init__`."""
    return lambda method: method
