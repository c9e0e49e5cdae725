"""Mazes in pictures."""
