# cython: language_level=3, annotation_typing=False, infer_types=True, cdivision=True, cpow=True
# cython: boundscheck=False, wraparound=False, initializedcheck=False, auto_pickle=False
"""The travelling salesman problem: the order in which to visit some places, from the first.

Each table has a row for the place that is left, and a column for the one that is reached.
"""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence
from typing import Any

from astar_cli.buffers import ints_from, zeros

INFINITE = float("inf")
NO_PLACE = -1
LEAST_GAIN = 1e-9  # the share that a change must save, so that rounding cannot go round in circles


def held_karp(
    costs: Sequence[float], turns: Sequence[int], goal_at: Sequence[int], tolerance: float
) -> tuple[float, int, list[int]]:
    """The cost, turns and order of goals of the best tour. The cost is infinite if there is none.

    Each place but the first is one way to arrive at a goal, whose number from 0 is in `goal_at`.
    The first column holds what it takes to end the tour at each place. A state is a set of goals
    visited and the place last reached (Held and Karp, 1962).
    """
    places, every_goal = len(goal_at), (2 << max(goal_at)) - 1
    states = (every_goal + 1) * places
    g, turned, came_from = zeros("d", states), zeros("i", states), zeros("i", states)
    for state in range(1, states):
        g[state] = INFINITE
    for state in range(states):
        if g[state] == INFINITE:
            continue
        visited, here = state // places, state % places
        for there in range(1, places):
            if not visited >> goal_at[there] & 1:
                onward = (visited | 1 << goal_at[there]) * places + there
                leg = here * places + there
                cost, count = g[state] + costs[leg], turned[state] + turns[leg]
                if is_better(cost, count, g[onward], turned[onward], tolerance):
                    g[onward], turned[onward], came_from[onward] = cost, count, state
    last, least_cost, fewest_turns = 0, INFINITE, 0
    for state in range(states - places, states):
        leg = state % places * places
        cost, count = g[state] + costs[leg], turned[state] + turns[leg]
        if is_better(cost, count, least_cost, fewest_turns, tolerance):
            last, least_cost, fewest_turns = state, cost, count
    order = []
    while last:
        order.append(goal_at[last % places])
        last = came_from[last]
    order.reverse()
    return least_cost, fewest_turns, order


def spanning_tree_cost(costs: Sequence[float], places: int, chosen: list[int]) -> float:
    """Prim's algorithm: the least cost of joining the chosen places, which no tour can beat."""
    outside: Any = ints_from(chosen)
    nearest = zeros("d", len(chosen) + 1)  # to the tree, for each place that is still outside it
    count, total = len(chosen), 0.0
    for slot in range(1, count):
        nearest[slot] = INFINITE
    while count:
        best = 0
        for slot in range(count):
            if nearest[slot] < nearest[best]:
                best = slot
        joined = outside[best]
        total += nearest[best]
        count -= 1
        outside[best], nearest[best] = outside[count], nearest[count]
        for slot in range(count):
            place = outside[slot]
            leg = min(costs[joined * places + place], costs[place * places + joined])
            nearest[slot] = min(nearest[slot], leg)
    return total


def is_better(cost: float, turns: int, rival: float, rival_turns: int, tolerance: float) -> bool:
    """Whether it is cheaper than its rival, or as cheap with fewer turns."""
    if cost + tolerance * cost < rival:
        return True
    return cost <= rival + tolerance * rival and turns < rival_turns


def good_order(costs: MutableSequence[float], places: int, returns: bool = False) -> list[int]:
    """Nearest first, and then improved until no reversal (2-opt) or move of one place helps.

    A reversal needs each leg to cost the same both ways, so `costs` is made to.
    """
    for here in range(places):
        for there in range(here):
            both_ways = costs[here * places + there] + costs[there * places + here]
            costs[here * places + there] = costs[there * places + here] = both_ways
    order = result = zeros("i", places + 1)
    order[places] = 0 if returns else NO_PLACE  # where the tour goes after its last place
    for step in range(places):
        order[step] = step
    for step in range(1, places):
        for other in range(step + 1, places):
            if leg_cost(costs, order, step - 1, other) < leg_cost(costs, order, step - 1, step):
                order[step], order[other] = order[other], order[step]
    while improve(costs, order):
        pass
    return list(result[:places])


def improve(costs: Sequence[float], order: MutableSequence[int]) -> bool:
    """Try three changes to each stretch: reverse it, or move either end past the other."""
    improved = False
    for first in range(1, len(order) - 1):
        for last in range(first + 1, len(order) - 1):
            before, after = first - 1, last + 1
            ends = leg_cost(costs, order, before, first) + leg_cost(costs, order, last, after)
            to_last = leg_cost(costs, order, before, last)
            from_first = leg_cost(costs, order, first, after)
            joined = leg_cost(costs, order, last, first)
            if saves(ends, to_last + from_first):
                reverse(order, first, last)
            elif saves(
                ends + leg_cost(costs, order, first, first + 1),
                leg_cost(costs, order, before, first + 1) + joined + from_first,
            ):
                reverse(order, first, last)
                reverse(order, first, last - 1)
            elif saves(
                ends + leg_cost(costs, order, last - 1, last),
                to_last + joined + leg_cost(costs, order, last - 1, after),
            ):
                reverse(order, first, last)
                reverse(order, first + 1, last)
            else:
                continue
            improved = True
    return improved


def saves(old: float, new: float) -> bool:
    return old - new > LEAST_GAIN * old


def leg_cost(costs: Sequence[float], order: Sequence[int], step: int, other: int) -> float:
    """From the place at one step of the order to that at another."""
    if order[other] == NO_PLACE:
        return 0
    return costs[order[step] * (len(order) - 1) + order[other]]


def reverse(order: MutableSequence[int], first: int, last: int) -> None:
    while first < last:
        order[first], order[last] = order[last], order[first]
        first, last = first + 1, last - 1
