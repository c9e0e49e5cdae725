"""The package builds whole or not at all, and says so when it is broken."""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from shell import ROOT, astar, unix_only

COMPILED = sorted(path.relative_to(ROOT) for path in (ROOT / "astar_cli").rglob("*.pxd"))


@pytest.fixture
def tree(tmp_path):
    ignored = shutil.ignore_patterns(".*", "build", "*.so", "*.c", "*.egg-info", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "tree", ignore=ignored)


def setup(tree, *arguments, **env):
    command = [sys.executable, "setup.py", "-q", *arguments]
    subprocess.run(command, cwd=tree, env=os.environ | env, check=True, capture_output=True)


def keep_two_small_modules(tree, broken):
    for types in COMPILED:
        (tree / types).unlink()
    for name in "ab":
        (tree / f"astar_cli/{name}.py").write_text("")
        unbuildable = 'cdef extern from "missing.h":\n    pass\n'
        (tree / f"astar_cli/{name}.pxd").write_text(unbuildable * (name == broken))


@unix_only
@pytest.mark.parametrize(("broken", "built"), [("", ["_", "a", "b"]), ("b", [])])
def test_if_one_module_does_not_compile_none_is_installed(tree, broken, built):
    keep_two_small_modules(tree, broken)
    setup(tree, "build_ext", "--inplace")
    for folder in ("astar_cli", "build"):
        assert sorted(path.name[0] for path in (tree / folder).rglob("*.so")) == built


@unix_only
@pytest.mark.skipif(sys.version_info < (3, 11), reason="its limited API has no buffers")
def test_the_portable_wheel_is_compiled_or_is_not_made(tree):
    keep_two_small_modules(tree, broken="")
    with pytest.raises(subprocess.CalledProcessError):
        setup(tree, "bdist_wheel", ASTAR_ABI3="1", CC="false")
    assert not list(tree.glob("dist/*"))

    setup(tree, "bdist_wheel", ASTAR_ABI3="1")
    [wheel] = tree.glob(f"dist/*-cp3{sys.version_info.minor}-abi3-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {"astar_cli/a.abi3.so", "astar_cli/b.abi3.so"} <= set(archive.namelist())


def test_the_sdist_has_what_the_build_and_the_readme_need(tree):
    needed = [tree / "setup.py", tree / "Makefile", *(tree / path for path in COMPILED)]
    for folder in ("docs", "mazes", "tests"):
        needed += filter(Path.is_file, (tree / folder).rglob("*"))
    setup(tree, "sdist")
    with tarfile.open(next(tree.glob("dist/*.tar.gz"))) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names >= {path.relative_to(tree).as_posix() for path in needed}


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def make_environment(tree, python):
    command = ["make", ".venv/.created", "VENV=.venv", "PIP=true", f"PYTHON={python}"]
    return subprocess.run(command, cwd=tree, capture_output=True, text=True, check=False)


OLD_PYTHON = '[ "$1" = --version ] && echo Python 3.9.0'


@unix_only
def test_too_old_a_python_is_refused_before_it_makes_an_environment(tree):
    result = make_environment(tree, script(tree / "old", OLD_PYTHON))
    assert result.returncode
    assert "needs Python 3.10 or later" in result.stderr
    assert not (tree / ".venv").exists()


@unix_only
def test_naming_another_python_replaces_the_environment_s_once(tree):
    python = script(tree / ".venv/bin/python", OLD_PYTHON)
    (tree / ".venv/.created").touch()
    without_pip = '[ "$2" = venv ] && set -- "$@" --without-pip'  # which takes seconds
    new = script(tree / "new", f'{without_pip}\nexec "{sys.executable}" "$@"')
    assert "-m venv" in make_environment(tree, new).stdout
    assert platform.python_version() in subprocess.check_output([python, "--version"], text=True)
    assert "-m venv" not in make_environment(tree, new).stdout


def test_a_broken_install_does_not_exit_as_no_path(tree):
    (tree / "astar_cli/search/engines/open_lists.py").write_text("raise ImportError('half built')")
    result = astar("solve", stdin="S.E", cwd=tree)
    assert result.returncode == 2
    assert "half built" in result.stderr


def test_on_windows_patterns_are_expanded_in_paths_but_not_in_flags(tmp_path):
    (tmp_path / "a.txt").write_text("S*E\n...")
    as_windows = (
        "import os, types, click, astar_cli.__main__ as entry;"
        "import astar_cli.commands.common.inputs as inputs;"
        "click.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'});"
        "inputs.EXPANDS_PATTERNS = True; entry.main()"
    )
    command = [sys.executable, "-c", as_windows, "solve", "*.txt", "--wall", "*", "--no-stats"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "S*E\n+++\n"
