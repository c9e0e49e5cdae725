"""Moved to formats.py."""

from astar_cli.parsers.formats import PICTURES as PICTURES
from astar_cli.parsers.formats import ROBOT_RULES as ROBOT_RULES
from astar_cli.parsers.formats import picture_plugin as picture_plugin
