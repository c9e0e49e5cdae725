"""Where `--save` writes, and what it must never write over."""

import os
import shutil

import pytest
from pypdf import PdfReader
from shell import ROOT, astar

ENDS = ["--start=-1.5,2m", "--goal", "4,0.5m"]
TWO_MAZES = "2 3\nS.E\n...\n2 3\nS#E\n...\n"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def office(tmp_path):
    for name in ("office.yaml", "office.png"):
        shutil.copy(ROOT / "mazes" / name, tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "arguments",
    [
        ["solve", "office.yaml", *ENDS, "--save", "./"],
        ["solve", "office.yaml", *ENDS, "--save", "office.png"],
        ["solve", "-", *ENDS, "--save", "office.png"],
        ["reach", "office.yaml", ENDS[0], "--save", "office.png"],
        ["compare", "office.yaml", *ENDS, "-a", "astar", "--save", "office.png"],
        ["check", "office.yaml", "-", *ENDS, "--save", "office.png"],
    ],
)
def test_the_picture_of_a_map_is_an_input(office, arguments):
    before = contents(office)
    result = astar(
        *arguments,
        cwd=office,
        stdin="R" if "check" in arguments else before["office.yaml"].decode(),
    )
    assert (result.returncode, contents(office)) == (2, before)
    assert "office.png, which is an input" in result.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("order", [1, -1])
def test_no_maze_of_a_batch_is_saved_over_a_file_that_another_names(office, jobs, order):
    (office / "office.yaml").rename(office / "map.yaml")
    (office / "office.txt").write_text("S.E")
    before = contents(office)
    paths = ["office.txt", "map.yaml"][::order]
    result = astar("solve", *paths, "--save", ".", "-j", jobs, cwd=office)
    assert "office.png, which is an input" in result.stderr
    assert contents(office) == before


def test_a_config_file_is_an_input(tmp_path):
    (tmp_path / "m.txt").write_text("S.E")
    (tmp_path / "astar.toml").write_text("connectivity = 8")
    os.link(tmp_path / "astar.toml", tmp_path / "link.svg")
    before = contents(tmp_path)
    for flags in ([], ["--config", "link.svg"]):
        assert astar("solve", "m.txt", *flags, "--save", "link.svg", cwd=tmp_path).returncode == 2
    assert contents(tmp_path) == before


def test_a_maze_on_stdin_is_still_solved_after_it_is_looked_at(tmp_path):
    assert astar("solve", "--save", "out/", cwd=tmp_path, stdin="S.E").returncode == 0
    assert os.listdir(tmp_path / "out") == ["stdin.png"]


@pytest.mark.parametrize(
    ("files", "pictures"),
    [
        ({"a.txt": TWO_MAZES, "a#1.txt": "S.E"}, ["a#1.txt", "a.txt#1", "a.txt#2"]),
        (
            {"a.txt": TWO_MAZES, "a#1": "S.E", "a.txt#2": "S.E"},
            ["a#1", "a.txt#1", "a.txt#2", "a.txt#2~2"],
        ),
        ({"A.txt": "S.E", "a.csv": "S,E"}, ["A.txt", "a.csv"]),  # for disks that ignore case
        ({"a#1.txt": "S.E", "a#2.txt": "S.E"}, ["a#1", "a#2"]),
        ({"stdin": "S.E", "-": None}, ["stdin", "stdin~2"]),
    ],
)
def test_two_mazes_never_share_a_picture(tmp_path, files, pictures):
    for name, text in files.items():
        if text:
            (tmp_path / name).write_text(text)
    assert astar("solve", *files, "--save", "out/", cwd=tmp_path, stdin="SE").returncode == 0
    assert sorted(os.listdir(tmp_path / "out")) == sorted(f"{name}.png" for name in pictures)


def pages(path):
    return [page.extract_text().splitlines() for page in PdfReader(path).pages]


def test_a_worksheet_and_its_key_are_two_commands(tmp_path):
    flags = ["-f", "lines", "--count", "3", "--seed", "1", "--save", "sheet.pdf", "--title", "Łódź"]
    (tmp_path / "mazes.txt").write_text(astar("generate", "5x6", *flags, cwd=tmp_path).stdout)
    result = astar("solve", "mazes.txt", "--save", "key.pdf", cwd=tmp_path)
    assert result.stdout.endswith("3 mazes: 3 solved\n")
    sheet, key = pages(tmp_path / "sheet.pdf"), pages(tmp_path / "key.pdf")
    assert [page[:3] for page in sheet] == [["Łódź", f"Maze {n}", f"seed {n}"] for n in (1, 2, 3)]
    assert [page[:2] for page in key] == [[f"Maze {n}", f"mazes.txt#{n}"] for n in (1, 2, 3)]


def test_a_marked_set_has_a_page_for_each_answer_with_its_name_and_its_mark(tmp_path):
    answers = {"Żaneta": "RR", "Δάφνη": "DRRU", "Иван": "RU", "王": "R rigth R"}
    for name, text in {"maze": "S.E\n...", **answers}.items():
        (tmp_path / name).write_text(text)
    result = astar("check", "maze", *answers, "--save", "marks.pdf", "--title", "7B", cwd=tmp_path)
    found = pages(tmp_path / "marks.pdf")
    assert [(title, name, mark.partition(":")[0]) for title, name, mark, *_ in found] == [
        ("7B", "Żaneta", "Shortest"),
        ("7B", "Δάφνη", "Longer"),
        ("7B", "Иван", "Illegal at step 2"),
        ("7B", "?", "Unreadable"),
    ]
    assert "'rigth'" in found[3][2]
    assert "marks.pdf: note: the font lacks '王'" in result.stderr
    assert result.returncode == 2


def test_letters_missing_from_a_folder_of_pictures_are_noted_once_also_with_workers(tmp_path):
    mazes = ["mazes/wall.txt", "mazes/tutorial.txt"]
    result = astar("solve", *mazes, "-j", "2", "--save", tmp_path, "--title", "迷路")
    assert (result.returncode, result.stderr.count("the font lacks '迷路'")) == (0, 1)


@pytest.mark.parametrize("command", [["solve", "mazes/wall.txt"], ["generate", "5x5"]])
def test_a_title_needs_a_picture(command):
    result = astar(*command, "--title", "Week 3")
    assert (result.returncode, result.stdout) == (2, "")
    assert "--title goes with --save" in result.stderr


def test_a_pdf_has_a_page_for_each_maze_that_was_read_also_with_workers(tmp_path):
    paths = ["mazes/wall.txt", "gone", "mazes/no-path.txt"]
    for jobs in "12":
        astar("solve", *paths, "-j", jobs, "--save", tmp_path / f"{jobs}.pdf")
    assert len(pages(tmp_path / "1.pdf")) == 2
    assert (tmp_path / "1.pdf").read_bytes() == (tmp_path / "2.pdf").read_bytes()


def test_generated_mazes_are_saved_unsolved(tmp_path):
    astar("generate", "9x9", "--save", "one.svg", cwd=tmp_path)
    assert 'stroke="#ff8700"' not in (tmp_path / "one.svg").read_text()  # the route
    astar("generate", "9x9", "--count", "2", "--save", "out/", cwd=tmp_path)
    assert sorted(os.listdir(tmp_path / "out")) == ["maze#1.png", "maze#2.png"]
    result = astar("generate", "9x9", "--count", "2", "--save", "two.png", cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")


def test_missing_letters_are_not_noted_under_quiet(tmp_path):
    result = astar("solve", "mazes/wall.txt", "-q", "--save", tmp_path / "a.png", "--title", "迷路")
    assert (result.returncode, result.stderr) == (0, "")
