"""ROS maps."""

import math
import os
import re
import sys
from decimal import Decimal

import pytest
from PIL import ExifTags, Image

from astar_cli import MazeError, load, parse, solve
from astar_cli.parsers import files_named_in
from astar_cli.parsers.options import ReadOptions

SHADES = [254, 206, 205, 100, 0]
SETTINGS = {
    "image": "map.png",
    "resolution": "0.5",
    "origin": "[-1, 2, 0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}


@pytest.fixture
def ros_map(tmp_path):
    def write(picture=None, **changes):
        picture = picture or Image.frombytes("L", (5, 1), bytes(SHADES))
        picture.save(tmp_path / "map.png")
        settings = {key: value for key, value in (SETTINGS | changes).items() if value}
        path = tmp_path / "map.yaml"
        path.write_text(
            "# saved by map_saver\n" + "".join(f"{k}: {v}\n" for k, v in settings.items())
        )
        return path

    return write


@pytest.mark.parametrize(
    ("changes", "free"),
    [
        ({}, [254, 206]),
        ({"negate": None, "free_thresh": None, "mode": "scale"}, [254, 206]),
        ({"free_thresh": "25e-2"}, [254, 206]),
        ({"free_thresh": "0.25", "mode": "scale"}, [254, 206, 205]),
        ({"free_thresh": "0.9"}, [254, 206, 100]),
        ({"negate": "1"}, [0]),
        ({"negate": "True", "free_thresh": "0.5"}, [100, 0]),
        ({"mode": "raw"}, [0]),
        ({"mode": "raw", "negate": "1"}, [0]),
    ],
)
def test_free_ground_is_by_map_server_s_rule(ros_map, changes, free):
    maze = load(ros_map(**changes))
    assert [shade for shade, ground in zip(SHADES, maze.ground) if ground] == free


@pytest.mark.parametrize(
    ("changes", "floor"),
    [
        ({}, [254, 206, 205, 100]),
        ({"free_thresh": "0.25"}, [254, 206, 205, 100]),
        ({"mode": "scale"}, [254, 206]),  # there a middle grey is partly occupied
        ({"mode": "raw"}, [254, 206, 205, 0]),
        ({"negate": "1"}, [100, 0]),
    ],
)
def test_unknown_ground_can_be_made_floor(ros_map, changes, floor):
    maze = load(ros_map(**changes), floor="unknown")
    assert [shade for shade, ground in zip(SHADES, maze.ground) if ground] == floor


def test_white_is_free_at_a_threshold_of_0(ros_map):
    picture = Image.frombytes("L", (2, 1), bytes([255, 254]))
    assert load(ros_map(picture, free_thresh="0")).ground == b"\1\0"


def test_the_picture_is_not_turned_by_its_exif_data(ros_map, tmp_path):
    path, exif = ros_map(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.frombytes("L", (5, 1), bytes(SHADES)).save(tmp_path / "map.png", exif=exif)
    maze = load(path)
    assert (maze.rows, maze.ground) == (1, b"\1\1\0\0\0")
    assert maze.appearance.picture().size == (5, 1)


def test_a_tiff_that_would_be_turned_is_refused(ros_map, tmp_path):
    path, picture = ros_map(image="map.tif"), Image.frombytes("L", (5, 1), bytes(SHADES))
    picture.save(tmp_path / "map.tif", tiffinfo={ExifTags.Base.Orientation: 1})
    assert load(path).ground == b"\1\1\0\0\0"
    picture.save(tmp_path / "map.tif", tiffinfo={ExifTags.Base.Orientation: 3})
    with pytest.raises(MazeError, match="has an orientation tag"):
        load(path)


def test_a_pixel_that_is_at_all_transparent_is_wall(ros_map):
    picture = Image.new("RGBA", (5, 1))
    white = [(255, 255, 255, alpha) for alpha in (255, 254, 128)]
    picture.putdata([*white, (0, 0, 0, 128), (0, 0, 0, 0)])
    assert load(ros_map(picture)).ground == b"\1\0\0\0\0"
    assert load(ros_map(picture), floor="unknown").ground == b"\1\1\1\0\1"


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
@pytest.mark.parametrize(
    ("colour", "changes", "state"),
    [
        ((255, 255, 150), {}, "free"),  # mean 220, luma 243
        ((255, 110, 255), {}, "unknown"),  # 207 and 170
        ((255, 255, 100), {}, "unknown"),  # 203 and 237
        ((255, 0, 100), {}, "occupied"),  # 118 and 88
        ((0, 255, 0), {}, "occupied"),  # 85 and 150
        ((0, 145, 0), {"negate": "1"}, "unknown"),  # 48 and 85
        ((255, 170, 255), {"free_thresh": "0.25"}, "free"),  # luma 205, but not the usual grey
        ((205, 205, 205), {"free_thresh": "0.25"}, "unknown"),
    ],
)
def test_a_colour_is_the_worse_of_its_mean_and_its_luma(ros_map, mode, colour, changes, state):
    picture = Image.new(mode, (2, 1), "black" if "negate" in changes else "white")
    picture.putpixel((0, 0), colour)
    path = ros_map(picture, **changes)
    assert load(path).ground[0] == (state == "free")
    assert load(path, floor="unknown").ground[0] == (state != "occupied")


@pytest.mark.parametrize(
    ("yaw", "place"), [(0, "0.25,2.75m"), ("-nan", "(0.25m, 2.75m)"), (math.pi / 2, "-1.75,3.25m")]
)
def test_an_end_may_be_in_metres(ros_map, yaw, place):
    maze = load(ros_map(Image.new("L", (5, 4), 254), origin=f"[-1, 2, {yaw}]"), start=place)
    assert maze.start == (2, 2)


@pytest.mark.parametrize("corner", ["0", "-10", "-51.2", "5000000.35"])
def test_a_point_on_a_cell_s_edge_is_in_the_cell_that_begins_there(ros_map, corner):
    path = ros_map(
        Image.new("L", (30, 30), 254), resolution=0.05, origin=f"[{corner}, {corner}, 0]"
    )
    for cells in range(30):
        metres = Decimal(corner) + cells * Decimal("0.05")
        assert load(path, start=f"{metres},{metres}m").start == (29 - cells, cells)


def test_a_robot_moves_eight_ways_and_cuts_no_corner(ros_map):
    picture = Image.frombytes("L", (3, 2), bytes([254, 254, 254, 254, 254, 0]))
    assert solve(load(ros_map(picture), start=(1, 0), goal=(0, 2))).cost == pytest.approx(
        1 + 2**0.5
    )
    assert solve(load(ros_map(picture), start=(1, 1), goal=(0, 2))).cost == 2


def test_no_ends_are_guessed(ros_map):
    picture = Image.frombytes("L", (3, 3), bytes([0, 254, 0] * 3))
    with pytest.raises(MazeError, match="marks no ends; give start= and goal= as X,Ym"):
        solve(load(ros_map(picture)))


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        ({"start": "0.8,2.2m"}, "on unknown ground.*--floor unknown; the nearest .* -0.25,2.25m"),
        ({"goal": "1.2,2.2m"}, "on occupied ground; the nearest floor .*-0.25,2.25m"),
        ({"floor": "205"}, "only --floor unknown"),
        ({"start": "9,9m"}, "off the map, which has x from -0.75 to 1.25, and y from 2.25 to 2.25"),
        ({"start": "nan,1m"}, "X,Ym"),
        ({"threshold": 9}, "--threshold does not apply to the ros format"),
    ],
)
def test_a_bad_flag_is_explained(ros_map, flags, problem):
    with pytest.raises(MazeError) as refusal:
        load(ros_map(), **flags)
    assert re.search(problem, refusal.value.message)


def test_a_path_from_another_machine_finds_the_picture_beside_the_map(ros_map):
    maze = load(ros_map(image="/no/such/robot/map.png"))
    assert maze.cols == 5
    assert "beside the map" in maze.notes[0]


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"image": "gone.pgm"}, "cannot read .*gone.pgm': no such file"),
        ({"image": "map.yaml"}, "'map.yaml': this is not a picture"),
        ({"image": "."}, "not a plain file"),
        ({"image": "[a]"}, "damaged"),
        ({"image": None}, "lacks 'image'"),
        ({"resolution": None}, "lacks 'resolution'"),
        ({"resolution": "0"}, "above 0"),
        ({"resolution": "fine"}, "resolution must be given in numbers"),
        ({"origin": "[1, 2]"}, "three numbers"),
        ({"origin": "[1, 2"}, r"line \d+, column \d+: this is not valid YAML"),
        ({"origin": "[" * 5000}, "nested too deeply"),
        ({"origin": "0" * 70_000}, "the limit is 64 KiB"),
        ({"free_thresh": "0"}, "no pixel of this map is free at free_thresh '0'"),
        ({"mode": "fancy"}, "trinary, scale, raw"),
    ],
)
def test_a_bad_map_is_refused_and_never_read_as_text(ros_map, changes, problem):
    with pytest.raises(MazeError, match=problem):
        load(ros_map(**changes))


@pytest.mark.skipif(sys.platform == "win32", reason="needs FIFOs and sparse files")
def test_a_named_file_has_the_limits_of_any_input(ros_map, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(MazeError, match="not a plain file"):
        load(ros_map(image="pipe"))
    (tmp_path / "huge").touch()
    os.truncate(tmp_path / "huge", 2**30 + 1)
    with pytest.raises(MazeError, match="too large"):
        load(ros_map(image="huge"))


def test_a_map_names_its_picture(ros_map, tmp_path):
    path = ros_map(image="/home/robot/map.png")
    names = files_named_in(path.read_bytes(), ReadOptions(), str(path))
    assert names == ["/home/robot/map.png", str(tmp_path / "map.png")]


def test_a_map_from_a_pipe_names_its_picture_from_the_working_folder(ros_map, monkeypatch):
    path = ros_map()
    monkeypatch.chdir(path.parent)
    assert parse(path.read_text().encode("utf-16")).cols == 5
