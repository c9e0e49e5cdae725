"""Moved to render/tables.py."""

from astar_cli.render.tables import CheckTable

TABLE = CheckTable
