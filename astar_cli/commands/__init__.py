"""What each command does, as library code."""
