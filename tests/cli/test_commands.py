"""trace, compare, generate, bench and formats."""

import csv
import hashlib
import re
from itertools import product

import oracle
import pytest
from shell import ROOT, astar, records

from astar_cli import __version__, draw, generate, parse, solve
from astar_cli.commands.generate.carving import FORMATS, STYLES


def test_a_trace_that_can_be_checked_by_hand():
    def listed(cell, g, h, parent):
        return {"cell": cell, "g": g, "h": h, "f": g + h, "parent": parent}

    # The diagonal to 1,1 goes first, so 0,2 is first reached the long way round.
    steps = records("trace", stdin="s000\nx0xe")
    assert [step["cell"] for step in steps] == [[0, 0], [1, 1], [0, 1], [0, 2], [1, 3]]
    assert steps[0] == {
        "step": 1,
        **listed([0, 0], 0, 34, None),
        "opens": [listed([0, 1], 10, 24, [0, 0]), listed([1, 1], 14, 20, [0, 0])],
        "improves": [],
    }
    assert steps[1]["opens"] == [listed([0, 2], 28, 14, [1, 1])]
    assert steps[2]["improves"] == [{**listed([0, 2], 20, 14, [0, 1]), "old_g": 28}]


def test_the_tutorials_figures():
    steps = records("trace", "mazes/tutorial.txt", "-H", "manhattan", "--limit", "5", "--open")
    assert [(step["g"], step["h"]) for step in steps[1:]] == [
        (10, 90),
        (20, 80),
        (30, 70),
        (40, 60),
    ]
    assert steps[0]["open"][0]["cell"] == steps[1]["cell"]


@pytest.mark.parametrize(
    ("maze", "flags", "status"),
    [("S#E", [], 1), ("S.#E", ["--limit", "1"], 0), ("S.E", ["-c", "8", "-a", "jps"], 2)],
)
def test_the_exit_status_of_a_trace(maze, flags, status):
    assert astar("trace", *flags, stdin=maze).returncode == status


def test_compare_has_the_keys_of_solve_and_the_excess():
    maze = "S99E\n...."
    rows = records("compare", "-f", "tiles", "--weight", "2", stdin=maze)
    assert list(rows[0]) == [*records("solve", "-f", "tiles", stdin=maze)[0], "excess"]
    assert [(row["algorithm"], row["weight"], row["excess"]) for row in rows[4:]] == [
        ("astar", 1, 0),
        ("astar", 2, 0),
        ("dijkstra", 1, 0),
        ("greedy", 1, 14),
        ("bfs", 1, 14),
        ("dfs", 1, 0),
    ]
    table = list(
        csv.DictReader(
            astar("compare", "mazes/wall.txt", "--weight", "2", "--csv").stdout.splitlines()
        )
    )
    assert (table[8]["algorithm"], table[8]["cost"], table[8]["excess"]) == ("jps", "56", "0")
    assert list(table[0])[-3:] == ["seconds", "excess", "turns"]
    assert astar("compare", "mazes/no-path.txt").returncode == 1


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("format", FORMATS)
def test_a_generated_maze_has_its_size_and_format_and_a_path(style, format):
    for seed, size in enumerate([*product(range(3, 8), repeat=2), (20, 31)]):
        maze = parse(draw(generate(*size, seed=seed, style=style, density=0.9, format=format)))
        assert (maze.format, maze.rows, maze.cols) == (format, *size)
        assert solve(maze, connectivity=4)


@pytest.mark.parametrize("size", [(21, 31), (20, 30), (4, 9), (9, 4)])
def test_a_perfect_maze_is_a_tree_and_a_braided_one_has_no_dead_end(size):
    def neighbours(style):
        grid = [
            [None if char == "#" else 1 for char in row]
            for row in draw(generate(*size, seed=1, style=style)).splitlines()
        ]
        reached = oracle.distances(grid, (0, 1))
        assert len(reached) == sum(row.count(1) for row in grid)
        return [len(list(oracle.moves(grid, cell))) for cell in reached]

    tree = neighbours("perfect")
    assert sum(tree) == 2 * (len(tree) - 1)
    assert neighbours("braided").count(1) == 2 or min(size) < 5  # the two ends


def test_density_is_the_share_of_wall():
    rows = astar(
        "generate", "102x102", "--style", "scattered", "--density", "0.2", "--seed", "1"
    ).stdout.split("\n")
    assert 1800 < sum(row[1:-1].count("#") for row in rows[1:101]) < 2150


def test_a_seed_gives_the_same_maze_for_ever():
    made = "".join(
        astar("generate", "30x41", "--seed", "7", "--style", style).stdout for style in STYLES
    )
    assert hashlib.sha256(made.encode()).hexdigest()[:16] == "63a0cad0c4d5a75b"


def test_without_a_seed_the_one_drawn_is_told():
    first = astar("generate", "9x9")
    assert astar("generate", "9x9", "--seed", first.stderr.split()[-1]).stdout == first.stdout


@pytest.mark.parametrize(
    "arguments", ["9", "2x9", "99999x99999", "9x9 --density 0.5", "9x9 -f image"]
)
def test_generate_refuses(arguments):
    result = astar("generate", *arguments.split())
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize(
    ("version", "lengths", "wrong"),
    [
        ("1", ["3.41421", "2"], []),
        ("1", ["3.41422", "2.1"], [2, 3]),
        ("1", ["3.4142", "1.99999"], [2, 3]),
        ("1", ["3.41421356", "2.00000000"], []),
        ("1", ["3.41421456", "2.00000000"], [2]),
        ("1.0", ["3.41", "2.00"], []),
        ("1.0", ["3.42", "2.00"], [2]),
    ],
)
def test_bench_allows_only_the_published_precision(tmp_path, version, lengths, wrong):
    (tmp_path / "m.map").write_text("type octile\nheight 2\nwidth 4\nmap\n....\n....\n")
    rows = [f"0 maps/x/m.map 4 2 0 0 3 1 {lengths[0]}", f"0 maps/x/m.map 4 2 2 1 0 1 {lengths[1]}"]
    (tmp_path / "m.scen").write_text(
        f"version {version}\n" + "\n".join(rows).replace(" ", "\t" if version == "1" else " ")
    )
    [record] = records("bench", tmp_path / "m.scen")
    assert [mismatch["line"] for mismatch in record["mismatched"]] == wrong
    assert astar("bench", tmp_path / "m.scen", "--csv").returncode == bool(wrong)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("0 gone.map 4 2 0 0 1 1 1", "--map"),
        ("0 m.map 2 4 0 0 1 1 1", "2 wide and 4 high"),
        ("0 m.map 4 2", "line 2"),
    ],
)
def test_bench_says_what_is_wrong_and_goes_on(tmp_path, row, message):
    (tmp_path / "m.map").write_text("type octile\nheight 2\nwidth 4\nmap\n....\n....\n")
    (tmp_path / "m.scen").write_text(f"version 1\n{row}")
    (tmp_path / "good.scen").write_text("version 1\n0 m.map 4 2 0 0 1 0 1")
    result = astar("bench", tmp_path / "m.scen", tmp_path / "good.scen")
    assert result.returncode == 2
    assert message in result.stderr
    assert "match  " in result.stdout


def test_bench_takes_a_map_elsewhere_and_the_search_flags():
    scenarios = (ROOT / "docs/rooms.map.scen").read_text()
    assert (
        astar("bench", "-", "--map", "mazes/rooms.map", "-a", "jps", stdin=scenarios).returncode
        == 0
    )
    assert (
        astar("bench", "-", "--map", "mazes/rooms.map", "-c", "4", stdin=scenarios).returncode == 1
    )


def test_bench_counts_zero_for_no_path_as_a_match_and_an_end_on_a_wall_as_a_mismatch(tmp_path):
    (tmp_path / "m.map").write_text("type octile\nheight 1\nwidth 4\nmap\n..@.\n")
    ends = ["0 0 3 0 0", "0 0 2 0 2", "0 0 1 0 1", "0 0 3 0 3", "1 0 0 0 0", "0 0 2 0 0"]
    (tmp_path / "m.scen").write_text("version 1\n" + "".join(f"0 m.map 4 1 {e}\n" for e in ends))
    result = astar("bench", "m.scen", cwd=tmp_path)
    _, row, *mismatches, _, summary = result.stdout.splitlines()
    assert row.split()[:4] == ["mismatch", "6", "4", "8"]
    assert mismatches == [
        "  line 3: 0,0 to 0,2 is published as 2, but found an end that is not on floor",
        "  line 5: 0,0 to 0,3 is published as 3, but found no path",
        "  line 6: 0,1 to 0,0 is published as 0, but found 1",
        "  line 7: 0,0 to 0,2 is published as 0, but found an end that is not on floor",
    ]
    assert summary.startswith("2 of 6 scenarios match")
    assert result.returncode == 1


@pytest.mark.parametrize(
    ("place", "flags"),
    [
        ("set/scenarios/dao/m.map", []),
        ("set/scenarios/dao/maps/dao/m.map", []),
        ("set/maps/dao/m.map", []),
        ("other/m.map", ["--map", "other"]),
        ("other/maps/dao/m.map", ["--map", "other"]),
    ],
)
def test_bench_finds_the_map(tmp_path, place, flags):
    scenarios = "set/scenarios/dao/m.scen"
    files = {
        scenarios: "version 1\n0 maps/dao/m.map 2 1 0 0 1 0 1",
        place: "type octile\nheight 1\nwidth 2\nmap\n..",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert records("bench", scenarios, *flags, cwd=tmp_path)[0]["status"] == "match"


def test_a_trace_lists_what_waits_and_stops_at_its_limit():
    lines = astar("trace", "--open", "--limit", "1", stdin="S.E\n...").stdout.splitlines()
    assert [line.split() for line in lines[1:8]] == [
        ["1", "close", "0,0", "0", "2", "2"],
        ["open", "0,1", "1", "1", "2", "0,0"],
        ["open", "1,0", "1", "3", "4", "0,0"],
        ["waiting", "0,1", "1", "1", "2", "0,0"],
        ["1,0", "1", "3", "4", "0,0"],
        [],
        ["Stopped", "after", "1", "step,", "at", "--limit"],
    ]


def test_compare_shows_the_excess_under_the_flags_given():
    rows = [
        line.split()
        for line in astar(
            "compare", "-f", "tiles", "--step-costs", "2,3", stdin="S99E\n...."
        ).stdout.splitlines()
    ]
    assert rows[1][:5] == ["astar", "manhattan", "10", "0", "5"]
    assert rows[7][:5] == ["greedy", "manhattan", "38?", "+28", "3"]


def test_compare_takes_several_mazes():
    paths = ["mazes/wall.txt", "gone", "mazes/matrix.txt"]
    together = records("compare", *paths, "-j", "2")
    apart = [record for path in paths for record in records("compare", path)]
    assert [r | {"seconds": 0} for r in together] == [r | {"seconds": 0} for r in apart]
    rows = [line.split() for line in astar("compare", *paths).stdout.splitlines()]
    assert [*rows[2][:5], rows[2][-1]] == ["astar", "octile", "56", "0", "4", "mazes/wall.txt"]
    assert ["gone", "(error)"] in rows


@pytest.mark.parametrize("command", ["solve", "reach", "trace", "compare", "bench"])
def test_every_command_gives_a_record_for_a_file_that_is_missing(command):
    [record] = records(command, "gone")
    assert (record["source"], record["status"]) == ("gone", "error")
    assert record["error"] == "no such file or directory"


def test_the_rows_of_compare_are_chosen_in_order_by_names_in_any_case():
    flags = ["-a", "UCS", "-a", "AStar", "-H", "Zero", "-H", "octile"]
    rows = records("compare", "mazes/wall.txt", *flags)
    assert [(row["algorithm"], row["heuristic"]) for row in rows] == [
        ("dijkstra", "zero"),
        ("astar", "zero"),
        ("astar", "octile"),
    ]


def test_compare_refuses_flags_that_fit_no_row_once():
    result = astar("compare", "mazes/wall.txt", "mazes/matrix.txt", "-a", "bfs", "-H", "octile")
    assert (result.returncode, result.stdout, result.stderr.count("astar: ")) == (2, "", 1)


def test_compare_saves_a_titled_panel_for_each_row(tmp_path):
    astar("compare", "mazes/wall.txt", "-a", "bfs", "-a", "greedy", "--save", tmp_path / "a.svg")
    picture = (tmp_path / "a.svg").read_text().lower()
    assert "dijkstra" not in picture
    assert picture.index("bfs") < picture.index("greedy")


@pytest.mark.parametrize("format", ["tiles", "lines", "matrix"])
def test_a_count_gives_the_mazes_of_consecutive_seeds_as_a_batch(format):
    def routes(*flags):
        mazes = astar("generate", "9x11", "-f", format, *flags).stdout
        return [
            (each["rows"], each["cols"], each["moves"]) for each in records("solve", stdin=mazes)
        ]

    together = routes("--seed", "5", "--count", "3")
    assert together == [*routes("--seed", "5"), *routes("--seed", "6"), *routes("--seed", "7")]
    assert together[0][:2] == (9, 11)


def test_the_version_says_how_the_search_runs():
    assert astar("--version").stdout in [
        f"astar {__version__} ({mode})\n" for mode in ("compiled", "interpreted")
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("check - -", "stdin can be read only once"),
        ("solve mazes/wall.txt mazes/matrix.txt --animate", "takes one maze"),
        ("reach mazes/wall.txt mazes/matrix.txt --distances", "add --json"),
        ("solve astar.toml", "holds flags, not a maze"),
    ],
)
def test_a_misuse_is_refused_with_the_way_out(arguments, message):
    result = astar(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize(
    ("maze", "flag", "remark"),
    [("S.#E", "--partial", "ends short of the goal"), ("S.\n.E", "--smooth", "follows the grid")],
)
def test_a_printed_route_that_is_not_the_whole_story_says_so(maze, flag, remark):
    result = astar("solve", "--print", "moves", flag, stdin=maze)
    assert re.fullmatch(r"[RD]+\n", result.stdout)
    assert remark in result.stderr
