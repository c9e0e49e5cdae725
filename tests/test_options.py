"""An option is one declaration, so its flag, its key and its keyword agree."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from shell import ROOT, astar, records

from astar_cli import MazeError, Rules, check, compare, load, parse, reach, solve, trace
from astar_cli.options.kinds import Switch
from astar_cli.parsers.config import KEYS

STORED_SWITCHES = [key for key, option in KEYS.items() if isinstance(option, Switch)]


@pytest.mark.parametrize(
    ("flags", "problem"),
    [({"wrap": "false"}, "wrap is True or False"), ({"maze": "one"}, "maze= is a whole number")],
)
def test_a_keyword_of_the_wrong_type_is_refused(flags, problem):
    with pytest.raises(MazeError, match=problem):
        parse("S.E", **flags)


@pytest.mark.parametrize(("spelled", "meant"), [("a*", "astar"), ("UCS", "dijkstra")])
def test_a_value_is_read_alike_as_a_flag_a_key_and_a_keyword(spelled, meant, tmp_path):
    config = tmp_path / "astar.toml"
    config.write_text(f'algorithm = "{spelled}"')
    [by_flag] = records("solve", "-a", spelled, stdin="S.E")
    [by_key] = records("solve", "--config", config, stdin="S.E")
    assert (
        by_flag["algorithm"] == by_key["algorithm"] == Rules(algorithm=spelled).algorithm == meant
    )


def test_a_switch_of_the_config_file_can_be_turned_off(tmp_path):
    (tmp_path / "astar.toml").write_text("wrap = true")
    (tmp_path / "maze.txt").write_text("S...E")
    costs = [records("solve", tmp_path, *flags)[0]["cost"] for flags in ([], ["--no-wrap"])]
    assert costs == [1, 4]


def test_every_such_switch_has_a_no_form_that_the_help_does_not_list():
    assert len(STORED_SWITCHES) >= 9
    off = [f"--no-{key}" for key in STORED_SWITCHES]
    assert records("solve", *off, stdin="S.E")[0]["cost"] == 2
    assert not set(off) & set(astar("solve", "--help").stdout.split())


def test_a_function_passes_over_the_keys_that_its_command_does(tmp_path):
    keys = 'via = "1,0"\nsmooth = true\nalgorithm = "jps"\ncost = "~=3"'
    (tmp_path / "astar.toml").write_text(keys)
    (tmp_path / "maze.txt").write_text("S~E\n...")
    maze = load(tmp_path / "maze.txt")
    assert trace(maze, algorithm="astar", limit=0).status == "stopped"
    assert reach(maze).max_cost == 4
    assert check(maze, "DRRU").status == "shortest"
    assert compare(maze)[0].solution.via == ((1, 0),)
    with pytest.raises(MazeError, match="jps"):
        solve(maze)


def test_settings_are_values():
    rules = Rules(connectivity="8", weight=2)
    assert rules == pickle.loads(pickle.dumps(rules)) == Rules(weight=2.0, connectivity=8)
    assert repr(rules) == "Rules(connectivity=8, weight=2)"
    with pytest.raises(AttributeError):
        rules.weight = 3


def test_keywords_are_typed_for_editors(tmp_path):
    pytest.importorskip("mypy")
    right = [
        "from astar_cli import *",
        "maze = load(path='m.txt', config=False, wall=['#'], door={'D': 'k'}, wrap=True)",
        "cost: float | None = solve(maze=maze, start=(0, 0), connectivity=8, partial=True).cost",
        "Solver(maze, weight=2).solve((0, 0), (1, 1))",
        "check(maze, 'RR', turn_cost=1), reach(maze, within=3), generate(5, 5, style='braided')",
    ]
    wrong = ["solve(maze, conectivity=8)", "parse('S.E', threshold='x')", "Solver(maze, wrap=1.5)"]
    Path(tmp_path, "use.py").write_text("\n".join(right + wrong))
    command = [sys.executable, "-m", "mypy", "--no-error-summary", tmp_path / "use.py"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    lines = {int(line.split(":")[1]) for line in printed.splitlines() if ": error: " in line}
    assert lines == set(range(len(right) + 1, len(right + wrong) + 1))
