"""What `astar solve` prints for one maze."""

import csv
import json
import math
import os
import re
from itertools import pairwise

import pytest
from shell import ROOT, astar, records, terminal_output, unix_only

WALL = "mazes/wall.txt"
EXAMPLES = sorted(path.name for path in (ROOT / "mazes").glob("*.*") if path.stem != "office")
LARGE = ("round.png", "square.png")
OFFICE = ["mazes/office.yaml", "--start=-1.5,2m", "--goal", "4,0.5m"]
ESCAPES = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")


def test_the_json_record():
    assert records("solve", WALL) == [
        {
            **{"source": WALL, "status": "solved", "format": "ab", "rows": 7, "cols": 7},
            **{"connectivity": 8, "corners": "cut", "step_costs": [10, 14], "heuristic": "octile"},
            **{
                "algorithm": "astar",
                "weight": 1,
                "ties": "newest",
                "start": [3, 1],
                "goal": [3, 5],
            },
            **{"cost": 56, "steps": 4, "optimal": True, "expanded": 9, "opened": 18},
            "path": [[3, 1], [2, 2], [1, 3], [2, 4], [3, 5]],
            **{"g": [0, 14, 28, 42, 56], "h": [40, 34, 28, 14, 0], "f": [40, 48, 56, 56, 56]},
            **{"notes": [], "why": None, "error": None, "seconds": None, "metres": None},
            "legend": {
                "wall": ["#", "%"],
                "floor": ["o"],
                "start": "A",
                "goal": ["B"],
                "costs": {},
                **dict.fromkeys(("starts", "doors", "keys", "portals", "one_way", "ice")),
                **dict.fromkeys(("heights", "stairs")),
            },
            **{"moves": "UR UR DR DR", "turns": 1, "waypoints": [[3, 1], [1, 3], [3, 5]]},
            **{"length": pytest.approx(4 * 2**0.5)},
            **dict.fromkeys(("storeys", "keys", "path_count", "on_shortest", "hex")),
        }
    ]


def test_csv_has_the_scalars_of_the_json_record():
    [record] = records("solve", WALL)
    [row] = csv.DictReader(astar("solve", WALL, "--csv").stdout.splitlines())
    assert [row.pop(f"{end}_{axis}") for end in ("start", "goal") for axis in ("row", "col")] == [
        *"3135"
    ]
    assert row == {key: str("" if record[key] is None else record[key]).lower() for key in row}


@pytest.mark.parametrize(("maze", "status"), [("S.E", 0), ("S#E", 1), ("S?E", 2)])
def test_quiet_answers_by_the_exit_status(maze, status):
    result = astar("solve", "-q", stdin=maze)
    assert (result.returncode, result.stdout) == (status, "")


def test_bad_input_gets_one_error_that_names_the_place():
    result = astar("solve", stdin="s00\n0?0\n00e")
    assert (result.returncode, result.stdout) == (2, "")
    assert re.fullmatch(r"astar: <stdin>: line 2, column 2: .*\n(  .*\n)+", result.stderr)


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_works_in_every_view(name, tmp_path):
    path, status = f"mazes/{name}", int(name == "no-path.txt")
    for flags in (
        ["--show", "explored" if name in LARGE else "f", "--save", tmp_path / "a.png"],
        ["--show", "explored", "--save", tmp_path / "a.svg"],
    ):
        plain = astar("solve", path, *flags)
        assert (plain.returncode, plain.stderr) == (status, "")
    coloured = astar("solve", path, *flags, "--color", "always").stdout
    assert coloured != plain.stdout == ESCAPES.sub("", coloured)
    for picture in ("a.png", "a.svg"):
        assert (tmp_path / picture).exists()
    assert ('stroke="#ff8700"' in (tmp_path / "a.svg").read_text()) == (status == 0)  # the route


@pytest.mark.parametrize("name", [name for name in EXAMPLES if name != "terrain.csv"])
def test_the_bare_grid_can_be_piped_back_in(name):
    [before] = records("solve", f"mazes/{name}")
    [after] = records("solve", stdin=astar("solve", f"mazes/{name}", "--no-stats").stdout)
    assert [before[key] for key in ("rows", "cols", "start", "cost")] == [
        after[key] for key in ("rows", "cols", "start", "cost")
    ]


@pytest.mark.parametrize(
    ("maze", "flags", "drawn"),
    [
        ("S*E\n.*.\n. .", [], "S*E\n+*+\n+++\n"),
        ("X,O,A\nB,O,X", [], "X,*,A\nB,*,X\n"),
        ("s00\n0xe", ["--goal", "1,0"], "s00\nex0\n"),
        ("[[0, 1], [0, 0]]", ["--start", "0,0", "--goal", "1,1"], "S, 1\n*, E\n"),
        ("S 100\n2 E", [], "  S 100\n  *   E\n(not shown: the costs under the path)\n"),
        ("+---+---+\n| S   E |\n+---+---+", [], "+---+---+\n| S * E |\n+---+---+\n"),
        ("S⬛\n⬜E", ["--wall", "⬛"], " S⬛\n * E\n"),
        ("S[/b]E", ["--floor", "[/b]"], "S****E\n"),
        (
            "S.#\n..E",
            ["--show", "g"],
            "S0  1 ##\n*1 *2 E3\n(not shown: the cells under the search)\n",
        ),
    ],
)
def test_the_grid_keeps_its_look(maze, flags, drawn):
    assert astar("solve", "--no-stats", *flags, stdin=maze).stdout == drawn


def test_a_long_table_is_cut_unless_all_steps_are_asked_for():
    maze = "S" + "." * 98 + "E"
    assert "88 more rows" in astar("solve", stdin=maze).stdout
    assert (
        len(re.findall(r"(?m)^ +\d+  0,", astar("solve", "--all-steps", stdin=maze).stdout)) == 100
    )


def test_a_path_without_a_guarantee_says_so():
    assert "may not be shortest" in astar("solve", WALL, "-H", "manhattan").stdout


def test_time_is_given_only_on_request():
    assert records("solve", WALL, "--time")[0]["seconds"] > 0
    assert re.search(r"opened in [\d.]+ m?s", astar("solve", WALL, "--time").stdout)


@pytest.mark.parametrize(
    ("maze", "flags", "remedy"),
    [
        ("s0x\n0x0\nx0e", [], "--corners squeeze"),
        ("S#\n#E", [], "--connectivity 8 --corners squeeze"),
        ("S 1 1 E\n0 1 1 0", [], "--wall 0"),
        ("S#E", [], None),
        (".#.\n.##\n.##", ["--start", "0,0", "--goal", "0,2"], "--start 0,0 --goal 2,0"),
    ],
)
def test_no_path_names_the_flags_that_would_solve_it(maze, flags, remedy):
    [record] = records("solve", *flags, stdin=maze)
    assert (record["status"], record["why"]["solvable_with"]) == ("unsolvable", remedy)


@pytest.mark.parametrize(
    "flags",
    [
        "--json --csv",
        "-q --grid",
        "--json --show g",
        "--table --no-stats",
        "--csv --animate",
        "--no-stats --all-steps",
        "--no-stats --time",
        "--speed 2",
        "--save out.jpg",
        "mazes/matrix.txt --save out.png",
        "-a dijkstra -H octile",
        "--format json",
        "--bogus",
        "--wall=",
        "--save missing/out.png",
        "-j 0",
    ],
)
def test_a_flag_that_would_be_ignored_or_is_wrong_is_refused(flags):
    result = astar("solve", WALL, *flags.split())
    assert (result.returncode, result.stdout, result.stderr.count("astar: ")) == (2, "", 1)


def test_a_picture_is_never_saved_over_its_input_nor_left_half_made(tmp_path):
    original = (ROOT / "mazes/picture.png").read_bytes()
    (tmp_path / "in.png").write_bytes(original)
    (tmp_path / "folder.png").mkdir()
    os.link(tmp_path / "in.png", tmp_path / "link.png")
    for target in ("in.png", "link.png", "folder.png", "missing/out.png"):
        assert astar("solve", "in.png", "--save", target, cwd=tmp_path).returncode == 2
    assert (tmp_path / "in.png").read_bytes() == original
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.png", "in.png", "link.png"]


def test_a_stdout_that_is_not_utf8_gets_stand_ins():
    result = astar("solve", "-c", "8", stdin="S·██\n█·█E", env={"PYTHONIOENCODING": "ascii"})
    assert result.stdout.startswith("S~##\n#!?E\n")
    assert "or sqrt 2 diagonally" in result.stdout


def test_records_are_made_without_the_slow_imports():
    for output in ("--json", "--csv", "-q"):
        imports = astar("solve", WALL, output, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
        assert "astar_cli.search.engines.kernel" in imports
        assert not re.search(
            r"\| +(rich|PIL|reportlab|importlib\.metadata|multiprocessing)\n", imports
        )


@unix_only
@pytest.mark.parametrize(
    ("flags", "env", "coloured"),
    [
        ([], {}, True),
        ([], {"NO_COLOR": "1"}, False),
        (["--color", "never"], {}, False),
        (["--color", "always"], {"NO_COLOR": "1"}, True),
    ],
)
def test_colour_on_a_terminal(flags, env, coloured):
    assert ("\x1b[" in terminal_output("solve", WALL, *flags, env=env)[0]) == coloured


@unix_only
@pytest.mark.parametrize("color", ["always", "never"])
def test_a_wide_maze_is_fitted_to_a_terminal_but_whole_in_a_pipe(color, tmp_path):
    wide = tmp_path / "wide.txt"
    wide.write_text(astar("generate", "21x301", "--seed", "1").stdout)
    shown = ESCAPES.sub(
        "", terminal_output("solve", wide, "--no-stats", "--color", color, columns=70)[0]
    )
    assert max(map(len, shown.splitlines())) <= 70
    assert all(text in shown for text in ("S", "E", "Shrunk"))
    assert {len(line) for line in astar("solve", wide, "--no-stats").stdout.splitlines()} == {301}


@unix_only
@pytest.mark.parametrize(("maze", "needed"), [("mazes/tutorial.txt", 74), ("mazes/lines.txt", 21)])
def test_scores_are_written_only_where_they_fit(maze, needed):
    roomy, narrow = (
        terminal_output("solve", maze, "--show", "f", "--color", "never", columns=n)[0]
        for n in (needed, needed - 1)
    )
    assert len(roomy.splitlines()[0]) == needed
    roomy, narrow = " ".join(roomy.split()), " ".join(narrow.split())  # sentences are wrapped
    assert ("shows its F" in roomy, "do not fit" in roomy) == (True, False)
    assert ("shows its F" in narrow, "do not fit" in narrow, "░" in narrow) == (False, True, True)


def test_a_saved_failure_is_explained_whatever_is_printed(tmp_path):
    result = astar("solve", "--no-stats", "--save", tmp_path / "a.svg", stdin="S.#E")
    assert result.stdout == "S.#E\n"
    assert "wall to open" in (tmp_path / "a.svg").read_text()


def test_a_very_long_path_is_the_same_json_as_a_short_one_would_be():
    steps = 70_000
    result = astar("solve", "--json", stdin="S" + "." * (steps - 1) + "E")
    record = json.loads(result.stdout)
    assert result.stdout == json.dumps(record) + "\n"
    assert record["path"] == [[0, col] for col in range(steps + 1)]
    assert record["g"] == record["h"][::-1] == list(range(steps + 1))


def test_a_robots_route_is_told_in_metres():
    flags = [*OFFICE, "--radius", "0.2m", "--smooth"]
    [record] = records("solve", *flags)
    points = record["metres"]["waypoints"]
    assert math.dist(points[0], (-1.5, 2)) < 0.1 > math.dist(points[-1], (4, 0.5))
    length = sum(math.dist(*pair) for pair in pairwise(points))
    assert record["metres"]["length"] == pytest.approx(length, abs=1e-5)
    printed = astar("solve", *flags, "--print", "waypoints").stdout.splitlines()
    assert printed == [f"{x},{y}m" for x, y in points]
    assert f"{len(points)} waypoints, {length:.2f} m long" in astar("solve", *flags).stdout


def test_a_picture_read_as_cells_is_drawn_so_that_it_reads_back_as_those():
    cells = ["mazes/square.png", "--cells"]
    drawing = astar("solve", *cells, "--no-stats").stdout
    [again], [marked] = (
        records("solve", stdin=drawing),
        records("check", *cells, "-", stdin=drawing),
    )
    assert (again["rows"], again["cost"], marked["status"]) == (7, 28, "shortest")


def test_a_robots_map_drawn_as_blocks_is_not_read_back_under_other_rules():
    result = astar("solve", stdin=astar("solve", *OFFICE, "--no-stats").stdout)
    assert (result.returncode, "does not show the format" in result.stderr) == (2, True)


def test_a_radius_is_said_to_be_in_cells_where_places_are_in_metres():
    ends = "--start=-1.5,2m", "--goal", "4,0.5m"
    assert "radius 4 cells" in astar("solve", "mazes/office.yaml", *ends, "--radius", "0.2m").stdout
