"""The words round the maze: the title, the panel, and the keys."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping

from astar_cli.commands.explore.narration import score_text, step_sentence
from astar_cli.commands.explore.painting import LATEST, SCORE_COLOURS
from astar_cli.commands.explore.session import Session
from astar_cli.commands.explore.viewport import BOX_LINES, Size, Zoom
from astar_cli.commands.solve.report import solution_verdict
from astar_cli.directions import cell_text
from astar_cli.errors import MazeError, printable
from astar_cli.model.kinds import Kind
from astar_cli.model.solution import CLOSED
from astar_cli.render.formatting import cost_text, score_format
from astar_cli.render.screen import (
    FAINT,
    NOTABLE,
    STRONG,
    WARNING,
    Line,
    Span,
    line_width,
    table,
    wrapped_line,
)
from astar_cli.render.theme import PAINTS, Role

KEY = f"bold {NOTABLE}"
NBSP = "\N{NO-BREAK SPACE}"
PANEL_COLUMNS = 32  # where it is beside the maze
BAR = 24  # columns

ALL_KEYS = (
    ("arrows", "click", "Move the cursor. With Shift it goes farther."),
    ("Space", "", "Play or pause the search."),
    (". ,", "", "One step forward, and one back."),
    ("Home End", "", "The first step, and the last."),
    ("w", "drag", "Wall or floor. Among thin walls, then an arrow."),
    ("1 to 9", "", "The cell's cost."),
    ("s g", "drag the end", "Put the start or the goal here."),
    ("e", "", "Make any way out the goal."),
    ("Tab", "", "Go to the next end, or candidate for one (?)."),
    ("m", "", "Say if every cell like this one is wall or floor."),
    ("a h c", "", "The next algorithm, heuristic or connectivity."),
    ("+ -", "wheel", "Zoom. Dragging with the right button pans."),
    ("u", "", "Undo."),
    ("Ctrl-S", "", "Save the maze as text."),
    ("? q", "", "List the keys. Quit, and print the result."),
)
LESSON = (
    "G is the cost of the best way found to a cell, H estimates the cost from it",
    "to the goal, and F = G + H. Each step closes the open cell with the lowest F.",
    "A box has G, H and F from the top, and an arrow to the cell's parent.",
    "• marks a cell that the step opened, and ! one that it improved.",
)


def help_lines() -> list[Line]:
    rows: list[list[str | Span]] = [[(key, KEY), mouse, action] for key, mouse, action in ALL_KEYS]
    return [*table(("key", "mouse", ""), "<<<", rows), [], *([(line, "")] for line in LESSON)]


def keys_line(labels: Mapping[str, str]) -> Line:
    return [span for key, label in labels.items() for span in ((key, KEY), (f" {label}  ", ""))]


def main_keys(session: Session, is_playing: bool, columns: int) -> list[Line]:
    watching = {
        "Space": "pause" if is_playing else "play",
        ", .": "step",
        "Home End": "first, last",
        "+ -": "zoom",
    }
    leaving = {"?": "all keys", "q": "quit"}
    while watching and line_width(keys_line(watching | leaving)) > columns:
        watching.popitem()
    changing = {"arrows": "move", "s": "start", "g": "goal"}
    if session.can_edit:
        changing |= {"w": "wall", "1-9": "cost", "u": "undo", "Ctrl-S": "save"}
    else:
        changing |= {"Tab": "next candidate", "m": "wall or floor?", "u": "undo"}
    return [keys_line(watching | leaving), keys_line(changing)]


def title(session: Session, columns: int) -> Line:
    rules, solution = session.rules, session.finding.solution
    heuristic = rules.heuristic_name
    if heuristic == "auto" and solution is not None and solution.rules.heuristic_name != "auto":
        heuristic = f"auto ({solution.rules.heuristic_name})"
    ways = 6 if rules.hex else rules.connectivity
    settings = keys_line({"a": rules.algorithm, "h": heuristic, "c": f"{ways}-way"})
    name = "new maze" if session.is_new else printable(os.path.basename(session.path or "stdin"))
    edited = ", edited" if session.draft.edits.blocks else ""
    about = f"  {session.maze.rows}x{session.maze.cols}{edited}"
    room = max(columns - line_width(settings) - len(about) - 2, 8)
    left = [(name if len(name) <= room else f"{name[: room - 1]}…", STRONG), (about, FAINT)]
    return [*left, (" " * max(2, columns - line_width(left + settings)), ""), *settings]


def panel(session: Session, story: Line, key: Line, size: Size) -> list[Line]:
    """Each part is padded, so that those after it do not jump from step to step."""
    columns, height = size
    counts, result = _progress(session)
    if columns == PANEL_COLUMNS:
        parts = [(counts, 2), (result, 3), (story, 5), (_cursor_line(session), 3)]
    else:
        parts = [([*counts, ("   ", ""), *result], 1), (story, 2), (_cursor_line(session), 1)]
    lines: list[Line] = []
    for part, least in parts:
        lines += _wrapped(part, columns, least)
    key_lines = _wrapped(key, columns, 1)
    room = height - len(lines) - len(key_lines)
    listed = list(_open_list(session, columns, room - (room > 4)))
    return [*lines, *listed, *[[]] * (room - len(listed)), *key_lines]


def _wrapped(line: Line, columns: int, least: int) -> list[Line]:
    """Broken only at ordinary spaces, into at least so many lines."""
    lines = wrapped_line(line, columns)
    return [*lines, *[[]] * (least - len(lines))]


def _progress(session: Session) -> tuple[Line, Line]:
    """The counts, and the result or else a bar for how far the search has got."""
    solution, timeline, step = session.finding.solution, session.finding.timeline, session.step
    if solution is None:
        return [], []
    if timeline is None:
        return [(f"{solution.expanded:,} expanded", "")], solution_verdict(solution)
    lists = f"  {step:,}{NBSP}closed,{NBSP}{timeline.open_list(step, 1)[1]:,}{NBSP}open"
    if step == timeline.steps:
        return [("Finished", STRONG), (lists, "")], solution_verdict(solution)
    done = BAR * step // timeline.steps
    bar = [("━" * done, NOTABLE), ("─" * (BAR - done), FAINT)]
    return [(f"Step {step:,} of {timeline.steps:,}", STRONG), (lists, "")], bar


def story(session: Session) -> Line:
    """What the last step did, or else what stands in the way of a search."""
    finding, maze = session.finding, session.maze
    if finding.timeline and finding.solution is not None:
        return [(step_sentence(finding.timeline, session.step, finding.solution), "")]
    if finding.solution is not None and finding.problem:
        return [(f"This search cannot be stepped: {finding.problem.problem}.", "")]
    ends = {"s for the start": maze.starts, "g for the goal": maze.goals or not session.needs_goal}
    missing = " and ".join(end for end, is_placed in ends.items() if not is_placed)
    if missing and not finding.is_misread:
        way_out = "" if maze.goals or not session.needs_goal else " Or press e for any way out."
        return [(f"Click or move to each end, and press {missing}.", STRONG), (way_out, "")]
    if finding.problem is None or not session.needs_goal:
        return [("Press q to go on.", STRONG)]
    if session.can_edit:
        return complaint(finding.problem)
    place = "here" if finding.problem.cell == session.cursor else "on a cell"
    remedy = f" Press m {place} to say if it is wall or floor."
    if not missing:
        remedy += " Or move an end, or press q for advice."
    return [*complaint(MazeError(finding.problem.problem)), (remedy, STRONG)]


def kind_question(kind: Kind) -> Line:
    swatches = [("██ ", colour) for colour in getattr(kind.name, "colours", ())]
    return [("Is ", STRONG), *swatches, (f"{kind.name} wall or floor, wherever it is?", STRONG)]


def still_a_wall(kind: Kind) -> Line:
    return [(f"Now {kind.name} is floor, but another tile or a shape is a wall here.", WARNING)]


def complaint(error: MazeError) -> Line:
    text = "; ".join(error.clauses)
    return [(f"{text[0].upper()}{text[1:]}.", WARNING)]


def _cursor_line(session: Session) -> Line:
    maze, cell, timeline = session.maze, session.cursor, session.finding.timeline
    line = [("Cell ", FAINT), (cell_text(cell), STRONG)]
    if maze.frame:
        line.append((f" ({maze.frame.place(cell)})", ""))
    if not maze.is_open(cell):
        return [*line, ("  wall", "")]
    if maze.costs is not None:
        line.append((f"  cost {cost_text(maze.costs[maze.index(cell)])}", ""))
    entry = timeline and timeline.entry_at(cell, session.step)
    if not (timeline and entry):
        return [*line, ("  not reached" if timeline else "  floor", "")]
    is_closed = timeline.state_at(maze.index(cell), session.step) == CLOSED
    line.append(("  closed" if is_closed else "  open", ""))
    for name, value in zip("GHF", (entry.g, entry.h, entry.f)):
        line += [(f"  {name}{NBSP}", FAINT), (score_text(value), STRONG)]
    parent = cell_text(entry.parent) if entry.parent else "none"
    return [*line, (f"  parent{NBSP}", FAINT), (parent, STRONG)]


def _open_list(session: Session, columns: int, lines: int) -> Iterator[Line]:
    """Its head, as a table if there are lines for one."""
    if (timeline := session.finding.timeline) is None or lines < 1:
        return
    head, _ = timeline.open_list(session.step, lines - 1 if lines > 2 else columns // 10 + 1)
    if lines > 2 and head:
        written = score_format(score for each in head for score in (each.g, each.h, each.f))
        rows = [[cell_text(each.cell), *map(written, (each.g, each.h, each.f))] for each in head]
        yield from table(("Open list", "G", "H", "F"), "<>>>", rows)
        return
    line = [("Open list", FAINT), ("" if head else "  empty", "")]
    for each in head:
        item = [(f"  {cell_text(each.cell)}", STRONG), (" F ", FAINT), (score_text(each.f), "")]
        if line_width(line + item) > columns:
            break
        line += item
    yield line


def colour_key(session: Session, zoom: Zoom, coloured: bool) -> Line:
    def swatch(glyph: str, fill: str, meaning: str) -> Line:
        sample = (NBSP * 2, f"on {fill}") if coloured else (glyph, "")
        return [sample, (_unbroken(f" {meaning}") + "  ", FAINT)]

    finding, line = session.finding, []
    meanings: dict[int, str]
    if finding.timeline is None:
        meanings = {Role.WALL: "wall"} if zoom.across >= 1 else {}
        meanings |= finding.after.colour_key
    else:
        meanings = {Role.OPEN: "open", Role.CLOSED: "closed"}
    for code, meaning in meanings.items():
        if coloured or PAINTS[code].glyph:
            line += swatch(PAINTS[code].glyph, PAINTS[code].fill, meaning)
    if session.step < finding.steps:
        line += swatch("", LATEST, "just closed") if coloured else []
    elif finding.solution is not None and finding.solution.path:
        line += swatch(session.maze.appearance.path, PAINTS[Role.PATH].fill, "path")
    if zoom.across < 1:
        line += [("⣿", ""), (f"{NBSP}wall", FAINT)]
    if zoom.down >= BOX_LINES and finding.timeline:
        paper = PAINTS[Role.FLOOR].fill
        line += [(f"{NBSP}{name}", f"{ink} on {paper}") for name, ink in SCORE_COLOURS.items()]
        glyphs = ["top down", "→ parent"] + ["• new", "! better"] * (session.step < finding.steps)
        line += [(NBSP, f"on {paper}"), (NBSP + "  ".join(map(_unbroken, glyphs)), FAINT)]
    return line


def _unbroken(text: str) -> str:
    return text.replace(" ", NBSP)
