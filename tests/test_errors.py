"""An error names keywords in Python, and flags on the command line."""

import pickle

import pytest
from shell import astar, records

from astar_cli import MazeError, load, parse, solve
from astar_cli.errors import Message, quoted
from astar_cli.options.places import Ends
from astar_cli.options.reading import Symbols
from astar_cli.options.rules import Rules
from astar_cli.options.settings import CELL


@pytest.mark.parametrize(
    ("part", "as_flag", "in_python"),
    [
        (Rules.turn_cost, "--turn-cost", "turn_cost="),
        (Rules.return_, "--return", "return_=True"),
        (Rules.connectivity.set_to(8), "-c 8", "connectivity=8"),
        (Symbols.wall.set_to("0"), "--wall 0", "wall='0'"),
        (Symbols.wall.set_to("# "), "--wall '# '", "wall='# '"),
        (Symbols.costs.set_to("X=5"), "--cost X=5", "costs='X=5'"),
        (Ends.goal.set_to((3, 1)), "--goal 3,1", "goal=(3, 1)"),
        (Ends.start.set_to(CELL), "--start ROW,COL", "start=(ROW, COL)"),
        (Ends.start.set_to("-1.5,2m"), "--start=-1.5,2m", "start='-1.5,2m'"),
    ],
)
def test_an_option_is_a_flag_in_a_shell_and_a_keyword_in_python(part, as_flag, in_python):
    error = MazeError("no", Message("or {}", Message("use {}", part)))
    for each in (error, pickle.loads(pickle.dumps(error))):
        assert (each.message, str(each)) == (f"no; or use {as_flag}", f"no; or use {in_python}")


@pytest.mark.parametrize("text", ["--wall", "a --wall 0 b", "{} -c 8; {0}", "'"])
def test_the_users_text_is_left_alone(text):
    error = MazeError(Message("{} is odd for {}", quoted(text), Symbols.wall))
    assert str(error) == f"'{text}' is odd for wall="


def test_the_problem_and_the_advice_are_fields():
    with pytest.raises(MazeError) as raised:
        solve(parse("S.E"), algorithm="bfs", turn_cost=1)
    assert raised.value.problem == "bfs takes no notice of turns"
    assert raised.value.advice == ("use -a astar",)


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
