"""The one refusal of a grid whose symbols are in doubt. It proposes no meaning."""

from astar_cli.appearance import SymbolMeaning, SymbolsInDoubt
from astar_cli.errors import quoted
from astar_cli.parsers.source import ReadOptions
from astar_cli.parsers.text.grid import Grid
from astar_cli.parsers.text.legend.ambiguity import Ambiguity

ADVICE = (
    "name the walls with --wall and the floor with --floor, and other symbols with --cost, "
    "--start, --goal, --door, --portal, --one-way, --ice, --climb or --stairs; "
    "an astar.toml beside the maze can keep these flags"
)


def refusal(
    grid: Grid, known: Ambiguity, options: ReadOptions, read: object = None
) -> SymbolsInDoubt:
    """An error that lists every symbol with its count, and its meaning or a question mark."""
    meaning_of: dict[str, str | None] = dict.fromkeys(grid.symbols, "cost")
    for meaning, symbols in (
        ("wall", known.walls),
        ("floor", known.floors | known.marks.unused),
        ("start", known.marks.start),
        ("goal", known.marks.goal),
        (None, known.doubtful),
    ):
        meaning_of.update(dict.fromkeys(symbols, meaning))
    in_order = sorted(grid.symbols, key=lambda symbol: grid.first_of([symbol]))
    meanings = [SymbolMeaning(s, grid.count(s), meaning_of[s]) for s in in_order]
    doubtful = [(symbol, cells) for symbol, cells, meaning in meanings if meaning is None]
    unknown = f"{'has' if len(doubtful) == 1 else 'have'} no known meaning"
    named = ", ".join(f"{quoted(symbol)} ({cells:,})" for symbol, cells in doubtful)
    problem = f"{named} {known.reason or unknown}"
    listed = ", ".join(
        f"{quoted(s)} ({cells:,}) {meaning or '?'}" for s, cells, meaning in meanings
    )
    located = grid.error_at(
        grid.first_of(known.doubtful), f"{problem}; the symbols are {listed}; {ADVICE}"
    )
    error = SymbolsInDoubt(located.message)
    vars(error).update(vars(located))
    error.symbols, error.advice, error.problem = doubtful, ADVICE, problem
    error.meanings, error.missing_ends = meanings, known.marks.missing(options)
    error.tiles, error.cols, error.separator = grid.tiles, grid.cols, grid.separator
    return error
