"""What a new user types before reading any help."""

import subprocess

import pytest
from shell import COMMAND, astar


@pytest.mark.parametrize("arguments", [["mazes/wall.txt"], ["-c", "8", "mazes/wall.txt"]])
def test_a_file_without_a_command_is_solved(arguments):
    assert astar(*arguments, "--print", "cost").stdout == "56\n"


def test_a_piped_maze_without_a_command_is_solved():
    assert astar(stdin="S.E").stdout.startswith("S*E\n\nShortest path: 2 steps")


def test_with_no_maze_and_no_command_the_help_is_shown():
    result = subprocess.run(COMMAND, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    assert (result.returncode, result.stderr[:12]) == (2, b"Usage: astar")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("solve --end 1,1", "did you mean --goal?"),
        ("solve --diagonal", "did you mean --connectivity 8?"),
        ("solve --conn 8", "did you mean --connectivity?"),
        ("solve --walls x", "did you mean --wall?"),
        ("solve --frobnicate", "astar solve --help lists them"),
        ("reach --end 1,1", "astar reach --help lists them"),
        ("slove maze.txt", "did you mean solve?"),
        ("help", "did you mean --help?"),
        ("--verison", "did you mean astar --version?"),
        ("maze.txt --hlep", "did you mean astar --help?"),
        ("maze.txt -json", "did you mean --json?"),
        ("maze.txt -help", "did you mean --help?"),
        ("maze.txt explore", "the command explore comes after the maze\n  put it first"),
        ("generate 10 10", "'10' is one word too many for generate\n  for example: astar generate"),
        ("missing.txt", "missing.txt: no such file"),
        ("solve --show g --show h", "--show g and --show h cannot be used together"),
    ],
)
def test_a_slip_is_told_what_was_meant(typed, advice):
    result = astar(*typed.split(), stdin="S.E")
    assert (result.returncode, result.stdout) == (2, "")
    assert advice in result.stderr


@pytest.mark.parametrize("flags", ["-c 8 -c 8", "-c 8 -a UCS -a dijkstra"])
def test_a_flag_may_be_repeated_with_the_same_value(flags):
    assert astar("solve", *flags.split(), "--print", "moves", stdin="S.\n.E").stdout == "DR\n"


def test_a_key_of_the_config_file_is_corrected_alike(tmp_path):
    (tmp_path / "astar.toml").write_text('end = "0,2"')
    result = astar("solve", "--config", tmp_path / "astar.toml", stdin="S..")
    assert "did you mean 'goal'?" in result.stderr


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("solve --start", "--start needs a value\n  --start WHERE: ROW,COL"),
        ("solve --json=1", "--json takes no value"),
        ("--json solve x", "'--json' comes before the command"),
        ("generate", "generate needs ROWSxCOLS\n  for example: astar generate"),
        ("solve --turn-cost=-1", "--turn-cost is a number from 0 up"),
        ("solve --turn-cost 1e30", "from 0 to 9,007,199,254,740,992"),
    ],
)
def test_a_slip_in_the_arguments_is_named(typed, said):
    result = astar(*typed.split(), stdin="S.E")
    assert result.returncode == 2
    assert said in result.stderr


def test_an_option_in_a_file_is_named_by_its_key(tmp_path):
    (tmp_path / "maze.txt").write_text("S#E")
    assert "give 'start' a" in astar("query", tmp_path / "maze.txt", stdin="0,1 0,0").stderr
    (tmp_path / "astar.toml").write_text("turn-cost = -1")
    assert "astar.toml: turn-cost is a number" in astar(tmp_path / "maze.txt").stderr


def test_a_record_in_csv_is_no_answer():
    record = astar("mazes/wall.txt", "--csv").stdout
    assert "holds no route" in astar("check", "mazes/wall.txt", "-", stdin=record).stderr


def test_a_value_may_look_like_a_flag_with_one_dash():
    assert astar("solve", "--wall", "-json", "--print", "cost", stdin="Sj-E\n....").stdout == "5\n"
