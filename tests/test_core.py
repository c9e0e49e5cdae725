"""The core names no feature: each is in the code of its own files, and of a few exceptions."""

import ast
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from astar_cli.parsers.formats import SIGNED, UNSIGNED

SOURCE = Path(__file__).parent.parent / "astar_cli"


class Feature(NamedTuple):
    words: str  # a regular expression, for whole words in lower case with spaces between
    home: str  # its own files begin with this
    exceptions: dict[str, str]  # each other file that names it, with the reason


USUAL_FLAG = "--door is among the flags of its short help"

FEATURES = {
    "doors": Feature(
        "doors?|locked",
        "mechanics/",
        {
            "model/results.py": "`locked_door` is an attribute of `Why` and `Reach`",
            "commands/solve/record.py": "`locked_door` is a key in JSON",
            "commands/reach.py": f"`locked_door` is a key in JSON, and {USUAL_FLAG}",
            "commands/solve/__init__.py": USUAL_FLAG,
            "commands/check/__init__.py": USUAL_FLAG,
        },
    ),
    "portals": Feature(
        "portals?",
        "mechanics/",
        {
            "search/judge.py": "an answer may have the move P in a maze without portals",
            "parsers/text/legend/ambiguity.py": "a message lists what a rare digit may stand for",
        },
    ),
    "one-way cells": Feature("one way", "mechanics/", {}),
    "ice": Feature("ice|icy", "mechanics/", {}),
    "heights": Feature(
        "climb|climbable",  # many other things have a height
        "mechanics/",
        {"model/regions.py": "its loop over the cells is compiled, and no mechanic is"},
    ),
    "stairs": Feature(
        "stairs?",
        "mechanics/",
        {"parsers/text/layouts.py": "it advises --stack or --stairs for a file of several blocks"},
    ),
    "formats": Feature(
        "ros|tmx|ldtk|moving ?ai|pacman|matrix|bitmask",  # the other names are ordinary words
        "parsers/",
        {"commands/bench.py": "it runs the scenarios of that format"},
    ),
    "threshold": Feature(
        "(?<!set )threshold",  # but for the garbage collector's
        "parsers/picture/",
        {
            "options/reading.py": "it is declared there",
            "parsers/formats.py": "the format's record names the options that it takes",
        },
    ),
}


def is_prose(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or (
        isinstance(node, ast.Assign) and ast.unparse(node.targets) == "examples"
    )


def code_words(path):
    """A module's identifiers and strings as words, without its docstrings and help examples."""
    texts, nodes = [], [ast.parse(path.read_text(encoding="utf-8"))]
    while nodes:
        node = nodes.pop()
        if not is_prose(node):
            texts += [value for _, value in ast.iter_fields(node) if isinstance(value, str)]
            nodes += ast.iter_child_nodes(node)
    words = (re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text) for text in texts)
    return "\n".join(map(" ".join, words)).lower()


@cache
def modules(source):
    return {path.relative_to(source).as_posix(): code_words(path) for path in source.rglob("*.py")}


def files_naming(feature, source=SOURCE):
    pattern = re.compile(rf"\b(?:{feature.words})\b")
    return {name for name, words in modules(source).items() if pattern.search(words)}


@pytest.mark.parametrize("feature", FEATURES.values(), ids=FEATURES)
def test_a_feature_is_named_only_at_home(feature):
    files = files_naming(feature)
    at_home = {name for name in files if name.startswith(feature.home)}
    assert at_home
    assert files - at_home == feature.exceptions.keys()


def test_no_code_outside_the_parsers_tests_the_name_of_a_format():
    names = {format.name for format in (*SIGNED, *UNSIGNED)}
    testing = {
        path.relative_to(SOURCE).as_posix()
        for path in SOURCE.rglob("*.py")
        for comparison in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(comparison, ast.Compare)
        for node in ast.walk(comparison)
        if isinstance(node, ast.Constant) and node.value in names
    }
    outside = {name for name in testing if not name.startswith("parsers/")}
    assert outside == {"commands/generate/carving.py"}  # which writes the formats


def test_only_code_counts(tmp_path):
    (tmp_path / "prose.py").write_text('"""Ice."""\nexamples = "--ice"\nprice = slice  # ice\n')
    (tmp_path / "name.py").write_text("def f(x): return x.hasIce\n")
    (tmp_path / "text.py").write_text('print(f"{1} --ice")\n')
    assert files_naming(FEATURES["ice"], tmp_path) == {"name.py", "text.py"}


def test_no_message_spells_a_flag_out():
    """It would not follow the declaration, and Python would show it in place of a keyword."""
    allowed = {"--help", "--version", "--no-stats"}  # the reader knows the reports of solve
    spelled = set()
    for path in SOURCE.rglob("*.py"):
        nodes = [ast.parse(path.read_text(encoding="utf-8"))]
        while nodes:
            node = nodes.pop()
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                spelled.update(re.findall(r"(?<![^\s(])--(?!no-$)[a-z][a-z-]+", node.value))
            is_declaration = isinstance(node, ast.keyword) and node.arg in ("help", "flag")
            if not (is_declaration or is_prose(node)):
                nodes += ast.iter_child_nodes(node)
    assert spelled == allowed
