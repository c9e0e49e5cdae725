"""Ask the person at the terminal what a maze's symbols mean, and let them point at its ends."""

import os
from typing import Any

from astar_cli.cli.ask.answers import Answers, FlagValues
from astar_cli.cli.ask.page import key_lines
from astar_cli.cli.ask.pointing import pointed_at, run_above_prompt, run_as_left
from astar_cli.cli.ask.questions import Questions
from astar_cli.cli.ask.terminal import Terminal, is_in_foreground
from astar_cli.commands.common.batch_command import MazeCommand
from astar_cli.commands.common.command import EXIT_STATUS, Command, DirectCommand
from astar_cli.commands.common.mazes import MazeFiles
from astar_cli.commands.solve import Solve
from astar_cli.errors import MazeError, printable, reason
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.options.places import Ends
from astar_cli.options.reading import CONFIG_NAME, ConfigChoice, Symbols
from astar_cli.parsers import read, signed_format
from astar_cli.parsers.config import KEYS, as_toml
from astar_cli.parsers.formats import TEXT
from astar_cli.parsers.options import Meaning, ReadOptions
from astar_cli.parsers.source import read_file
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.render.messages import tell
from astar_cli.render.screen import FAINT, STRONG, line_width


def settle(command: Command[Any], name: str, path: str, error: MazeError) -> int | None:
    """Ask about the refused maze at `path`, or show it, and run the command of that `name` again.

    This gives its status, or None if the refusal stands.
    """
    if isinstance(error, SymbolsInDoubt):
        return _ask_and_run(command, name, path, error) if is_in_foreground() else None
    if isinstance(command, Solve) and (session := pointed_at(command, path)):
        return run_as_left(command, session, name)
    return None


def _ask_and_run(command: Command[Any], name: str, path: str, doubt: SymbolsInDoubt) -> int | None:
    data, color = read_file(path), command.output.color
    reading = MazeFiles(command.options).options_for(path, b"").reading  # as for any text
    answers = Answers(doubt, reading, _assumed(doubt, data, reading))
    if not (answers.in_doubt or answers.missing_ends()):
        return None
    if answers.in_doubt and (error := _layout_error(data, reading, answers)):
        tell(error, path, color)
        return EXIT_STATUS["error"]
    terminal = Terminal(color)
    questions = Questions(path, answers, terminal)
    try:
        questions.ask()
    except EOFError:
        return None

    if isinstance(command, DirectCommand):
        return command.with_flags(**_as_keywords(answers.as_flags())).run()
    assert isinstance(command, MazeCommand)
    return _run_and_review(command, name, path, questions, terminal)


def _run_and_review(
    command: MazeCommand[Any, Any], name: str, path: str, questions: Questions, terminal: Terminal
) -> int | None:
    """Let the person point at any missing end, run, and offer to save the answers or change one."""
    answers, config = questions.answers, os.path.join(os.path.dirname(path), CONFIG_NAME)
    has_named_config = command.options.in_use(ConfigChoice.config)
    while True:
        flags = answers.as_flags()
        flags = flags if command.options.takes(Ends.goal) else _with_goals_as_floor(flags)
        answered = command.with_flags(**_as_keywords(flags))
        if session := answers.missing_ends() and pointed_at(answered, path):
            status = run_as_left(answered, session, name)
            if not flags or Symbols.wall.name in session.draft.flags:  # it overruled the answers
                return status
        elif flags:
            status = run_above_prompt(answered)
            terminal.screen.print([[], [("As flags: ", FAINT), (_typed(flags), STRONG)]])
        else:
            return None
        lasting = answers.lasting_flags()
        try:
            if status == EXIT_STATUS["error"]:
                key = _choose(terminal, "Change an answer?", {"c": "change", "n": "no"})
            elif lasting and not (has_named_config or os.path.lexists(config)):
                question = f"Save the symbols as this folder's {CONFIG_NAME}?"
                key = _choose(terminal, question, {"y": "yes", "n": "no", "c": "change"})
            else:
                return status
            if key == "y":
                _save(config, as_toml(lasting))
            if key != "c":
                return status
            questions.ask(reviewing=True)
        except EOFError:
            return status


def _assumed(doubt: SymbolsInDoubt, data: bytes, options: ReadOptions) -> set[str]:
    """The symbols that no flag and no stated format explains. --floor alone explains them all."""
    if signed_format(data, options) is not TEXT or (options.floor and not options.wall):
        return set()
    return {each.symbol for each in doubt.meanings} - options.named


def _layout_error(data: bytes, options: ReadOptions, answers: Answers) -> MazeError | None:
    """Why answers would not help. Once its symbols are named, a file may split into other rows."""
    without_ends = ReadOptions.of(Meaning.of(options))
    shown = len(answers.doubt.tiles), answers.doubt.cols
    problem = MazeError("which characters are cells depends on what they mean", USE_LINES)
    for guess in "wall", "floor":
        try:
            maze = read(data, without_ends.with_flags(**_as_keywords(answers.trial_flags(guess))))
            if maze.lattice or (len(maze.ground), maze.cols) == shown:
                return None
        except SymbolsInDoubt as doubt:
            if (len(doubt.tiles), doubt.cols) == shown:
                return None
        except MazeError as error:
            problem = error
    return problem


def _as_keywords(flags: FlagValues) -> dict[str, Any]:
    options = {KEYS[flag]: values for flag, values in flags.items()}
    return {
        each.name: tuple(values) if each.repeats else values[0] for each, values in options.items()
    }


def _with_goals_as_floor(flags: FlagValues) -> FlagValues:
    """For a command that has no --goal."""
    others = {flag: values for flag, values in flags.items() if flag != "goal"}
    if "goal" in flags:
        others["floor"] = [*flags.get("floor", ()), *flags["goal"]]
    return others


def _typed(flags: FlagValues) -> str:
    """The flags as a shell takes them."""
    return " ".join(KEYS[flag].set_to(value) for flag, values in flags.items() for value in values)


def _choose(terminal: Terminal, question: str, labels: dict[str, str]) -> str | None:
    """The key that is pressed. Enter, Escape and q choose none."""
    with terminal.erasing():
        columns = terminal.size[0]
        keys = key_lines(labels, columns)
        in_one_line = [(question, STRONG), *keys[0]]
        fits = line_width(in_one_line) <= columns
        while True:
            terminal.show([in_one_line] if fits else [[(question, STRONG)], *keys])
            key = terminal.read_key().lower()
            if key in labels:
                return key
            if key in ("enter", "escape", "q"):
                return None


def _save(config: str, text: str) -> None:
    try:
        with open(config, "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise MazeError(f"cannot save {printable(config)}: {reason(error)}") from None
    tell(f"saved {printable(config)}")
