"""Robots' maps and games' levels."""
