"""Moved to render/records.py."""

from astar_cli.render.records import FORMS as FORMS
