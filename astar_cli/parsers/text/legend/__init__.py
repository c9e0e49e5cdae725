"""What each symbol means: by a flag, by the format, by evidence, or else by asking."""
