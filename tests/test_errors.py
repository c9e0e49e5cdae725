"""An error names keywords in Python, and flags on the command line."""

import pickle

import pytest
from shell import astar, records

from astar_cli import MazeError, load, parse, solve
from astar_cli.errors import quoted


@pytest.mark.parametrize(
    ("written", "in_python"),
    [
        ("--turn-cost is from 0", "turn_cost= is from 0"),
        ("use --wall 0, or --wall ' '", "use wall='0', or wall=' '"),
        ("use --goal 3,1; or --start ROW,COL", "use goal=(3, 1); or start=(ROW, COL)"),
        ("such as --start=-1.5,2m, or", "such as start='-1.5,2m', or"),
        ("--floor dark or --floor names it", "floor='dark' or floor= names it"),
        ("add -c 8, or use -a astar", "add connectivity=8, or use algorithm='astar'"),
        ("drop --weight -H and --smooth", "drop weight= heuristic= and smooth=True"),
        ("--return needs --visit-all", "return_=True needs visit_all=True"),
        ("give --cost SYMBOL=N (or --maze N)", "give costs='SYMBOL=N' (or maze=N)"),
        ("print it with --no-stats to read", "print it with --no-stats to read"),
        ("walls such as +--+ or o--wall", "walls such as +--+ or o--wall"),
    ],
)
def test_flags_become_keywords(written, in_python):
    error = MazeError(written)
    assert (error.message, str(error)) == (written, in_python)


@pytest.mark.parametrize("text", ["--wall", "a --wall 0 b", "it's -c 8", "'"])
def test_the_users_text_is_left_alone(text):
    error = MazeError(f"the file's {quoted(text)} is odd; see --wall")
    assert str(error) == f"the file's '{text}' is odd; see wall="


def test_a_files_name_is_left_alone(tmp_path):
    path = tmp_path / "with --wall 0.txt"
    path.write_text("S.E")
    with pytest.raises(MazeError) as raised:
        load(path, maze=2)
    assert str(raised.value).startswith(f"{path}: maze= counts from 1")
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)


def test_each_side_gets_advice_that_it_can_follow():
    with pytest.raises(MazeError, match="connectivity=8"):
        solve(parse("S.E"), algorithm="jps")
    assert "-c 8" in astar("solve", "-a", "jps", stdin="S.E").stderr
    assert "-c 8" in records("solve", "-a", "jps", stdin="S.E")[0]["error"]
