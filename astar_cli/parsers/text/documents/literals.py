"""Parse JSON as JSON and Python as Python, into the named values that they hold."""

import ast
import json
import re
import textwrap
import warnings
from typing import Any

from astar_cli.errors import MazeError

Entries = list[tuple[str, Any]]  # each value, with its key or the name that it is assigned to

LONGEST_PYTHON = 1 << 20  # a syntax tree takes hundreds of bytes a cell

_DEEP = r"(?:\s*\[){20}"
_WRAPPER = r"(?:u?int|float|bool|str)\d*_?|(?:as)?array|matrix|tensor|list|tuple"


def json_entries(text: str) -> Entries | None:
    too_deep = MazeError("a maze is an array of rows, and this nests deeper")
    if re.match(_DEEP, text):  # how deep `json` will go depends on the version of Python
        raise too_deep
    try:
        return [("", json.loads(text))]
    except RecursionError:
        raise too_deep from None
    except ValueError:
        return None


def python_entries(text: str) -> Entries | None:
    """The literals at the top level of a program. Printed rows, a list a line, are one array."""
    if len(text) > LONGEST_PYTHON:
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes that Python does not know
            statements = ast.parse(textwrap.dedent(text)).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    entries: Entries = []
    for statement in statements:
        target = getattr(statement, "target", None) or getattr(statement, "targets", [None])[0]
        if isinstance(target, ast.Subscript):
            problem = "the code changes the array here; print it, and read that"
            raise MazeError.at(statement.lineno - 1, None, problem)
        try:
            names, value = (
                _value(target) if target else "",
                _value(getattr(statement, "value", None)),
            )
        except (ValueError, TypeError, OverflowError, RecursionError):
            continue
        if not names and isinstance(getattr(statement, "value", None), ast.Tuple):
            # Rows that were cut out of an array end in commas. Bare numbers are no row.
            entries += [("", row) for row in value] if all(map(is_flat, value)) else []
            continue
        is_unpacked = isinstance(names, list) and isinstance(value, list)
        entries += zip(map(str, names), value) if is_unpacked else [(str(names), value)]
    rows = [value for name, value in entries if not name and is_flat(value)]
    return [("", rows), *(entry for entry in entries if entry[0])] if len(rows) > 1 else entries


def is_flat(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and not {list, dict} & set(map(type, value))


def _value(node: ast.expr | None) -> Any:
    """A literal, through whatever only wraps it: `np.int64(0)` is 0, and `np.inf` is inf."""
    match node:
        case ast.Constant(value=value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -float(_value(operand))
        case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Set(elts=items):
            return [*map(_value, items)]
        case ast.Dict(keys=keys, values=values):
            return {str(_value(key)): _value(value) for key, value in zip(keys, values)}
        case ast.Call(func=function, args=[inner]) if re.fullmatch(_WRAPPER, str(_value(function))):
            return _value(inner)
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    raise ValueError
