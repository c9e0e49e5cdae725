"""The public names, which are imported only on first use."""

import pytest
from shell import ROOT

import astar_cli


@pytest.mark.parametrize("name", astar_cli.__all__)
def test_a_public_name_exists_and_is_documented(name):
    assert getattr(astar_cli, name).__name__ == name
    assert f"`{name}" in (ROOT / "docs/python.md").read_text(encoding="utf-8")


def test_any_other_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'solver'"):
        _ = astar_cli.solver
