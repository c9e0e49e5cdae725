"""Levels of Tiled and LDtk."""

import base64
import gzip
import json
import struct
import tracemalloc
import zlib

import pytest

from astar_cli import MazeError, load, parse, solve
from astar_cli.parsers.maps.tiles import zstd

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
        tmj({"name": "collisions", "data": WALLS}),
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


def test_a_missing_tileset_might_have_held_walls():
    solid = {"firstgid": 7, "tileproperties": {"0": {"solid": True}}}
    level = {"name": "world", "data": [tile or 1 for tile in WALLS]}
    with pytest.raises(MazeError, match=r"'gone\.tsx' is missing"):
        parse(tmj(level, tilesets=[{"firstgid": 1, "source": "gone.tsx"}, solid]))


UNNAMED = tmx(layer("ground", [1] * 8 + [0]), layer("things", [0, 7, 0, 0, 8, 0, 0, 0, 0]))


def test_otherwise_the_refusal_lists_the_layers_and_ids():
    listing = r"'ground' has 1 \(8\), 0 \(1\); 'things' has 0 \(7\), 7 \(1\), 8 \(1\)"
    with pytest.raises(MazeError, match=f"{listing}.*--layer.*--wall"):
        parse(UNNAMED)


@pytest.mark.parametrize(
    ("flags", "walls"),
    [
        ({"layer": "Things"}, [1, 4]),
        ({"layer": ["things"], "wall": "8"}, [4]),
        ({"wall": "7..8"}, [1, 4]),
        ({"wall": "0"}, [8]),
        ({"floor": "1,7"}, [4, 8]),
        ({"wall": "8", "floor": "1,7"}, [4]),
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
    with pytest.raises(MazeError, match="named start"):
        solve(parse(tmx(layer("walls"))))


def test_the_chunks_of_an_infinite_map_are_joined():
    chunks = [{"x": x, "y": 0, "width": 3, "height": 3, "data": WALLS} for x in (-3, 0)]
    start = {"type": "objectgroup", "objects": [{"name": "start", "x": 1, "y": 1}]}
    maze = parse(tmj({"name": "walls", "chunks": chunks}, start, infinite=True))
    assert (maze.cols, maze.ground[:6], maze.start) == (6, GROUND[:3] * 2, (0, 3))
    assert "cell 0,0 is the map's tile at x -3, y 0" in maze.notes
    chunk = '<chunk x="3" y="0" width="3" height="3">{}</chunk>'.format(",".join(map(str, WALLS)))
    maze = parse(tmx(layer("walls", data=f'<data encoding="csv">{chunk}</data>')))
    assert maze.ground[:6] == b"\1\1\1" + GROUND[:3]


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
        (UNNAMED, {"layer": "roof"}, "no layer of tiles named 'roof'"),
        (UNNAMED, {"wall": "9"}, "no tile has an id"),
        (UNNAMED, {"wall": "#"}, "takes numbers"),
        (UNNAMED, {"wall": "7", "floor": "7"}, "both name 7"),
        (UNNAMED, {"wall": "7", "floor": "1"}, "neither --wall nor --floor names 8"),
        (UNNAMED, {"costs": {"7": 2}}, "--cost does not apply"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_level_is_refused(text, flags, problem):
    with pytest.raises(MazeError, match=problem):
        parse(text, **flags)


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


def int_grid(name, values=(0, 1, 0, 0, 1, 0, 0, 0, 0)):
    size = {"__cWid": 3, "__cHei": 3, "__gridSize": 8}
    return {
        "__identifier": name,
        "__type": "IntGrid",
        "layerDefUid": 1,
        "intGridCsv": values,
    } | size


def ldtk(*levels, names=()):
    values = [{"value": value, "identifier": name} for value, name in enumerate(names, 1)]
    levels = [level if isinstance(level, dict) else {"layerInstances": level} for level in levels]
    definitions = {"layers": [{"uid": 1, "intGridValues": values}]}
    return json.dumps({"__header__": {"app": "LDtk"}, "defs": definitions, "levels": levels})


@pytest.mark.parametrize(
    "text",
    [
        ldtk([int_grid("Water", [1] * 9), int_grid("Collisions")]),
        ldtk([int_grid("Map", [2, 1, 2, 2, 1, 0, 0, 0, 0])], names=["wall", "grass"]),
        ldtk([int_grid("IntGrid")]),
    ],
)
def test_ldtk_walls_are_by_layer_or_by_value(text):
    maze = parse(text)
    assert (maze.format, maze.ground) == ("ldtk", GROUND)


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
