"""The state of an exploration: what has been changed, what follows from it, and where one is."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from astar_cli.commands.common.inputs import file_identity, read_input
from astar_cli.commands.common.mazes import MazeFiles, file_name
from astar_cli.commands.common.solver import Solver
from astar_cli.commands.explore.edits import Edits, edited, ways_out
from astar_cli.commands.explore.finding import Finding, solved, unsolved
from astar_cli.commands.explore.saving import as_text
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.directions import Cell
from astar_cli.errors import MazeError, printable, reason
from astar_cli.model.appearance import SymbolsInDoubt
from astar_cli.model.kinds import Kind, KindInDoubt
from astar_cli.model.maze import WALL, Maze
from astar_cli.model.places import cell_of_block, nearest_floor
from astar_cli.options.places import EDGE, Ends, Place, is_symbol
from astar_cli.options.rules import SHORTEST, Rules
from astar_cli.options.settings import AnyOption, Settings
from astar_cli.options.spelling import command_line
from astar_cli.parsers import read, read_provisionally, signed_format
from astar_cli.parsers.config import Resolved
from astar_cli.parsers.kinds import kind_at, symbols_named
from astar_cli.parsers.options import ReadOptions
from astar_cli.render.atomic import write_file
from astar_cli.render.screen import FAINT, STRONG, WARNING, Line
from astar_cli.render.theme import MARKS
from astar_cli.search.query import Progress

_EMPTY_ROWS = f"{'.' * 39}\n" * 7
EMPTY_GRID = f"{_EMPTY_ROWS}{'S':.>7}{'.' * 25}{'E':.<7}\n{_EMPTY_ROWS}".encode()


class Draft(NamedTuple):
    """All that the person has changed. Whatever a flag can say is kept as one."""

    flags: Mapping[str, Any] = {}
    edits: Edits = Edits()

    def with_flags(self, flags: Mapping[str, Any]) -> Draft:
        return self._replace(flags={**self.flags, **flags})


class Session:
    """A change alters only the `draft`. `work_out`, which may be slow, gives its `finding`.

    A change that cannot be made raises a `MazeError`, and so does a file that cannot be shown.
    """

    def __init__(self, options: Settings, path: str | None, may_edit: bool = True) -> None:
        self.path, self._options = path and file_name(path), SolveOptions.of(options)
        self.is_new = path is None
        self.needs_goal = options.takes(Ends.goal)
        self._data = EMPTY_GRID if path is None else read_input(path)
        self._read = lru_cache(maxsize=2)(self._read_as_far_as_possible)
        self._by_flags: dict[str, Resolved[SolveOptions]] = {}  # or each key would read astar.toml
        self._earlier: list[Draft] = []
        self._saved: tuple[Draft, str] | None = None  # with the command that solves the file
        self.draft = Draft()
        resolved = self._resolved(self.draft)
        self._is_text = signed_format(self._data, resolved.reading).is_text
        self.can_edit = may_edit and self._is_text
        maze, refusal = self._read(resolved.reading)
        self.finding = unsolved(maze, refusal, is_misread=bool(refusal))
        Solver(self.maze, **resolved.search)  # refuses flags that do not fit, before anything shows
        self.step = 0
        middle = maze.rows // 2, maze.cols // 2
        self.cursor: Cell = (
            maze.start
            or min(maze.candidates, default=None)
            or nearest_floor(maze, middle)
            or middle
        )

    @property
    def maze(self) -> Maze:
        return self.finding.maze

    @property
    def options(self) -> SolveOptions:
        flags, first = self.draft.flags, self._resolved(Draft())
        if first.note and any(flags.get(name) == [] for name in first.options.given):
            # No flag can empty a key of astar.toml, so its other keys become flags.
            return self._resolved(self.draft).options.with_flags(config=None, no_config=True)
        return self._options.with_flags(**flags)

    @property
    def rules(self) -> Rules:
        return Rules.of(self.maze.rules, self._resolved(self.draft).options)

    @property
    def is_edited(self) -> bool:
        return self.is_new or self.draft.edits != Edits()

    @property
    def _seeks_way_out(self) -> bool:
        goal = self.draft.edits.goal
        return ((goal,) if goal else self._resolved(self.draft).reading.goal) == (EDGE,)

    def needs_settling(self) -> bool:
        """Whether it lacks an end or, unless it is text, is refused for its ends or its walls."""
        if not (self.maze.starts and (self.maze.goals or not self.needs_goal)):
            return True
        return not self._is_text and self.work_out(self.draft).solution is None

    # What follows from a draft

    def _resolved(self, draft: Draft) -> Resolved[SolveOptions]:
        key = repr(draft.flags)
        if key not in self._by_flags:
            files = MazeFiles(self._options.with_flags(**draft.flags), needs_ends=False)
            found = files.options_for(self.path, self._data) if self.path else files.plain
            self._by_flags[key] = found
        return self._by_flags[key]

    def _read_as_far_as_possible(self, reading: ReadOptions) -> tuple[Maze, MazeError | None]:
        """The maze; or else the refusal, with a maze by which to settle it."""
        try:
            return read(self._data, reading, self.path), None
        except MazeError as error:
            if maze := read_provisionally(self._data, reading, self.path):
                return maze, error.copy()
            raise

    def meanwhile(self) -> Finding:
        """What to show while the draft is worked out: the last maze, with the new edits."""
        maze = edited(self.maze, self.draft.edits)
        for end in Ends.start, Ends.goal:
            cells = self.draft.flags.get(end.name, ())
            if cells and EDGE not in cells and not getattr(self.draft.edits, end.name):
                setattr(maze, f"{end.name}s", cells)
        return unsolved(maze)

    def work_out(self, draft: Draft, progress: Progress = None) -> Finding:
        """It changes nothing, so it may run in another thread."""
        resolved = self._resolved(draft)
        try:
            maze, refusal = self._read(resolved.reading)
        except MazeError as error:
            return unsolved(self.maze, error)
        maze = edited(maze, draft.edits)
        if refusal:
            return unsolved(maze, refusal, is_misread=True)
        return solved(maze, resolved, progress)

    def show(self, finding: Finding) -> None:
        """Go to the end of a new search, or to the cell that it is refused for."""
        self.finding, self.step = finding, finding.steps
        self.move_to((finding.problem and finding.problem.cell) or self.cursor)

    def as_it_stands(self) -> tuple[Maze, Resolved[SolveOptions]]:
        """What `solve` would work on, unless it would refuse to read it."""
        resolved = self._resolved(self.draft)
        maze, refusal = self._read(resolved.reading)
        if refusal:
            raise refusal
        maze = edited(maze, self.draft.edits)
        if not (self.is_edited or (maze.starts and maze.goals)):
            read(self._data, resolved.reading.replace(needs_ends=True), self.path)  # may say more
        return maze, resolved

    def parting_words(self, command: str, options: Settings) -> list[Line]:
        if self._saved and self._saved[0] == self.draft:
            return [[("Again: ", FAINT), (self._saved[1], STRONG)]]
        if self.is_edited:
            return [[("This maze was not saved.", WARNING)]]
        return [[("Again: ", FAINT), (command_line(command, self.path, options), STRONG)]]

    # Looking

    def move_to(self, cell: Cell) -> None:
        row, col = cell
        self.cursor = max(0, min(row, self.maze.rows - 1)), max(0, min(col, self.maze.cols - 1))

    def go_to_step(self, step: int) -> None:
        self.step = max(0, min(step, self.finding.steps))

    # Changing

    def _change(self, draft: Draft) -> None:
        if draft != self.draft:
            self._earlier.append(self.draft)
            self.draft = draft

    def undo(self) -> None:
        if not self._earlier:
            raise MazeError("there is nothing to undo")
        self.draft = self._earlier.pop()

    def join_changes(self, first: Draft) -> None:
        """Let one undo go back to `first`, as after a drag."""
        while self.draft is not first and self._earlier[-1] is not first:
            self._earlier.pop()

    def is_wall(self, block: int) -> bool:
        if block in self.draft.edits.blocks:
            return self.draft.edits.blocks[block] is None
        return self.maze.blocks[0][block] == WALL

    def paint(self, blocks: Iterable[int], cost: int | None) -> None:
        """Give blocks a cost, or None for a wall. An end or a mechanic's cell is passed over."""
        if not self.can_edit:
            raise MazeError("cells cannot be edited here", "m changes all like this one")
        roles, edits = self.finding.before.roles, self.draft.edits
        ends = {*self.maze.starts, *self.maze.goals}
        free = [
            block
            for block in blocks
            if roles[block] not in MARKS or (cost and cell_of_block(self.maze, block) in ends)
        ]
        if not free:
            raise MazeError("a marked cell cannot be changed", "s and g move the ends")
        if self._seeks_way_out:  # a new opening is one too
            edits = edits._replace(goal=EDGE)
        painted = {**edits.blocks, **dict.fromkeys(free, cost)}
        self._change(self.draft._replace(edits=edits._replace(blocks=painted)))

    def put_end(self, end: AnyOption, cell: Cell) -> None:
        maze, edits = self.maze, self.draft.edits
        is_start = end is Ends.start
        if not maze.is_open(cell):
            raise MazeError(f"the {end.name} cannot be on a wall")
        if is_start and cell in maze.goals and not self._seeks_way_out:
            raise MazeError("the goal is here already")
        if not is_start and cell in maze.starts:
            raise MazeError("the start is here already")
        if edits != Edits():
            edits = edits._replace(start=cell) if is_start else edits._replace(goal=cell)
            self._change(self.draft._replace(edits=edits))
        else:
            self._give_end(end, cell)

    def seek_way_out(self) -> None:
        """Make every opening in the border a goal."""
        if self._is_text and not ways_out(self.maze):
            raise MazeError("the border has no opening to leave by")
        if self.draft.edits == Edits():
            self._give_end(Ends.goal, EDGE)
        else:
            self._change(self.draft._replace(edits=self.draft.edits._replace(goal=EDGE)))

    def _give_end(self, end: AnyOption, place: Place) -> None:
        """Put an end by its flag, and keep all else as it is read now."""
        maze, reading = self.maze, self._resolved(self.draft).reading
        other, others = (Ends.goal, maze.goals) if end is Ends.start else (Ends.start, maze.starts)
        flags: dict[str, Any] = {end.name: (place,)}
        if any(map(is_symbol, reading.value_of(end))):  # its symbol must stay floor
            flags |= symbols_named(maze, reading, floor=filter(is_symbol, reading.value_of(end)))
        is_guessed = not (maze.legend and maze.legend.start and maze.legend.goal)
        if is_guessed and len(others) == 1 and not reading.value_of(other):
            flags[other.name] = others  # or the reader might now guess at another place
        self._change(self.draft.with_flags(flags))

    def kind_here(self) -> Kind:
        if isinstance(doubt := self.finding.problem, KindInDoubt) and doubt.cell == self.cursor:
            return doubt.kind
        reading = self._resolved(self.draft).reading
        if self.maze.block_index(self.cursor) in self.draft.edits.blocks:
            raise MazeError("this cell was drawn here, and has no symbol in the file")
        return kind_at(self._read(reading)[0], reading, self.cursor)

    def say(self, kind: Kind, is_wall: bool) -> bool:
        """Make every cell of a kind wall, or floor, and tell whether the cursor's cell now is."""
        draft = self.draft.with_flags(kind.as_wall if is_wall else kind.as_floor)
        if self.maze.is_picture:  # which is too slow to read between two keys
            self._change(draft)
            return True
        try:
            is_open = self._read(self._resolved(draft).reading)[0].is_open(self.cursor)
        except SymbolsInDoubt as doubt:
            raise MazeError(doubt.problem) from None
        if is_wall and is_open:
            raise MazeError(f"{kind.name} stays floor, since the walls are on another layer")
        self._change(draft)
        return is_wall or is_open

    def cycle(self, option: AnyOption) -> None:
        """Take the next of an option's choices that fits the maze and the other options."""
        if option is Rules.connectivity and self.rules.hex:
            raise MazeError("a hexagon always has six neighbours")
        choices, now = list(option.choices), self.rules.value_of(option)
        after, refusals = choices.index(now) + 1, []
        first = Rules.of(self.maze.rules, self._resolved(Draft()).options)
        # An algorithm that has no use for the chosen H drops it.
        resets = [{}, SHORTEST] if option is Rules.algorithm else [{}]
        for choice in choices[after:] + choices[: after - 1]:
            for reset in resets:
                flags = {**self.draft.flags, **reset, option.name: choice}
                for name in Rules.options.keys() & flags.keys():
                    if flags[name] == getattr(first, name):
                        del flags[name]
                draft = self.draft._replace(flags=flags)
                try:
                    Solver(self.maze, **self._resolved(draft).search)
                except MazeError as error:
                    refusals.append(error)
                else:
                    return self._change(draft)
        raise MazeError(refusals[0].problem)

    # Saving

    def refuse_to_replace_input(self, name: str) -> None:
        inputs = MazeFiles(self._options).files_behind(self.path) if self.path else ()
        if os.path.exists(name) and file_identity(name) in map(file_identity, inputs):
            raise MazeError(f"{printable(name)} is the input, which is never changed")

    def save(self, name: str) -> str:
        """Write the maze as text, and give the command that solves it as it is solved here."""
        self.refuse_to_replace_input(name)
        maze, resolved = self.as_it_stands()
        data, options = as_text(maze, resolved.options, name)
        try:
            write_file(name, data)
        except (OSError, ValueError) as error:
            raise MazeError(f"cannot save {printable(name)}: {reason(error)}") from None
        self._saved = self.draft, command_line("solve", name, options)
        return self._saved[1]
