"""One sentence on what a step of a search did, and why."""

from collections.abc import Sequence

from astar_cli.directions import cell_text
from astar_cli.model.results import ListEntry
from astar_cli.model.solution import Solution
from astar_cli.options.rules import ALGORITHMS, Rules
from astar_cli.render.formatting import cost_text, counted
from astar_cli.search.timeline import Timeline

MOST_NAMED = 3  # of the cells that a step opened


def step_sentence(timeline: Timeline, step: int, solution: Solution) -> str:
    if timeline.steps == 0 and solution.rules.is_capped:
        return f"Nothing was closed, since even the start's F is above {Rules.max_cost}."
    if step == 0:
        return "Nothing is closed yet. The open list holds only the start."
    done, rules = timeline.expansion(step), solution.rules
    cell = cell_text(done.closed.cell)
    if step == timeline.steps and solution:
        ending = "so the search is over, and the parents lead back to the start"
        return f"Closed the goal {cell} at G {score_text(done.closed.g)}, {ending}."
    deeds = []
    if len(done.opens) > MOST_NAMED:
        deeds.append(f"opened {counted(len(done.opens), 'neighbour')}")
    elif done.opens:
        deeds.append(f"opened {_listed([cell_text(new.cell) for new in done.opens])}")
    if done.improves:
        changes = [
            f"{cell_text(new.cell)} (G {score_text(old.g)} to {score_text(new.g)})"
            for old, new in done.improves
        ]
        if len(changes) >= MOST_NAMED:
            changes[1:] = [f"{len(changes) - 1} more"]
        is_better = all(new.g < old.g for old, new in done.improves)  # not so in depth-first search
        deeds.append(f"{'improved' if is_better else 'reopened'} {_listed(changes)}")
    if step == timeline.steps:
        within = f" within {Rules.max_cost}" if rules.is_capped else ""
        deeds.append(f"the search has nowhere left to go{within}")
    why = _why_closed(timeline.open_list(step - 1, 2)[0], rules)
    return f"Closed {cell} because {why}; {'; '.join(deeds) or 'it gives no cell a better way'}."


def _why_closed(head: Sequence[ListEntry], rules: Rules) -> str:
    algorithm = ALGORITHMS[rules.algorithm]
    if len(head) == 1:
        return "it was the only open cell"
    if algorithm.keeps != "cheapest":
        return "it had waited longest" if algorithm.keeps == "first" else "it was the newest"
    name = "F" if algorithm.uses_g and algorithm.uses_h else "G" if algorithm.uses_g else "H"
    if head[0].f == head[1].f:
        return f"it was the {rules.ties} with the lowest {name} ({score_text(head[0].f)})"
    return f"it had the lowest {name} ({score_text(head[0].f)})"


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def score_text(value: float) -> str:
    return cost_text(round(value, 2) if value >= 1 else value)
