"""The package builds whole or not at all, and says so when it is broken."""

import os
import shutil
import subprocess
import sys
import tarfile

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


@unix_only
@pytest.mark.parametrize(("broken", "built"), [("", ["_", "a", "b"]), ("b", [])])
def test_if_one_module_does_not_compile_none_is_installed(tree, broken, built):
    for types in COMPILED:
        (tree / types).unlink()
    for name in "ab":
        (tree / f"astar_cli/{name}.py").write_text("")
        unbuildable = 'cdef extern from "missing.h":\n    pass\n'
        (tree / f"astar_cli/{name}.pxd").write_text(unbuildable * (name == broken))
    setup(tree, "build_ext", "--inplace")
    for folder in ("astar_cli", "build"):
        assert sorted(path.name[0] for path in (tree / folder).rglob("*.so")) == built


def test_the_sdist_has_what_the_build_needs_and_no_stray_tests(tree):
    setup(tree, "sdist")
    with tarfile.open(next(tree.glob("dist/*.tar.gz"))) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
    assert names >= {"setup.py", *(path.as_posix() for path in COMPILED)}
    assert not any(name.startswith("tests") for name in names)


def test_a_broken_install_does_not_exit_as_no_path(tree):
    (tree / "astar_cli/search/engines/open_lists.py").write_text("raise ImportError('half built')")
    result = astar("solve", stdin="S.E", cwd=tree)
    assert result.returncode == 2
    assert "half built" in result.stderr


def test_on_windows_patterns_are_expanded_in_paths_but_not_in_flags(tmp_path):
    (tmp_path / "a.txt").write_text("S*E\n...")
    as_windows = (
        "import os, types, click, astar_cli.jobs.inputs as inputs, astar_cli.__main__ as entry;"
        "click.core.os = types.SimpleNamespace(**vars(os) | {'name': 'nt'});"
        "inputs.EXPANDS_PATTERNS = True; entry.main()"
    )
    command = [sys.executable, "-c", as_windows, "solve", "*.txt", "--wall", "*", "--no-stats"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True) == "S*E\n+++\n"
