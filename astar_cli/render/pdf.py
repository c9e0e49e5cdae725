"""Write pictures as the pages of a PDF, in vector graphics so that they print sharply."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from astar_cli.errors import printable
from astar_cli.render.layout import Heading
from astar_cli.render.shapes import CHARACTER_WIDTH, Dot, Ground, Picture, Polyline, Text
from astar_cli.render.theme import BLACK, GREY, PAINTS, Role

# In points. The margin is wide enough for a page to print on US Letter too.
A4, MARGIN, HEADING = (595, 842), 50, 48
LONGEST_TITLE = 70

# Every PDF reader has these. Centred text is in Courier, whose width is known without measuring.
_FONTS = "".join(
    f"/{name} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >> "
    for name in ("Helvetica", "Courier-Bold")
)


class PdfPage(NamedTuple):
    """A drawn page that has no number yet. It is small, and can be pickled."""

    width: int
    height: int
    heading: Heading
    drawing: bytes  # compressed PDF operators


def page(picture: Picture, heading: Heading) -> PdfPage:
    """The picture as large as fits under the heading, on a page turned whichever way suits it."""
    width, height = A4
    if picture.width > 1.2 * picture.height:
        width, height = height, width
    room_across, room_down = width - 2 * MARGIN, height - 2 * MARGIN - HEADING
    scale = min(room_across / picture.width, room_down / picture.height, 2)
    left, top = (width - scale * picture.width) / 2, height - MARGIN - HEADING
    # A PDF's y runs upwards, so the picture is flipped.
    placement = f"q 1 j 1 J {scale:.6f} 0 0 {-scale:.6f} {left:.2f} {top} cm"
    drawing = "\n".join([placement, *_operators(picture), "Q\n"])
    return PdfPage(width, height, heading, zlib.compress(drawing.encode()))


def pdf(pages: Sequence[PdfPage]) -> bytes:
    """A file of the pages, numbered from 1."""
    # Objects 1 and 2 are the catalogue and the list of pages. Each page then has three.
    firsts = range(3, 3 + 3 * len(pages), 3)
    kids = " ".join(f"{first} 0 R" for first in firsts)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
    ]
    for number, (first, each) in enumerate(zip(firsts, pages), start=1):
        description = (
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {each.width} {each.height}] "
            f"/Resources << /Font << {_FONTS}>> >> /Contents [{first + 1} 0 R {first + 2} 0 R] >>"
        )
        heading = zlib.compress(_heading(each, number).encode())
        objects += [description.encode(), _stream(each.drawing), _stream(heading)]

    data = bytearray(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")  # the second line says that it is binary
    index = ["xref", f"0 {len(objects) + 1}", "0000000000 65535 f "]
    for number, body in enumerate(objects, start=1):
        index.append(f"{len(data):010} 00000 n ")
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    index += ["trailer", f"<< /Size {len(objects) + 1} /Root 1 0 R >>"]
    index += ["startxref", str(len(data)), "%%EOF\n"]
    return bytes(data) + "\n".join(index).encode()


def _stream(compressed: bytes) -> bytes:
    head = b"<< /Length %d /Filter /FlateDecode >>" % len(compressed)
    return b"%b\nstream\n%b\nendstream" % (head, compressed)


def _heading(page: PdfPage, number: int) -> str:
    title, name, mark = map(printable, page.heading)
    if len(name) > LONGEST_TITLE:
        name = "..." + name[-LONGEST_TITLE:]
    return "\n".join(
        [
            f"q 1 0 0 -1 0 {page.height} cm",
            _text(Text((MARGIN, MARGIN - 20), title, 16, BLACK)),
            _text(Text((MARGIN, MARGIN), f"Maze {number}", 16, BLACK)),
            _text(Text((MARGIN, MARGIN + 18), name, 9, GREY)),
            _text(Text((MARGIN, MARGIN + 32), mark, 11, BLACK)),
            "Q\n",
        ]
    )


def _operators(picture: Picture) -> Iterator[str]:
    for shape in picture.shapes:
        if isinstance(shape, Ground):
            yield from _ground(shape)
        elif isinstance(shape, Polyline):
            (x, y), *others = shape.points
            yield f"{_rgb(shape.colour)} RG {shape.width} w {x} {y} m"
            yield from (f"{x} {y} l" for x, y in others)
            yield "S"
        elif isinstance(shape, Dot):
            yield _dot(shape)
        elif isinstance(shape, Text):
            yield _text(shape)
        else:
            x, y = shape.corner
            yield f"q 1 0 0 1 {x} {y} cm"
            yield from _operators(shape.picture)
            yield "Q"


def _ground(ground: Ground) -> Iterator[str]:
    """The walls as they were read, in solid black, and not the image that they came from."""
    for code, rectangles in ground._replace(original=None).rectangles().items():
        yield "0 g" if code == Role.WALL else f"{_rgb(PAINTS[code].fill)} rg"
        yield from (f"{x} {y} {width} {height} re" for x, y, width, height in rectangles)
        yield "f"


def _dot(dot: Dot) -> str:
    (x, y), radius = dot.centre, dot.radius
    if dot.is_square:
        square = f"{x - radius:.2f} {y - radius:.2f} {2 * radius:.2f} {2 * radius:.2f} re"
        return f"{_rgb(dot.colour)} rg {_rgb(dot.outline)} RG 1 w {square} B"
    # PDF has no circles, but a line of no length with round ends is one.
    return f"{_rgb(dot.colour)} RG {2 * radius:.2f} w {x:.2f} {y:.2f} m {x:.2f} {y:.2f} l S"


def _text(text: Text) -> str:
    """The standard fonts have only Western letters, so any other is printed as a question mark."""
    (x, y), font = text.place, "Helvetica"
    if text.is_centred:
        x, font = x - CHARACTER_WIDTH * text.size * len(text.text) / 2, "Courier-Bold"
    characters = text.text.encode("cp1252", errors="replace").hex()
    place = f"1 0 0 -1 {x:.2f} {y + 0.3 * text.size:.2f} Tm"
    return f"BT {_rgb(text.colour)} rg /{font} {text.size:.2f} Tf {place} <{characters}> Tj ET"


def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.3f}" for part in bytes.fromhex(colour[1:]))
