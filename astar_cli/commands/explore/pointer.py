"""The cursor and the mouse: from places on the screen to cells, and to changes in the session."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from astar_cli.commands.explore.session import Session
from astar_cli.commands.explore.viewport import Viewport
from astar_cli.directions import Cell
from astar_cli.errors import MazeError
from astar_cli.model.places import cell_of_block, nearest_floor
from astar_cli.options.places import Ends
from astar_cli.options.settings import AnyOption

Block = tuple[int, int]  # a row and a column of `Maze.blocks`


class Pointer:
    def __init__(self, session: Session, view: Viewport) -> None:
        self._session, self._view = session, view
        self.is_down = False

    @property
    def block(self) -> Block:
        return self._block_of(self._session.cursor)

    def _block_of(self, cell: Cell) -> Block:
        maze = self._session.maze
        return divmod(maze.block_index(cell), maze.blocks[2])

    def _index(self, block: Block) -> int:
        return block[0] * self._session.maze.blocks[2] + block[1]

    # Keys

    def go_to(self, cell: Cell) -> None:
        self._session.move_to(cell)
        self._view.reveal(self.block)

    def move(self, down: int, right: int, times: int = 1) -> None:
        """By a cell, or by a character where that holds several."""
        (row, col), zoom = self._session.cursor, self._view.zoom
        cells = 1 if self._session.maze.lattice is None else 1 / 2  # in a block
        if zoom.across < 1:
            down, right = round(down * cells / zoom.down), round(right * cells / zoom.across)
        self.go_to((row + times * down, col + times * right))

    def next_end(self) -> None:
        maze, cursor = self._session.maze, self._session.cursor
        if cells := sorted({*maze.starts, *maze.goals, *maze.candidates}):
            self.go_to(next((cell for cell in cells if cell > cursor), cells[0]))

    def follow_search(self) -> None:
        """Keep the cell that was just closed on the screen."""
        session = self._session
        if session.finding.timeline and session.step:
            closed = session.finding.timeline.expansion(session.step).closed
            self._view.reveal(self._block_of(closed.cell))

    def zoom(self, levels: int) -> None:
        self._view.reveal(self.block)
        self._view.zoom_by(levels, self.block)

    def set_cost(self, cost: int) -> None:
        self._session.paint([self._index(self.block)], cost)

    def toggle(self, down: int, right: int) -> None:
        """Turn the cursor's cell, or the thin wall on one side of it, into wall or floor."""
        row, col = self.block
        index = self._index((row + down, col + right))
        self._session.paint([index], 1 if self._session.is_wall(index) else None)

    def put_end(self, end: AnyOption) -> None:
        self._session.move_to(self._meant(self._session.cursor))
        self._session.put_end(end, self._session.cursor)

    def _meant(self, cell: Cell) -> Cell:
        """Where cells are too small to hit, a candidate or else the floor nearby."""
        maze = self._session.maze
        if self._view.zoom.down >= 1 and maze.appearance.picture is None:
            return cell
        near = [each for each in maze.candidates if self._is_under_cursor(each)]
        cell = min(near, key=partial(math.dist, cell), default=cell)
        return cell if maze.is_open(cell) else nearest_floor(maze, cell) or cell

    def _is_under_cursor(self, cell: Cell) -> bool:
        """Whether a cell is drawn at the cursor, as nearly as the screen can tell."""
        view, (row, col), (cursor_row, cursor_col) = self._view, self._block_of(cell), self.block
        if view.zoom.down >= 1:
            return cell == self._session.cursor
        same_line = view.y.middle(row) == view.y.middle(cursor_row)
        return same_line and view.x.middle(col) == view.x.middle(cursor_col)

    # The mouse

    def press(self, x: int, y: int, pans: bool) -> None:
        """Move the cursor, and decide what a drag from here would do."""
        session, maze = self._session, self._session.maze
        self.is_down, self._place, self._first = True, (x, y), session.draft
        self._end: AnyOption | None = None
        self._paints_wall: bool | None = None
        if not pans:
            session.move_to(cell_of_block(maze, self._index(self._view.block_at(x, y))))
            for end, cells in (Ends.start, maze.starts), (Ends.goal, maze.goals):
                if any(map(self._is_under_cursor, cells)):
                    self._end = end
        self._pans = pans or not (self._end or session.can_edit)

    def drag(self, x: int, y: int) -> None:
        session, view, (last_x, last_y) = self._session, self._view, self._place
        self._place = x, y
        if self._pans:
            view.pan(last_x - x, last_y - y)
            return
        first, last = view.block_at(last_x, last_y), view.block_at(x, y)
        if first == last:
            return
        session.move_to(cell_of_block(session.maze, self._index(last)))
        with suppress(MazeError):  # a drag passes over what it cannot change
            if self._end:
                self.put_end(self._end)
            elif blocks := [
                self._index(each) for each in _line(first, last) if self._can_be_wall(each)
            ]:
                if self._paints_wall is None:
                    self._paints_wall = not session.is_wall(blocks[0])
                changing = [each for each in blocks if session.is_wall(each) != self._paints_wall]
                session.paint(changing, None if self._paints_wall else 1)
        session.join_changes(self._first)

    def release(self) -> None:
        self.is_down = False

    def _can_be_wall(self, block: Block) -> bool:
        return self._session.maze.lattice is None or sum(block) % 2 == 1


def _line(first: Block, last: Block) -> Iterator[Block]:
    """The blocks that a quick drag has skipped, with both ends."""
    down, right = last[0] - first[0], last[1] - first[1]
    steps = max(abs(down), abs(right))
    for step in range(steps + 1):
        yield first[0] + round(down * step / steps), first[1] + round(right * step / steps)
