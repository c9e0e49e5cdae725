"""The view on a real terminal: how it is entered and left, and what is printed then."""

import signal
import subprocess
import sys

import pytest
from PIL import Image, ImageDraw
from shell import ROOT, astar, person_running, unix_only

pytestmark = unix_only

RIGHT, DOWN = "\x1b[C", "\x1b[B"


@pytest.fixture
def run(tmp_path):
    def start(command, maze, *flags, **options):
        (tmp_path / "maze.txt").write_text(maze, encoding="utf-8")
        return person_running(command, "maze.txt", *flags, cwd=tmp_path, **options)

    return start


def does(person, *steps):
    """Wait for each text, and then press the keys that follow it."""
    for text, keys in zip(steps[::2], steps[1::2]):
        person.sees(text)
        person.presses(keys)


@pytest.fixture
def picture(tmp_path):
    """Two rooms with a door between, and no way in."""
    image = Image.new("RGB", (120, 60), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 119, 59), outline="black", width=4)
    pen.rectangle((58, 0, 61, 40), "black")
    image.save(tmp_path / "rooms.png")
    return tmp_path / "rooms.png"


@pytest.mark.parametrize(
    ("keys", "status", "printed"),
    [
        (f"{RIGHT}sq", 0, "Again: astar solve maze.txt --start 0,1"),
        (f"{RIGHT}wq", 1, "No path from 0,0 to 0,3"),
    ],
)
def test_quitting_prints_what_solve_would(run, tmp_path, keys, status, printed):
    with run("explore", "S..E\n") as person:
        does(person, "Finished", keys)
        assert person.exit_status() == status
        assert printed in person.text
        assert person.can_type_lines
    assert (tmp_path / "maze.txt").read_text() == "S..E\n"


@pytest.mark.parametrize(("stop", "status"), [("\x03", 130), (signal.SIGTERM, -signal.SIGTERM)])
def test_any_exit_restores_the_terminal(run, stop, status):
    with run("explore", "S..E\n") as person:
        person.sees("Finished")
        person.presses(stop) if status > 0 else person.process.send_signal(stop)
        assert person.exit_status() == status
        assert person.can_type_lines
        assert not person.screen.cursor.hidden


def test_symbols_in_doubt_are_asked_about_first(run):
    with run("explore", "#####\n#S?E#\n#####") as person:
        does(person, "What is '?'", "f", "Finished", "q")
        assert person.exit_status() == 0
        assert "astar solve maze.txt --wall '#' --floor '?'" in person.text


def test_solve_opens_the_view_on_a_maze_with_no_ends_and_keeps_its_edits(run):
    with run("solve", "...\n...\n#..") as person:
        does(person, "press s for the start", f"w{RIGHT}s{DOWN}\x1b[Dg", "Finished", "q")
        assert person.exit_status() == 0
        assert "Shortest path: 2 steps" in person.text
        assert ".#S" in person.text
        assert "This maze was not saved." in person.text


def test_a_command_without_a_goal_needs_only_its_start(run):
    with run("reach", "...\n#..") as person:
        does(person, "press s for the start.", "s", "Press q", "q")
        assert person.exit_status() == 0
        assert "Again: astar reach maze.txt --start 1,1" in person.text


def test_quitting_before_a_picture_is_settled_prints_the_refusal(picture):
    with person_running("solve", picture.name, cwd=picture.parent) as person:
        does(person, "press s for the start", "q")
        assert person.exit_status() == 2
        assert "astar: rooms.png: cannot tell where" in person.text


def test_without_a_terminal_it_is_refused():
    result = astar("explore", "mazes/tutorial.txt")
    assert (result.returncode, result.stdout) == (2, "")
    assert "needs a terminal" in result.stderr


@pytest.mark.parametrize("flags", [[], ["--start", "20,20", "--goal", "200,200"]])
def test_a_refused_picture_is_still_saved_with_rulers(picture, tmp_path, flags):
    result = astar("solve", picture, *flags, "--save", tmp_path / "read.png")
    assert result.returncode == 2
    assert "read.png shows it as it was read" in result.stderr
    with Image.open(tmp_path / "read.png") as saved:
        left, top, right, _ = saved.convert("L").point(lambda level: level < 9).getbbox()
        assert saved.crop((left, 0, right, top - 1)).convert("L").getextrema()[0] < 200  # numbers
        assert saved.crop((0, top, left - 1, saved.height)).convert("L").getextrema()[0] < 200


def test_a_refused_text_is_not_saved(tmp_path):
    assert astar("solve", "--save", tmp_path / "a.png", stdin="...\n#..").returncode == 2
    assert not (tmp_path / "a.png").exists()


@pytest.mark.parametrize("arguments", [["-h"], ["explore", "-h"], ["solve", "mazes/tutorial.txt"]])
def test_only_the_view_imports_textual(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "astar_cli", *arguments]
    imports = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert "textual" not in imports


def test_a_maze_can_be_piped_in(tmp_path):
    with person_running("explore", cwd=tmp_path, stdin=subprocess.PIPE) as person:
        person.process.stdin.write(b"S..E\n")
        person.process.stdin.close()
        does(person, "stdin  1x4", "", "Finished", f"{RIGHT}sq")
        assert person.exit_status() == 0
        assert "Again: astar solve --start 0,1" in person.text
        assert person.can_type_lines
