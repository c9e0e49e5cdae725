"""The docs are true and complete, and the imports point one way."""

import ast
import doctest
import os
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import pytest
from shell import ENVIRONMENT, ROOT, unix_only

from astar_cli.commands import COMMANDS

PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
EXAMPLES = [
    pytest.param(command, output, id=f"{path.name}: {command[:50]}")
    for path, text in PAGES.items()
    for block in re.findall(r"(?s)```console\n(.*?)```", text)
    for command, output in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", block)
]

# A module may import from its own part and from those on later lines.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"notebook"},
    {"drawing"},
    {"commands"},
    {"parsers", "search", "render"},
    {"mechanics"},
    {"model"},
    {"options"},
    {"hexagons"},
    {"errors", "directions", "costs", "buffers"},
]


@unix_only
@pytest.mark.parametrize(("command", "output"), EXAMPLES)
def test_an_example_prints_what_the_docs_show(command, output, tmp_path):
    for folder in ("mazes", "docs"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    env = ENVIRONMENT | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    shell = ["bash", "-c", f"exec 2>&1; {command}"]
    printed = subprocess.run(
        shell, cwd=tmp_path, env=env, stdout=subprocess.PIPE, encoding="utf-8", check=False
    ).stdout

    def steady(text):
        return re.sub(r"(?m) +$", "", re.sub(r" +[\d.]+ m?s\b", " TIME", text))

    assert steady(printed) == steady(output)


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", "".join(PAGES.values())))
    examples = doctest.DocTestParser().get_doctest(text, {}, "docs", None, None)
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 5
    assert results.failed == 0


def command_named(name):
    return import_module(f"astar_cli.commands.{name}").COMMAND


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    page = PAGES[ROOT / "docs/commands.md"]
    assert f"astar {name}" in page
    for option in command_named(name).options_type.options.values():
        if option.section:
            assert option.help
            for word in filter(None, (option.flag, option.short, *option.choices)):
                assert re.search(rf"(?<![\w-]){word}(?![\w-])", page), word


def test_every_record_key_is_documented():
    page = PAGES[ROOT / "docs/scripting.md"]
    commands = list(map(command_named, COMMANDS))
    kinds = ("json_keys", "csv_keys")
    keys = {key for command in commands for kind in kinds for key in getattr(command, kind, ())}
    assert len(keys) > 30
    assert [key for key in keys if f"`{key}`" not in page] == []


def test_links_lead_somewhere():
    links = [
        path.parent / link
        for path, text in PAGES.items()
        for link in re.findall(r"\]\(([^)#:]+)[)#]", text)
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def imports():
    """For each module, those of astar's that it imports anywhere: late, or for typing alone."""
    paths = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in (ROOT / "astar_cli").rglob("*.py")
    }
    found = {module: set() for module in paths}
    for module, path in paths.items():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                inner = (f"{node.module}.{alias.name}" for alias in node.names)
                found[module] |= {name if name in paths else node.module for name in inner}
    return {module: names & paths.keys() for module, names in found.items()}


def test_imports_point_down_the_layers():
    def part(module):
        return f"{module}.__init__".split(".")[1]

    depth = {name: number for number, names in enumerate(LAYERS) for name in names}
    for module, imported in imports().items():
        for other in imported:
            is_below = depth[part(other)] > depth[part(module)]
            assert is_below or part(other) == part(module), f"{module} imports {other}"


def test_no_imports_go_round_in_a_circle():
    assert len(list(TopologicalSorter(imports()).static_order())) > 50
