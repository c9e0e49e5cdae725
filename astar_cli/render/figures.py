"""Moved to render/formatting.py."""

from astar_cli.render.formatting import cell_text as cell_text
from astar_cli.render.formatting import cost_text as cost_text
from astar_cli.render.formatting import counted as counted
from astar_cli.render.formatting import legend_text as legend_text
