"""Levels of Tiled and LDtk."""

import base64
import gzip
import json
import math
import os
import random
import re
import struct
import tracemalloc
import zlib
from itertools import pairwise, product

import pytest

from astar_cli import MazeError, load, parse, solve
from astar_cli.directions import STEPS
from astar_cli.parsers import files_named_in, read
from astar_cli.parsers.maps.tmx import zstd
from astar_cli.parsers.options import ReadOptions

FLIPPED = 0x8000_0000
WALLS = [0, 7, 0, 0, 7 | FLIPPED, 0, 0, 0, 0]  # three rows of three
GROUND = bytes(tile == 0 for tile in WALLS)
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def packed(tiles, compression):
    return base64.b64encode(PACKERS[compression](struct.pack(f"<{len(tiles)}I", *tiles))).decode()


def csv(tiles):
    return f'<data encoding="csv">\n{",".join(map(str, tiles))}\n</data>'


def layer(name, tiles=WALLS, data=None):
    return f'<layer name="{name}" width="3" height="3">{data or csv(tiles)}</layer>'


def tmx(*parts, orientation="orthogonal"):
    size = 'width="3" height="3" tilewidth="16" tileheight="8"'
    return f'<?xml version="1.0"?>\n<map orientation="{orientation}" {size}>{"".join(parts)}</map>'


def tmj(*layers, **fields):
    layers = [{"type": "tilelayer", "width": 3, "height": 3} | each for each in layers]
    size = {"width": 3, "height": 3, "tilewidth": 16, "tileheight": 8}
    return json.dumps({"layers": layers, "orientation": "orthogonal"} | size | fields)


def refusal(text, **flags):
    """The message, as the command line words it, with which a level is refused or not solved."""
    with pytest.raises(MazeError) as raised:
        solve(parse(text, **flags))
    return raised.value.message


def picture(maze):
    """The rows of a maze, parted by spaces."""
    cells = "".join("." if ground else "#" for ground in maze.ground)
    return " ".join(cells[top : top + maze.cols] for top in range(0, len(cells), maze.cols))


def objects(*elements, name="things"):
    return f'<objectgroup name="{name}">{"".join(elements)}</objectgroup>'


def point(name, row, col):
    return f'<object name="{name}" x="{16 * col + 8}" y="{8 * row + 4}"><point/></object>'


def tileset(*tiles, more="", size=(16, 8)):
    size = 'tilewidth="{}" tileheight="{}"'.format(*size)
    return f'<tileset firstgid="1" {size} {more}>{"".join(tiles)}</tileset>'


def shaped_tile(shape):
    return f'<tile id="0"><objectgroup>{shape}</objectgroup></tile>'


@pytest.mark.parametrize("compression", PACKERS)
def test_base_64_in_every_compression(compression):
    data = packed(WALLS, compression)
    element = f'<data encoding="base64" compression="{compression}">\n {data}\n</data>'
    assert parse(tmx(layer("walls", data=element))).ground == GROUND
    assert parse(tmj({"name": "walls", "data": data, "compression": compression})).ground == GROUND


@pytest.mark.parametrize(
    "text",
    [
        tmx(layer("Walls")),
        tmx(layer("walls")).encode("utf-16"),
        "\ufeff" + tmx(layer("walls")),
        tmx(
            layer(
                "walls",
                data="<data>{}</data>".format("".join(map('<tile gid="{}"/>'.format, WALLS))),
            )
        ),
        tmx(layer("walls", [1] * 9), layer("Collision Layer")),
        tmx(layer("collision", [0] * 9), layer("wall")),
        tmx(layer("ground", [1] * 9), f'<group name="Walls">{layer("stone")}</group>'),
        tmx(layer("Walls 2", [0, 7] + [0] * 7), layer("Obstacles", [0] * 4 + [7] + [0] * 4)),
        tmj({"name": "collisions", "data": WALLS}),
        tmj({"name": "stone", "class": "Wall", "data": WALLS}),
    ],
)
def test_the_walls_are_the_tiles_of_a_layer_named_for_them(text):
    maze = parse(text)
    assert (maze.format, maze.rows, maze.ground, maze.costs) == ("tiled", 3, GROUND, None)


@pytest.mark.parametrize(
    "tileset",
    [
        {"tiles": [{"id": 2, "properties": [{"name": "collides", "value": True}]}]},
        {"tiles": [{"id": 2, "properties": [{"name": "Walkable", "value": False}]}]},
        {"tileproperties": {"2": {"solid": "true"}, "0": {"solid": "false"}}},
        {"tiles": [{"id": 2, "type": "Wall"}]},
        {"source": "sets/stone.tsx"},
    ],
)
def test_else_they_are_the_tiles_with_a_property(tileset, tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/stone.tsx").write_text(
        '<tileset><tile id="2"><properties><property name="collides" type="bool" value="true"/>'
        "</properties></tile></tileset>"
    )
    level = {"name": "world", "data": [tile or 5 for tile in WALLS]}
    tilesets = [{"firstgid": 1, "source": "unused.tsx"}, {"firstgid": 5} | tileset]
    (tmp_path / "level.tmj").write_text(tmj(level, tilesets=tilesets))
    assert load(tmp_path / "level.tmj").ground == GROUND


def test_solid_tiles_add_to_a_layer_of_walls_but_not_to_one_of_collisions():
    solid = tileset('<tile id="0" type="solid"/>')
    trees = layer("trees", [0] * 8 + [1])
    assert picture(parse(tmx(solid, trees, layer("walls")))) == ".#. .#. ..#"
    assert picture(parse(tmx(solid, trees, layer("collision")))) == ".#. .#. ..."


GONE = '<tileset firstgid="1" source="gone.tsx"/>'


@pytest.mark.parametrize("flags", [{"layer": "walls"}, {"wall": "walls"}, {"wall": "7"}])
def test_a_missing_tileset_is_only_noted_where_a_flag_gives_the_walls(flags):
    maze = parse(tmx(GONE, layer("walls")), **flags)
    assert maze.ground == GROUND
    assert "could not look for more walls in the missing 'gone.tsx'" in maze.notes


@pytest.mark.parametrize("name", ["world", "walls", "collision"])
@pytest.mark.parametrize("flags", [{}, {"wall": "tree"}, {"floor": "ground"}])
def test_otherwise_a_missing_tileset_is_refused(name, flags):
    text = tmx(GONE, layer("ground", [1] * 9), layer(name))
    assert "cannot find 'gone.tsx', which may hold walls" in refusal(text, **flags)


UNNAMED = tmx(layer("ground", [1] * 8 + [0]), layer("things", [0, 7, 0, 0, 8, 0, 0, 0, 0]))


def test_otherwise_the_refusal_lists_the_layers_and_ids():
    listing = r"'ground' has 1 \(8\), 0 \(1\); 'things' has 0 \(7\), 7 \(1\), 8 \(1\)"
    assert re.search(f"{listing}.*--layer.*--wall", refusal(UNNAMED))


def test_the_refusal_lists_object_layers_too():
    text = tmx(objects(point("rock", 0, 0), point("rock", 1, 1), "<object/>", name="props"))
    assert "'props' has 'rock' (2), no name (1)" in refusal(text)


@pytest.mark.parametrize(
    ("flags", "walls"),
    [
        ({"layer": "Things"}, [1, 4]),
        ({"layer": ["things"], "wall": "8"}, [4]),
        ({"wall": "7..8"}, [1, 4]),
        ({"wall": "0"}, [8]),
        ({"floor": "1,7"}, [4, 8]),
        ({"wall": "8", "floor": "1,7"}, [4]),
        ({"wall": "things"}, [1, 4]),
    ],
)
def test_flags_name_the_layers_and_ids(flags, walls):
    assert [n for n, ground in enumerate(parse(UNNAMED, **flags).ground) if not ground] == walls


def test_a_floor_id_in_a_layer_of_walls_is_a_door():
    assert parse(tmx(layer("walls", [0, 7, 0, 0, 8, 0, 0, 0, 0])), floor="8").ground.count(0) == 1


def test_objects_named_start_and_goal_are_the_ends():
    objects = (
        '<objectgroup name="things" offsetx="16">'
        '<object name="Start" x="-16" y="0" width="16" height="8"/>'
        '<object type="goal" gid="3" x="16" y="8" width="16" height="8"/></objectgroup>'
    )
    solution = solve(parse(tmx(layer("walls"), objects)))
    assert (solution.start, solution.goal, solution.cost) == ((0, 0), (0, 2), 6)
    assert parse(tmx(layer("walls"), objects), goal=(2, 2)).goals == ((2, 2),)
    assert "no object is named start, player or spawn" in refusal(tmx(layer("walls")))


@pytest.mark.parametrize(
    ("start", "goal"),
    [
        ("Player", "Exit"),
        ("spawn", "end"),
        ("START", "finish"),
        ("PlayerStart", "exit_level"),
        ("Spawn Point", "goal-zone"),
    ],
)
def test_the_ends_have_other_usual_names(start, goal):
    others = point("enemy_spawn", 2, 0), point("legend", 2, 1)
    maze = parse(tmx(layer("walls"), objects(point(start, 0, 0), point(goal, 0, 2), *others)))
    assert (maze.starts, maze.goals) == (((0, 0),), ((0, 2),))


def test_a_player_is_the_start_whatever_else_spawns_and_every_exit_is_a_goal():
    spawns = point("spawn", 2, 0), point("spawn", 2, 1)
    exits = point("exit", 0, 2), point("exit", 2, 2)
    maze = parse(tmx(layer("walls"), objects(*spawns, *exits, point("player", 0, 0))))
    assert (maze.starts, maze.goals) == (((0, 0),), ((0, 2), (2, 2)))
    problem = "2 objects could be the start, at 2,0 and 2,1; give --start as ROW,COL"
    assert problem in refusal(tmx(layer("walls"), objects(*spawns, *exits)))


@pytest.mark.parametrize("flags", [{"layer": "things"}, {"wall": "things"}, {"wall": "door"}])
def test_an_end_is_no_wall_though_a_flag_names_its_layer_or_its_class(flags):
    box = '<object name="{}" type="door" x="{}" width="16" height="8"/>'
    text = tmx(objects(box.format("start", 0), box.format("gate", 16), box.format("exit", 32)))
    maze = parse(text, **flags)
    assert (picture(maze), solve(maze).cost) == (".#. ... ...", 4)
    assert picture(parse(text, wall="exit")) == "..# ... ..."


def test_an_end_on_a_wall_is_refused_only_if_it_is_needed():
    text = tmx(layer("walls"), objects(point("start", 0, 0), point("Exit", 0, 1)))
    assert "the goal, 'Exit' at 0,1, is on a wall (the nearest floor is 0,0)" in refusal(text)
    assert solve(parse(text), goal=(0, 2)).cost == 6
    assert "outside the level" in refusal(tmx(layer("walls"), objects(point("start", 5, 0))))


@pytest.mark.parametrize(
    "start",
    [
        '<object name="Hero" type="start" x="40" y="20"/>',
        '<object name="Hero" class="start" x="40" y="20"/>',
        '<object gid="1" x="32" y="24"/>',  # the class and the size are its tile's
    ],
)
def test_a_class_names_an_end_too(start):
    text = tmx(tileset('<tile id="0" type="start"/>'), layer("walls"), objects(start))
    assert parse(text).start == (2, 2)


@pytest.mark.parametrize(
    ("alignment", "cell"),
    [("unspecified", (1, 1)), ("topleft", (2, 1)), ("topright", (2, 0)), ("bottomright", (1, 0))],
)
def test_a_tile_object_is_placed_by_its_tileset_s_alignment(alignment, cell):
    start = '<object name="start" gid="1" x="16" y="16" width="16" height="8"/>'
    tiles = tileset(more=f'objectalignment="{alignment}"')
    assert parse(tmx(tiles, layer("walls", [0] * 8 + [1]), objects(start))).start == cell


def test_an_object_inherits_from_its_template(tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "parts/people.tsx").write_text(
        tileset('<tile id="0" type="player"/>', more='objectalignment="topleft"')
    )
    (tmp_path / "parts/hero.tx").write_text(
        '<template><tileset firstgid="1" source="people.tsx"/><object gid="1"/></template>'
    )
    wall = {"name": "wall", "x": 99, "width": 16, "height": 8}
    (tmp_path / "parts/wall.tj").write_text(json.dumps({"object": wall}))
    instances = objects(
        '<object template="parts/hero.tx" x="32" y="16"/>',
        '<object template="parts/wall.tj"/>',
        '<object template="parts/wall.tj" y="8" width="32"/>',
        '<object template="parts/wall.tj" y="16" name="rug"/>',
    )
    (tmp_path / "level.tmx").write_text(tmx(instances))
    maze = load(tmp_path / "level.tmx")
    assert (picture(maze), maze.start) == ("#.. ##. ...", (2, 2))


def test_a_missing_template_is_refused_where_it_may_be_a_wall_or_an_end():
    def level(template, layer_name="things"):
        instance = f'<object template="{template}" x="8" y="4"/>'
        return tmx(layer("walls"), objects(instance, name=layer_name))

    assert "'crate.tx' is missing" in refusal(level("crate.tx", "Collision"))
    assert "template 'start.tx' is missing" in refusal(level("start.tx"))
    assert "cannot find 'coin.tx', which may hold walls" in refusal(level("coin.tx"))
    assert "the missing 'coin.tx'" in parse(level("coin.tx"), layer="walls").notes[-1]
    assert parse(level("coin.tx"), floor="coin").ground == GROUND


def test_offsets_move_tiles_and_objects_alike():
    ends = objects(point("start", 0, 0), point("goal", 0, 2))
    together = parse(tmx(f'<group offsetx="32" offsety="-8">{layer("walls")}{ends}</group>'))
    assert (together.ground, together.start, together.goals) == (GROUND, (0, 0), ((0, 2),))
    moved = f'<group offsetx="10"><group offsetx="6" offsety="8">{layer("walls")}</group></group>'
    assert parse(tmx(moved, objects(point("start", 1, 1)))).start == (0, 0)
    assert picture(parse(tmx(moved, layer("walls")))) == ".#. .## ..#"


BLOCK = '<object {} x="16" y="0" width="16" height="16"/>'
COLLIDES = '<properties><property name="collides" value="{}"/></properties>'


@pytest.mark.parametrize(
    ("part", "flags"),
    [
        (objects(BLOCK.format(""), name="Collision Layer"), {}),
        (objects(BLOCK.format('name="InvisibleWall2"')), {}),
        (objects(BLOCK.format('name="crate" type="solid"')), {}),
        (objects(BLOCK.format('class="obstacles"')), {}),
        (objects(BLOCK.format("").replace("/>", f">{COLLIDES.format('true')}</object>")), {}),
        (objects(COLLIDES.format("true"), BLOCK.format("")), {}),
        (f'<group name="colliders">{objects(BLOCK.format(""))}</group>', {}),
        (f"<group>{COLLIDES.format('true')}{objects(BLOCK.format(''))}</group>", {}),
        (objects(BLOCK.format("")), {"layer": "Things"}),
        (objects(BLOCK.format('name="Thorns"')), {"wall": "thorns"}),
    ],
)
def test_shapes_are_walls_by_their_layer_class_or_name(part, flags):
    assert parse(tmx(part), **flags).ground == GROUND
    maze = parse(tmx(layer("walls", [0] * 8 + [1]), part), **flags)
    assert (picture(maze), maze.features.exits) == (".#. .#. ..#", None)


@pytest.mark.parametrize(
    ("part", "flags"),
    [
        (objects(BLOCK.format('name="wallpaper"')), {}),
        (objects(BLOCK.format(""), name="NoCollision"), {}),
        (objects(COLLIDES.format("false"), BLOCK.format(""), name="wall art"), {}),
        (objects(BLOCK.format('name="exit"'), point("lamp", 0, 0), name="Collision"), {}),
        (objects(BLOCK.format('name="wall"').replace("/>", "><text>Hi</text></object>")), {}),
        (objects(BLOCK.format('name="door"'), name="Collision"), {"floor": "door"}),
    ],
)
def test_other_objects_are_not_walls(part, flags):
    assert picture(parse(tmx(layer("walls", [0] * 8 + [1]), part), **flags)) == "... ... ..#"


def test_a_property_of_a_tile_layer_or_its_group_makes_its_tiles_walls():
    corner = [0] * 8 + [1]
    trees = layer("trees", data=COLLIDES.format("true") + csv(WALLS))
    group = f'<group name="wood">{COLLIDES.format("true")}{layer("trees")}</group>'
    for marked in (trees, group):
        assert parse(tmx(layer("water", [1] * 9), marked)).ground == GROUND
        for name in ("walls", "collision"):
            assert picture(parse(tmx(marked, layer(name, corner)))) == ".#. .#. ..#"
    art = layer("walls", data=COLLIDES.format("false") + csv(corner))
    assert parse(tmx(art, trees)).ground == GROUND


def member(name, value, of_class=None):
    typed = {"type": "class", "propertyType": of_class} if of_class else {}
    return {"name": name, "value": value} | typed


def class_property(of_class, **values):
    return [{"name": "body", "type": "class", "propertytype": of_class, "value": values}]


CLASSES = {
    "Tree": [member("collides", True)],
    "Bush": [member("collides", False), member("mass", 1)],
    "Sign": [member("collision", "")],
    "Oak": [member("trunk", {}, of_class="Tree")],
    "Hedge": [member("leaves", {"collides": True}, of_class="Bush")],
}


@pytest.mark.parametrize("owner", ["tile", "layer", "object", "tile of an object"])
@pytest.mark.parametrize(
    ("class_name", "properties", "is_wall"),
    [
        ("Tree", [], True),
        ("Oak", [], True),
        ("Hedge", [], True),
        ("Bush", [], False),
        ("Sign", [], False),
        ("Tree", [member("collides", False)], False),
        ("Bush", [member("collides", True)], True),
        ("", class_property("Tree"), True),
        ("", class_property("Tree", collides=False), False),
        ("", class_property("Oak", trunk={"mass": 2}), True),
        ("", class_property("Unlisted", inner={"walkable": False}), True),
    ],
)
def test_properties_nest_and_have_defaults(tmp_path, owner, class_name, properties, is_wall):
    types = [{"name": name, "members": members} for name, members in CLASSES.items()]
    (tmp_path / "game.tiled-project").write_text(json.dumps({"propertyTypes": types}))
    fields = {"class": class_name, "properties": properties}
    block = {"x": 16, "width": 16, "height": 16}
    part = {
        "tile": {"data": WALLS},
        "layer": {"data": WALLS} | fields,
        "object": {"type": "objectgroup", "objects": [block | fields]},
        "tile of an object": {"type": "objectgroup", "objects": [block | {"gid": 7, "y": 16}]},
    }[owner]
    tilesets = [{"firstgid": 7, "tiles": [{"id": 0} | fields] if "tile" in owner else []}]
    path = tmp_path / "maps/level.tmj"
    path.parent.mkdir()
    path.write_text(tmj({"name": "walls", "data": [0] * 8 + [1]}, part, tilesets=tilesets))
    assert picture(load(path)) == (".#. .#. ..#" if is_wall else "... ... ..#")
    assert "../game.tiled-project" in files_named_by("tiled", path)


def test_class_properties_nest_in_xml_too():
    nested = '<properties><property name="body" type="class">{}</property></properties>'
    tile = f'<tile id="6">{nested.format(nested.format(COLLIDES.format("true")))}</tile>'
    assert parse(tmx(tileset(tile), layer("world"))).ground == GROUND


def test_a_damaged_project_is_named(tmp_path):
    (tmp_path / "game.tiled-project").write_text("{")
    (tmp_path / "level.tmj").write_text(tmj({"name": "walls", "class": "Tree", "data": WALLS}))
    with pytest.raises(MazeError, match=r"project 'game\.tiled-project' is damaged"):
        load(tmp_path / "level.tmj")


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('x="4" y="2" width="40" height="20"><ellipse/>', ".#. ### .#."),
        ('x="6" y="0" width="42" height="24"><capsule/>', ".## ### .##"),
        ('x="16" y="0" width="16" height="16" rotation="90">', "#.. #.. ..."),
        ('x="0" y="0"><polygon points="0,0 44,0 0,22"/>', "##. #.. ..."),
        ('x="0" y="4"><polyline points="0,0 40,0 40,20"/>', "### ..# ..#"),
        ('gid="1" x="16" y="24" width="32" height="8">', "... ... .##"),
    ],
)
def test_a_cell_is_a_wall_if_a_shape_covers_its_centre(shape, expected):
    assert picture(parse(tmx(objects(f"<object {shape}</object>", name="walls")))) == expected


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0b000, "##. ... ..."),
        (0b100, ".## ... ..."),
        (0b010, "... ... ##."),
        (0b001, "#.. #.. ..."),
        (0b101, "..# ..# ..."),  # a quarter turn to the right
        (0b111, "... ..# ..#"),
    ],
)
def test_a_tile_s_collision_shapes_flip_with_it(flips, expected):
    # The tile is as large as the whole map, and stands on the bottom left cell.
    tiles = tileset(shaped_tile('<object width="20" height="10"/>'), size=(30, 30))
    text = tmx(tiles, layer("ground", [0] * 6 + [1 | flips << 29, 0, 0]))
    square = text.replace('tilewidth="16" tileheight="8"', 'tilewidth="10" tileheight="10"')
    assert picture(parse(square)) == expected


def test_a_tile_s_collision_shapes_are_walls_wherever_it_is_used():
    tiles = tileset(shaped_tile('<object x="4" y="2" width="8" height="4"/>'))
    rocks = layer("rocks", [1] + [0] * 8)
    large = objects(f'<object gid="{1 | FLIPPED}" x="0" y="32" width="48" height="24"/>')
    assert picture(parse(tmx(tiles, rocks))) == "#.. ... ..."
    assert picture(parse(tmx(tiles, large))) == "... ... .#."
    text = tmx(tiles, rocks, layer("collision"))
    assert picture(parse(text)) == picture(parse(text, layer="collision")) == "##. .#. ..."
    assert picture(parse(text, floor="rocks")) == ".#. .#. ..."
    shifted = tiles.replace("<tile ", '<tileoffset x="16" y="8"/><tile ')
    assert picture(parse(tmx(shifted, rocks))) == "... .#. ..."


def test_a_tile_that_is_drawn_at_the_grid_s_size_has_its_shapes_scaled():
    shape = shaped_tile('<object width="64" height="64"/>')
    tiles = tileset(shape, more='tilerendersize="grid"', size=(64, 64))
    assert picture(parse(tmx(tiles, layer("rocks", [0] * 6 + [1, 0, 0])))) == "... ... #.."


@pytest.mark.parametrize(("width", "height"), [(96, 64), (50, 110), (70, 70)])
def test_a_capsule_covers_what_is_within_its_radius_of_its_axis(width, height):
    radius = min(width, height) / 2

    def is_outside(x, y):
        nearest = min(max(x, radius), width - radius), min(max(y, radius), height - radius)
        return math.dist((x, y), nearest) > radius

    ground = bytes(is_outside(16 * c + 8, 16 * r + 8) for r, c in product(range(8), repeat=2))
    shape = {"name": "wall", "width": width, "height": height, "capsule": True}
    grid = {"width": 8, "height": 8, "tileheight": 16}
    assert parse(tmj({"type": "objectgroup", "objects": [shape]}, **grid)).ground == ground


def test_json_has_shapes_too():
    square = {"objects": [{"x": 0, "y": 0, "width": 16, "height": 8}]}
    old = {"firstgid": 1, "tilewidth": 16, "tileheight": 8, "tiles": {"0": {"objectgroup": square}}}
    line = {"x": 0, "y": 20, "polyline": [{"x": 0, "y": 0}, {"x": 30, "y": 0}]}
    fences = {"type": "objectgroup", "name": "walls", "objects": [line]}
    text = tmj({"name": "ground", "data": [1] + [0] * 8}, fences, tilesets=[old])
    assert picture(parse(text)) == "#.. ... ##."


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize(
    "fence",
    [
        objects('<object x="15" y="0" width="2" height="15"/>', name="walls"),
        objects('<object x="16" y="0"><polyline points="0,0 0,8 0,15"/></object>', name="walls"),
        tileset(shaped_tile('<object width="1" height="7"/>'))
        + layer("fence", [0, 1, 0, 0, 1, 0, 0, 0, 0]),
    ],
)
def test_no_step_crosses_a_fence_that_covers_no_centre(fence, connectivity):
    maze = parse(tmx(fence), start=(0, 0), goal=(0, 1))
    assert all(maze.ground)
    path = list(solve(maze, connectivity=connectivity).path)
    assert any(row == 2 for row, _ in path)


def test_a_fence_on_the_border_bars_a_wrapped_step():
    fence = objects('<object x="46" y="0" width="1" height="24"/>', name="walls")
    text = tmx(fence, objects(point("start", 0, 0), point("goal", 0, 2)))
    assert parse(text).features.exits is None
    assert solve(read(text.encode(), ReadOptions(wrap=True)), wrap=True).cost == 2


def side(a, b, c):
    """Which side of the line a-b the point c is on, or 0 if on it. Exact for whole numbers."""
    cross = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    return (cross > 0) - (cross < 0)


def meet(a, b, c, d):
    """Whether the segments a-b and c-d have a point in common."""
    boxes_overlap = all(
        min(a[n], b[n]) <= max(c[n], d[n]) and min(c[n], d[n]) <= max(a[n], b[n]) for n in (0, 1)
    )
    return boxes_overlap and side(a, b, c) * side(a, b, d) <= 0 >= side(c, d, a) * side(c, d, b)


@pytest.mark.parametrize("seed", range(150))
def test_random_shapes_agree_with_exact_geometry(seed):
    # Corners at quarters of a cell often lie exactly on centres, on steps and on cells' corners.
    rng = random.Random(seed)
    kind = rng.choice(["polygon", "polyline"])
    corners = [(rng.randint(-4, 28), rng.randint(-4, 28)) for _ in range(rng.randint(3, 5))]
    edges = list(pairwise([*corners, corners[0]] if kind == "polygon" else corners))
    shape = {kind: [{"x": x, "y": y} for x, y in corners]}
    walls = {"type": "objectgroup", "name": "walls", "objects": [shape]}
    maze = parse(tmj(walls, width=6, height=6, tilewidth=4, tileheight=4))

    def centre(cell):
        return 4 * cell[1] + 2, 4 * cell[0] + 2

    def touches(a, b):
        return any(meet(a, b, *edge) for edge in edges)

    for cell in product(range(6), repeat=2):
        here = centre(cell)
        beyond = (here[0] + 1009, here[1] + 1)  # a ray that passes through no corner
        is_inside = kind == "polygon" and sum(meet(here, beyond, *e) for e in edges) % 2
        assert maze.is_open(cell) == (not is_inside and not touches(here, here))
        for direction, (down, right) in enumerate(STEPS):
            other = cell[0] + down, cell[1] + right
            if not (maze.is_open(cell) and maze.is_open(other)):
                continue
            exits = maze.features.exits
            is_barred = exits is not None and not exits[maze.index(cell)] >> direction & 1
            if is_barred != touches(here, centre(other)):
                # Only the very corner of a wall is left to --corners.
                corner = here[0] + 2 * right, here[1] + 2 * down
                assert (kind, is_barred, touches(corner, corner)) == ("polygon", False, True)
                assert not (maze.is_open((cell[0], other[1])) and maze.is_open((other[0], cell[1])))


def test_the_chunks_of_an_infinite_map_are_joined():
    chunks = [{"x": x, "y": 0, "width": 3, "height": 3, "data": WALLS} for x in (-3, 0)]
    start = {"type": "objectgroup", "objects": [{"name": "start", "x": 1, "y": 1}]}
    maze = parse(tmj({"name": "walls", "chunks": chunks}, start, infinite=True))
    assert (picture(maze), maze.start) == ("#..# #..#", (0, 2))
    assert "cell 0,0 is the map's tile at x -2, y 0" in maze.notes


@pytest.mark.parametrize(("top", "left"), [(0, 0), (1, 2), (-7, -2), (30_000, 50_001)])
def test_an_infinite_map_is_the_same_wherever_it_is_drawn(top, left):
    def chunked(name, tiles):
        chunks = {}
        for n, tile in enumerate(tiles):
            (y, row), (x, col) = divmod(top + n // 3, 4), divmod(left + n % 3, 4)
            chunks.setdefault((4 * x, 4 * y), [0] * 16)[4 * row + col] = tile
        data = "".join(
            f'<chunk x="{x}" y="{y}" width="4" height="4">{",".join(map(str, ids))}</chunk>'
            for (x, y), ids in chunks.items()
        )
        return layer(name, data=f'<data encoding="csv">{data}</data>')

    ends = objects(point("start", top, left), point("goal", top, left + 2))
    maze = parse(tmx(chunked("ground", [1] * 9), chunked("walls", WALLS), ends))
    assert (maze.ground, maze.start, solve(maze).cost) == (GROUND, (0, 0), 6)


def test_a_layer_that_may_hold_walls_too_is_in_doubt():
    for name in ("Deep Water", "inner walls"):
        beside = layer(name, [0] * 8 + [3])
        text = tmx(layer("walls"), beside)
        assert f"may be wall or floor: '{name}' (1)" in refusal(text)
        assert picture(parse(text, wall=name)) == ".#. .#. ..#"
        assert parse(text, floor=name).ground == GROUND
        # Neither where it lies under walls, nor where collisions have a layer of their own.
        assert parse(tmx(layer("walls"), layer(name))).ground == GROUND
        assert parse(tmx(layer("collision"), beside)).ground == GROUND


def test_a_class_of_tile_beside_the_walls_is_in_doubt():
    tiles = tileset('<tile id="0" type="pit"/><tile id="6" type="wall"/>')
    text = tmx(tiles, layer("world", [*WALLS[:8], 1]))
    assert "may be wall or floor: 'pit' (1)" in refusal(text)
    assert picture(parse(text, wall="pit")) == ".#. .#. ..#"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ({"wall": "yard", "floor": "gate"}, ".#. ... ..."),
        ({"wall": "gate", "floor": "yard"}, "... .#. ..."),
    ],
)
def test_a_flag_with_a_tile_s_own_name_beats_one_with_its_layer_s(flags, expected):
    tiles = tileset('<tile id="1" type="gate"/>')
    assert picture(parse(tmx(tiles, layer("yard", TWO_KINDS)), **flags)) == expected
    level = ldtk([int_grid("yard", TWO_KINDS)], names=["hedge", "gate"])
    assert picture(parse(level, **flags)) == expected
    box = '<object name="{}" x="16" y="{}" width="16" height="8"/>'
    shapes = objects(box.format("hedge", 0), box.format("gate", 8), name="yard")
    assert picture(parse(tmx(shapes), **flags)) == expected


def test_a_name_that_the_level_lacks_is_noted():
    assert "nothing in this level is named 'lava'" in parse(tmx(layer("walls")), wall="lava").notes


@pytest.mark.parametrize(
    ("text", "flags", "problem"),
    [
        (tmx(layer("walls"), orientation="isometric"), {}, "only orthogonal"),
        (tmx(layer("walls", WALLS[1:])), {}, "fewer tiles than its 3 x 3"),
        (tmx(layer("walls", [1] * 9)), {}, "no floor"),
        (tmx(layer("walls", ["x"] * 9)), {}, "damaged"),
        (tmx(layer("walls"))[:-9], {}, "damaged"),
        (tmx(layer("walls")).replace("<map", '<!DOCTYPE m [<!ENTITY a "b">]><map'), {}, "entities"),
        (tmx('<group name="g">' * 2000, "</group>" * 2000), {}, "nested too deeply"),
        ('<tileset tilewidth="16"/>', {}, "tileset"),
        (tmj({"name": "walls", "data": "AAAA", "compression": "zlib"}), {}, "zlib data is damaged"),
        (tmj({"data": [1], "width": 10**5, "height": 10**5}), {}, "too large"),
        (tmj(*[{"data": [1], "width": 10**4, "height": 10**4}] * 3), {}, "tiles in all"),
        (UNNAMED, {"layer": "roof"}, "no layer named 'roof'"),
        (UNNAMED, {"wall": "9"}, "no tile has an id"),
        (UNNAMED, {"wall": "#"}, "takes numbers"),
        (UNNAMED, {"wall": "7", "floor": "7"}, "both name 7"),
        (UNNAMED, {"wall": "things", "floor": "Things"}, "both name 'things'"),
        (tmx(objects('<object name="wall" x="1e308" width="1e308" height="9"/>')), {}, "damaged"),
        (UNNAMED, {"wall": "lava"}, "no layer, tile or object is named"),
        (tmx(objects('<object name="wall" x="nan" width="9" height="9"/>')), {}, "damaged"),
        (
            tmx(tileset(shaped_tile('<object width="1e9" height="9"/>')), layer("a", [1] * 9)),
            {},
            "shapes are too large",
        ),
        (UNNAMED, {"wall": "7", "floor": "1"}, "neither --wall nor --floor names 8"),
        (UNNAMED, {"costs": {"7": 2}}, "--cost does not apply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_level_is_refused(text, flags, problem):
    assert problem in refusal(text, **flags)


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_packed_data_is_unpacked_no_further_than_its_layer_goes(compression):
    data = base64.b64encode(PACKERS[compression](bytes(20_000_000))).decode()
    tracemalloc.start()
    try:
        with pytest.raises(MazeError, match="more tiles than"):
            parse(tmj({"name": "walls", "data": data, "compression": compression}))
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


TWO_KINDS = [0, 1, 0, 0, 2, 0, 0, 0, 0]


def int_grid(name, values=(0, 1, 0, 0, 1, 0, 0, 0, 0)):
    size = {"__cWid": 3, "__cHei": 3, "__gridSize": 8}
    return {
        "__identifier": name,
        "__type": "IntGrid",
        "layerDefUid": 1,
        "intGridCsv": values,
    } | size


def entities(*placed, **fields):
    """A layer of entities, each a name with a row and a column."""
    instances = [
        {"__identifier": name, "px": [8 * col, 8 * row], "width": 8, "height": 8}
        for name, row, col in placed
    ]
    return {"__identifier": "Entities", "__type": "Entities", "entityInstances": instances} | fields


def ldtk(*levels, names=(), grouped=()):
    values = [
        {"value": value, "identifier": name, "groupUid": 5 if name in grouped else 0}
        for value, name in enumerate(names, 1)
    ]
    groups = [{"uid": 5, "identifier": "Walls"}]
    levels = [level if isinstance(level, dict) else {"layerInstances": level} for level in levels]
    definitions = {"layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": groups}]}
    return json.dumps({"__header__": {"app": "LDtk"}, "defs": definitions, "levels": levels})


@pytest.mark.parametrize(
    "text",
    [
        ldtk([int_grid("Light", [1] * 9), int_grid("Collisions")]),
        ldtk([int_grid("Map", [2, 1, 2, 2, 1, 0, 0, 0, 0])], names=["wall", "floor"]),
        ldtk([int_grid("Map", TWO_KINDS)], names=["wall", "brick"], grouped=["brick"]),
        ldtk([int_grid("Collisions", TWO_KINDS)], names=["dirt", "stone"]),
        ldtk([int_grid("Collisions", TWO_KINDS)], names=["wall", "cracked_wall"]),
        ldtk([int_grid("IntGrid")]),
    ],
)
def test_ldtk_walls_are_by_layer_or_by_value(text):
    maze = parse(text)
    assert (maze.format, maze.ground) == ("ldtk", GROUND)


@pytest.mark.parametrize(
    ("layer_name", "names"),
    [("Map", ["wall", "pit"]), ("Map", ["wall", "grass"]), ("Collisions", ["dirt", "ladder"])],
)
def test_another_named_value_is_in_doubt_until_a_flag_says_what_it_is(layer_name, names):
    text = ldtk([int_grid(layer_name, TWO_KINDS)], names=names)
    assert f"may be wall or floor: '{names[1]}' (1)" in refusal(text)
    for value in (names[1], "2"):
        assert picture(parse(text, wall=value)) == ".#. .#. ..."
        assert picture(parse(text, floor=value)) == ".#. ... ..."


def test_each_ldtk_value_in_doubt_needs_its_flag():
    text = ldtk([int_grid("Map", [0, 1, 0, 0, 2, 0, 0, 3, 0])], names=["wall", "pit", "ladder"])
    assert "floor: 'ladder' (1);" in refusal(text, wall="pit")
    assert picture(parse(text, wall="pit", floor="ladder")) == ".#. .#. ..."
    assert picture(parse(text, wall="pit,ladder")) == ".#. .#. .#."


def test_an_ldtk_layer_of_water_is_in_doubt():
    assert "'Water' (7)" in refusal(ldtk([int_grid("Water", [1] * 9), int_grid("Collisions")]))
    assert "no layer, tile or object is named" in refusal(ldtk([int_grid("Water")]))


def test_ldtk_entities_are_placed_against_the_walls_own_layer():
    def offset(x, y):
        return {"__pxTotalOffsetX": x, "__pxTotalOffsetY": y}

    canopy = int_grid("Canopy") | offset(8, 8)
    level = [
        entities(("Player", 0, 0), **offset(0, 16)),
        canopy,
        int_grid("Walls") | offset(-16, 0),
    ]
    assert parse(ldtk(level)).start == (2, 2)


def test_ldtk_layers_of_different_grids_are_read_on_the_finest():
    coarse = int_grid("Solid", [0, 0, 0, 1]) | {"__cWid": 2, "__cHei": 2, "__gridSize": 16}
    assert picture(parse(ldtk([coarse, int_grid("Walls")]))) == ".#. .#. ..#"


def test_an_ldtk_entity_is_a_wall_if_that_is_its_name_or_a_flag_says_so():
    text = ldtk([entities(("Wall", 0, 0), ("WallTorch", 2, 0), ("Door", 2, 2)), int_grid("Walls")])
    assert picture(parse(text)) == "##. .#. ..."
    assert picture(parse(text, wall="Door")) == "##. .#. ..#"


@pytest.mark.parametrize("flag", ["layer", "wall"])
def test_an_ldtk_end_is_no_wall_though_a_flag_names_its_layer(flag):
    things = entities(("Player", 0, 0), ("Crate", 2, 2)) | {"__identifier": "Things"}
    assert picture(parse(ldtk([things, int_grid("Walls")]), **{flag: "Things"})) == ".#. .#. ..#"


def test_an_ldtk_entity_s_field_overrules_its_name():
    things = entities(("Wall", 0, 0), ("Crate", 2, 2))
    for entity, value in zip(things["entityInstances"], (False, True)):
        entity["fieldInstances"] = [{"__identifier": "collides", "__value": value}]
    assert picture(parse(ldtk([things, int_grid("Walls")]))) == ".#. .#. ..#"


def test_a_level_in_its_own_file_has_the_names_of_its_project(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game.ldtk").write_text(ldtk(names=["wall", "ladder"]))
    level = tmp_path / "game/first.ldtkl"
    level.write_text(json.dumps({"layerInstances": [int_grid("Collisions", TWO_KINDS)]}))
    with pytest.raises(MazeError, match="wall or floor: 'ladder'"):
        load(level)
    (tmp_path / "game.ldtk").unlink()
    with pytest.raises(MazeError, match=r"cannot find '\.\./game\.ldtk'"):
        load(level)
    assert picture(load(level, wall="1")) == ".#. ... ..."


def test_a_lone_ldtk_layer_of_floor_is_not_taken_for_walls():
    with pytest.raises(MazeError, match=r"'Floor' has 0 \(7\), 1 \(2\)"):
        parse(ldtk([int_grid("Floor")]))
    assert parse(ldtk([int_grid("Floor")]), floor="1").ground.count(1) == 2


def test_ldtk_levels_are_several_mazes_and_may_be_in_files_of_their_own(tmp_path):
    size = {"width": 8, "height": 8}
    entities = [
        {"__identifier": "Start", "px": [0, 0], "__pivot": [0, 0]} | size,
        {"__identifier": "Goal", "px": [20, 8], "__pivot": [0.5, 1]} | size,
    ]
    layers = [{"__type": "Entities", "entityInstances": entities}, int_grid("Walls")]
    (tmp_path / "second.ldtkl").write_text(json.dumps({"layerInstances": layers}))
    external = {"layerInstances": None, "externalRelPath": "second.ldtkl"}
    (tmp_path / "game.ldtk").write_text(ldtk([], external))
    assert solve(load(tmp_path / "game.ldtk", maze=2)).cost == 6
    assert solve(load(tmp_path / "second.ldtkl")).cost == 6
    with pytest.raises(MazeError, match="no IntGrid layer"):
        load(tmp_path / "game.ldtk", maze=1)
    with pytest.raises(MazeError, match="holds 2 mazes"):
        load(tmp_path / "game.ldtk")


def files_named_by(format, path):
    names = files_named_in(path.read_bytes(), ReadOptions(format=format), str(path))
    return {os.path.relpath(name, path.parent) for name in names}


def test_a_level_names_its_files_and_theirs(tmp_path):
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/broken.tsx").write_text("<tileset")
    (tmp_path / "sets/stone.tsx").write_text('<tileset><image source="../level.png"/></tileset>')
    (tmp_path / "hero.tx").write_text('<template><tileset source="sets/stone.tsx"/></template>')
    (tmp_path / "level.tmx").write_text(
        tmx(
            '<tileset firstgid="1" source="sets/broken.tsx"/>',
            '<imagelayer><image source="sky.png"/></imagelayer>',
            objects('<object template="hero.tx"/>'),
        )
    )
    expected = {"sets/broken.tsx", "sky.png", "hero.tx", "sets/stone.tsx", "level.png"}
    assert files_named_by("tiled", tmp_path / "level.tmx") == set(map(os.path.normpath, expected))

    external = {"layerInstances": None, "externalRelPath": "first.ldtkl", "bgRelPath": "game.png"}
    (tmp_path / "game.ldtk").write_text(ldtk(external))
    assert files_named_by("ldtk", tmp_path / "game.ldtk") == {"first.ldtkl", "game.png"}


def test_a_layer_that_is_named_as_floor_is_not_said_to_be_walls():
    level = tmx(layer("walls", [0] * 8 + [1]), layer("obstacles", [1] + [0] * 8))
    assert "read the tiles of 'walls', 'obstacles' as walls" in parse(level).notes
    assert "read the tiles of 'walls' as walls" in parse(level, floor="obstacles").notes
