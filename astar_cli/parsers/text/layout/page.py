"""Take off what only wraps the rows: a code fence, quotes, prefixes, or the rule of a table."""

import re

from astar_cli.parsers.source import Source
from astar_cli.parsers.text.grid import unescaped
from astar_cli.parsers.text.layout.spellings import Spelling
from astar_cli.parsers.text.margin import Line

_FENCE = r"""(?m)^ *(?:```.*|~~~\w*)$|"{3}\\?|'{3}\\?|`"""
_QUOTED_ROW = r"""\s*(?:- )?(?:"([^"]*)"|'([^']{2,})')[\s,;+]*"""
_PREFIX = r"^ *(?:-|>|//) "
_TABLE_RULE = r"\s*\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?\s*"


def fenced(source: Source) -> tuple[list[Line], list[Line]]:
    """The lines inside and outside a code block or a long string, if there is just one."""
    may_be_fenced = source.glimpses(b"`\"'~") and source.options.named.isdisjoint("`\"'~")
    parts = re.split(_FENCE, "\n".join(source.lines), maxsplit=3) if may_be_fenced else []
    if len(parts) != 3:
        return list(enumerate(source.lines)), []
    above, inside, below = (part.split("\n") for part in parts)
    outside = *enumerate(above), *enumerate(below, len(above) + len(inside) - 2)
    return list(enumerate(inside, len(above) - 1)), [line for line in outside if line[1].strip()]


def unquoted(lines: list[Line]) -> list[Line]:
    """Each row may be a string, as in a one-column CSV or in code that adds strings up."""
    found = [re.fullmatch(_QUOTED_ROW, text) for _, text in lines]
    return [(n, unescaped(m[1] or m[2] or "") if m else t) for (n, t), m in zip(lines, found)]


def unprefixed(lines: list[Line]) -> list[Line]:
    """Every row may be an item of a list, a quotation or a comment."""
    rows = (text for _, text in lines if text.strip() and not text.endswith(":"))
    if not all(re.match(_PREFIX, row) and not Spelling.even(row) for row in rows):
        return lines
    return [(n, re.sub(_PREFIX, "", text)) for n, text in lines]


def table_rows(lines: list[Line]) -> list[Line] | None:
    """A Markdown table without its rule. It must have headings, so these may be left empty."""
    barred = [line for line in lines if "|" in line[1]]
    is_ruled = len(barred) > 1 and re.fullmatch(_TABLE_RULE, barred[1][1])
    if not is_ruled or any("--" in text for _, text in barred[2:]):  # as in a drawing
        return None
    return [line for line in lines if line not in barred[bool(barred[0][1].strip(" |")) : 2]]
