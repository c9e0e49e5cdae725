"""Moved to render/tables.py."""

from astar_cli.render.reports import compare_report
from astar_cli.render.tables import ComparisonTable

TABLE = ComparisonTable
report = compare_report
