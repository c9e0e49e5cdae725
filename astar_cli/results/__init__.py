"""What the jobs find."""
