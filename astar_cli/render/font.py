"""The font of PDFs and PNGs: Source Sans Pro, under the SIL Open Font License."""

import os
import unicodedata
from collections.abc import Container
from functools import cache

from font_source_sans_pro import font_directory

FONT_FILE = os.path.join(font_directory, "SourceSansPro-Regular.ttf")
# PDF and Pillow both place text by its baseline, which is this far below the middle of a digit.
BASELINE = 0.32  # as a share of the font's size


def in_font(text: str) -> str:
    """The text with a question mark for each letter that the font lacks."""
    return "".join(letter if _has(letter) else "?" for letter in _composed(text))


def missing_letters(text: str) -> str:
    return "".join(letter for letter in _composed(text) if not _has(letter))


def _composed(text: str) -> str:
    """A Mac's file names hold a letter and its accent apart."""
    return unicodedata.normalize("NFC", text)


def _has(letter: str) -> bool:
    return letter.isascii() or ord(letter) in _code_points()


@cache
def _code_points() -> Container[int]:
    from reportlab.pdfbase.ttfonts import TTFontFile

    return set(TTFontFile(FONT_FILE).charToGlyph)
