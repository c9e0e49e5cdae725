"""`astar explore` on text mazes, by keys and by mouse."""

import shlex
import threading

import pytest
from explorer import exploring
from shell import ROOT, records
from textual import events

from astar_cli import draw, generate, load
from astar_cli.commands.explore.session import Session
from astar_cli.render.screen import plain_text

TUTORIAL = ROOT / "mazes/tutorial.txt"


@pytest.fixture
def written(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="maze.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return name

    return write


def again(view):
    """The record of the command that is printed on leaving."""
    command = plain_text(view.session.parting_words("solve", view.session.options)[0]).removeprefix(
        "Again: astar "
    )
    [record] = records(*shlex.split(command), cwd=".")
    return record


def test_it_opens_on_the_finished_search_with_a_box_for_each_cell():
    with exploring(TUTORIAL) as view:
        assert "Finished 27 closed, 22 open Shortest path: 10 steps, cost 116" in view.text
        assert "Cell 2,2 closed G 0 H 100 F 100 parent none" in view.text
        assert (view.at((1, 6)), view.at((0, 1))) == ("* 44 ↙ 64 108", "24 ↘118 142")
        assert "Space play , . step" in view.text
        view.press("up", "right")
        assert "Cell 1,3 closed G 14 H 94 F 108 parent 2,2" in view.text


def test_each_step_is_told_and_can_be_taken_back(written):
    with exploring(written("s000\nx0xe\n")) as view:
        view.press("home")
        assert "Closed 0,0 because it was the only open cell; opened 0,1 and 1,1." in view.text
        view.press(".")
        assert "1,1 because it was the newest with the lowest F (34); opened 0,2" in view.text
        assert "Open list 0,1 F 34 0,2 F 42" in view.text
        second = view.lines
        assert view.at((0, 2)) == "G 28 ↙ H 14 • F 42"
        view.press(".")
        assert "because it had the lowest F (34); improved 0,2 (G 28 to 20)." in view.text
        assert view.at((0, 2)) == "G 20 ← H 14 ! F 34"
        view.press(",")
        assert view.lines == second
        view.press("end")
        assert "Closed the goal 1,3 at G 34" in view.text


def test_space_plays_to_the_end_and_pauses(written, monkeypatch):
    monkeypatch.setattr("astar_cli.commands.explore.app.FRAME_SECONDS", 1000)  # the test ticks
    with exploring(written("S..E\n")) as view:
        view.press("space")
        assert "Step 0 of 4" in view.text
        assert "Space pause" in view.text
        view.press("space")
        view.app.tick()
        view.settle()
        assert "Step 0 of 4" in view.text
        view.press("space")
        view.app.tick()
        view.settle()
        assert "Finished 4 closed" in view.text
        assert "Space play" in view.text


def test_every_edit_solves_again_and_can_be_undone(written):
    with exploring(written("S..E\n....\n")) as view:
        view.press("right", "w")
        assert "Cell 0,1 wall" in view.text
        assert "5 steps, cost 5" in view.text
        view.press("down", "7")
        assert "5 steps, cost 11" in view.text
        view.press("w")
        assert "No path from 0,0 to 0,3" in view.text
        view.press("u", "u", "u")
        assert "3 steps, cost 3" in view.text
        view.press("left", "up", "w")
        assert "A marked cell cannot be changed" in view.text


def test_a_drag_draws_a_wall_or_moves_an_end(written):
    with exploring(written("S...E\n.....\n.....\n.....\n")) as view:
        view.click((3, 1))
        assert "Cell 3,1" in view.text
        assert "4 steps" in view.text
        view.drag((0, 2), (1, 2), (2, 2))
        assert "10 steps" in view.text
        view.drag((0, 4), (3, 4))
        assert "7 steps" in view.text
        assert view.at((3, 4)).startswith("E")
        view.press("u", "u")
        assert "4 steps" in view.text


def test_among_thin_walls_an_arrow_says_which_side():
    with exploring(ROOT / "mazes/lines.txt") as view:
        assert "11 steps" in view.text
        view.click((1, 2))
        view.press("w")
        assert "Which side of the cell?" in view.text
        view.press("right")
        assert "9 steps" in view.text
        view.press("c")
        assert "allow only 4-way moves" in view.text


def test_the_command_on_leaving_repeats_the_result(written):
    with exploring(
        written("#######\n#@..~>#\n#.....#\n#######\n"), wall="#", start="@", goal=">"
    ) as view:
        view.press("right", "s", "c", "a", "right", "right", "m")
        assert "Is '~' wall or floor" in view.text
        view.press("w")
        assert "a dijkstra h auto (zero) c 8-way" in view.text
        assert "3 steps, cost 3.828" in view.text
        record = again(view)
    assert (record["path"][0], round(record["cost"], 3)) == ([1, 2], 3.828)


def test_the_algorithms_and_heuristics_go_round():
    with exploring(TUTORIAL) as view:
        view.press("h")
        assert "h manhattan" in view.text
        assert "may not be shortest" in view.text
        view.press("a")
        assert "62 closed" in view.text
        view.press("a", "a")
        assert "a jps" in view.text
        assert "cost 116" in view.text
        assert "This search cannot be stepped" in view.text


def test_a_maze_with_doors_shows_its_result():
    flags = {"door": "A..B=a..b", "portal": "1"}
    with exploring(ROOT / "mazes/rules/castle.txt", **flags) as view:
        assert "77 steps" in view.text
        assert "cannot be stepped" in view.text
        assert view.at((5, 6)) == "A"


def test_a_maze_is_drawn_from_nothing_and_saved(written, tmp_path):
    written("precious", "a")
    with exploring() as view:
        view.drag((0, 20), (13, 20))
        view.press("down", "5", "c", "ctrl+s", "a", "enter")
        assert "Replace a?" in view.text
        view.press("n")
        assert (tmp_path / "a").read_text() == "precious"
        view.press("ctrl+s", "enter", "y")
        assert "Saved." in view.text
        assert "26 steps, cost 35.799" in view.text
        assert round(again(view)["cost"], 3) == 35.799
    assert (tmp_path / "a").read_text().splitlines()[7].count("#") == 1


@pytest.mark.parametrize(
    "name", ["tutorial.txt", "lines.txt", "bitmask.txt", "terrain.csv", "matrix.txt", "rooms.map"]
)
def test_what_is_saved_is_solved_alike(name, written):
    ends = {"start": "top-left", "goal": "bottom-right"} if name == "bitmask.txt" else {}
    with exploring(ROOT / "mazes" / name, **ends) as view:
        if not view.session.maze.starts:
            floor = [i for i, ground in enumerate(view.session.maze.ground) if ground]
            for index, key in (floor[0], "s"), (floor[-1], "g"):
                view.session.move_to(divmod(index, view.session.maze.cols))
                view.press(key)
        view.session.move_to(view.session.finding.solution.path[2])
        view.press(*(["w", "up"] if view.session.maze.lattice else ["3"]), "ctrl+s", "b", "enter")
        assert "Saved." in view.text
        assert again(view)["cost"] == view.session.finding.solution.cost


def test_the_input_is_never_replaced(written, tmp_path):
    with exploring(written("S.E\n", "a")) as view:
        view.press("right", "w", "ctrl+s", ".", "/", "a", "enter")
        assert "is the input, which is never changed" in view.text
    assert (tmp_path / "a").read_text() == "S.E\n"


def test_a_large_maze_zooms_pans_and_survives_a_resize(written):
    with exploring(written(draw(generate(101, 101, seed=1)))) as view:
        assert (view.at((0, 1)), view.at((100, 99))) == ("S", "E")
        assert "F" not in "".join(line[:45] for line in view.lines[1:22])
        for _ in range(3):
            view.mouse(events.MouseScrollUp, (0, 1))
        view.press("+", "+")
        assert view.at((0, 1)).startswith("S 0")
        view.press("tab")
        assert view.at((100, 99)).startswith("E")
        before = view.place((100, 99))
        view.drag((97, 97), (98, 98), button=3)
        assert view.place((100, 99)) > before
        view.resize(10, 4)
        view.resize(150, 50)
        assert view.at((100, 99)).startswith("E")
        assert "Open list G H F" in view.text


def test_without_colour_glyphs_tell_the_cells_apart(written):
    with exploring(written("S" + "." * 29 + "\n" + "#" * 29 + "E\n"), coloured=False) as view:
        assert (view.at((0, 5)), view.at((1, 5))) == ("*", "██")
        view.press("home", ".")
        assert [view.at((0, col)) for col in range(4)] == ["S", "░░", "▒▒", "·"]


def test_names_are_shown_as_text(written):
    with exploring(written("S.E\n", "[red]\x1b:x:.txt")) as view:
        assert view.lines[0].startswith("[red]\\x1b:x:.txt")
        view.press("?")
        assert "Ctrl-S Save the maze as text." in view.text
        assert "! one that it improved." in view.text


def test_the_keys_work_during_a_long_search(monkeypatch):
    may_finish, work_out = threading.Event(), Session.work_out
    with exploring(TUTORIAL) as view:
        monkeypatch.setattr(Session, "work_out", lambda *a: may_finish.wait() and work_out(*a))
        try:
            view.press("right", "w", "down", waits=False)
            view.run(view.pilot.pause(0))
            assert "Working" in view.text
            assert "Cell 3,3" in view.text
        finally:
            may_finish.set()
        view.settle()
        assert "cost 116" in view.text
        assert not view.session.maze.is_open((2, 3))
    assert load(TUTORIAL).is_open((2, 3))


@pytest.mark.parametrize(
    ("layout", "arrow", "steps"), [("odd-r", "↖", 2), ("even-r", "↗", 1), ("odd-q", "↑", 2)]
)
def test_hexagons_are_staggered_and_can_be_edited(written, layout, arrow, steps):
    with exploring(written("S..\n.E.\n...\n"), hex=layout, algorithm="dijkstra") as view:
        assert f"Shortest path: {steps} step" in view.text
        assert arrow in view.at((1, 0))
        view.click((1, 2))
        assert "Cell 1,2" in view.text
        view.press("g", "left", "w", "c")
        assert "always has six neighbours" in view.text
        assert "c 6-way" in view.text
        view.press("ctrl+s", "b", "enter")
        assert f"cost {again(view)['cost']}" in view.text


def test_a_shifted_row_is_drawn_and_clicked_half_a_cell_along(written):
    with exploring(written("S..\nE..\n"), hex="odd-r") as view:
        [(start, _), (goal, y)] = [
            (line.index(end), y)
            for y, line in enumerate(view.lines[:16])
            for end in (" S ", " E ")
            if end in line
        ]
        assert goal - start == view.app.view.zoom.across // 2
        view.run(view.pilot.click(offset=(goal + 9, y)))
        view.settle()
        assert "Cell 1,0" in view.text


def test_any_way_out_can_be_the_goal(written):
    with exploring(written("#####.#\n#......\n#.###.#\n#####.#\n")) as view:
        assert "Or press e for any way out." in view.text
        view.click((2, 1))
        view.press("s", "e")
        assert "Shortest path: 6 steps" in view.text
        assert view.at((0, 5)).startswith("E")
        assert again(view)["cost"] == 6
        view.press("down", "w")
        assert "Shortest path: 1 step" in view.text
        view.press("u", "u")
        assert "press g for the goal" in view.text


def test_a_closed_border_has_no_way_out_until_one_is_drawn(written):
    with exploring(written("#####\n#S.E#\n#####\n")) as view:
        view.press("e")
        assert "The border has no opening" in view.text
        view.press("left", "w", "e")
        assert "Shortest path: 1 step" in view.text


def test_the_command_on_leaving_overrules_a_wall_of_astar_toml(written):
    written('wall = "#"\nstart = "@"\nconnectivity = 8\n', "astar.toml")
    with exploring(written("@#.\n.#E\n")) as view:
        view.press("right", "m", "f")
        assert "Shortest path: 2 steps, cost 2.414" in view.text
        assert round(again(view)["cost"], 3) == 2.414


@pytest.mark.parametrize(
    ("most", "told"), [(1, "even the start's F is above"), (3, "nowhere left to go within")]
)
def test_a_search_that_the_most_cost_ends_says_so(written, most, told):
    with exploring(written("S#E\n...\n"), max_cost=most) as view:
        assert f"{told} --max-cost." in view.text


def test_a_narrow_window_still_shows_how_to_quit():
    with exploring(TUTORIAL) as view:
        assert "+ - zoom ? all keys q quit" in view.text
        view.resize(40, 12)
        assert "Space play ? all keys q quit" in view.text
        view.resize(60, 20)
        assert view.lines[0].rstrip().endswith("c 8-way")
