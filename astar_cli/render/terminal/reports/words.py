"""Moved to render/reports.py."""

from astar_cli.render.reports import movement as movement
