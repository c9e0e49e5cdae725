"""Moved to render/screen.py."""

from astar_cli.render.screen import row as row
from astar_cli.render.screen import table as table
from astar_cli.render.screen import width_of as width_of
