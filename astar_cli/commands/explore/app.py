"""The widgets, and what each key and each move of the mouse does to the session."""

from __future__ import annotations

import asyncio
import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input

from astar_cli.commands.explore import words
from astar_cli.commands.explore.finding import Finding
from astar_cli.commands.explore.painting import Painter
from astar_cli.commands.explore.pointer import Pointer
from astar_cli.commands.explore.session import Draft, Session
from astar_cli.commands.explore.viewport import Viewport, fitting_zoom
from astar_cli.commands.explore.words import PANEL_COLUMNS
from astar_cli.errors import MazeError, printable
from astar_cli.model.kinds import Kind
from astar_cli.options.places import Ends
from astar_cli.options.rules import Rules
from astar_cli.render.screen import GOOD, STRONG, Line

PATIENCE = 0.05  # seconds for which a search is waited for, before the keys go on without it
FRAME_SECONDS, SLOWEST_STEP_SECONDS, PLAY_SECONDS = 1 / 20, 0.4, 12
PANEL_LINES, FRAME_LINES = 6, 3
STRIDE = 8  # of an arrow with Shift

_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Question(NamedTuple):
    """It takes the next key. Any that is not among its `answers` cancels it."""

    text: Line
    labels: Mapping[str, str]
    answers: Mapping[str, Callable[[], object]]


class Lines(Widget):
    """Lines of styled text, which is never read as markup."""

    def __init__(self, name: str, coloured: bool) -> None:
        super().__init__(id=name)
        self._lines: Sequence[Line] = ()
        self._coloured = coloured

    def show(self, lines: Sequence[Line]) -> None:
        if lines != self._lines:
            self._lines = lines
            self.refresh()

    def render_line(self, y: int) -> Strip:
        line = self._lines[y] if y < len(self._lines) else []
        segments = [Segment(text, Style.parse(style or "none")) for text, style in line]
        if not self._coloured:
            segments = list(Segment.remove_color(segments))
        return Strip(segments).adjust_cell_length(self.size.width, Style())


class Explorer(App[int]):
    """It exits with the number of the signal that ended it, if one did."""

    ENABLE_COMMAND_PALETTE = ALLOW_SELECT = False
    AUTO_FOCUS = None
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]
    CSS = """
        #title { height: 1 }
        #keys { height: 2 }
        #body, #maze { height: 1fr; width: 1fr }
        #body.beside { layout: horizontal }
        #help, Input { display: none }
        #help { height: 1fr; padding: 0 1 }
        Input, Input:focus { dock: bottom; height: 1; border: none; padding: 0 }
    """

    def __init__(self, session: Session, coloured: bool = True) -> None:
        super().__init__(ansi_color=True)
        self.theme = "ansi-dark"  # the terminal's own colours, be they dark or light
        self.session, self.view, self._coloured = session, Viewport(), coloured
        self._pointer = Pointer(session, self.view)
        self._painter = Painter(session.finding, coloured)
        self._title, self._maze, self._panel, self._help, self._keys = (
            Lines(name, coloured) for name in ("title", "maze", "panel", "help", "keys")
        )
        self._body, self._file_name = Container(self._maze, self._panel, id="body"), Input()
        self._columns, self._panel_size = 1, (1, 1)
        self._question: Question | None = None
        self._notice: Line = []  # until the next key
        self._worker = ThreadPoolExecutor(1)
        self._wanted: Draft | None = None  # the draft that is shown or being worked out
        self.pending: Future[Finding] | None = None
        self.is_playing, self._due = False, 0.0

    def run_to_end(self) -> None:
        try:
            number = self.run()
        finally:
            self._wanted = None
            self._worker.shutdown(wait=False, cancel_futures=True)
        if self.return_code:
            raise MazeError("the view has failed")
        if number:
            signal.raise_signal(number)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._body, self._help, self._keys, self._file_name)

    def on_mount(self) -> None:
        self._clock = self.set_interval(FRAME_SECONDS, self.tick, pause=True)
        if os.name == "posix" and not self.is_headless:  # so that the terminal is restored first
            for number in signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM:
                asyncio.get_running_loop().add_signal_handler(number, self.exit, number)
        self._arrange(*self.size)
        self._catch_up()

    def action_interrupt(self) -> None:
        self.exit(signal.SIGINT)

    # Searching

    def _catch_up(self) -> None:
        """Solve the draft, if it has changed, and draw."""
        if self.session.draft is self._wanted:
            self.redraw()
            return
        self._play(False)
        self._wanted = self.session.draft
        future = self.pending = self._worker.submit(self._work_out, self._wanted)
        if wait([future], PATIENCE).done:
            self._arrived(future)
        else:
            self.show(self.session.meanwhile())
            future.add_done_callback(partial(self.call_later, self._arrived))

    def _work_out(self, draft: Draft) -> Finding:
        def give_up_if_unwanted(_: int = 0) -> None:
            if draft is not self._wanted:
                raise CancelledError

        give_up_if_unwanted()
        return self.session.work_out(draft, give_up_if_unwanted)

    def _arrived(self, future: Future[Finding]) -> None:
        if future is self.pending and self._wanted:
            self.pending = None
            self.show(future.result())

    def show(self, finding: Finding) -> None:
        self.session.show(finding)
        self._painter = Painter(finding, self._coloured)
        self.view.arrange(finding.maze, finding.digits, self.view.size)
        if finding.problem and finding.problem.cell:
            self.view.reveal(self._pointer.block)
        self.redraw()

    def _play(self, is_playing: bool) -> None:
        self.is_playing, self._due = is_playing, 0.0
        (self._clock.resume if is_playing else self._clock.pause)()

    def tick(self) -> None:
        """Play a frame. A short search goes slowly enough to follow, and a long one ends soon."""
        session, steps = self.session, self.session.finding.steps
        self._due += FRAME_SECONDS * max(1 / SLOWEST_STEP_SECONDS, steps / PLAY_SECONDS)
        if self.is_playing and self._due >= 1:
            whole, self._due = divmod(self._due, 1)
            session.go_to_step(session.step + int(whole))
            if session.step == steps:
                self._play(False)
            self.redraw()

    # Drawing

    def on_resize(self, event: events.Resize) -> None:
        self._arrange(*event.size)
        self.view.reveal(self._pointer.block)
        self.redraw()

    def _arrange(self, columns: int, lines: int) -> None:
        """Put the panel beneath the maze or beside it, whichever leaves the maze larger."""
        self._columns = columns  # during a resize, `self.size` is still the old one
        lines -= FRAME_LINES
        maze, digits = self.session.maze, self.session.finding.digits
        height = max(PANEL_LINES, lines // 3 - 1)
        beneath = columns, max(1, lines - height)
        beside = max(1, columns - PANEL_COLUMNS - 1), max(1, lines)
        is_beside = fitting_zoom(maze, digits, beside) > fitting_zoom(maze, digits, beneath)
        self._panel_size = (PANEL_COLUMNS, lines) if is_beside else (columns, height)
        self._body.set_class(is_beside, "beside")
        self._panel.styles.width, self._panel.styles.height = self._panel_size
        self.view.arrange(maze, digits, beside if is_beside else beneath)

    def redraw(self) -> None:
        session = self.session
        self._title.show([words.title(session, self._columns)])
        self._maze.show(self._painter.lines(self.view, session.step, session.cursor))
        story = self._notice or ([("Working…", STRONG)] if self.pending else words.story(session))
        key = words.colour_key(session, self.view.zoom, self._coloured)
        self._panel.show(words.panel(session, story, key, self._panel_size))
        if self._file_name.display:
            keys = words.keys_line({"Enter": "save", "Esc": "cancel"})
            self._keys.show([[("Save the maze as what file?  ", STRONG), *keys]])
        elif question := self._question:
            keys = words.keys_line({**question.labels, "Esc": "cancel"})
            self._keys.show([question.text, keys])
        else:
            self._keys.show(words.main_keys(session, self.is_playing, self._columns))

    # Keys

    @contextmanager
    def _acting(self) -> Iterator[None]:
        """Round whatever the person does. What cannot be done becomes a notice."""
        self._notice = []
        try:
            yield
        except MazeError as error:
            self._notice = words.complaint(error)
        self._catch_up()

    def on_key(self, event: events.Key) -> None:
        key = event.character if event.is_printable and event.character else event.key
        if self._file_name.display:
            if key == "escape":
                with self._acting():
                    self._ask_name(False)
            return
        event.prevent_default()
        question, self._question = self._question, None
        with self._acting():
            if question and key != "q":
                question.answers.get(key, lambda: None)()
            elif self._help.display and key != "q":
                self._show_help(False)
            elif action := self._actions().get(key):
                action()

    def _actions(self) -> dict[str, Callable[[], object]]:
        session, pointer = self.session, self._pointer
        return {
            **{key: partial(pointer.move, *step) for key, step in _ARROWS.items()},
            **{f"shift+{k}": partial(pointer.move, *step, STRIDE) for k, step in _ARROWS.items()},
            **{str(cost): partial(pointer.set_cost, cost) for cost in range(1, 10)},
            "tab": pointer.next_end,
            " ": self._play_or_pause,
            ".": partial(self._go_to_step, session.step + 1),
            ",": partial(self._go_to_step, session.step - 1),
            "home": partial(self._go_to_step, 1),
            "end": partial(self._go_to_step, session.finding.steps),
            "w": self._toggle_wall,
            "s": partial(pointer.put_end, Ends.start),
            "g": partial(pointer.put_end, Ends.goal),
            "e": session.seek_way_out,
            "m": self._ask_kind,
            "a": partial(session.cycle, Rules.algorithm),
            "h": partial(session.cycle, Rules.heuristic),
            "c": partial(session.cycle, Rules.connectivity),
            **dict.fromkeys("+=", partial(pointer.zoom, 1)),
            "-": partial(pointer.zoom, -1),
            "u": session.undo,
            "ctrl+s": partial(self._ask_name, True),
            "?": partial(self._show_help, True),
            "q": self.exit,
        }

    def _go_to_step(self, step: int) -> None:
        self._play(False)
        self.session.go_to_step(step)
        self._pointer.follow_search()

    def _play_or_pause(self) -> None:
        session = self.session
        if session.step == session.finding.steps:
            session.go_to_step(0)
        self._play(not self.is_playing and session.finding.steps > 0)

    def _show_help(self, is_shown: bool) -> None:
        self._help.show(words.help_lines())
        self._help.display, self._body.display = is_shown, not is_shown

    def _toggle_wall(self) -> None:
        if self.session.maze.lattice is None:
            self._pointer.toggle(0, 0)
        else:
            sides = {key: partial(self._pointer.toggle, *step) for key, step in _ARROWS.items()}
            self._question = Question(
                [("Which side of the cell?", STRONG)], {"arrows": "that side"}, sides
            )

    def _ask_kind(self) -> None:
        kind = self.session.kind_here()
        answers = {key: partial(self._say, kind, key == "w") for key in "wf"}
        self._question = Question(words.kind_question(kind), {"w": "wall", "f": "floor"}, answers)

    def _say(self, kind: Kind, is_wall: bool) -> None:
        if not self.session.say(kind, is_wall):
            self._notice = words.still_a_wall(kind)

    def _ask_name(self, is_shown: bool) -> None:
        if not self.session.can_edit:
            raise MazeError("there are no cells to save", "q prints the command that repeats this")
        self._file_name.display = is_shown
        self._keys.styles.height = 1 if is_shown else 2  # so that the maze stays where it is
        self.set_focus(self._file_name if is_shown else None)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        name = os.path.expanduser(event.value.strip())
        if not name:
            return
        with self._acting():
            self._ask_name(False)
            self.session.refuse_to_replace_input(name)
            if os.path.lexists(name):
                text, answers = (
                    [(f"Replace {printable(name)}?", STRONG)],
                    {"y": partial(self._save, name)},
                )
                self._question = Question(text, {"y": "yes", "n": "no"}, answers)
            else:
                self._save(name)

    def _save(self, name: str) -> None:
        self._notice = [("Saved. ", GOOD), ("To solve it: ", ""), (self.session.save(name), STRONG)]

    # The mouse

    def _over_maze(self, event: events.MouseEvent) -> tuple[int, int] | None:
        region = self._maze.region
        if self._file_name.display or not region.contains_point(event.screen_offset):
            return None
        x, y = event.screen_offset - region.offset
        return x, y

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if place := self._over_maze(event):
            self._question = None
            with self._acting():
                self._pointer.press(*place, pans=event.button != 1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._pointer.is_down and (place := self._over_maze(event)):
            with self._acting():
                self._pointer.drag(*place)

    def on_mouse_up(self) -> None:
        self._pointer.release()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, 1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, -1)

    def _wheel(self, event: events.MouseEvent, levels: int) -> None:
        if place := self._over_maze(event):
            self.view.zoom_by(levels, self.view.block_at(*place))
            self.redraw()
