"""Drive `astar explore` with Textual's pilot, and read its screen."""

import asyncio
import re
from contextlib import contextmanager

from textual import events

from astar_cli.commands.explore.app import Explorer
from astar_cli.commands.explore.session import Session
from astar_cli.commands.solve.options import SolveOptions


class Driver:
    """Each action returns once the search that it began is on the screen."""

    def __init__(self, app, pilot, run):
        self.app, self.session, self.pilot, self.run = app, app.session, pilot, run

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text.replace("\N{NO-BREAK SPACE}", " ") for strip in self.strips]

    @property
    def text(self):
        """The words on the screen, with those of a panel at the side last."""
        panel, lines = self.app.query_one("#panel").region, self.lines
        for y in range(panel.y, panel.bottom) if panel.x else ():
            lines.append(lines[y][panel.x :])
            lines[y] = lines[y][: panel.x]
        return " ".join(" ".join(lines).split())

    def settle(self):
        self.run(self.pilot.pause(0))
        while self.app.pending:
            self.run(self.pilot.pause(0.01))
        self.run(self.pilot.pause(0))

    def press(self, *keys, waits=True):
        """Keys by their names. The pilot's own `press` would wait for an idle processor."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self._send(events.Key(key, character))
            self.settle() if waits else self.run(self.pilot.pause(0))

    def _send(self, event):
        async def send():
            await self.app.on_event(event)

        self.run(send())

    def place(self, cell):
        """Where a cell's middle is on the screen, under the title."""
        maze, view = self.session.maze, self.app.view
        row, col = divmod(maze.block_index(cell), maze.blocks[2])
        right, down = view.shift(row, col)
        return view.x.middle(col) + right, 1 + view.y.middle(row) + down

    def at(self, cell):
        """The text of a cell, with one space between its words."""
        (x, y), (across, down) = self.place(cell), self.app.view.zoom
        left, top = x - int(across) // 2, y - int(down) // 2
        lines = [line[left : left + int(across)] for line in self.lines[top : top + int(down)]]
        return " ".join(re.sub("[▐▌▕]", " ", " ".join(lines or self.lines[y][x])).split())

    def fill(self, cell):
        x, y = self.place(cell)
        [segment] = self.strips[y].crop(x, x + 1)
        return segment.style.bgcolor.name

    def click(self, cell):
        self.run(self.pilot.click(offset=self.place(cell)))
        self.settle()

    def drag(self, *cells, button=1):
        self.mouse(events.MouseDown, cells[0], button)
        for cell in cells[1:]:
            self.mouse(events.MouseMove, cell, button)
        self.mouse(events.MouseUp, cells[-1], button)

    def mouse(self, kind, cell, button=0):
        self._send(kind(None, *self.place(cell), 0, 0, button, False, False, False))
        self.settle()

    def resize(self, columns, lines):
        self.run(self.pilot.resize_terminal(columns, lines))
        self.settle()


@contextmanager
def exploring(path=None, window=(80, 24), coloured=True, **flags):
    app = Explorer(Session(SolveOptions(**flags), path and str(path)), coloured)
    loop, work = asyncio.new_event_loop(), asyncio.Queue()

    async def serve():
        """Textual keeps its state in the context of one task, so all is done in this one."""
        async with app.run_test(size=window) as pilot:
            ready.set_result(pilot)
            while job := await work.get():
                job[1].set_result(await job[0])

    def wait_for(result):
        loop.run_until_complete(asyncio.wait([result, server], return_when="FIRST_COMPLETED"))
        return (result if result.done() else server).result()

    def run(coroutine):
        work.put_nowait((coroutine, result := loop.create_future()))
        return wait_for(result)

    ready, server = loop.create_future(), loop.create_task(serve())
    try:
        driver = Driver(app, wait_for(ready), run)
        driver.settle()
        yield driver
    finally:
        work.put_nowait(None)
        loop.run_until_complete(server)
        loop.run_until_complete(loop.shutdown_asyncgens())
        loop.close()
