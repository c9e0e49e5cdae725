"""Mazes whose walls run between the cells."""
