"""Options as they are typed: which one was meant by a name that is none, and a whole command."""

import shlex
from collections.abc import Iterable

from astar_cli.errors import printable
from astar_cli.options.kinds import Argument, Switch
from astar_cli.options.settings import AnyOption, Settings

SHORTEST_ABBREVIATION = 3


def option_meant(name: str, options: Iterable[AnyOption]) -> tuple[AnyOption, str] | None:
    """The option whose name or synonym is most alike, and any value that the synonym implies."""
    from difflib import get_close_matches

    known = {}
    for option in options:
        for spelling in (option.key, *option.synonyms) if option.section else ():
            word, _, value = spelling.partition("=")
            known[word] = option, value
    name = name.lower()
    longer = [word for word in known if word.startswith(name)]
    if len(longer) == 1 and len(name) >= SHORTEST_ABBREVIATION:
        return known[longer[0]]
    similar = get_close_matches(name, known, n=1, cutoff=0.75)
    return known[similar[0]] if similar else None


def command_line(command: str, path: str | None, options: Settings) -> str:
    """What to type in a shell to run a command on one file."""
    words = ["astar", command]
    if path:
        words.append(shlex.quote(printable(f"./{path}" if path.startswith("-") else path)))
    return " ".join([*words, *typed_flags(options)])


def typed_flags(options: Settings) -> list[str]:
    """A flag for each value that is given. Those of an option that repeats are a sequence."""
    flags = []
    for name, given in options.given.items():
        option = options.options[name]
        if isinstance(option, Switch):
            flags.append(option.flag if given else option.off_flag)
        elif not isinstance(option, Argument):
            flags += map(option.set_to, given if option.repeats else [given])
    return flags
