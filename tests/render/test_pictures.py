"""What a saved picture shows, pixel by pixel and shape by shape."""

import base64
import io
import math
import os
import random
import re
import shutil
import signal
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops, ImageColor, ImageSequence
from shell import unix_only

from astar_cli import Maze, MazeError, check, compare, draw, generate, parse, reach, save, solve
from astar_cli.directions import EAST, WEST
from astar_cli.drawing import NOTEBOOK
from astar_cli.model.appearance import Appearance
from astar_cli.model.features import Features
from astar_cli.render import raster
from astar_cli.render.geometry import picture_of
from astar_cli.render.pictures import FULL_SIZE, PRINTED
from astar_cli.render.scene import Scene
from astar_cli.render.scenes import maze_scene

WALL, FLOOR, PATH, START, GOAL = "#3a3a3a", "#ffffff", "#ff8700", "#008700", "#d70000"
CLOSED, OPEN, CLOSEST, BREACH = "#afd7ff", "#afd787", "#005fd7", "#d700d7"
KEY, DOOR, PORTAL, LINK, SHORTEST = "#ffd700", "#875f00", "#afd7d7", "#008787", "#ffd7af"
CELL = 40
BEND = "S.##.\n#..#.\n##..E"
BEND_CELLS = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 3), (2, 4)]


@pytest.fixture(autouse=True)
def without_rulers(monkeypatch):
    """So that places count from the maze's own corner. test_rulers.py has them on."""
    monkeypatch.setattr("astar_cli.render.scene.SMALL_MAZE", 0)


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


@pytest.mark.parametrize("style", [FULL_SIZE, PRINTED])
@pytest.mark.parametrize(("size", "format"), [((80, 60), "lines"), ((161, 121), "tiles")])
def test_the_ends_of_a_large_maze_hide_no_wall_and_are_still_easy_to_find(style, size, format):
    maze = generate(*size, seed=1, format=format)
    bare, marked = (
        Image.open(io.BytesIO(raster.png(picture_of(scene, style))))
        for scene in (Scene(maze), maze_scene(maze))
    )
    before, after = ({rgb: n for n, rgb in image.getcolors(1 << 16)} for image in (bare, marked))
    assert after[ImageColor.getrgb(WALL)] == before[ImageColor.getrgb(WALL)]
    assert after.keys() >= {ImageColor.getrgb(START), ImageColor.getrgb(GOAL)}
    top_half = ImageChops.difference(bare, marked).crop((0, 0, bare.width, bare.height // 2))
    assert top_half.getbbox()[2] > bare.height / 60


def test_the_haloes_of_a_saved_maze_are_not_read_back_as_more_ends():
    save(generate(60, 80, seed=1, format="lines"), stream := io.BytesIO())
    assert solve(parse(stream.getvalue()))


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


def test_a_refusal_to_save_names_keywords_and_keeps_its_advice(tmp_path):
    with pytest.raises(MazeError, match=r"cannot save .*: via= .*start= and goal=$") as caught:
        save(solve(parse("S.E"), via=(0, 1)), tmp_path / "search.gif")
    assert caught.value.advice == ("watch a leg at a time, with --start and --goal",)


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


def points_of(polyline):
    return [tuple(map(float, point.split(","))) for point in polyline.get("points").split()]


def texts_of(shapes):
    return [text.text for text in shapes.get("text", [])]


def test_a_long_route_in_an_svg_has_no_gap_between_its_pieces(svg):
    solution = solve(generate(999, 999, seed=3))
    pieces = list(map(points_of, svg(solution)["polyline"]))
    assert len(pieces) > 1
    assert all(before[-1] == after[0] for before, after in pairwise(pieces))
    drawn = sum(math.dist(*step) for piece in pieces for step in pairwise(piece))
    assert drawn == solution.steps  # at a pixel a cell


def test_a_photograph_in_an_svg_is_whole_and_in_pieces_that_libxml2_can_read(svg, tmp_path):
    width, height = 3000, 2000
    photo = Image.frombytes("RGB", (width, height), random.Random(1).randbytes(3 * width * height))
    maze = Maze(height, width, b"\1" * width * height, appearance=Appearance(picture=lambda: photo))
    joined = Image.new("RGB", photo.size)
    for tile in svg(maze)["image"]:
        assert len(tile.get("href")) < 10_000_000
        data = base64.b64decode(tile.get("href").partition(",")[2])
        joined.paste(Image.open(io.BytesIO(data)), (int(tile.get("x")), int(tile.get("y"))))
    assert joined.tobytes() == photo.tobytes()
    if shutil.which("xmllint"):
        subprocess.run(["xmllint", "--noout", tmp_path / "a.svg"], check=True)


def test_many_walls_in_an_svg_are_all_there_in_short_paths(svg):
    maze = generate(401, 401, seed=1)
    outlines = [path.get("d") for path in svg(maze)["path"]]
    assert len(outlines) > 1
    area = sum(int(w) * int(h) for w, h in re.findall(r"h(\d+)v(\d+)", "".join(outlines)))
    assert area == 2 * 2 * maze.ground.count(0)


@pytest.mark.parametrize("speed", [0, -1, math.nan])
def test_a_speed_must_be_above_zero(tmp_path, speed):
    with pytest.raises(MazeError, match=r"speed= is a number from 0\.001"):
        save(solve(parse("SE")), tmp_path / "a.gif", speed=speed)
    assert not os.listdir(tmp_path)


def test_the_key_of_a_long_strip_stays_small(png, tmp_path):
    solution = solve(Maze.from_rows([[1] * 66_000]), start=(0, 0), goal=(0, 65_999))
    assert png(solution, show="explored").size == (66_000, 40)
    save(solution, tmp_path / "a.gif")
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.width <= 1280
        assert gif.height < 100


def test_a_binary_stream_gets_the_png(tmp_path):
    solution, stream = solve(parse(BEND)), io.BytesIO()
    save(solution, stream)
    save(solution, tmp_path / "a.png")
    assert stream.getvalue() == (tmp_path / "a.png").read_bytes()
    with pytest.raises(MazeError, match="binary stream"):
        save(solution, io.StringIO())


@pytest.mark.parametrize(
    ("name", "subject", "problem"),
    [
        ("a.jpg", parse("SE"), "a picture is a .png"),
        ("a.gif", parse("SE"), "a .gif of one search"),
        ("a.png", [parse("SE")], "only a .pdf holds several"),
        ("a.pdf", [], "no maze"),
    ],
)
def test_what_a_file_cannot_hold_is_refused(tmp_path, name, subject, problem):
    with pytest.raises(MazeError, match=re.escape(problem)):
        save(subject, tmp_path / name)


def test_ground_too_near_a_wall_is_not_grey(png):
    maze = Maze.from_rows([[None] * 5, *[[1] * 5] * 4])
    red, green, blue = png(solve(maze, start=(3, 2), goal=(2, 2), radius=1.5)).getpixel((100, 60))
    assert red - max(green, blue) > 30


def test_doors_and_keys_are_marked_with_their_symbols(png, svg):
    solution = solve(parse("k.S.D.E", door="D=k"))
    assert centres(png(solution), 1, 7, offset=10)[0][::4] == [KEY, DOOR]
    assert texts_of(svg(solution)) == ["D", "k", "door", "key"]


def test_a_symbol_stays_text_in_an_svg(svg):
    assert texts_of(svg(parse("&.S.<.E", door="<=&")))[:2] == ["<", "&"]


def test_a_link_has_both_ends_marked_and_no_line_between(png, svg):
    solution = solve(parse("S.o...o.E\n..p#p....", portal="op"))
    lines = list(map(points_of, svg(solution)["polyline"]))
    assert lines == [[(20, 20), (100, 20)], [(260, 20), (340, 20)]]
    top, bottom = centres(png(solution), 2, 9, offset=12)
    assert (top[2], top[6], bottom[2], bottom[4]) == (LINK, LINK, PORTAL, PORTAL)


def test_no_line_crosses_the_maze_where_a_route_wraps(svg):
    shapes = svg(solve(parse(".S.#.E."), wrap=True))
    assert list(map(points_of, shapes["polyline"])) == [
        [(60, 20), (20, 20)],
        [(260, 20), (220, 20)],
    ]


def test_storeys_are_titled_panels_with_their_links_numbered(svg):
    shapes = svg(solve(parse("S.#\n###\n\n#..\n##E", stack=True)))
    assert texts_of(shapes) == ["Storey 1", "1", "Storey 2", "1", "link taken"]
    route = [points_of(line) for line in shapes["polyline"] if line.get("stroke") == PATH]
    assert route == [[(20, 20), (60, 20)], [(60, 20), (100, 20), (100, 60)]]


def test_a_wall_thinner_than_a_cell_is_a_line_in_pictures_and_in_text(png):
    maze = Maze.from_rows([[1, 1], [1, 1]], start=(1, 0), goals=[(1, 1)])
    east, west = 1 << EAST, 1 << WEST
    maze.features = Features(exits=bytes([255 - east, 255 - west, 255, 255]))
    image = png(maze)
    assert [colour_at(image, CELL, y) for y in (10, 45)] == [WALL, FLOOR]
    assert draw(maze) == "▕▏\nSE\n"
    assert draw(solve(maze)).endswith("(not shown: the walls that are thinner than a cell)\n")


def test_every_shortest_path_is_shaded(png):
    image = png(solve(parse("S..\n..E\n..."), all_shortest=True))
    assert centres(image, 3, 3, offset=2) == [[SHORTEST] * 3, [SHORTEST] * 3, [FLOOR] * 3]


def test_a_comparison_has_a_titled_panel_of_each_search(svg):
    maze = parse("....S...E")
    shapes = svg(compare(maze, algorithm=["dijkstra", "astar"]))
    assert texts_of(shapes) == [
        *("dijkstra", "cost 4, 9 expanded", "astar, manhattan heuristic", "cost 4, 5 expanded"),
        *("closed", "still open"),
    ]
    closed = [path.get("d") for path in shapes["path"] if path.get("fill") == CLOSED]
    assert closed == ["M0 0h360v40H0z", "M160 0h200v40H160z"]


def test_a_comparison_with_stops_has_routes_alone(svg):
    shapes = svg(compare(parse("..S.E"), via=[(0, 0)], algorithm=["dijkstra", "astar"]))
    assert sum(line.get("stroke") == PATH for line in shapes["polyline"]) == 2
    assert "closed" not in texts_of(shapes)


def in_notebook(subject):
    data = subject._repr_mimebundle_(include=None, exclude=None)["image/png"]
    return Image.open(io.BytesIO(base64.b64decode(data)))


def test_mazes_and_results_draw_themselves_in_a_notebook():
    maze = parse(BEND)
    for subject in (maze, solve(maze), reach(maze), check(maze, "RR")):
        colours = {colour for _, colour in in_notebook(subject).getcolors(1 << 16)}
        assert colours >= {ImageColor.getrgb(WALL), ImageColor.getrgb(START)}


def test_a_huge_maze_is_small_in_a_notebook_and_says_so():
    maze = generate(1201, 1201, seed=1)
    assert in_notebook(maze).width == 601
    [note] = picture_of(Scene(maze), NOTEBOOK).texts()
    assert note.startswith("Shrunk 2 times")


def test_a_shrunken_picture_keeps_a_wall_one_cell_thick():
    walls = [[col == 1351 for col in range(2700)] for _ in range(30)]
    image = in_notebook(Maze.from_walls(walls))
    inked = [x for x in range(1, 899) if colour_at(image, x, image.height - 5) != FLOOR]
    assert inked == [450]


def test_the_colour_key_names_stairs_beside_a_portal_between_cells(tmp_path):
    maze = parse("S.EH\n\n...H", stairs="H", portal="1,0=1,2")
    save(solve(maze), tmp_path / "maze.svg")
    assert ">stairs or portal<" in (tmp_path / "maze.svg").read_text()
