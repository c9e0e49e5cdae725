"""Plugins, through a real installation of the one that the docs show."""

import re
import subprocess
import sys
from types import SimpleNamespace

import pytest
from shell import ROOT, astar, records

from astar_cli import Maze, MazeError, Source
from astar_cli.parsers.options import ReadOptions
from astar_cli.parsers.plugins import Plugin

PAGE = (ROOT / "docs/python.md").read_text(encoding="utf-8")
MAZE = "size 2 3\nwall 0 1\n"


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The documented module and entry point, and a broken plugin, as a wheel that pip installs."""
    import zipfile

    folder = tmp_path_factory.mktemp("plugin")
    [source] = re.findall(r"```python\n(# wall_list\.py\n.*?)```", PAGE, re.DOTALL)
    [(name, target)] = re.findall(r'parsers"\]\n(\S+) = "(\S+)"', PAGE)
    info = "wall_list-1.dist-info"
    files = {
        "wall_list.py": source,
        f"{info}/METADATA": "Metadata-Version: 2.1\nName: wall-list\nVersion: 1\n",
        f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        f"{info}/entry_points.txt": f"[astar_cli.parsers]\n{name} = {target}\nbroken = missing:X\n",
        f"{info}/RECORD": "",
    }
    with zipfile.ZipFile(wheel := folder / "wall_list-1-py3-none-any.whl", "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--target", folder / "site", wheel]
    subprocess.run(pip, check=True, capture_output=True)
    return {"PYTHONPATH": str(folder / "site")}


@pytest.mark.parametrize("flags", [[], ["-f", "wall-list"]])
def test_a_maze_is_solved_through_a_plugin(installed, flags):
    [record] = records("solve", *flags, stdin=MAZE, env=installed)
    assert (record["format"], record["cost"]) == ("wall-list", 3)


def test_flags_and_drawing_work_on_a_plugins_maze(installed):
    assert (
        astar("solve", "--goal", "top-right", "--no-stats", stdin=MAZE, env=installed).stdout
        == "S█E\n***\n"
    )


def test_a_plugin_is_asked_before_any_inference(installed):
    """The built-in reader could make a maze of the last four lines."""
    assert (
        "wall-list plugin is broken"
        in astar("solve", stdin="size ?\n1111\n1231\n1001\n1111", env=installed).stderr
    )


def test_formats_lists_plugins_working_or_not(installed):
    listing = astar("formats", env=installed).stdout
    assert re.search(r"(?s)tiles.*broken plugin is broken.*wall-list +plugin: A size", listing)


def test_a_broken_plugin_is_named_and_the_built_ins_work(installed):
    assert astar("solve", "mazes/wall.txt", env=installed).returncode == 0
    for flags in (["-f", "broken"], []):
        result = astar("solve", *flags, stdin="S?E", env=installed)
        assert result.returncode == 2
        assert "broken plugin is broken (ModuleNotFoundError" in result.stderr


def test_a_plugin_that_raises_is_blamed(installed):
    assert "wall-list plugin is broken" in astar("solve", stdin="size two", env=installed).stderr


def test_a_plugins_ends_can_be_given_by_character():
    class Rooms:
        def recognises(self, source):
            return True

        def parse(self, source):
            return Maze.from_rows([[1, 1, 1], [1, None, 1]])

    plugin = Plugin(SimpleNamespace(name="rooms", load=Rooms))
    text = b"rooms v2\n~~~\nk^d"
    maze = plugin.parse(Source(text, ReadOptions(start="k", goal="d")))
    assert (maze.start, maze.goals) == ((1, 0), ((1, 2),))
    several = plugin.parse(Source(text, ReadOptions(start="~", goal="d")))
    assert several.starts == ((0, 0), (0, 1), (0, 2))
    with pytest.raises(MazeError, match="no cell holds"):
        plugin.parse(Source(text, ReadOptions(start="?")))
    with pytest.raises(MazeError, match="must occur twice"):
        plugin.parse(Source(text, ReadOptions(start="~", goal="~")))
    with pytest.raises(MazeError, match="does not apply"):
        plugin.refuse_other_options(ReadOptions(door="d=k"))
