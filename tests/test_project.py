"""The docs are true and complete, and the imports point one way."""

import ast
import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import click
import pytest
from shell import ENVIRONMENT, ROOT, unix_only

from astar_cli.cli import COMMANDS, astar
from astar_cli.render import records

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

# A module may import from its own part and from those on the lines below.
LAYERS = [
    {"__main__"},
    {"cli"},
    {"__init__"},
    {"jobs"},
    {"parsers", "search", "render"},
    {"outcome"},
    {"results"},
    {"solution"},
    {"route"},
    {"maze"},
    {"rules", "arrays", "regions"},
    {"appearance"},
    {"errors", "buffers", "metres", "directions", "features", "notebook"},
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


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_documented(name):
    page = PAGES[ROOT / "docs/commands.md"]
    assert f"astar {name}" in page
    for option in astar.get_command(click.Context(astar), name).params:
        if isinstance(option, click.Option):
            assert option.help
            for word in (*option.opts, *getattr(option.type, "choices", ())):
                assert re.search(rf"(?<![\w-]){word}(?![\w-])", page), word


def test_every_record_key_is_documented():
    page = PAGES[ROOT / "docs/scripting.md"]
    forms = [form for form in vars(records).values() if isinstance(form, records.Records)]
    keys = {key for form in forms for key in (*form.json_keys, *form.csv_keys)}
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


def test_imports_point_one_way():
    depth = {part: number for number, layer in enumerate(LAYERS) for part in layer}
    for path in (ROOT / "astar_cli").rglob("*.py"):
        own = path.relative_to(ROOT / "astar_cli").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [
                alias.name for alias in getattr(node, "names", ()) if isinstance(alias, ast.alias)
            ]
            if isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{name}" for name in names]
            for part in (name.split(".")[1] for name in names if name.startswith("astar_cli.")):
                assert part == own or depth.get(part, depth["__init__"]) > depth[own], (
                    f"{path}: {part}"
                )
