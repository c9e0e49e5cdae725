"""A module a command: its `report` on one input, and its `TABLE` for several."""
