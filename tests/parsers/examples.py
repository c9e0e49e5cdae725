"""Small files with what should come of them. The fuzzer starts from these too."""

import re

import pytest

from astar_cli import MazeError, parse, solve

CORNERS = {"start": "top-left", "goal": "bottom-right"}
BOX = "#####\n#S#E#\n#   #\n#####\n"


def case(text, expected, **flags):
    return pytest.param(text, flags, expected, id=repr(text)[1:40])


def outcome(text, **flags):
    """The format, the size and the cost."""
    maze = parse(text, **flags)
    return f"{maze.format} {maze.rows}x{maze.cols} {solve(maze).cost}"


def refusal(text, match=None, **flags):
    with pytest.raises(MazeError) as caught:
        solve(parse(text, **flags))
    assert re.search(match or "", caught.value.message), caught.value.message
    assert caught.value.message.isprintable()
    return caught.value
