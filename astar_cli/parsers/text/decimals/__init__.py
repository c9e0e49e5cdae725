"""Tables of more different numbers than there are codes, which are read straight into doubles."""
