"""The built-in formats, in the order in which they are tried."""

from astar_cli.parsers.signatures import PICTURES_AND_MAPS, LazyParser
from astar_cli.parsers.source import Parser, Source
from astar_cli.parsers.text.body import find_body
from astar_cli.parsers.text.captions import sample_of
from astar_cli.parsers.text.characters import CharacterParser
from astar_cli.parsers.text.legends import LEGENDS, MOVING_AI, Legend
from astar_cli.rules import Rules


def moving_ai_header(source: Source) -> int | None:
    """The line on which a Moving AI header begins."""
    lines = enumerate(source.lines[:10])
    return next((n for n, line in lines if line[:80].lower().split() == ["type", "octile"]), None)


def _is_line_drawing(source: Source) -> bool:
    # E2 begins a box-drawing character in UTF-8, and FE is in UTF-16's byte order mark.
    if not source.glimpses(b"|+\xe2\xfe"):
        return False
    drawn = set("".join(sample_of(source.once(find_body).lines))) - source.options.named
    if any("\u2500" <= char < "\u2580" for char in drawn):
        return True
    return "-" in drawn and ("|" in drawn or ("+" in drawn and drawn <= set("+- SEAB")))


def _summary(legend: Legend) -> str:
    def listed(symbols: tuple[str, ...]) -> str:
        return " ".join("space" if symbol == " " else symbol for symbol in symbols)

    start, goals = legend.marks[0]
    parts = [f"walls {listed(legend.walls)}", f"floor {listed(legend.floors)}"]
    parts += ["numbers are costs"] * legend.costs + [f"water {legend.water}"] * bool(legend.water)
    return "; ".join([*parts, f"{start} to {goals[0]}"])


BUILT_IN: tuple[Parser, ...] = (
    *PICTURES_AND_MAPS,
    LazyParser(
        "movingai",
        "movingai",
        lambda source: moving_ai_header(source) is not None,
        _summary(MOVING_AI),
    ),
    LazyParser(
        "lines",
        "walls.lines",
        _is_line_drawing,
        "walls between cells: +--+, o---o or box drawing; S to E",
    ),
    *map(CharacterParser, LEGENDS),
)


def describe(parser: Parser) -> tuple[str, Rules | None]:
    """A parser's legend in a line, and its own rules if they are known before reading a file."""
    if isinstance(parser, CharacterParser):
        return _summary(parser.legend), parser.legend.rules
    if isinstance(parser, LazyParser):
        return parser.summary, MOVING_AI.rules if parser.name == MOVING_AI.name else Rules()
    return str(getattr(parser, "summary", "")), None
