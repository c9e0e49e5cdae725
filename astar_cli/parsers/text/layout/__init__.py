"""Where the cells of a text are: which lines are rows, and how they are split."""
