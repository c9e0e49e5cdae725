"""Where `--save` puts each picture: in the file that it names, or in a folder."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from astar_cli.errors import MazeError, printable, reason
from astar_cli.jobs.inputs import STDIN, file_identity, source_name

SUFFIXES = (".png", ".svg", ".gif")


class Pictures:
    """In a folder, they are PNGs that keep the inputs' names and the folders between them."""

    def __init__(
        self, target: str, paths: Sequence[str], several: bool, also_read: str | None
    ) -> None:
        self._target = target
        self._inputs = set(map(file_identity, filter(None, (*paths, also_read)))) - {None}
        is_folder = os.path.isdir(target) or target.endswith(("/", os.sep))
        is_file = target.lower().endswith(SUFFIXES) and not (several and is_folder)
        if is_file and several:
            raise click.UsageError("--save takes a folder for several mazes, as in --save solved/")
        if not (is_file or is_folder or several):
            kinds = ", ".join(SUFFIXES)
            raise click.UsageError(
                f"--save writes one of {kinds}; end the name with one, or with /"
            )
        if is_file and file_identity(target) in self._inputs:
            raise click.UsageError("--save would write over the input; choose another name")
        self._names = None if is_file else _short_names(paths)

    def path_for(self, source: str) -> str:
        if self._names is None:
            return self._target
        file, mark, number = (source, "", "") if source in self._names else source.rpartition("#")
        path = Path(self._target, f"{self._names[file]}{mark}{number}.png")
        if file_identity(str(path)) in self._inputs:
            raise MazeError(f"{printable(str(path))} is an input; give --save another folder")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise MazeError(f"cannot save {printable(str(path))}: {reason(error)}") from None
        return str(path)


def _short_names(paths: Sequence[str]) -> dict[str, Path]:
    """Each input below the folder that holds them all, without its suffix unless that tells."""
    files = {path: Path(os.path.abspath(path)) for path in paths if path != STDIN}
    root = os.path.commonpath([file.parent for file in files.values()] or [Path()])
    names = {path: file.relative_to(root) for path, file in files.items()}
    if STDIN in paths:
        names[source_name(STDIN)] = Path("stdin")
    stems = Counter(name.parent / name.stem for name in set(names.values()))
    unique = max(stems.values()) == 1
    return {path: name.parent / name.stem if unique else name for path, name in names.items()}
