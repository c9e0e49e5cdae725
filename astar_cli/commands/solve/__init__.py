"""`astar solve`."""
