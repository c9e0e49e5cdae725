"""Signals, pipes, terminals and limits, on real processes."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from shell import (
    ENVIRONMENT,
    ROOT,
    astar,
    eventually,
    on_terminal,
    screen_after,
    started,
    terminal_output,
    unix_only,
)

pytestmark = unix_only
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc or /dev/full")

SLOW = ["--start", "0,0", "--goal", "bottom-right", "-c", "8", "-H", "euclidean"]


@pytest.fixture(scope="module")
def big(tmp_path_factory):
    """A maze whose search, under SLOW, lasts long enough to be interrupted."""
    path = tmp_path_factory.mktemp("big") / "big.txt"
    path.write_text(("." * 6000 + "\n") * 5998 + "#" * 6000 + "\n" + "." * 6000)
    return path


def running_in_group(leader):
    """The live processes in a group."""
    members = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, group = stat.read_text().rpartition(")")[2].split()[:3]
        except OSError:
            continue
        if int(group) == leader and state != "Z":
            members.append(int(stat.parent.name))
    return members


def test_ctrl_c_mid_search_ends_with_130_and_clears_the_progress(big):
    with on_terminal("solve", big, *SLOW) as (process, read):
        read(until="cells expanded")
        process.send_signal(signal.SIGINT)
        shown = read()
        assert process.wait() == 130
    screen = screen_after(shown)
    assert ("".join(screen.display).strip(), screen.cursor.hidden) == ("", False)


@linux_only
@pytest.mark.parametrize(("victim", "status"), [("group", 130), ("parent", -9), ("workers", 2)])
def test_no_worker_is_left_behind(big, victim, status):
    with started("solve", "mazes/wall.txt", *[big] * 20, *SLOW, "--json", "-j", "2") as process:
        process.stdout.readline()
        if victim == "group":
            os.killpg(process.pid, signal.SIGINT)
        for member in running_in_group(process.pid) if victim != "group" else ():
            if (member == process.pid) == (victim == "parent"):
                os.kill(member, signal.SIGKILL)
        assert process.wait(30) == status
        eventually(lambda: not running_in_group(process.pid))
        complaints = process.stderr.read()
    assert b"Traceback" not in complaints
    assert (b"worker process died" in complaints) == (victim == "workers")


@pytest.mark.parametrize(
    "arguments",
    [
        ["generate", "1001x1001", "--seed", "1"],
        ["solve", *["mazes/labyrinth.txt"] * 500, "--json", "-j", "2"],
        ["trace", "BIG", *SLOW],
    ],
)
def test_a_closed_pipe_ends_quietly(arguments, big):
    with started(*(big if argument == "BIG" else argument for argument in arguments)) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (141, b"")


@linux_only
@pytest.mark.parametrize("arguments", [["solve", "mazes/no-path.txt"], ["formats"], ["--help"]])
def test_a_full_disk_is_an_error(arguments):
    with open("/dev/full", "w") as full:
        result = astar(*arguments, stdout=full)
    assert (result.returncode, result.stderr) == (
        2,
        "astar: cannot write the output: no space left on device\n",
    )


@pytest.mark.parametrize("command", ["solve", "trace", "compare"])
def test_a_terminal_on_stdin_is_not_waited_for(command):
    shown, status = terminal_output(command)
    assert status == 2
    assert f"astar {command} maze.txt" in shown


def test_quick_work_shows_no_progress():
    assert "\r" not in terminal_output("solve", "mazes/wall.txt", "mazes/matrix.txt")[0]


def limited(kilobytes):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_AS, (1024 * kilobytes,) * 2)


@linux_only
def test_an_endless_input_is_refused():
    result = astar("solve", "/dev/zero", preexec_fn=limited(4_000_000))
    assert result.returncode == 2
    assert "the limit is 1 GiB" in result.stderr


@linux_only
def test_running_out_of_memory_is_an_error_and_the_batch_goes_on(big):
    result = astar("solve", big, "mazes/matrix.txt", *SLOW, preexec_fn=limited(400_000))
    assert result.returncode == 2
    assert "out of memory" in result.stderr
    assert "1 solved, 1 failed" in result.stdout


def test_completion_offers_commands_and_choices():
    def offered(words):
        env = {
            "_ASTAR_COMPLETE": "bash_complete",
            "COMP_WORDS": words,
            "COMP_CWORD": str(words.count(" ")),
        }
        return astar(env=env).stdout.split()

    assert offered("astar tr") == ["plain,trace"]
    assert offered("astar solve --corners s") == ["plain,squeeze"]


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_is_cut_short_is_an_error(unbuffered, tmp_path):
    def limit_files():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    env = {"PYTHONUNBUFFERED": unbuffered, "PYTHONDONTWRITEBYTECODE": "1"}
    with open(tmp_path / "maze.txt", "w") as file:
        arguments = ["generate", "301x301", "--seed", "1"]
        result = astar(*arguments, stdout=file, env=env, preexec_fn=limit_files)
    assert (result.returncode, result.stderr) == (
        2,
        "astar: cannot write the output: file too large\n",
    )


def run_with_workers(tmp_path, start_method, patch):
    """Solve two mazes with -j 2, after running `patch` in the parent and in each worker."""
    script = tmp_path / "launch.py"
    script.write_text(
        "import multiprocessing, os, signal, time, warnings\n"
        "from astar_cli.__main__ import main\n"
        f"{dedent(patch)}\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({start_method!r})\n"
        "    main()\n"
    )
    command = [sys.executable, script, "solve", *["mazes/wall.txt"] * 2, "--csv", "-j", "2"]
    options = {"cwd": ROOT, "env": ENVIRONMENT, "start_new_session": True, "timeout": 60}
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize("start_method", ["fork", "forkserver", "spawn"])
def test_ctrl_c_while_a_worker_starts_is_not_lost(tmp_path, start_method):
    patch = """
        start = multiprocessing.Process.start
        def interrupted_start(process):
            start(process)
            time.sleep(0.03)  # the worker is by now importing
            os.killpg(0, signal.SIGINT)
            time.sleep(0.3)
        multiprocessing.Process.start = interrupted_start
    """
    result = run_with_workers(tmp_path, start_method, patch)
    assert (result.returncode, result.stderr.strip()) == (130, "")


@pytest.mark.parametrize("start_method", ["fork", "forkserver", "spawn"])
def test_workers_hide_the_warnings_of_libraries(tmp_path, start_method):
    patch = """
        from astar_cli import Solver
        solve = Solver.solve
        def warning_solve(*arguments, **keywords):
            warnings.warn("damaged metadata")
            return solve(*arguments, **keywords)
        Solver.solve = warning_solve
    """
    result = run_with_workers(tmp_path, start_method, patch)
    assert (result.returncode, result.stdout.count("solved"), result.stderr) == (0, 2, "")


@pytest.mark.parametrize(("number", "name"), [(0, "stdin"), (1, "stdout")])
def test_a_closed_stream_is_an_error(number, name):
    result = astar("solve", stdin=None, preexec_fn=lambda: os.close(number))
    assert result.returncode == 2
    assert f"{name} is closed" in result.stderr
