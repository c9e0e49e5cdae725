"""The questions: one key press for each symbol."""

import re
from collections.abc import Callable, Mapping

from astar_cli.cli.ask.answers import Answers
from astar_cli.cli.ask.page import HIGHLIGHT, first_cell, key_lines, page
from astar_cli.cli.ask.terminal import Terminal
from astar_cli.directions import cell_text
from astar_cli.errors import MazeError
from astar_cli.mechanics import MECHANICS
from astar_cli.mechanics.base import Mechanic
from astar_cli.model.appearance import symbol_name
from astar_cli.options.reading import Symbols
from astar_cli.render.formatting import counted
from astar_cli.render.screen import BAD, FAINT, STRONG, Line

# The keys that need no further question.
_MEANINGS = {"w": "wall", "f": "floor", "s": "start", "g": "goal", "b": "both ends"}
_OFFSETS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_COMPASS = {"up": "N", "down": "S", "left": "W", "right": "E"}
_MECHANICS = {key: mechanic for mechanic in MECHANICS for key in mechanic.choices}


class Cancelled(Exception):
    """Escape was pressed, which goes back to the symbols."""


class Questions:
    """Fills in `answers` for the maze at `path`. Quitting raises EOFError, as Ctrl-D does."""

    def __init__(self, path: str, answers: Answers, terminal: Terminal) -> None:
        self._path = path
        self.answers = answers
        self._terminal = terminal

    def ask(self, reviewing: bool = False) -> None:
        """Ask about the assumed walls and the symbols in doubt.

        When `reviewing`, it begins with the first symbol, and goes on until Enter is pressed.
        """
        answers = self.answers
        symbol = answers.symbols[0] if reviewing else self._next_to_ask(answers.symbols[-1])
        with self._terminal.erasing():
            while symbol is not None:
                symbol = self._ask_symbol(symbol, reviewing)

    def _ask_symbol(self, symbol: str, reviewing: bool) -> str | None:
        """Take one key. Gives the symbol to ask about next, or None when all are known."""
        choices = self._choices(symbol)
        self._show(symbol, self._symbol_question(symbol, choices))
        key = self._terminal.read_key()
        if key == "q":
            raise EOFError
        if key in ("left", "up", "backspace"):
            return self._beside(symbol, -1)
        if key in ("right", "down", "tab"):
            return self._beside(symbol, 1)
        if key == "enter" and self.answers.meanings[symbol]:
            self.answers.confirm(symbol)
            return self._next_to_ask(symbol)
        if key not in choices:
            return symbol
        try:
            self._take_answer(symbol, key)
        except Cancelled:
            return symbol
        following = self._next_to_ask(symbol)
        if following is None and reviewing:
            return self._beside(symbol, 1)
        return following

    def _choices(self, symbol: str) -> dict[str, str]:
        """The keys that give this symbol a meaning, each with its label."""
        answers = self.answers
        if answers.is_fixed(symbol):
            return {}
        choices = {"w": "wall", "f": "floor", "s": "start", "g": "goal"}
        if answers.counts[symbol] == 2:
            choices["b"] = "both ends"
        if not answers.is_line_drawing:
            choices["c"] = "cost"
        meanings = set(answers.meanings.values())
        present = [mechanic for mechanic in MECHANICS if mechanic.meaning() in meanings]
        for mechanic in MECHANICS:
            clashes = any(_clash(mechanic, other) for other in present)
            if mechanic.could_be(symbol, meanings) and not clashes:
                choices.update(mechanic.choices)
        if len(answers.in_doubt) > 1:
            choices.update(W="all ? are walls", F="all ? are floor")
        return choices

    def _symbol_question(self, symbol: str, choices: dict[str, str]) -> list[Line]:
        answers = self.answers
        where = f"at {cell_text(first_cell(answers, symbol))}"
        if answers.counts[symbol] > 1:
            where = f"{counted(answers.counts[symbol], 'cell')}, the first {where}"
        question = [(f"What is {symbol_name(symbol)}?", STRONG), (f"  {where}", FAINT)]
        others = {key: label for key, label in choices.items() if key.isupper()}
        others["Left/Right"] = "other symbols"
        meaning = answers.meanings[symbol]
        if answers.needs_confirming(symbol):
            question.append((f"  assumed: {meaning}", ""))
            others["Enter"] = "confirm"
        elif meaning:
            question.append(
                (f"  now: {meaning}" if choices else f"  {meaning}, which is fixed", "")
            )
            others["Enter"] = "go on" if self._next_to_ask(symbol) else "done"
        others["q"] = "quit"
        basic = {key: label for key, label in choices.items() if key in "wfsgbc"}
        rules = {key: label for key, label in choices.items() if key in _MECHANICS}
        return [question, *self._keys(basic), *self._keys(rules), *self._keys(others)]

    def _beside(self, symbol: str, offset: int) -> str:
        symbols = self.answers.symbols
        return symbols[(symbols.index(symbol) + offset) % len(symbols)]

    def _next_to_ask(self, symbol: str) -> str | None:
        symbols = self.answers.symbols
        after = symbols.index(symbol) + 1
        in_turn = symbols[after:] + symbols[:after]
        for each in in_turn:
            if self.answers.meanings[each] is None or self.answers.needs_confirming(each):
                return each
        return None

    def _take_answer(self, symbol: str, key: str) -> None:
        if key in _MEANINGS:
            self.answers.give(symbol, _MEANINGS[key])
        elif key in ("W", "F"):
            for each in self.answers.in_doubt:
                self.answers.give(each, _MEANINGS[key.lower()])
        elif key == "c":
            self._ask_cost(symbol)
        else:
            _MECHANICS[key].ask(self, symbol, key)

    def _ask_cost(self, symbol: str) -> None:
        answers = self.answers
        question = f"What does it cost to enter {symbol_name(symbol)}? Floor costs 1."
        default = symbol if _is_own_cost(symbol) else ""
        cost = self.read_number(symbol, question, default, lambda n: Symbols.costs.read(f"x={n}"))
        answers.give(symbol, "cost", cost)
        numbers = list(filter(_is_own_cost, answers.in_doubt))
        question = f"Are these their own costs too? {' '.join(numbers)}"
        if cost == symbol and numbers and self.confirm(symbol, question):
            for number in numbers:
                answers.give(number, "cost", number)

    def read_direction(self, symbol: str, question: str) -> str:
        """A compass direction, by an arrow key."""
        key = ""
        while key not in _COMPASS:
            key = self._follow_up(symbol, [(question, STRONG)], {"arrow keys": "that way"})
        return _COMPASS[key]

    def pick(self, question: str, other: str, unique: bool = False) -> str:
        """A symbol besides `other`, by its character or by the arrow keys."""
        answers = self.answers
        candidates = []
        for each in answers.symbols:
            is_free = each != other and answers.meanings[each] != "wall"
            if is_free and (answers.counts[each] == 1 or not unique):
                candidates.append(each)
        candidates.sort(key=lambda each: (each != other.swapcase(), bool(answers.meanings[each])))
        while not candidates:
            self._follow_up(other, [(f"{question} ", STRONG), ("No symbol fits.", BAD)], {})
        keys = {"its character": "that one", "Left/Right": "another", "Enter": "this one"}
        index = 0
        while True:
            symbol = candidates[index % len(candidates)]
            key = self._follow_up(
                symbol, [(f"{question} ", STRONG), (symbol_name(symbol), HIGHLIGHT)], keys
            )
            if key == "enter":
                return symbol
            if key in _OFFSETS:
                index += sum(_OFFSETS[key])
            elif key in candidates:
                return key

    def read_number(
        self, symbol: str, question: str, default: str, check: Callable[[str], object]
    ) -> str:
        """Text that is ended by Enter, and for which `check` raises no MazeError."""
        typed = ""
        complaint: Line = []
        while True:
            asked = [(f"{question} ", STRONG), (typed, "") if typed else (default, FAINT)]
            key = self._follow_up(symbol, asked + complaint, {"Enter": "done"})
            typed = _edited(typed, key)
            if key == "enter":
                try:
                    check(typed or default)
                    return typed or default
                except MazeError:
                    typed = ""
                    complaint = [("  (type a number)", BAD)]

    def confirm(self, symbol: str, question: str) -> bool:
        key = ""
        while key not in ("y", "n"):
            key = self._follow_up(symbol, [(question, STRONG)], {"y": "yes", "n": "no"})
        return key == "y"

    def _follow_up(self, focus: str, question: Line, keys: Mapping[str, str]) -> str:
        """Show a question that Escape cancels, and take one key."""
        self._show(focus, [question, *self._keys({**keys, "Esc": "back"})])
        key = self._terminal.read_key()
        if key == "escape":
            raise Cancelled
        return key

    def _keys(self, labels: Mapping[str, str]) -> list[Line]:
        return key_lines(labels, self._terminal.size[0])

    def _show(self, focus: str, question: list[Line]) -> None:
        self._terminal.show(page(self._path, self.answers, focus, question, self._terminal.size))


def _clash(one: type[Mechanic], other: type[Mechanic]) -> bool:
    return one in other.excludes or other in one.excludes


def _is_own_cost(symbol: str) -> bool:
    return re.fullmatch(r"[1-9][0-9]*|[0-9]+\.[0-9]+", symbol) is not None


def _edited(number: str, key: str) -> str:
    if key == "backspace":
        return number[:-1]
    return number + key if re.fullmatch(r"[0-9.,]", key) else number
