"""What the benchmarks share: timing side by side, and rows that must hold. Unix only."""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ASTAR = str(Path(sys.executable).with_name("astar"))
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]


class Run(NamedTuple):
    seconds: float
    result: object  # of a process, the start of its stdout
    peak: int = 0  # bytes


def best_of(repeats, *works, clock=time.thread_time):
    """Each function's least processor time. They take turns, so that noise falls on all."""
    runs = [Run(math.inf, None)] * len(works)
    for _ in range(repeats):
        for n, work in enumerate(works):
            began = clock()
            result = work()
            runs[n] = Run(min(runs[n].seconds, clock() - began), result)
    return runs


def median_of(repeats, *commands):
    """Each command's median run, as a whole process. They take turns."""
    rounds = [[_process(command) for command in commands] for _ in range(repeats)]
    return [
        runs[-1]._replace(seconds=statistics.median(run.seconds for run in runs))
        for runs in zip(*rounds)
    ]


def _process(command):
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read(1 << 20)
        while process.stdout.read(1 << 20):
            pass
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Run(time.perf_counter() - began, output.decode(), peak)


def row(work, figure, detail, least=0, most=math.inf):
    """Print a row, and say whether its figure is within its bounds."""
    holds = least <= figure <= most
    bound = f"at least {least}" if least else f"at most {most}" if most < math.inf else ""
    print(f"{work:66}{figure:7.2f}  {bound:13} {detail}{'' if holds else '   SHORT'}", flush=True)
    return holds


def faster(work, ours, theirs, least=0):
    """A row of how many times as fast we are."""
    return row(work, theirs.seconds / ours.seconds, _times(ours, theirs), least=least)


def slower(work, ours, base, most=math.inf):
    """A row of how many times as long some work takes as its base."""
    return row(work, ours.seconds / base.seconds, _times(ours, base), most=most)


def _times(ours, theirs):
    return f"{1000 * ours.seconds:.1f} ms beside {1000 * theirs.seconds:.1f}"


def main(*jobs):
    """Run the jobs, or those named on the command line. Each is given a scratch folder, and yields
    whether its rows hold."""
    chosen = [job for job in jobs if job.__name__ in sys.argv[1:]] or jobs
    with tempfile.TemporaryDirectory() as scratch:
        held = [holds for job in chosen for holds in job(Path(scratch))]
    sys.exit(not all(held))
