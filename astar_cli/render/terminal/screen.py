"""Moved to render/screen.py."""

from astar_cli.render.screen import Line as Line
from astar_cli.render.screen import Screen as Screen
from astar_cli.render.screen import fall_back_to_ascii as fall_back_to_ascii
from astar_cli.render.screen import is_terminal as is_terminal
from astar_cli.render.screen import write as write
