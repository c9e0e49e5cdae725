"""Moved to render/reports.py."""

from astar_cli.render.reports import ending as ending
from astar_cli.render.reports import step_lines as step_lines
