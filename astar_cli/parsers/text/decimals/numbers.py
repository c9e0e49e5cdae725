"""Moved to `astar_cli.parsers.text.numbers`."""

from astar_cli.parsers.text.numbers import repriced as repriced
