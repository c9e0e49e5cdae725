"""Moved to `astar_cli.parsers.text.captions`."""

from astar_cli.parsers.text.captions import WORDS as WORDS
from astar_cli.parsers.text.captions import kind_of
from astar_cli.parsers.text.captions import sample_of as sample_of

look_of = kind_of
