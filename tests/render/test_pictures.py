"""What a saved picture shows, pixel by pixel and shape by shape."""

import io
import os
import re
import signal
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageColor, ImageSequence
from shell import unix_only

from astar_cli import Maze, MazeError, parse, save, solve

WALL, FLOOR, PATH, START, GOAL = "#3a3a3a", "#ffffff", "#ff8700", "#008700", "#d70000"
CLOSED, OPEN, CLOSEST, BREACH = "#afd7ff", "#afd787", "#005fd7", "#d700d7"
CELL = 40
BEND = "S.##.\n#..#.\n##..E"
BEND_CELLS = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 3), (2, 4)]


@pytest.fixture
def png(tmp_path):
    def saved(subject, **options):
        save(subject, tmp_path / "a.png", **options)
        with Image.open(tmp_path / "a.png") as image:
            return image.convert("RGB")

    return saved


@pytest.fixture
def svg(tmp_path):
    def saved(subject, **options):
        save(subject, tmp_path / "a.svg", **options)
        shapes = {}
        for element in ElementTree.parse(tmp_path / "a.svg").iter():
            shapes.setdefault(element.tag.partition("}")[2], []).append(element)
        return shapes

    return saved


def colour_at(image, x, y):
    return "#{:02x}{:02x}{:02x}".format(*image.getpixel((int(x), int(y))))


def centres(image, rows, cols, offset=CELL / 2):
    return [
        [colour_at(image, c * CELL + offset, r * CELL + offset) for c in range(cols)]
        for r in range(rows)
    ]


def test_a_png_has_the_walls_the_path_and_the_ends(png):
    image = png(solve(parse(BEND)))
    assert image.size == (5 * CELL, 3 * CELL)
    assert centres(image, 3, 5) == [
        [START, PATH, WALL, WALL, FLOOR],
        [WALL, PATH, PATH, WALL, FLOOR],
        [WALL, WALL, PATH, PATH, GOAL],
    ]
    for (r, c), (r2, c2) in pairwise(BEND_CELLS):
        assert colour_at(image, (c + c2 + 1) * CELL / 2, (r + r2 + 1) * CELL / 2) == PATH


def test_an_svg_has_the_walls_the_path_and_the_ends(svg):
    shapes = svg(solve(parse(BEND)))
    [line], [walls] = shapes["polyline"], shapes["path"]
    assert line.get("stroke") == PATH
    bends = [cell for cell in BEND_CELLS if cell != (2, 3)]
    assert line.get("points").split() == [f"{40.0 * c + 20},{40.0 * r + 20}" for r, c in bends]
    assert walls.get("fill") == WALL
    assert walls.get("d") == "M80 0h80v40H80zM0 40h40v40H0zM120 40h40v40H120zM0 80h80v40H0z"
    dots = {(dot.get("cx"), dot.get("cy"), dot.get("fill")) for dot in shapes["circle"]}
    assert dots == {("20.0", "20.0", START), ("180.0", "100.0", GOAL)}


def test_scores_are_written_in_their_cells_over_a_key(png, svg):
    solution = solve(parse("S.\n#E"))
    texts = [(t.text, t.get("x")) for t in svg(solution, show="g")["text"]]
    assert texts[:3] == [("0", "20.0"), ("1", "60.0"), ("2", "60.0")]
    assert [text for text, _ in texts[3:]] == ["closed", "still open"]
    cell = (CELL, 0, 2 * CELL, CELL)
    with_g, with_f, shaded = (png(solution, show=s).crop(cell) for s in ("g", "f", "explored"))
    assert len({with_g.tobytes(), with_f.tobytes(), shaded.tobytes()}) == 3


def test_scores_are_refused_where_they_could_not_be_read(png):
    solution = solve(Maze.from_rows([[1] * 201] * 200), start=(0, 0), goal=(0, 1))
    with pytest.raises(MazeError, match="scores fit in 40,000 cells"):
        png(solution, show="g")


def test_an_overlay_has_its_colours_and_a_key_beneath(png):
    image = png(solve(parse("S.E\n...\n...")), show="explored")
    assert centres(image, 3, 3, offset=2) == [[CLOSED] * 3, [OPEN, OPEN, FLOOR], [FLOOR] * 3]
    key = {colour for _, colour in image.crop((0, 3 * CELL, *image.size)).getcolors(1 << 16)}
    assert key >= {ImageColor.getrgb(CLOSED), ImageColor.getrgb(OPEN)}


def test_a_failure_shows_how_far_it_got_and_what_to_open(png, svg):
    failure = solve(parse("S..#E"))
    assert centres(png(failure), 1, 5) == [[START, CLOSED, CLOSEST, BREACH, GOAL]]
    key = [text.text for text in svg(failure)["text"]]
    assert key == ["can be reached", "closest to the goal", "wall to open"]


def test_dearer_ground_is_darker(png):
    image = png(
        solve(
            Maze(2, 4, b"\1" * 7 + b"\0", costs=[0, 1, 1, 1, 1, 9, 99, 500]),
            start=(0, 0),
            goal=(0, 1),
        )
    )
    assert centres(image, 2, 4)[1] == ["#fffaf0", "#ead5b0", "#b89060", WALL]


def test_thin_walls_are_thin_and_the_path_runs_between_them(png):
    image = png(solve(parse("+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+")))
    assert image.size == (95, 95)
    down_the_middle = [colour_at(image, 47, y) for y in (25, 47, 70, 85)]
    assert down_the_middle == [WALL, WALL, PATH, FLOOR]


def picture_maze():
    """An L of corridor 20 pixels wide, with cream floor."""
    image = Image.new("RGB", (200, 100), "black")
    image.paste("#fffff0", (0, 10, 180, 30))
    image.paste("#fffff0", (160, 10, 180, 100))
    image.save(stream := io.BytesIO(), "PNG")
    return solve(parse(stream.getvalue(), start=(20, 0), goal=(99, 170)))


def test_a_route_is_drawn_over_its_picture_with_whole_dots_at_the_edge(png):
    image = png(picture_maze())
    assert image.size == (1000, 500)
    assert PATH in {colour_at(image, 400, y) for y in range(50, 150)}
    assert PATH in {colour_at(image, x, 350) for x in range(800, 900)}
    assert (colour_at(image, 400, 55), colour_at(image, 400, 300)) == ("#fffff0", "#000000")
    across = [x for x in range(60) if colour_at(image, x, 102) == START]
    down = [y for y in range(50, 150) if colour_at(image, 10, y) == START]
    assert len(across) == pytest.approx(len(down), abs=1)


def test_a_gif_plays_the_search_and_then_the_path(tmp_path):
    save(solve(parse(BEND)), tmp_path / "a.gif", speed=2)
    with Image.open(tmp_path / "a.gif") as gif:
        frames = [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    middle = [colour_at(frame, 2.5 * CELL, 1.5 * CELL) for frame, _ in frames]
    assert list(dict.fromkeys(middle)) == [FLOOR, OPEN, CLOSED, PATH]
    assert frames[0][1] == 30
    assert centres(frames[-1][0], 3, 5)[2] == [WALL, WALL, PATH, PATH, GOAL]


@unix_only
def test_only_an_ordinary_writable_file_is_replaced_and_it_keeps_its_mode(tmp_path):
    solution, locked, private = solve(parse("SE")), tmp_path / "locked.svg", tmp_path / "own.svg"
    for path, mode in ((locked, 0o444), (private, 0o600)):
        path.write_text("mine")
        path.chmod(mode)
    os.mkfifo(tmp_path / "pipe.svg")
    for name, problem in (("locked.svg", "read-only"), ("pipe.svg", "not a file")):
        with pytest.raises(MazeError, match=f"cannot save .*{re.escape(name)}: .*{problem}"):
            save(solution, tmp_path / name)
    save(solution, private)
    assert (locked.read_text(), (tmp_path / "pipe.svg").is_fifo()) == ("mine", True)
    assert (private.read_text()[:4], private.stat().st_mode & 0o777) == ("<svg", 0o600)


@unix_only
def test_sigterm_while_saving_leaves_the_whole_picture_and_no_draft(tmp_path):
    script = (
        "import os, signal, astar_cli as a; replace = os.replace;"
        "os.replace = lambda *paths: (signal.raise_signal(signal.SIGTERM), replace(*paths));"
        "a.save(a.solve(a.parse('SE')), 'a.svg')"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False)
    assert result.returncode == -signal.SIGTERM
    assert os.listdir(tmp_path) == ["a.svg"]
    assert (tmp_path / "a.svg").read_text().endswith("</svg>\n")


def test_without_pillow_a_png_is_refused_with_how_to_add_it(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL", None)
    monkeypatch.delitem(sys.modules, "astar_cli.render.raster", raising=False)
    with pytest.raises(MazeError, match=r"needs Pillow.*\[images\]"):
        save(solve(parse("SE")), tmp_path / "a.png")
