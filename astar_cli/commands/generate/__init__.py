"""`astar generate`."""
