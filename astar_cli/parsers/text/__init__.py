"""Grids of symbols: where the cells are, and what each symbol means."""
