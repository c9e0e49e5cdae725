"""Moved to render/messages.py."""

from astar_cli.render.messages import tell as tell
