"""`astar explore` on pictures, robots' maps and levels."""

import json
import math
import shlex

import pytest
from explorer import exploring
from PIL import Image, ImageDraw
from shell import records

from astar_cli.commands.explore.viewport import DOTS
from astar_cli.render.screen import plain_text


def command(view):
    [line] = view.session.parting_words("solve", view.session.options)
    return plain_text(line).removeprefix("Again: astar ")


def rooms(path, door="white", spots=()):
    """Two rooms of 300 x 400 pixels, with a door between them at the bottom."""
    image = Image.new("RGB", (600, 400), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 599, 399), outline="black", width=20)
    pen.rectangle((290, 20, 309, 379), door)
    pen.rectangle((290, 0, 309, 199), "black")
    for left in spots:
        pen.ellipse((left, 100, left + 20, 120), "red")
    image.save(path)
    return path


def test_a_click_near_a_corridor_means_that_corridor(tmp_path):
    with exploring(rooms(tmp_path / "rooms.png")) as view:
        assert "press s for the start and g for the goal" in view.text
        assert (view.at((100, 100)), view.at((4, 100))) == ("", "⣿")
        view.click((100, 3))
        assert not view.session.maze.is_open(view.session.cursor)
        view.press("s")
        view.click((100, 500))
        view.press("g")
        assert "Shortest path" in view.text
        assert (view.at(view.session.maze.start), view.session.maze.start[1]) == ("S", 20)
        [record] = records(*shlex.split(command(view)))
        assert f"cost {record['cost']}" in view.text
        view.press("w")
        assert "Cells cannot be edited here" in view.text


def test_the_candidates_are_marked_and_tab_goes_to_them(tmp_path):
    with exploring(rooms(tmp_path / "rooms.png", spots=(60, 200, 480))) as view:
        assert [view.at((110, col)) for col in (70, 210, 490)] == ["?"] * 3
        view.press("tab", "tab")
        assert "Cell 110,490" in view.text
        view.press("s")
        view.click((110, 70))
        view.press("g")
        assert "Shortest path" in view.text
        assert math.dist(view.session.maze.goals[0], (110, 70)) < 12  # on the spot, or beside it


def test_a_colour_in_doubt_is_settled_where_the_cursor_is_put(tmp_path):
    path = rooms(tmp_path / "rooms.png", door="#0000ff")
    with exploring(path, start=[(100, 100)], goal=[(100, 500)]) as view:
        assert "which may be wall or floor" in view.text
        view.press("m")
        assert "#0000ff wall or floor" in view.text
        view.press("f")
        assert "Shortest path: 600 steps" in view.text
        assert "--wall '#000000'" in command(view)
        assert records(*shlex.split(command(view)))[0]["cost"] == 600


def test_a_robots_map_opens_on_its_known_ground(tmp_path):
    image = Image.new("L", (1000, 1000), 205)
    image.paste(254, (700, 100, 760, 140))
    image.paste(205, (728, 100, 732, 140))
    image.save(tmp_path / "map.pgm")
    (tmp_path / "map.yaml").write_text("image: map.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n")
    with exploring(tmp_path / "map.yaml", start=[(120, 700)], goal=[(120, 759)]) as view:
        assert view.app.view.zoom >= DOTS
        assert (view.at((120, 700)), view.at((120, 759))) == ("S", "E")
        assert "No path" in view.text
        view.click((120, 730))
        view.press("m", "f")
        assert "Shortest path: 59 steps" in view.text
        assert command(view).endswith("--floor unknown")


@pytest.mark.parametrize(("name", "flags"), [("", "--wall 2"), ("water", "--wall water")])
def test_a_level_is_told_which_tiles_are_walls(tmp_path, name, flags):
    size = {"width": 3, "height": 3}
    layer = {"type": "tilelayer", "name": "ground", "data": [1, 2, 1, 1, 2, 1, 1, 1, 1], **size}
    tiles = {"firstgid": 1, "tilecount": 2, "tiles": [{"id": 1, "type": name}]}
    level = {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, **size}
    (tmp_path / "a.tmj").write_text(json.dumps(level | {"layers": [layer], "tilesets": [tiles]}))
    with exploring(tmp_path / "a.tmj") as view:
        assert "Press m on a cell" in view.text
        assert view.fill((0, 0)) != view.fill((1, 1))
        view.press("m", "w", "up", "left", "s", "right", "right", "g")
        assert "Shortest path: 6 steps" in view.text
        assert command(view).endswith(f"{flags} --start 0,0 --goal 0,2")


def test_a_tile_that_does_not_change_its_cell_says_why(tmp_path):
    size = {"width": 3, "height": 1}
    ground = {"type": "tilelayer", "name": "ground", "data": [1, 1, 1], **size}
    walls = {"type": "tilelayer", "name": "walls", "data": [2, 0, 0], **size}
    box = {"id": 1, "x": 16, "y": 0, "width": 8, "height": 8}
    shapes = {"type": "objectgroup", "name": "collisions", "objects": [box]}
    level = {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, **size}
    level |= {"layers": [ground, walls, shapes], "tilesets": [{"firstgid": 1, "tilecount": 2}]}
    (tmp_path / "a.tmj").write_text(json.dumps(level))
    with exploring(tmp_path / "a.tmj") as view:
        view.press("m", "w")
        assert "Tile 1 stays floor, since the walls are on another layer." in view.text
        view.press("right", "m", "f")
        assert "but another tile or a shape is a wall here. Cell 0,2 wall" in view.text


@pytest.mark.parametrize(("key", "is_shortcut"), [("f", True), ("w", False)])
def test_a_narrow_gap_is_settled_as_a_passage_or_a_wall(tmp_path, key, is_shortcut):
    image = Image.new("L", (200, 200), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 199, 199), outline="black", width=4)
    for number, top in enumerate(range(34, 190, 34)):
        pen.rectangle((34 * (number % 2), top, 34 * (number % 2) + 165, top + 3), "black")
    image.paste("white", (15, 34, 21, 38))
    image.save(tmp_path / "gap.png")
    with exploring(tmp_path / "gap.png", start=[(19, 19)], goal=[(53, 19)]) as view:
        assert "far narrower than the corridors" in view.text
        assert "Press m here" in view.text
        view.press("m")
        assert "Is a gap this narrow wall or floor" in view.text
        view.press(key)
        [record] = records(*shlex.split(command(view)))
        assert f"cost {record['cost']}" in view.text
        assert (record["cost"] == 34) == is_shortcut
