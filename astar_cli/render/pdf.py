"""Write pictures as the pages of a PDF, in vector graphics so that they print sharply."""

import io
from collections.abc import Sequence

from reportlab import rl_config
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from astar_cli.render.font import BASELINE, FONT_FILE, in_font
from astar_cli.render.layout import Page, heading_of
from astar_cli.render.shapes import Dot, Ground, Picture, Polygons, Polyline, Text
from astar_cli.render.theme import PAINTS, Role

# In points. The margin is wide enough for a page to print on US Letter too.
A4, MARGIN, TEXT_SIZE = (595, 842), 50, 12
MOST_POINTS_A_PIXEL = 1.5
ROUND = 1  # PDF's code for the ends and the joints of lines
FONT = "astar-sans"

registerFont(TTFont(FONT, FONT_FILE))
rl_config.useA85 = 0  # ASCII streams are a quarter larger, and slow to write


def pdf(pages: Sequence[Page]) -> bytes:
    """A file of the pages, numbered from 1. It holds no time, so it is the same on every run."""
    stream = io.BytesIO()
    # The stubs take the font's name for a number.
    canvas = Canvas(stream, invariant=True, initialFontName=FONT)  # type: ignore[arg-type]
    canvas.setTitle(pages[0].heading.title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("astar")
    for number, page in enumerate(pages, start=1):
        _page(canvas, page, number)
        canvas.showPage()
    canvas.save()
    return stream.getvalue()


def _page(canvas: Canvas, page: Page, number: int) -> None:
    """The picture as large as fits under the heading, on a page turned whichever way suits it."""
    picture, (width, height) = page.picture, A4
    if picture.width > 1.2 * picture.height:
        width, height = height, width
    canvas.setPageSize((width, height))
    canvas.setLineCap(ROUND)
    canvas.setLineJoin(ROUND)
    canvas.translate(MARGIN, height - MARGIN)
    canvas.scale(1, -1)  # a PDF's y runs upwards

    across = width - 2 * MARGIN
    heading = heading_of(page.heading, across, TEXT_SIZE, number)
    _draw(canvas, heading)
    down = height - 2 * MARGIN - heading.height
    scale = min(across / picture.width, down / picture.height, MOST_POINTS_A_PIXEL)
    canvas.translate((across - scale * picture.width) / 2, heading.height)
    canvas.scale(scale, scale)
    _draw(canvas, picture)


def _draw(canvas: Canvas, picture: Picture) -> None:
    for shape in picture.shapes:
        canvas.saveState()
        if isinstance(shape, Ground):
            _ground(canvas, shape)
        elif isinstance(shape, Polygons):
            _polygons(canvas, shape)
        elif isinstance(shape, Polyline):
            _polyline(canvas, shape)
        elif isinstance(shape, Dot):
            _dot(canvas, shape)
        elif isinstance(shape, Text):
            _text(canvas, shape)
        else:
            canvas.translate(*shape.corner)
            _draw(canvas, shape.picture)
        canvas.restoreState()


def _ground(canvas: Canvas, ground: Ground) -> None:
    for code, rectangles in ground.rectangles().items():
        canvas.setFillColor("black" if code == Role.WALL else PAINTS[code].fill)
        path = canvas.beginPath()
        for rectangle in rectangles:
            path.rect(*rectangle)
        canvas.drawPath(path, stroke=False, fill=True)


def _polygons(canvas: Canvas, polygons: Polygons) -> None:
    canvas.setFillColor(polygons.colour)
    canvas.setStrokeColor(polygons.outline)
    path = canvas.beginPath()
    for first, *others in polygons.each():
        path.moveTo(*first)
        for corner in others:
            path.lineTo(*corner)
        path.close()
    canvas.drawPath(path, fill=True)


def _polyline(canvas: Canvas, line: Polyline) -> None:
    canvas.setStrokeColor(line.colour)
    canvas.setLineWidth(line.width)
    path = canvas.beginPath()
    path.moveTo(*line.points[0])
    for point in line.points[1:]:
        path.lineTo(*point)
    canvas.drawPath(path)


def _dot(canvas: Canvas, dot: Dot) -> None:
    (x, y), radius = dot.centre, dot.radius
    canvas.setFillColor(dot.colour)
    canvas.setStrokeColor(dot.outline)
    if dot.is_square:
        canvas.rect(x - radius, y - radius, 2 * radius, 2 * radius, fill=True)
    else:
        canvas.circle(x, y, radius, stroke=False, fill=True)


def _text(canvas: Canvas, text: Text) -> None:
    canvas.setFillColor(text.colour)
    canvas.setFont(FONT, text.size)
    canvas.translate(*text.place)
    canvas.scale(1, -1)  # or the letters would be upside down
    write = canvas.drawCentredString if text.is_centred else canvas.drawString
    write(0, -BASELINE * text.size, in_font(text.text))
