"""The questions about symbols, answered through a pseudo-terminal."""

import re
import shlex
import signal
import subprocess

import pytest
from shell import astar, eventually, person_running, records, unix_only

from astar_cli.cli.ask.terminal import Terminal

pytestmark = unix_only

UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
ENTER, ESCAPE, CTRL_C, CTRL_D = "\r", "\x1b", "\x03", "\x04"

# Straight through the lava it is 4 steps, and round it 8. The questions come as L, R, J.
LAVA = """\
#######
#R.L.J#
#.#L#.#
#.....#
#######
"""
OFFER = "Save the symbols as this folder's astar.toml?"


@pytest.fixture
def run(tmp_path):
    def start(maze, *flags, command="solve", **options):
        (tmp_path / "maze.txt").write_text(maze, encoding="utf-8")
        return person_running(command, "maze.txt", *flags, cwd=tmp_path, **options)

    return start


def printed_flags(person):
    return shlex.split(re.search(r"As flags: (.*)", person.text)[1])


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}])
def test_the_maze_is_shown_with_the_symbol_highlighted(run, env):
    with run(LAVA, env=env) as person:
        person.sees("q quit")
        lines = person.text.splitlines()
        assert [line.strip() for line in lines[1:6]] == LAVA.splitlines()
        assert "What is 'L'?  2 cells, the first at 1,3" in lines
        assert [(y - 1, x - 2) for y, x in person.highlighted if y < 6] == [(1, 3), (2, 3)]


def test_a_key_for_each_symbol_solves_the_maze_and_the_answers_can_be_saved(run, tmp_path):
    with run(LAVA) as person:
        for symbol, key in ("Lw", "Rs", "Jg"):
            person.sees(f"What is '{symbol}'?")
            person.presses(key)
        person.sees(OFFER)
        assert "Shortest path: 8 steps" in person.text
        assert person.text.startswith("#######")  # nothing has scrolled, and the question is gone
        assert printed_flags(person) == shlex.split("--wall '#L' --floor . --start R --goal J")
        person.presses("y")
        assert person.exit_status() == 0
    assert records("solve", "maze.txt", cwd=tmp_path)[0]["cost"] == 8
    (tmp_path / "other.txt").write_text(LAVA.replace("L", "?"))
    assert records("solve", "other.txt", cwd=tmp_path)[0]["status"] == "error"


@pytest.mark.parametrize("key", ["n", ENTER, CTRL_D])
def test_nothing_is_saved_without_a_yes(run, tmp_path, key):
    with run(LAVA) as person:
        person.presses("fsg")
        person.sees(OFFER)
        person.presses(key)
        assert person.exit_status() == 0
    assert not (tmp_path / "astar.toml").exists()


def test_an_astar_toml_is_added_to_by_the_answers_but_never_replaced(run, tmp_path):
    config = 'start = "R"\ngoal = "J"\ncost = ".=2"\n'
    (tmp_path / "astar.toml").write_text(config)
    with run(LAVA) as person:
        person.presses(f"c3{ENTER}")
        assert person.exit_status() == 0
        assert "4 steps, cost 8" in person.text
    assert (tmp_path / "astar.toml").read_text() == config


@pytest.mark.parametrize(
    ("maze", "keys", "cost"),
    [
        (LAVA, f"c2.5{ENTER}sg", 5.5),
        (LAVA, f"c{ENTER}c9{ENTER}sg", 8),  # no number at first
        ("#####\n#S?E#\n#!!!#\n#####", "W", None),
        ("#####\n#S?E#\n#!!!#\n#####", "F", 2),
        ("#########\n#k.S.QQE#\n#########", "dk", 8),
        ("#########\n#q.S.QQE#\n#########", f"d{ENTER}", 8),
        ("#############\n#z.q.S.Q.Z.E#\n#############", "kZy", 14),
        ("#########\n#S.?#?.E#\n#########", "p", 5),
        ("##########\n#S???#!.E#\n##########", "p!", 4),
        ("########\n#S?#!.E#\n########", "p!y", 4),
        ("#######\n#S.<.E#\n#.###.#\n#.....#\n#######", "o", 8),
        ("#######\n#S.?.E#\n#.###.#\n#.....#\n#######", f"o{RIGHT}", 4),
        ("#######\n#S???.#\n#.#E#.#\n#.....#\n#######", "i", 5),
        ("Sabc\nzzzd\nEgfe", f"h25{ENTER}g", 2),
        ("#####\n#?.##\n##.?#\n#####", "b", 3),
    ],
)
def test_costs_and_rules_are_on_offer_and_the_flags_say_the_same(run, tmp_path, maze, keys, cost):
    with run(maze) as person:
        person.sees("What is")
        person.presses(keys)
        person.sees(OFFER)
        assert ("No path" if cost is None else f"cost {cost}\n") in person.text
        flags = printed_flags(person)
        person.presses("y")
        assert person.exit_status() == (cost is None)
    for arguments in ([*flags, "--no-config"], []):
        assert records("solve", "maze.txt", *arguments, cwd=tmp_path)[0]["cost"] == cost


@pytest.mark.parametrize(("key", "verdict"), [("f", "Shortest path: 4 steps"), (ENTER, "No path")])
def test_a_wall_that_was_only_assumed_is_confirmed(run, key, verdict):
    with run("#######\n#@.%.?#\n#######") as person:
        person.sees("What is '%'?  at 1,3  assumed: wall")
        person.presses(key)
        person.sees("What is '@'?")
        person.presses("sg")
        person.sees(verdict)


@pytest.mark.parametrize("flags", [["--wall", "#%", "--floor", "."], ["--format", "tiles"]])
def test_a_wall_that_a_flag_gives_is_not_confirmed(run, flags):
    with run("#######\n#S.%?E#\n#######", *flags) as person:
        person.sees("q quit")
        assert "What is '?'?" in person.text


def test_a_layout_that_the_answers_would_upset_is_refused_before_any_question(run):
    maze = "1\n9 9 3 8\nxxxxxxx\nxS 1 Ex\nx x1x x\nxxxxxxx"  # once 1 is named, line 1 may be a row
    with run(maze) as person:
        assert person.exit_status() == 2
        assert "--lines" in person.text
    with run(maze, "--lines", "3..6") as person:
        person.sees("What is")


@pytest.mark.parametrize("flags", [[], ["--start", "1,2"]])
def test_a_mark_that_nobody_was_asked_about_is_not_saved(run, tmp_path, flags):
    with run("#######\n#S.?.E#\n#.....#\n#######", *flags) as person:
        person.presses("w")
        person.sees(OFFER)
        person.presses("y")
        assert person.exit_status() == 0
    assert (tmp_path / "astar.toml").read_text() == 'wall = "#?"\nfloor = "."\n'


def test_a_default_mark_that_an_answer_displaces_is_asked_about(run):
    with run("#######\n#?.S.E#\n#.....#\n#######") as person:
        person.presses("s")
        person.sees("What is 'S'?")
        person.presses("w")
        person.sees("Shortest path: 6 steps")


def test_an_answer_can_be_changed_before_and_after_the_maze_is_solved(run):
    with run(LAVA) as person:
        person.presses(f"f{LEFT}wsg")
        person.sees(OFFER)
        assert "8 steps" in person.text
        person.presses(f"c{RIGHT}{RIGHT}f{ENTER}")
        person.sees("Shortest path: 4 steps")


def test_escape_leaves_a_further_question(run):
    with run(LAVA) as person:
        person.presses("d")
        person.sees("Which key opens")
        person.presses(ESCAPE)
        person.sees("What is 'L'?")


def test_ends_that_no_symbol_marks_are_pointed_at_and_are_not_saved(run, tmp_path):
    with run("#####\n#..?#\n#.#.#\n#...#\n#####") as person:
        person.presses("w")
        person.sees("press s for the start and g for the goal")
        person.presses(f"s{DOWN}{DOWN}g")
        person.sees("Shortest path: 4 steps")
        person.presses("q")
        person.sees(OFFER)
        assert "maze.txt --wall '#?' --floor . --start 1,2 --goal 3,2" in person.text
        person.presses("y")
        assert person.exit_status() == 0
    assert (tmp_path / "astar.toml").read_text() == 'wall = "#?"\nfloor = "."\n'


def test_a_large_maze_is_shown_around_the_symbol(run):
    rows = ["." * 200] * 100
    rows[0], rows[70], rows[99] = "S" + "#" * 199, "." * 150 + "?" + "." * 49, "." * 199 + "E"
    with run("\n".join(rows)) as person:
        person.sees("q quit")
        assert re.match(r"maze.txt  rows 6\d to 7\d of 100  columns 1\d\d to 1\d\d", person.text)
        assert ".?." in person.text


@pytest.mark.parametrize("keys", ["", "c", "wsg"])
def test_ctrl_c_exits_with_130_and_leaves_the_terminal_as_it_was(run, keys):
    with run(LAVA) as person:
        person.presses(keys)
        person.sees({"": "q quit", "c": "Esc back", "wsg": OFFER}[keys])
        person.presses(CTRL_C)
        assert person.exit_status() == 130
        assert person.can_type_lines


@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT", "SIGHUP"])
def test_a_signal_leaves_the_terminal_as_it_was(run, name):
    with run(LAVA) as person:
        person.sees("q quit")
        eventually(lambda: not person.can_type_lines)
        person.process.send_signal(getattr(signal, name))
        assert person.exit_status() == -getattr(signal, name)
        assert person.can_type_lines


def test_ctrl_backslash_quits_and_leaves_the_terminal_as_it_was(run):
    with run(LAVA) as person:
        person.presses("\x1c")
        assert person.exit_status() == -signal.SIGQUIT
        assert person.can_type_lines


@pytest.mark.parametrize("sent", [LEFT, "\x1bOD", "\xe0K", "\0K"])
def test_an_arrow_key_is_known_from_a_terminal_and_from_the_windows_console(monkeypatch, sent):
    monkeypatch.setattr("click.getchar", lambda: sent)
    assert Terminal("never").read_key() == "left"


@pytest.mark.parametrize(("before", "key"), [("", CTRL_D), ("w", CTRL_D), ("", "q")])
def test_the_end_of_input_gives_the_refusal(run, before, key):
    with run(LAVA) as person:
        person.presses(before)
        person.sees("What is 'R'?" if before else "What is 'L'?")
        person.presses(key)
        assert person.exit_status() == 2
        assert person.text.startswith("astar: maze.txt:")
        assert "--wall" in person.text


@pytest.mark.parametrize(
    "flags", [["--json"], ["--csv"], ["-q"], ["--print", "moves"], ["--table"], ["maze.txt"]]
)
def test_scripts_and_batches_are_never_asked(run, flags):
    with run(LAVA, *flags) as person:
        assert person.exit_status() == 2
        assert "What is" not in person.text


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_nothing_is_asked_unless_all_three_streams_are_terminals(run, stream):
    with run(LAVA, **{stream: subprocess.DEVNULL}) as person:
        assert person.exit_status() == 2
        assert "What is" not in person.text


@pytest.mark.parametrize(
    ("command", "flags", "shown"),
    [
        ("reach", [], "Reached 11 of 11"),
        ("check", ["answer.txt"], "Shortest: 8 steps"),
        ("compare", ["-a", "bfs"], "bfs"),
        ("trace", ["--limit", "1"], "Stopped after 1 step"),
    ],
)
def test_the_other_commands_ask_too(run, tmp_path, command, flags, shown):
    (tmp_path / "answer.txt").write_text("DDRRRRUU")
    with run(LAVA, *flags, command=command) as person:
        person.presses("wsg")
        person.sees(OFFER)
        assert shown in person.text
        flags = [*flags, *printed_flags(person)]
    assert shown in astar(command, "maze.txt", *flags, cwd=tmp_path).stdout


def test_symbols_that_need_quotes_survive_the_shell_and_the_file(run, tmp_path):
    maze = "\\\\\\\\\\\\\n\\►'\"☻\\\n\\\\\\\\\\\\"
    with run(maze) as person:
        person.presses("wsffg")
        person.sees(OFFER)
        flags = printed_flags(person)
        person.presses("y")
        person.exit_status()
    for arguments in ([*flags, "--no-config"], []):
        assert (
            astar("solve", "maze.txt", *arguments, "--print", "cost", cwd=tmp_path).stdout == "3\n"
        )


def test_a_matrix_whose_floor_is_1_is_put_right_before_its_ends_are_placed(run):
    with run("1 1 1 1\n0 0 0 1\n0 1 1 1\n0 0 0 0\n0 0 0 0") as person:
        person.sees("What is '1'?")
        person.presses("f")
        person.sees("What is '0'?")
        person.presses("w")
        person.sees("press s for the start")
        person.presses(f"s{UP}{UP}{LEFT}g")
        person.sees("Shortest path: 5 steps")


def test_answers_that_lead_to_an_error_can_be_changed(run):
    with run("#####\n#?.!#\n#####") as person:
        person.presses("sf")
        person.sees("press g for the goal")
        person.presses("q")
        person.sees("Change an answer?")
        person.presses(f"c{LEFT}g{ENTER}")
        person.sees("Shortest path: 2 steps")
