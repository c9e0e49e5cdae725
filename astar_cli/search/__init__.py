"""Maze and rules to solution. Nothing here knows of files or terminals."""
