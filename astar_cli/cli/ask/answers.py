"""What is known of a maze's symbols as the questions are answered, and the flags that say so."""

from astar_cli.mechanics import MECHANICS
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.options.places import is_cell
from astar_cli.options.reading import Symbols
from astar_cli.options.settings import AnyOption
from astar_cli.options.symbols import flag_values, reads_as_numbers
from astar_cli.parsers.config import names_symbols
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.text.grid import MARK_LIKE

ENDS = ("start", "goal")
# The option that gives each further meaning.
_OPTIONS = {"cost": Symbols.costs} | {each.meaning(): each.option() for each in MECHANICS}
PLAIN_WALLS = ("#", "█")  # as the commonest wall, these need no confirming

FlagValues = dict[str, list[str]]  # by the flags' long names


class Answers:
    """The meaning of each symbol, or None. `options` are those that the maze was read with.

    `assumed` has the symbols whose meanings neither a flag nor a stated format gave.
    """

    def __init__(self, doubt: SymbolsInDoubt, options: ReadOptions, assumed: set[str]) -> None:
        self.doubt = doubt
        self._ends = ENDS if options.needs_goal else ("start",)
        self._options, self._flags = options, options.given
        # Those in doubt come last, the commonest first, since walls and floor give the shape.
        ordered = sorted(doubt.meanings, key=lambda each: (each.meaning is None, -each.cells))
        self.symbols = [each.symbol for each in ordered]
        self.counts = {each.symbol: each.cells for each in ordered}
        self.meanings = {each.symbol: each.meaning for each in ordered}
        self.settings: dict[AnyOption, str] = {}  # of the options that name no symbols
        self._values: dict[str, str] = {}  # of each answered symbol: as in D=k, or just D
        self._partners: dict[str, str] = {}  # of each symbol that was given as one of a pair
        self._assumed = assumed
        self._first_walls = self.with_meaning("wall")

    def with_meaning(self, meaning: str | None) -> list[str]:
        return [symbol for symbol in self.symbols if self.meanings[symbol] == meaning]

    @property
    def in_doubt(self) -> list[str]:
        return self.with_meaning(None)

    def needs_confirming(self, symbol: str) -> bool:
        """Whether a symbol was only assumed to be a wall, or the floor beside walls now gone."""
        if symbol not in self._assumed or self.is_answered(symbol):
            return False
        if self.meanings[symbol] == "floor":
            return bool(self._first_walls) and not self.with_meaning("wall")
        is_plain_wall = symbol in PLAIN_WALLS and self._first_walls[:1] == [symbol]
        return self.meanings[symbol] == "wall" and not is_plain_wall

    def confirm(self, symbol: str) -> None:
        self._assumed.discard(symbol)

    @property
    def is_line_drawing(self) -> bool:
        """Whether walls run between the cells, so that a character is not a cell."""
        return any(each.meaning == "line" for each in self.doubt.meanings)

    def is_answered(self, symbol: str) -> bool:
        return symbol in self._values

    def is_fixed(self, symbol: str) -> bool:
        """Whether no answer can change a symbol: it is a line, or a cost or rule flag names it."""
        meaning = self.meanings[symbol]
        if self.is_answered(symbol) or meaning in (None, "wall", "floor", *ENDS):
            return False
        if meaning == "cost":
            return symbol in dict(self._options.costs) or not reads_as_numbers(symbol)
        return meaning not in _OPTIONS or _OPTIONS[meaning].repeats

    def give(self, symbol: str, meaning: str, value: str | None = None) -> None:
        """Record an answer. A `value` is the right side of the flag, as in SYMBOL=VALUE."""
        self._part(symbol)
        for end in ENDS:
            if meaning in (end, "both ends"):
                for other in self.with_meaning(end):
                    if not self.is_answered(other):  # it was a guess, and a wrong one
                        self.meanings[other] = None
        self.meanings[symbol] = meaning
        self._values[symbol] = symbol if value is None else f"{symbol}={value}"

    def give_pair(self, symbol: str, meaning: str, partner: str, its_meaning: str) -> None:
        """Record two symbols that have no meaning apart, as a door and its key."""
        self.give(symbol, meaning, partner)
        if self.meanings[partner] != its_meaning:
            self.give(partner, its_meaning)
        self._partners[symbol] = partner

    def _part(self, symbol: str) -> None:
        """Put back in doubt whatever was paired with a symbol, and has no meaning without it."""
        orphans = [each for each, partner in self._partners.items() if partner == symbol]
        for each in orphans:
            del self._partners[each]
        partner = self._partners.pop(symbol, None)
        if partner is not None and partner not in self._partners.values():
            orphans.append(partner)
        for each in orphans:
            self.meanings[each] = None
            self._values.pop(each, None)

    def missing_ends(self) -> list[str]:
        """The ends that no flag and no symbol gives. One that the file states is left to it."""
        had_symbols = {each.meaning for each in self.doubt.meanings}
        missing = []
        for end in self._ends:
            is_needed = end in self.doubt.missing_ends or end in had_symbols
            has_position = not all(map(names_symbols, self._flags.get(end, ())))
            if is_needed and not has_position and not self._end_symbols(end):
                missing.append(end)
        return missing

    def as_flags(self) -> FlagValues:
        """The flags that say all that is known. Each takes the place of the flag of that name.

        Both the walls and the floor are named, since either alone would settle any other symbol.
        """
        if not self._values:
            return {}
        flags = {kind: self._joined(self.with_meaning(kind)) for kind in ("wall", "floor")}
        if not flags["wall"] and not all(map(self.is_answered, self.with_meaning("cost"))):
            # Under --floor alone these numbers would be walls, so name a wall that is not there.
            flags["wall"] = [symbol for symbol in "#%X@" if symbol not in self.meanings][:1]
        for end in ENDS:
            flags[end] = self._end_values(end)
        for meaning, option in _OPTIONS.items():
            flags[option.key] = self._option_values(option, self.with_meaning(meaning))
        return {flag: values for flag, values in flags.items() if values}

    def lasting_flags(self) -> FlagValues:
        """Those for any maze of the folder, whose ends may be elsewhere or have other marks."""
        flags = self.as_flags()
        for end in ENDS:
            told = {*self._values, *self._flags.get(end, ())}
            flags[end] = [at for at in flags.get(end, ()) if at in told and names_symbols(at)]
        if "floor" in flags:  # a mark is floor here only because a flag gave its end
            unasked = (self._assumed & MARK_LIKE) - self._values.keys()
            floors = [each for each in self.with_meaning("floor") if each not in unasked]
            flags["floor"] = self._joined(floors)
        for key in (each.option().key for each in MECHANICS if each.takes_cells):
            flags[key] = [value for value in flags.get(key, ()) if not is_cell(value)]
        return {flag: values for flag, values in flags.items() if values}

    def trial_flags(self, guess: str) -> FlagValues:
        """Flags that name the symbols as answers will, with no ends, and `guess` for each doubt."""
        kinds = {"wall": self.with_meaning("wall"), "floor": self.with_meaning("floor")}
        kinds["floor"] += self.with_meaning("start") + self.with_meaning("goal")
        kinds[guess] += self.in_doubt
        return {kind: self._joined(symbols) for kind, symbols in kinds.items()}

    def _option_values(self, option: AnyOption, symbols: list[str]) -> list[str]:
        """What was given for an option, and what has been answered for its `symbols`."""
        given = self._flags.get(option.name)
        if option.repeats:
            return [*(given or ()), *(self._values[s] for s in symbols if self.is_answered(s))]
        value = self.settings.get(option, given)
        return [value] if value and symbols else []

    def _end_symbols(self, end: str) -> list[str]:
        return self.with_meaning(end) + self.with_meaning("both ends")

    def _end_values(self, end: str) -> list[str]:
        symbols = self._end_symbols(end)
        if any(map(self.is_answered, symbols)):
            return symbols
        if end in self._flags:
            return list(self._flags[end])
        # A default mark is named too, so that it stays one. Several may be Pacman's dots.
        is_one_cell = sum(self.counts[symbol] for symbol in symbols) == 1
        return symbols if is_one_cell else []

    def _joined(self, symbols: list[str]) -> list[str]:
        return flag_values(symbols, all(len(symbol) == 1 for symbol in self.symbols))
