"""What a batch says on stderr. An error or a note that several inputs share is told once."""

from collections.abc import Hashable, Iterable, Sequence

from astar_cli.errors import MazeError, printable
from astar_cli.render.messages import tell


class Messages:
    """With `groups_errors`, stdout says which inputs failed, so stderr need not name each."""

    def __init__(self, color: str, groups_errors: bool) -> None:
        self._color, self._groups_errors = color, groups_errors
        # Each error with its sources: those not yet told, and those that have come again since.
        self._new: dict[Hashable, tuple[MazeError | str, list[str]]] = {}
        self._told: dict[Hashable, tuple[str | None, list[str]]] = {}
        self._sources_by_note: dict[str, list[str]] = {}

    def add(
        self, source: str, error: MazeError | None, remark: str | None, notes: Iterable[str]
    ) -> None:
        for note in notes:
            self._sources_by_note.setdefault(note, []).append(source)
        if remark:
            self._new.setdefault((remark, source), (remark, [source]))
        if error is None:
            return
        is_shared = self._groups_errors or error.source is not None
        key = error.source, error.problem, error.advice, None if is_shared else source
        if key in self._told:
            self._told[key][1].append(source)
        else:
            self._new.setdefault(key, (error, []))[1].append(source)

    def tell_new_errors(self) -> None:
        for key, (error, sources) in self._new.items():
            # An error that names a file, as one of astar.toml does, is no fault of these inputs.
            names_its_file = isinstance(error, MazeError) and error.source is not None
            tell(error, None if names_its_file else _named(sources), self._color)
            self._told[key] = None if names_its_file else sources[0], []
        self._new.clear()

    def tell_the_rest(self) -> None:
        self.tell_new_errors()
        for first, later in self._told.values():
            if first is not None and later:
                tell(MazeError(f"the same error as {printable(first)}"), _named(later), self._color)
        for note, sources in self._sources_by_note.items():
            tell(note, _named(sources), self._color)


def _named(sources: Sequence[str]) -> str:
    first, *others = sources
    return f"{first} and {len(others):,} more" if others else first
