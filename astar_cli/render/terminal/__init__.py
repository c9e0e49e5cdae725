"""Grids, reports and tables as lines of text, with or without colour."""
