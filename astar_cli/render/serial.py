"""Moved to render/records.py."""

from astar_cli.render.records import csv_line as csv_line
from astar_cli.render.records import json_line as json_line
