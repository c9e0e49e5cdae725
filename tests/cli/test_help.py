"""-h and --help."""

import re

import click
import pytest
from shell import astar, records

from astar_cli.cli.main import astar as group
from astar_cli.commands import COMMANDS


def listed_flags(page):
    return set(re.findall(r"(?m)^  (?:-\w, )?(--[a-z-]+)", page))


@pytest.mark.parametrize("name", ["", *COMMANDS])
def test_short_help_fits_a_small_terminal(name):
    lines = astar(*name.split(), "-h", env={"COLUMNS": "80"}).stdout.splitlines()
    assert lines[0].startswith(f"Usage: astar {name}")
    assert len(lines) <= 23
    assert max(map(len, lines)) <= 80


def test_short_help_has_the_main_flags_and_leads_to_the_rest():
    page = astar("solve", "-h").stdout
    assert {"--start", "--goal", "--wall", "--json"} <= listed_flags(page)
    assert "astar solve --help" in page


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "check"])
def test_full_help_has_every_flag(name):
    command = group.get_command(click.Context(group), name)
    command.make_context(name, [], resilient_parsing=True)  # as for completion, with every flag
    options = [param for param in command.params if isinstance(param, click.Option)]
    flags = {option.opts[-1] for option in options} - {"-h"}
    assert listed_flags(astar(name, "--help").stdout) == flags


def test_full_help_is_in_groups():
    page = astar("solve", "--help").stdout
    groups = dict(re.findall(r"(?m)^(\w[\w ]*):\n((?: .*\n)+)", page))
    assert "--door" in listed_flags(groups["Rules of the maze"])
    assert "--heuristic" in listed_flags(groups["Searching"])
    assert list(groups)[-2:] == ["Output", "Examples"]


def test_check_accepts_the_search_flags_but_does_not_list_them():
    listed = listed_flags(astar("check", "--help").stdout)
    assert "--connectivity" in listed
    assert not listed & {"--algorithm", "--heuristic", "--weight", "--ties", "--order"}
    flags = ["-a", "greedy", "-H", "manhattan", "--ties", "oldest", "--order", "NSEW"]
    [record] = records("check", "mazes/wall.txt", "-", *flags, stdin="UR UR DR DR")
    assert record["status"] == "shortest"
