"""What a PDF holds, and the headings of pages and pictures."""

import io
import shutil
import subprocess
import unicodedata
from xml.etree import ElementTree

import pytest
from drawn_mazes import drawn, rings, saved
from PIL import Image
from pypdf import PdfReader

from astar_cli import check, generate, parse, save, solve

CELL = 40
BEND = "S.##.\n#..#.\n##..E"
ALPHABETS = "Λαβύρινθος żółć Лабіринт Tiếng Việt"


@pytest.fixture
def pages(tmp_path):
    def saved(subject, **options):
        save(subject, tmp_path / "a.pdf", **options)
        return PdfReader(tmp_path / "a.pdf").pages

    return saved


def lines_of(page):
    return page.extract_text().splitlines()


def operands(page, wanted):
    return [values for values, operator in page.get_contents().operations if operator == wanted]


def png(subject, **options):
    save(subject, stream := io.BytesIO(), **options)
    return stream.getvalue()


def test_a_pdf_has_a_numbered_page_for_each_maze_under_the_title(pages):
    found = pages([parse(BEND), solve(parse(BEND)), solve(parse("S#E"))], title="Week 3")
    assert [lines_of(page)[:2] for page in found] == [["Week 3", f"Maze {n}"] for n in (1, 2, 3)]
    assert ["wall to open" in page.extract_text() for page in found] == [False, False, True]
    assert [[100, 100] in operands(page, b"l") for page in found] == [False, True, False]


def test_the_margin_round_a_picture_s_maze_takes_no_ink(pages):
    image = drawn(rings).image
    [page] = pages(parse(saved(image)))
    inked = sum(width * height for _, _, width, height in operands(page, b"re")) / 16**2
    assert inked == pytest.approx(sum(image.convert("L").histogram()[:220]), rel=0.05)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_latin_greek_and_cyrillic_are_real_text_in_an_embedded_font(pages, form):
    [page] = pages(parse(BEND), title=unicodedata.normalize(form, ALPHABETS))
    assert lines_of(page)[0] == ALPHABETS
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts_of(page))


def fonts_of(page):
    return [font.get_object() for font in page["/Resources"]["/Font"].values()]


def test_each_of_those_letters_has_its_own_shape_in_a_png():
    letters = "?ΛβżłćЛіế"
    assert len({png(parse("SE"), title=letter) for letter in letters}) == len(letters)


def test_other_letters_are_question_marks_with_a_warning_except_in_an_svg(pages, tmp_path):
    maze = parse("SE")
    with pytest.warns(UserWarning, match="the font lacks '迷路'"):
        assert lines_of(pages(maze, title="迷路 迷")[0])[0] == "?? ?"
    with pytest.warns(UserWarning, match="the font lacks '迷路'"):
        assert png(maze, title="迷路") == png(maze, title="??")
    save(maze, tmp_path / "a.svg", title="迷路 <&>")
    assert ElementTree.parse(tmp_path / "a.svg").findtext(".//{*}text") == "迷路 <&>"


def test_a_long_title_is_wrapped_and_an_endless_one_leaves_the_maze_its_room(pages):
    title = " ".join(f"word{number}" for number in range(12))
    lines = lines_of(pages(generate(9, 9, seed=1), title=title)[0])
    assert len(lines[: lines.index("Maze 1")]) > 1
    assert " ".join(lines).startswith(title)
    lines = lines_of(pages(parse(BEND), title=f"{'word ' * 5000}end")[0])
    assert (lines[1], lines[3][-3:], lines[4]) == ("...", "end", "Maze 1")


def test_an_answer_is_headed_by_its_mark(pages):
    [page] = pages(check(parse(BEND), "RR"))
    assert lines_of(page)[0] == "Illegal at step 2: 0,2 is a wall"


def test_a_gif_has_the_title_on_every_frame(tmp_path):
    save(solve(parse(BEND)), tmp_path / "a.gif", title="Week 3")
    with Image.open(tmp_path / "a.gif") as gif:
        for frame in (0, gif.n_frames - 1):
            gif.seek(frame)
            left, _, right, _ = gif.convert("L").crop((0, 0, 400, 40)).point(is_ink).getbbox()
            assert 50 < right - left < 90


def is_ink(grey):
    return 255 if grey < 40 else 0


@pytest.mark.parametrize("size", [(11, 15), (12, 16), (11, 16)])
@pytest.mark.parametrize("style", ["perfect", "braided"])
def test_a_maze_of_corridors_is_printed_with_thin_walls(pages, size, style):
    [page] = pages(generate(*size, seed=1, style=style))
    assert max(min(wall[2:]) for wall in operands(page, b"re")) == CELL // 8


def test_a_field_of_obstacles_is_printed_with_whole_blocks(pages):
    [page] = pages(generate(11, 15, seed=1, style="scattered"))
    assert {height for *_, height in operands(page, b"re")} == {CELL}


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="needs Poppler")
def test_a_printed_maze_reads_back_as_the_same_maze(tmp_path):
    maze = generate(9, 7, seed=4, format="lines")
    save(maze, tmp_path / "a.pdf")
    subprocess.run(["pdftoppm", "-r", "72", "-singlefile", "a.pdf", "a"], cwd=tmp_path, check=True)
    with Image.open(tmp_path / "a.ppm") as page:
        below_heading = page.convert("L").crop((0, 80, *page.size))
    ink = below_heading.point(is_ink)
    ink = ink.crop(ink.getbbox())
    xs = [2 + (ink.width - 5) * col // 14 for col in range(15)]
    ys = [2 + (ink.height - 5) * row // 18 for row in range(19)]
    assert bytes(not ink.getpixel((x, y)) for y in ys for x in xs) == maze.lattice
