"""Ask the person at the terminal what a maze's symbols mean, and offer to remember the answers."""

import os
import shlex
from collections.abc import Callable

from astar_cli.cli.ask.answers import ENDS, Answers, FlagValues
from astar_cli.cli.ask.page import key_lines
from astar_cli.cli.ask.questions import Questions
from astar_cli.cli.ask.terminal import Terminal, is_in_foreground
from astar_cli.cli.batch import Batch
from astar_cli.errors import MazeError, printable, reason
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.outcome import EXIT_STATUS
from astar_cli.parsers import read, read_file, signed_format
from astar_cli.parsers.config import CONFIG_NAME, Flags, as_toml, keyword, read_options
from astar_cli.parsers.text.captions import USE_LINES
from astar_cli.render.messages import tell
from astar_cli.render.screen import FAINT, STRONG, line_width

LINES_BELOW = 3  # what follows the solved maze, which must not push it off the screen


def ask_and_run(path: str, doubt: SymbolsInDoubt, batch_with: Callable[[Flags], Batch]) -> int:
    """Ask about the refused maze at `path`, and run the command again with the answers.

    `batch_with` makes the command's batch under more flags. With no answers, it prints the refusal.
    """
    refused = batch_with({})
    given = refused.job.flags
    needs_goal = "goal" in given
    data, read_with = read_file(path), refused.job.flags_for_text(path)
    answers = Answers(doubt, read_with, needs_goal, _assumed(doubt, data, read_with))
    if not is_in_foreground() or not (answers.in_doubt or answers.missing_ends()):
        return refused.run()
    if answers.in_doubt and (error := _layout_error(data, read_with, answers)):
        tell(error, path, given["color"])
        return EXIT_STATUS["error"]
    terminal = Terminal(given["color"])
    questions = Questions(path, answers, terminal)
    try:
        questions.ask()
    except EOFError:
        return refused.run()

    config = os.path.join(os.path.dirname(path), CONFIG_NAME)
    while True:
        flags = answers.as_flags()
        status = batch_with({**_as_keywords(flags), "lines_below": LINES_BELOW}).run()
        terminal.screen.print([[], [("As flags: ", FAINT), (_typed(flags, needs_goal), STRONG)]])
        lasting = answers.lasting_flags()
        try:
            if status == EXIT_STATUS["error"]:
                key = _choose(terminal, "Change an answer?", {"c": "change", "n": "no"})
            elif lasting and not given["config"] and not os.path.lexists(config):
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


def _assumed(doubt: SymbolsInDoubt, data: bytes, flags: Flags) -> set[str]:
    """The symbols that no flag and no stated format explains. --floor alone explains them all."""
    options = read_options(flags)
    if signed_format(data, options) or (options.floor and not options.wall):
        return set()
    return {each.symbol for each in doubt.meanings} - options.named


def _layout_error(data: bytes, flags: Flags, answers: Answers) -> MazeError | None:
    """Why answers would not help. Once its symbols are named, a file may split into other rows."""
    without_ends = {name: flags[name] for name in flags.keys() - {*ENDS, "via", "require"}}
    shown = len(answers.doubt.tiles), answers.doubt.cols
    problem = MazeError(f"which characters are cells depends on what they mean; {USE_LINES}")
    for guess in "wall", "floor":
        try:
            maze = read(data, read_options(without_ends | _as_keywords(answers.trial_flags(guess))))
            if maze.lattice or (len(maze.ground), maze.cols) == shown:
                return None
        except SymbolsInDoubt as doubt:
            if (len(doubt.tiles), doubt.cols) == shown:
                return None
        except MazeError as error:
            problem = error
    return problem


def _as_keywords(flags: FlagValues) -> dict[str, object]:
    keywords: dict[str, object] = {keyword(flag): tuple(values) for flag, values in flags.items()}
    if "climb" in flags:  # the one that does not repeat
        keywords["climb"] = flags["climb"][0]
    return keywords


def _typed(flags: FlagValues, has_goal_flag: bool) -> str:
    """The flags as a shell takes them. To `reach`, which has no --goal, a goal is floor."""
    words = []
    for flag, values in flags.items():
        name = "floor" if flag == "goal" and not has_goal_flag else flag
        words += [f"--{name} {shlex.quote(value)}" for value in values]
    return printable(" ".join(words))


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
