"""Parse JSON as JSON and Python as Python, into the named values that they hold."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from textwrap import dedent
from typing import Any

from astar_cli.errors import MazeError

Entries = list[tuple[str, Any]]  # each value, with its key or the name that it is assigned to

LONGEST_PYTHON = 1 << 20  # a syntax tree takes hundreds of bytes a cell

_DEEP = r'(?:\s*(?:\[|\{\s*"\w*"\s*:)){20}'
_UNREADABLE = SyntaxError, ValueError, TypeError, OverflowError, RecursionError, MemoryError
_WRAPPER = r"(?:u?int|float|bool|str)\d*_?|(?:as)?array|matrix|tensor|list|tuple"


def json_entries(text: str) -> Entries:
    if re.match(_DEEP, text):  # how deep `json` will go depends on the Python
        raise MazeError("a maze is an array of rows, and this nests deeper")
    with suppress(*_UNREADABLE):
        return [("", json.loads(text))] if re.match(r'\s*(?:\{|\[\s*[\[{"])', text) else []
    return []


def python_entries(text: str) -> Iterator[tuple[str, Any]]:
    """The literals that a program assigns at its top level, and a grid that stands alone."""
    program = []
    with warnings.catch_warnings(), suppress(*_UNREADABLE):
        warnings.simplefilter("ignore")  # about escapes that Python does not know
        program = ast.parse(dedent(text)).body if len(text) <= LONGEST_PYTHON else []
    arrays = set[str]()
    for statement in program:
        if not isinstance(statement, ast.FunctionDef | ast.ClassDef):  # which may never be run
            _check_written_out(statement, arrays)
        with suppress(*_UNREADABLE):
            match statement:
                case ast.Assign([ast.Tuple(names)], value):
                    yield from zip(map(ast.unparse, names), _value(value))
                case ast.Assign([name, *_], value) | ast.AnnAssign(name, _, value):
                    yield ast.unparse(name), _value(value)
                case ast.Expr((ast.List([ast.List(), *_]) | ast.Dict()) as value):
                    yield "", _value(value)
                case ast.Expr(value) if len(program) == 1:
                    yield "", _value(value)


def is_flat(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and not {list, dict} & set(map(type, value))


def _check_written_out(statement: ast.stmt, arrays: set[str]) -> None:
    """Refuse code that works out a row, or that changes one of the `arrays` written so far."""
    for node in ast.walk(statement):
        is_computed = False
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                if value and any(len(getattr(each, "elts", ())) > 1 for each in ast.walk(value)):
                    arrays.add(name)
            case ast.List(rows):  # as in [[1] * 4, [1, 0, 0, 1]]
                operands = (row.left for row in rows if isinstance(row, ast.BinOp))
                is_computed = any(isinstance(each, ast.List | ast.Constant) for each in operands)
            case (
                ast.Subscript(array, ctx=ast.Store())
                | ast.AugAssign(array)
                | ast.Attribute(array, "append" | "extend" | "insert" | "pop" | "reverse")
            ):
                is_computed = any(getattr(each, "id", "") in arrays for each in ast.walk(array))
        if is_computed:
            problem = "the code changes the array here, or works it out; print it, and read that"
            raise MazeError.at(statement.lineno - 1, None, problem)


def _value(node: ast.expr | None) -> Any:
    """A literal, through whatever only wraps it: `np.int64(0)` is 0, and `np.inf` is inf."""
    match node:
        case ast.Constant(value) | ast.Name(value) | ast.Attribute(attr=value):
            return value
        case ast.UnaryOp(ast.USub(), operand):
            return -float(_value(operand))
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return [*map(_value, items)]
        case ast.Dict(keys, values):
            return {str(_value(key)): _value(value) for key, value in zip(keys, values)}
        case ast.Call(function, [inner]) if re.fullmatch(_WRAPPER, str(_value(function))):
            return _value(inner)
    raise ValueError
