"""What only a terminal gets: animation, progress, and colour in help and in errors."""

import re
import signal

import pytest
from PIL import Image
from shell import astar, eventually, on_terminal, screen_after, terminal_output, unix_only

pytestmark = unix_only
ENTER, LEAVE = "\x1b[?1049h", "\x1b[?1049l"
SLOWLY = ["solve", "mazes/labyrinth.txt", "--animate", "--speed", "0.01"]


def is_restored(shown):
    return shown.count(ENTER) == shown.count(LEAVE) > 0 and not screen_after(shown).cursor.hidden


def test_an_animation_plays_the_search_then_the_path_and_ends_with_the_result():
    shown, status = terminal_output("solve", "mazes/wall.txt", "--animate", "--speed", "4")
    played, _, result = shown.rpartition(LEAVE)
    first, last = (screen_after(part).display for part in (played.split("\x1b[H")[2], played))
    assert "1 closed, 5 open" in "".join(first)
    assert [line.rstrip() for line in last[1:4]] == [
        "% ▒ ▒ * ▒ ▒ %",
        "% ░ * # * ▒ %",
        "% A ░ # ▒ B %",
    ]
    assert (status, screen_after(result).display[1].rstrip()) == (0, "% o o * o o %")


def test_an_animation_is_only_its_result_in_a_pipe_or_on_a_dumb_terminal():
    plain = astar("solve", "mazes/wall.txt", "--no-stats").stdout
    assert astar("solve", "mazes/wall.txt", "--no-stats", "--animate").stdout == plain
    flags = ["--no-stats", "--animate"]
    assert terminal_output("solve", "mazes/wall.txt", *flags, env={"TERM": "dumb"}) == (plain, 0)


@pytest.mark.parametrize(
    ("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGQUIT", -3), ("SIGHUP", -1)]
)
def test_a_signal_ends_an_animation_with_the_terminal_restored(name, status):
    with on_terminal(*SLOWLY) as (process, read):
        read(until="closed")
        process.send_signal(getattr(signal, name))
        assert is_restored(read())
        assert process.wait() == status


def test_ctrl_z_gives_the_terminal_back_and_the_animation_goes_on_after():
    with on_terminal(*SLOWLY) as (process, read):
        read(until="closed")
        process.send_signal(signal.SIGTSTP)
        assert is_restored(read(until=LEAVE).partition(LEAVE)[0] + LEAVE)
        process.send_signal(signal.SIGCONT)
        assert "closed" in read(until=LEAVE + ENTER, then="closed").rpartition(ENTER)[2]


def test_a_long_batch_has_a_bar_with_its_total(tmp_path):
    (tmp_path / "a.txt").write_text(astar("generate", "501x501", "--seed", "1").stdout)
    with on_terminal("solve", *[tmp_path / "a.txt"] * 3000) as (_, read):
        shown = eventually(lambda: read(until=" files, "))
    bars = [line for line in screen_after(shown).display + shown.split("\n") if " files, " in line]
    assert re.search(r"━.*\d%.* [\d,]+ of 3,000 files, ", bars[-1])


def test_notes_and_errors_wait_for_the_end_of_a_table():
    shown, _ = terminal_output("solve", "gone", "mazes/picture.png", "mazes/matrix.txt")
    firsts = [line.split()[0] for line in screen_after(shown, columns=200).display if line.strip()]
    assert firsts[:4] == ["status", "error", "solved", "solved"]
    assert (firsts[4], firsts[-1]) == ("astar:", "3")


@pytest.mark.parametrize("arguments", [["solve", "gone"], ["solve", "--bogus"], ["solve", "-h"]])
def test_errors_and_help_have_colour_only_on_a_terminal(arguments):
    piped = astar(*arguments)
    assert "\x1b" not in piped.stdout + piped.stderr
    assert "\x1b[" in terminal_output(*arguments)[0]
    assert "\x1b" not in terminal_output(*arguments, env={"NO_COLOR": "1"})[0]


def test_advice_and_remarks_that_would_wrap_get_lines_of_their_own():
    plain = ["--color", "never"]
    assert terminal_output("solve", "mazes/wall.txt", "--goal", "0,0", *plain)[0].splitlines() == [
        "astar: mazes/wall.txt: the goal 0,0 is on a wall",
        "  give --goal a floor cell, as ROW,COL from 0",
    ]
    table = ["solve", "mazes/wall.txt", "--table", "--weight", "2"]
    row = astar(*table).stdout.splitlines()[1]
    assert terminal_output(*table, *plain, columns=len(row))[0].splitlines()[1] == row
    narrow, _ = terminal_output(*table, *plain, columns=len(row) - 1)
    assert narrow.splitlines()[2] == "  (may not be shortest)"


def test_an_animation_shows_scores():
    shown, _ = terminal_output(
        "solve", "mazes/wall.txt", "--animate", "--speed", "9", "--show", "f"
    )
    assert "A40" in screen_after(shown.rpartition(LEAVE)[0]).display[3]


def test_a_refusal_has_a_table_of_every_symbol_and_its_meaning():
    shown, status = terminal_output("solve", "docs/examples/level.txt", "-q", "--color", "never")
    lines = [line.split() for line in shown.splitlines()]
    assert (status, lines[2]) == (2, ["symbol", "cells", "meaning"])
    assert ["'$'", "3", "?"] in lines
    assert ["'.'", "17", "floor"] in lines
    assert "--wall" in shown


def test_a_terminal_breaks_a_refusal_between_words():
    arguments = ["solve", "mazes/wall.txt", "--lines", "1..999", "--color", "never"]
    shown, _ = terminal_output(*arguments, columns=30)
    assert max(map(len, shown.splitlines())) <= 30
    assert shown.split() == astar(*arguments).stderr.split()


def test_a_pipe_gets_the_problem_and_each_piece_of_advice_on_a_line(tmp_path):
    (maze := tmp_path / "a.txt").write_text("S~~E\n.##.\n....\n")
    problem, _, as_wall, *_ = astar("solve", maze).stderr.splitlines()
    assert problem == f"astar: {maze}: line 1, column 2: '~' has no known meaning"
    assert as_wall == "  if it is a wall, add --wall '#~'"


def test_colours_in_a_refusal_get_swatches_only_on_a_terminal(tmp_path):
    image = Image.new("RGB", (90, 30), "#204080")
    image.paste("#e0c020", (30, 0, 60, 30))
    image.save(tmp_path / "a.png")
    shown, status = terminal_output(
        "solve", tmp_path / "a.png", "-q", env={"COLORTERM": "truecolor"}
    )
    rows = screen_after(shown).buffer.values()
    swatches = {char.fg for row in rows for char in row.values() if char.data == "█"}
    assert (status, swatches) == (2, {"204080", "e0c020"})
    piped = astar("solve", tmp_path / "a.png").stderr
    assert "#204080" in piped
    assert "█" not in piped


@pytest.mark.parametrize("command", ["solve", "reach"])
def test_a_report_is_broken_between_its_words(command, tmp_path):
    (path := tmp_path / "maze.txt").write_text("A title that is far too long for it\n\nS#######E\n")
    shown, _ = terminal_output(command, path, "--color", "never", columns=40)
    assert max(map(len, shown.splitlines())) <= 40
    assert "skipped line 1, 'A title that is far too long for it'" in " ".join(shown.split())


def test_the_list_of_formats_fits_the_terminal():
    shown, _ = terminal_output("formats", "--color", "never", columns=60)
    assert max(map(len, shown.splitlines())) <= 60
    assert shown.split() == astar("formats").stdout.split()
