"""Which option someone meant by a name that is none."""

from collections.abc import Iterable

from astar_cli.options.settings import AnyOption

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
