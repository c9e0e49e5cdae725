"""Many mazes in one run."""

import csv
import os
import re
import subprocess

import pytest
from shell import COMMAND, ROOT, astar, records, unix_only


@pytest.fixture
def folder(tmp_path):
    files = {"b.txt": "S#E", "a/z.txt": "S.E", "a/.hidden": "?", ".git/x": "?", "c.txt": "S?E"}
    files |= {f"many/{n:03}.txt": "S" + "." * n + "E" for n in range(150)}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    return tmp_path


def test_every_file_gets_its_record_in_order_and_the_worst_status_wins(folder):
    found = records("solve", ".", "gone.txt", "-", cwd=folder, stdin="SE")
    outcomes = [(os.path.normpath(record["source"]), record["status"]) for record in found]
    assert outcomes[:3] == [
        (os.path.join("a", "z.txt"), "solved"),
        ("b.txt", "unsolvable"),
        ("c.txt", "error"),
    ]
    assert [record["cost"] for record in found[3:-2]] == list(range(1, 151))
    assert outcomes[-2:] == [("gone.txt", "error"), ("<stdin>", "solved")]
    assert len({tuple(record) for record in found}) == 1
    runs = (["a", "many"], ["b.txt", "a"], ["c.txt", "b.txt"])
    assert [astar("solve", *paths, cwd=folder).returncode for paths in runs] == [0, 1, 2]


def test_several_mazes_give_a_table_and_either_view_can_be_forced(folder):
    assert astar("solve", ".", cwd=folder).stdout.endswith(
        "153 mazes: 151 solved, 1 unsolvable, 1 failed\n"
    )
    assert astar("solve", "a", cwd=folder).stdout.startswith("S*E\n")
    assert astar("solve", "a", "--table", cwd=folder).stdout.startswith("status")
    assert "b.txt\nS?E\n" in astar("solve", "a", "b.txt", "--grid", cwd=folder).stdout


@pytest.mark.parametrize(
    "view", [["--json"], ["--csv"], ["--table"], ["--grid", "--color", "always"], ["-q"]]
)
def test_workers_give_the_same_bytes(folder, view):
    one, three = (
        astar("solve", ".", "-", "gone", "a", *view, "-j", n, cwd=folder, stdin="SE")
        for n in (1, 3)
    )
    assert (one.returncode, one.stdout, one.stderr) == (
        three.returncode,
        three.stdout,
        three.stderr,
    )


def test_the_companions_of_a_level_are_no_mazes(tmp_path):
    (tmp_path / "a.txt").write_text("S.E")
    for name in ("game.tiled-project", "game.tiled-session", "walls.tsx", "door.tj"):
        (tmp_path / name).write_text("{}")
    assert [record["status"] for record in records("solve", tmp_path)] == ["solved"]


def test_an_empty_folder_is_an_error(tmp_path):
    result = astar("solve", tmp_path)
    assert result.returncode == 2
    assert "no files" in result.stderr


@unix_only
def test_a_folder_that_holds_a_loop_or_a_pipe_still_ends(folder):
    os.symlink(folder / "a", folder / "a" / "again")
    os.mkfifo(folder / "a" / "pipe")
    assert len(records("solve", folder / "a")) == 1


@unix_only
def test_file_names_stay_text(tmp_path):
    names = [
        "[red]a[b].txt",
        ":x:.txt",
        "\x1b[31m\n.txt",
        "=1+1,.txt",
        "@b.txt",
        os.fsdecode(b"caf\xe9"),
    ]
    for name in names:
        (tmp_path / name).write_text("S.E" if name != "@b.txt" else "S?E")
    spelled = ["[red]a[b].txt", ":x:.txt", r"\x1b[31m\n.txt", "=1+1,.txt", "@b.txt", r"caf\xe9"]
    table = astar("solve", *names, cwd=tmp_path).stdout
    assert [line.split()[-1] for line in table.splitlines()[1:7]] == spelled
    rows = list(csv.reader(astar("solve", *names, "--csv", cwd=tmp_path).stdout.splitlines()))
    assert [row[0].removeprefix("'") for row in rows[1:]] == spelled
    assert not any(re.match("[=+@-]", cell) for row in rows for cell in row)
    assert [record["source"] for record in records("solve", *names, cwd=tmp_path)] == [
        *names[:5],
        spelled[5],
    ]


def test_results_written_into_the_folder_are_not_read_as_a_maze(folder):
    with open(folder / "many" / "results", "w") as results:
        assert astar("solve", "many", "--csv", cwd=folder, stdout=results).returncode == 0


def test_a_row_of_the_table_has_each_figure_in_its_column():
    lines = astar("solve", "mazes/tutorial.txt", "gone", "--weight", "2").stdout.splitlines()
    assert lines == [
        "status         cost  steps  expanded     size  format    file",
        "solved          116     10        13     5x15  se        mazes/tutorial.txt  "
        "(may not be shortest)",
        "error                                                    gone",
        "",
        "2 mazes: 1 solved, 1 failed",
    ]
    assert astar("solve", "mazes/wall.txt", "--table").stdout.endswith("\n1 maze: 1 solved\n")


def test_csv_gives_the_ends_as_row_and_column_and_its_notes_on_stderr():
    result = astar("solve", "--csv", stdin="Hello\n#####\n#.S.#\n#..E#\n#####")
    [row] = csv.DictReader(result.stdout.splitlines())
    assert [row[f"{end}_{axis}"] for end in ("start", "goal") for axis in ("row", "col")] == [
        *"1223"
    ]
    assert result.stderr == "astar: <stdin>: note: skipped line 1, 'Hello'\n"


@pytest.mark.parametrize("view", ["--table", "--csv"])
def test_costs_in_different_units_are_pointed_out(view):
    mixed = ["solve", "mazes/wall.txt", "mazes/tutorial.txt", "mazes/matrix.txt", view]
    assert "a straight step is 10 in 2 mazes and 1 in 1 maze" in astar(*mixed).stderr
    assert astar(*mixed, "--step-costs", "exact").stderr == ""


@pytest.mark.parametrize(
    ("inputs", "saved"),
    [
        (["a", "b.txt"], ["a/z.png", "b.png"]),
        (["a/z.txt"], ["z.png"]),
        (["b.txt", "b.csv", "c.txt"], ["b.csv.png", "b.txt.png"]),
    ],
)
def test_a_batch_is_saved_into_a_folder(folder, inputs, saved):
    (folder / "b.csv").write_text("S,E")
    astar("solve", *inputs, "--save", "out/", "-j", "2", cwd=folder)
    found = sorted((folder / "out").rglob("*.png"))
    assert [path.relative_to(folder / "out").as_posix() for path in found] == saved


def test_a_batch_is_never_saved_over_its_inputs(tmp_path):
    original = (ROOT / "mazes/picture.png").read_bytes()
    for name in ("a.png", "b.png"):
        (tmp_path / name).write_bytes(original)
    assert astar("solve", ".", "--save", ".", cwd=tmp_path).returncode == 2
    assert {path.read_bytes() for path in tmp_path.iterdir()} == {original}


def test_the_mazes_of_one_file_are_a_batch(tmp_path):
    (tmp_path / "m").write_text("2 3\nS.E\n...\n2 3\nS#E\n.#.\n")
    found = records("solve", "m", "--save", "out/", cwd=tmp_path)
    assert [(record["source"], record["cost"]) for record in found] == [("m#1", 2), ("m#2", None)]
    assert sorted(os.listdir(tmp_path / "out")) == ["m#1.png", "m#2.png"]
    assert astar("solve", "m", cwd=tmp_path).stdout.endswith("2 mazes: 1 solved, 1 unsolvable\n")
    assert astar("solve", "m", "--maze", "1", cwd=tmp_path).stdout.startswith("S*E\n")
    for command in (["trace", "m"], ["check", "m", "-"]):
        assert "--maze N" in astar(*command, cwd=tmp_path).stderr


@pytest.mark.parametrize("view", [["--table"], ["--csv"], ["--grid"], ["--csv", "-j", "2"]])
def test_a_note_that_several_mazes_share_is_told_once(tmp_path, view):
    for name, title in {"a": "Hello", "b": "Goodbye", "c": "Hello", "d": "Hello"}.items():
        (tmp_path / name).write_text(f"{title}\n#####\n#.S.#\n#..E#\n#####")
    result = astar("solve", *"abcd", *view, cwd=tmp_path)
    assert "skipped" not in result.stdout
    assert result.stderr.splitlines() == [
        "astar: a and 2 more: note: skipped line 1, 'Hello'",
        "astar: b: note: skipped line 1, 'Goodbye'",
    ]


def test_printed_costs_are_named_and_so_is_each_maze_that_has_none(tmp_path):
    for name, text in {"a": "S.E", "b": "S#E", "c": "S#E"}.items():
        (tmp_path / name).write_text(text)
    result = astar("solve", *"abc", "--print", "cost", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (1, "a\t2\n")
    assert result.stderr == "".join(f"astar: {name}: note: there is no path\n" for name in "bc")


@pytest.fixture
def three_alike(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text("")
    (tmp_path / "d.txt").write_text("S.E")
    return tmp_path


def test_a_repeated_error_is_told_once_above_the_summary(three_alike):
    both = subprocess.run(
        [*COMMAND, "solve", "."],
        cwd=three_alike,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    ).stdout
    [error] = [line for line in both.splitlines() if line.startswith("astar:")]
    assert error.startswith("astar: ./a.txt and 2 more: ")
    assert both.endswith("\n4 mazes: 1 solved, 3 failed\n")


def test_records_have_their_first_error_told_at_once_and_the_rest_counted(three_alike):
    first, rest = astar("solve", ".", "--csv", cwd=three_alike).stderr.splitlines()
    assert first.startswith("astar: ./a.txt: ")
    assert rest == "astar: ./b.txt and 1 more: the same error as ./a.txt"


def test_where_nothing_else_names_the_failures_each_is_told(three_alike):
    assert astar("solve", ".", "-q", cwd=three_alike).stderr.count("astar: ./") == 3


def test_where_each_failure_is_told_its_advice_is_not_repeated(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("S~E")
    first, *advice, second = astar("solve", "a", "b", "-q", cwd=tmp_path).stderr.splitlines()
    assert first == "astar: a: line 1, column 2: '~' has no known meaning"
    assert second == "astar: b: line 1, column 2: '~' has no known meaning"
    assert advice
    assert all(line.startswith("  ") for line in advice)
