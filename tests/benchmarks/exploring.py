"""`astar explore` at 80x24: a key beside a redraw, and a large maze beside a small one."""

import asyncio
import statistics
import sys
import time
from pathlib import Path

from harness import Run, main, slower
from textual import events

from astar_cli import draw, generate

sys.path.insert(0, str(Path(__file__).parents[1]))
from explorer import exploring


def written(folder, side, style):
    (path := folder / f"{style}{side}.txt").write_text(
        draw(generate(side, side, style=style, seed=1))
    )
    return path


def median(view, action):
    """The processor time, of all threads, until the whole screen is ready to be sent."""

    async def timed():
        began = time.process_time()
        action()
        while view.app.pending:
            await asyncio.sleep(0.01)
        view.app.screen._compositor.render_full_update().render_segments(view.app.console)
        return time.process_time() - began

    return Run(statistics.median(view.run(timed()) for _ in range(20)), None)


def pressing(view, key):
    return median(view, lambda: view.app.on_key(events.Key(key, key)))


def redrawing(view):
    """The same finding, with nothing kept from its last drawing."""

    def redraw():
        view.app.show(view.session.finding)
        view.app.query("Lines").refresh()

    return median(view, redraw)


def edit(folder):
    for style in "braided", "scattered":
        with exploring(written(folder, 201, style)) as view:
            path = view.session.finding.solution.path
            view.session.move_to(path[len(path) // 2])
            redraw, edited = redrawing(view), pressing(view, "w")
        yield slower(f"explore, an edit of 201x201 {style}, times a redraw", edited, redraw, 2)


def step(folder):
    for style in "braided", "scattered":
        runs = {}
        for side in 101, 1001:
            with exploring(written(folder, side, style)) as view:
                runs[side] = pressing(view, ","), pressing(view, ".")
        for name, large, small in zip(("back", "forward"), runs[1001], runs[101]):
            yield slower(
                f"explore, a step {name} on 1001x1001 {style}, times 101x101", large, small, 2
            )


if __name__ == "__main__":
    main(edit, step)
