"""The subcommands. Each is the module of its name, whose `COMMAND` is a subclass of `Command`."""

COMMANDS = (
    "solve",
    "explore",
    "check",
    "reach",
    "trace",
    "compare",
    "query",
    "generate",
    "bench",
    "formats",
)
