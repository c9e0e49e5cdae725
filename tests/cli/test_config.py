"""astar.toml, for the commands and for `load`."""

import shutil

import pytest
from shell import ROOT, astar, records

from astar_cli import MazeError, load, parse, solve
from astar_cli.commands.reach import ReachOptions
from astar_cli.commands.solve.options import SolveOptions
from astar_cli.options.settings import Section
from astar_cli.parsers.config import KEYS

# Round the R it is 8 steps, or 4 + 2 x sqrt 2 with diagonals. Through it, it is 4.
LEVEL = """\
XXXXXXX
X@.R.>X
X.XXX.X
X.....X
XXXXXXX
"""
SYMBOLS = 'wall = "XR"\nfloor = "."\nstart = "@"\ngoal = ">"\n'


@pytest.fixture
def write(tmp_path):
    def write_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())

    return write_files


@pytest.fixture
def costs(tmp_path):
    return lambda *arguments, **options: [
        record["cost"] for record in records("solve", *arguments, cwd=tmp_path, **options)
    ]


def test_the_keys_are_the_flags_for_reading_moving_and_searching():
    flags = {
        option.key
        for options in (SolveOptions.options, ReachOptions.options)
        for option in options.values()
        if option.section not in (None, Section.OUTPUT)
    }
    assert flags - {"config", "no-config"} == KEYS.keys()


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_each_maze_has_the_file_of_its_own_folder(write, costs, jobs):
    write({"a/1.txt": LEVEL, "a/astar.toml": SYMBOLS, "a/below/1.txt": LEVEL, "b/1.txt": LEVEL})
    write({"b/astar.toml": SYMBOLS.replace("XR", "X").replace('"."', '".R"')})
    assert costs("a", "b", "-j", jobs) == [8, None, 4]
    assert costs("b/1.txt", "b/astar.toml", "-j", jobs) == [4]  # as the shell expands b/*


def test_a_flag_replaces_its_key_and_leaves_the_others(write, costs):
    write({"m.txt": LEVEL, "astar.toml": SYMBOLS + 'step-costs = "10,14"'})
    assert costs("m.txt") == [80]
    assert costs("m.txt", "--wall", "X", "--floor", ".R") == [40]
    assert costs("m.txt", "--goal", "3,1", "--floor", ".>", "--step-costs", "3,4") == [6]


def test_config_names_another_file_and_no_config_none(write, costs, tmp_path):
    write({"m.txt": LEVEL, "astar.toml": SYMBOLS, "x.toml": SYMBOLS + "step-costs = [2, 3]"})
    assert costs(".", "--config", "x.toml") == [16]
    assert costs("--config", "x.toml", stdin=LEVEL) == [16]
    assert costs("m.txt", "--no-config") == costs(stdin=LEVEL) == [None]
    for flags in (["--config", "gone.toml"], ["--config", "x.toml", "--no-config"]):
        result = astar("solve", "m.txt", *flags, cwd=tmp_path)
        assert (result.returncode, result.stdout, result.stderr.count("astar: ")) == (2, "", 1)


@pytest.mark.parametrize(
    "arguments", ["1.txt", ".", ". --csv", ". --grid", ". --print cost", ". -j 2", "1.txt --json"]
)
def test_a_note_says_so_once(write, tmp_path, arguments):
    write({"1.txt": LEVEL, "2.txt": LEVEL, "3.txt": LEVEL, "astar.toml": SYMBOLS})
    result = astar("solve", *arguments.split(), cwd=tmp_path)
    assert (result.returncode, (result.stdout + result.stderr).count("astar.toml")) == (0, 1)


def test_a_refusal_under_a_config_file_names_it(write, tmp_path):
    write({"m.txt": LEVEL.replace("R", "?"), "astar.toml": SYMBOLS})
    assert "using the flags in astar.toml" in astar("solve", "m.txt", cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("config", "flags"),
    [
        ("connectivity = 8\ncorners = 'Avoid'", "-c 8 --corners avoid"),
        ("connectivity = '8'\nstep-costs = [10, 14]", "-c 8 --step-costs 10,14"),
        ("algorithm = 'UCS'\nties = 'oldest'", "-a dijkstra --ties oldest"),
        ("turn-cost = 2.5\nfacing = 'e'", "--turn-cost 2.5 --facing E"),
        ("via = ['3,3', '2,1']", "--via 3,3 --via 2,1"),
        ("visit-all = true\nreturn = true\nsmooth = false", "--visit-all --return"),
        ("[cost]\n'>' = 7", "--cost >=7"),
        ("portal = ['2,1=2,5']\nwrap = true", "--portal 2,1=2,5 --wrap"),
        ("lines = '2..4'\ndelimiter = 'none'", "--lines 2..4 --delimiter none"),
    ],
)
def test_a_key_means_what_its_flag_does_also_in_load(write, tmp_path, config, flags):
    write({"m.txt": LEVEL, "astar.toml": SYMBOLS + config, "symbols.toml": SYMBOLS})
    [by_key] = records("solve", "m.txt", cwd=tmp_path)
    [by_flag] = records("solve", "m.txt", "--config", "symbols.toml", *flags.split(), cwd=tmp_path)
    assert by_key["status"] == "solved"
    assert by_key | {"notes": []} == by_flag | {"notes": []}
    solution = solve(load(tmp_path / "m.txt"))
    assert (solution.cost, solution.expanded) == (by_key["cost"], by_key["expanded"])


def test_load_takes_keywords_over_keys_and_another_file_or_none(write, tmp_path):
    write({"m.txt": LEVEL, "astar.toml": SYMBOLS, "x.toml": SYMBOLS + "step-costs = '2,3'"})
    path = tmp_path / "m.txt"
    assert load(path).notes == [f"using the flags in {tmp_path / 'astar.toml'}"]
    assert solve(load(path, wall="X", floor=".R")).cost == 4
    assert solve(load(path, config=tmp_path / "x.toml")).cost == 16
    assert solve(load(path, config=tmp_path / "x.toml"), step_costs=(1, 2)).cost == 8
    with pytest.raises(MazeError, match="'R'"):
        load(path, config=False)


def test_keys_that_a_command_has_no_use_for_are_passed_over(write, tmp_path):
    config = SYMBOLS + "algorithm = 'dfs'\nvia = '3,3'\nsmooth = true\nwithin = 7"
    write({"m.txt": LEVEL, "astar.toml": config, "answer": "DDRRRRUU"})
    assert records("reach", "m.txt", cwd=tmp_path)[0]["reachable"] == 9
    assert records("check", "m.txt", "answer", cwd=tmp_path)[0]["status"] == "shortest"
    assert records("trace", "m.txt", cwd=tmp_path)[-1]["g"] == 8
    assert "astar" in {row["algorithm"] for row in records("compare", "m.txt", cwd=tmp_path)}


@pytest.mark.parametrize("goal", ['">"', '[">", "!", "0,0"]'])
def test_in_reach_a_goal_symbol_is_floor(write, tmp_path, goal):
    write({"m.txt": LEVEL, "astar.toml": f'floor = "."\nstart = "@"\ngoal = {goal}'})
    assert records("reach", "m.txt", cwd=tmp_path)[0]["reachable"] == 11


def test_keys_that_a_format_has_no_use_for_are_passed_over(write, costs, tmp_path):
    names = ["picture.png", "dungeon.tmx"]
    for name in names:
        shutil.copy(ROOT / "mazes" / name, tmp_path)
    alone = costs(*names)
    config = SYMBOLS.replace('"."', '[".", "light"]') + "door = 'D=k'\nthreshold = 128\n"
    write({"m.txt": LEVEL, "i.txt": LEVEL.replace("R", "i"), "astar.toml": config})
    assert None not in alone
    assert costs(*names, "m.txt", "i.txt") == [*alone, 8, None]  # "light" names no symbol i


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(write, costs, encoding):
    write({"m.txt": LEVEL, "astar.toml": SYMBOLS.replace("\n", "\r\n").encode(encoding)})
    assert costs("m.txt") == [8]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("walls = '#'", "unknown key 'walls'; did you mean 'wall'?"),
        ("step_costs = '1,2'", "did you mean 'step-costs'?"),
        ("save = 'out.png'", "unknown key 'save'"),
        ("json = true", "unknown key 'json'"),
        ("[astar]\nwall = '#'", "unknown table 'astar'"),
        ("wall = #", "line 1"),
        ("format = 'tyles'", "there is no format 'tyles'"),
        ("wrap = 'yes'", "wrap is true or false"),
        ("start = [1, 1]", 'start takes a cell as "2,3"'),
        ("wall = [['#']]", "wall takes"),
        ("size = 1.5", "size is a whole number"),
        ("threshold = 300", "from 1 to 255"),
        ("connectivity = 6", "is one of 4, 8"),
        ("door = 'D'", "DOOR=KEY"),
    ],
)
def test_a_bad_file_is_named_once_and_fails_only_its_own_mazes(write, tmp_path, config, message):
    write({"a/1.txt": "S.E", "a/2.txt": "S.E", "a/astar.toml": config, "b.txt": "S.E"})
    result = astar("solve", "a", "b.txt", cwd=tmp_path)
    assert "1 solved, 2 failed" in result.stdout
    line = result.stderr.replace("\\", "/").replace("\n  ", "; ")
    assert line.startswith("astar: a/astar.toml: ")
    assert line.count("\n") == 1
    assert message in line
    with pytest.raises(MazeError, match=r"astar\.toml"):
        load(tmp_path / "a/1.txt")


def test_a_flag_may_rely_on_a_key(write, costs):
    write({"m.txt": LEVEL, "astar.toml": SYMBOLS + "visit-all = true"})
    assert costs("m.txt", "--return") == [16]


def test_a_required_goal_mark_is_still_the_goal(write, tmp_path):
    write({"m.txt": "S..E", "astar.toml": "require = 'E'"})
    assert solve(load(tmp_path / "m.txt")).cost == 3
    assert records("reach", "m.txt", "--within", "2", cwd=tmp_path)[0]["missed"] == [[0, 3]]


@pytest.mark.parametrize("keyword", ["turn_cost", "cost", "connectivity"])
def test_load_and_parse_refuse_a_keyword_that_is_not_for_reading(keyword):
    for read, maze in ((load, ROOT / "mazes/wall.txt"), (parse, "S.E")):
        with pytest.raises(TypeError, match=f"unexpected keyword argument '{keyword}'"):
            read(maze, **{keyword: 8})


def test_the_symbol_of_an_end_that_a_flag_replaces_is_floor(tmp_path):
    (tmp_path / "astar.toml").write_text('wall = "#"\nfloor = ".$"\nstart = "@"\ngoal = "X"\n')
    (tmp_path / "m.txt").write_text("#.@.X.$#\n")
    flags = ["--start", "0,1", "--goal", "$"]
    assert records("solve", "m.txt", *flags, cwd=tmp_path)[0]["cost"] == 5
    assert solve(load(tmp_path / "m.txt", start=(0, 1), goal="$")).cost == 5
    [walled] = records("solve", "m.txt", *flags, "--wall", "#X", cwd=tmp_path)
    assert walled["status"] == "unsolvable"
