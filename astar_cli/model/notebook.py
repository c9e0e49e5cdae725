"""Jupyter's display hook, which mazes and results use as their `_repr_mimebundle_` method."""

from importlib import import_module


def display_data(subject: object, include: object = None, exclude: object = None) -> object:
    """A picture of `subject`, keyed by its MIME type.

    This is the only call from the model up to the drawing code, and only a notebook makes it.
    """
    return import_module("astar_cli.drawing").notebook_picture(subject)
