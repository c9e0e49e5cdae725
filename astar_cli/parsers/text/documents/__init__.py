"""JSON and Python, which are parsed as such. Keys say what they hold."""
