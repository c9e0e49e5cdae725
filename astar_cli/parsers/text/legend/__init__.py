"""What each symbol means: by a flag, by the format, by evidence, or else by asking.

`symbols.read_symbols` is the entry point, and goes through the other modules in this order:
`named`, `marks`, `meanings`, `ambiguity`, `evidence` and `features`.
"""
