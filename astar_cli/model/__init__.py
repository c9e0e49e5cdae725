"""What a maze is, and what is found in it."""
