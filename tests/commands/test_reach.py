"""`reach` agrees with the oracle on every cell, and says what is missed."""

from random import Random

import oracle
import pytest
from PIL import Image
from shell import astar, records

from astar_cli import Maze, MazeError, Rule, draw, parse, reach, save

LEVEL = "#######\n#@.$#$#\n#.#.###\n#######"
FLAGS = ["--start", "@", "--wall", "#", "--require", "$"]


@pytest.mark.parametrize("connectivity", [4, 8])
def test_every_cost_is_the_oracles(connectivity):
    rng, rules = Random(connectivity), {"connectivity": connectivity, "step_costs": (10, 14)}
    for _ in range(100):
        grid, start, wanted = oracle.random_grid(rng, costs=rng.choice([(1,), (1, 2, 9)]))
        every = oracle.distances(grid, start, **rules)
        within = rng.choice([None, rng.choice(list(every.values()))])
        costs = {cell: cost for cell, cost in every.items() if within is None or cost <= within}
        found = reach(Maze.from_rows(grid), start=start, within=within, require=[wanted], **rules)
        assert found.distances == [
            [costs.get((row, col)) for col in range(len(grid[0]))] for row in range(len(grid))
        ]
        assert (found.reachable, found.max_cost) == (len(costs), max(costs.values()))
        assert costs[found.farthest] == found.max_cost
        assert found.missed == ([] if wanted in costs else [wanted])


def test_a_sealed_pickup_is_missed_and_shown():
    result = astar("reach", *FLAGS, stdin=LEVEL)
    assert result.returncode == 1
    assert result.stdout.splitlines()[:8] == [
        *("#######", "#@12#!#", "#1#3###", "#######", ""),
        "Reached 5 of 6 cells; the farthest is 2,3, at cost 3",
        "! Missed 1 of 2 required cells: 1,5",
        "0123 is the cost, in bands of 1",
    ]
    assert astar("reach", *FLAGS, stdin=LEVEL.replace("$#$", "$.$")).returncode == 0


def test_the_record_has_distances_only_when_asked():
    [brief], [full] = (
        records("reach", *FLAGS, *more, stdin=LEVEL) for more in ([], ["--distances"])
    )
    assert list(brief.values())[1:7] == ["missed", 5, [2, 3], 3, [[1, 5]], None]
    assert full["distances"][1] == [None, 0, 1, 2, None, None, None]


def test_distances_are_a_csv_grid_up_to_and_including_the_bound():
    result = astar("reach", "--distances", "--within", "2.5", stdin="S,1.5,1\n-1,9,1")
    assert result.stdout == "0,1.5,2.5\n,,\n"


def test_several_mazes_give_the_same_rows_on_any_number_of_processes():
    paths = ["mazes/wall.txt", "mazes/no-path.txt", "--require", "1,9", "--csv"]
    one, two = (astar("reach", *paths, "-j", jobs).stdout for jobs in (1, 2))
    assert one == two
    assert one.splitlines()[2].startswith("mazes/no-path.txt,missed,10,")
    assert astar("reach", *paths[:2], "--distances").returncode == 2


def test_costs_fall_in_round_bands_and_the_mazes_own_digits_go():
    found = reach(parse("S" + "0" * 44 + "1"))
    assert draw(found) == "S0000" + "".join(str(band) * 5 for band in range(1, 9)) + "#\n"
    assert "012345678 is the cost, in bands of 5" in draw(found, stats=True)


def test_the_saved_heat_map_has_a_colour_a_band_and_a_key(tmp_path, monkeypatch):
    monkeypatch.setattr("astar_cli.render.scene.SMALL_MAZE", 0)  # no rulers, so no margin
    found = reach(Maze.from_rows([[1, 1, 1, None, 1]]), start=(0, 0))
    for name in ("a.png", "a.svg"):
        save(found, tmp_path / name)
    with Image.open(tmp_path / "a.png") as image:
        colours = [bytes(image.getpixel((40 * col + 2, 2))).hex() for col in range(5)]
    assert colours == ["ffffaf", "d7ffaf", "afffaf", "3a3a3a", "ffffff"]
    assert (tmp_path / "a.svg").read_text().count("+</text>") == 3


@pytest.mark.parametrize(
    ("place", "problem"), [("?", "no cell holds"), ("9,9", "outside the grid")]
)
def test_a_requirement_that_names_nothing_is_an_error(place, problem):
    with pytest.raises(MazeError, match=problem):
        reach(parse("S.E"), require=place)


def test_a_small_maze_shows_each_cost_in_full():
    assert draw(reach(parse("S,12\n-1,3"))) == " S0  12\n###  15\n"


def test_one_cell_may_be_required_by_itself():
    assert reach(parse("S#E"), require=(0, 2)).missed == [(0, 2)]


def test_a_required_cell_is_missed_if_the_mover_can_only_slide_over_it():
    flags = ["--start", "@", "--wall", "#", "--ice", "~X", "--require", "X"]
    result = astar("reach", *flags, stdin="#@~~X~#")
    assert result.returncode == 1
    assert "The mover can slide over 0,4, but cannot stop there." in result.stdout
    assert astar("reach", *flags, stdin="#@~~~X#").returncode == 0


def test_a_required_cell_needs_a_route_that_the_rule_accepts():
    class AtLeastThreeSteps(Rule):
        start = 0

        def step(self, state, here, there):
            return state + 1

        def accepts(self, state):
            return state >= 3

    maze, flags = parse("S.E"), {"require": (0, 1), "rule": AtLeastThreeSteps()}
    assert [reach(maze, within=cost, **flags).missed for cost in (2, 3)] == [[(0, 1)], []]
    assert reach(maze, **flags).distances == [[0, 1, 2]]


PIT = "#########\n#@..$...#\n#.#v###.#\n#.#..##X#\n#########"
PIT_FLAGS = ["--start", "@", "--wall", "#", "--floor", ".$", "--one-way", "v", "--escape", "X"]


def test_the_report_shades_the_traps_and_gives_a_way_in():
    result = astar("reach", *PIT_FLAGS, stdin=PIT)
    assert result.returncode == 1
    assert result.stdout.splitlines()[:9] == [
        *("#########", "#@**$...#", "#.#▓###.#", "#.#▓▓##X#", "#########", ""),
        "Reached 14 of 14 cells; the farthest is 3,7, at cost 8",
        "▓ 3 traps, with no way out: 2,3 3,3 3,4",
        "* A shortest way in ends at 2,3: 3 steps, cost 3, RRD",
    ]
    safe = astar("reach", *PIT_FLAGS, stdin=PIT.replace("..##X", "....X"))
    assert safe.returncode == 0
    assert "No traps: there is always a way out" in safe.stdout


def test_the_records_have_the_traps(tmp_path):
    (tmp_path / "pit.txt").write_text(PIT)
    (tmp_path / "astar.toml").write_text('start = "@"\nfloor = ".$"\none-way = "v"\nescape = "X"')
    [record] = records("reach", tmp_path / "pit.txt")
    assert (record["status"], record["traps"]) == ("missed", [[2, 3], [3, 3], [3, 4]])
    head, row = astar("reach", tmp_path / "pit.txt", "--csv").stdout.splitlines()
    assert (head.split(",")[-1], row.split(",")[-1]) == ("traps", "3")
    assert "(3 traps)" in astar("reach", tmp_path / "pit.txt", "--table").stdout
    [unasked] = records("reach", *FLAGS, stdin=LEVEL)
    assert (unasked["traps"], unasked["problem"]) == (None, None)


def test_the_record_says_why_a_cell_that_is_entered_is_missed():
    flags = "--start", "@", "--floor", ".", "--ice", "~", "--require", "0,1"
    [record] = records("reach", *flags, stdin="@~.\n###")
    assert record["problem"] == "the mover can slide over 0,1, but cannot stop there"


def test_a_picture_shades_the_traps(tmp_path):
    maze = parse(PIT, start="@", goal="X", floor=".$", one_way="v")
    pink = {}
    for name, way_out in ("trapped", "X"), ("safe", [(3, 4), "X"]):
        save(reach(maze, escape=way_out), tmp_path / f"{name}.png")
        with Image.open(tmp_path / f"{name}.png") as picture:
            colours = picture.convert("RGB").getcolors(1 << 20)
        pink[name] = sum(count for count, colour in colours if colour == (255, 135, 175))
    assert pink["trapped"] > 1000 and pink["safe"] == 0
