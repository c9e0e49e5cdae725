"""Moved to render/grid.py."""

from astar_cli.render.grid import bare_tiles as bare_tiles
