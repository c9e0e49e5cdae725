import importlib.util
import sys
from pathlib import Path

import pytest


class SourceFirst:
    """Imports the modules from their .py files, past any compiled ones."""

    @staticmethod
    def find_spec(name, path, target=None):
        if name.startswith("astar_cli."):
            source = Path(path[0], name.rpartition(".")[2] + ".py")
            if source.exists():
                return importlib.util.spec_from_file_location(name, source)
        return None


def pytest_addoption(parser):
    parser.addoption("--kernel", choices=["compiled", "interpreted"], help="the mode to insist on")


def pytest_configure(config):
    if config.getoption("--kernel") == "interpreted":
        sys.meta_path.insert(0, SourceFirst)


@pytest.fixture
def kernel_mode(request):
    return request.config.getoption("--kernel")
