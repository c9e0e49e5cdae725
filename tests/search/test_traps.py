"""`reach --escape`, against floods that share no code with it."""

import math
import pickle
import random
import string

import oracle
import pytest
from rules_oracle import random_level

from astar_cli import Maze, MazeError, Rule, check, parse, reach
from astar_cli.search import traps


@pytest.mark.parametrize("seed", range(6))
def test_the_traps_and_the_way_in_are_the_oracles_under_every_rule(seed):
    rng, partly_trapped = random.Random(seed), 0
    for _ in range(80):
        level = random_level(rng)._replace(via=[])
        level.flags.update(visit_all=False, return_=False, fewest_turns=False)
        every = level.traps()
        within = rng.choice([None, None, *(cost + 0.01 for cost in list(every.values())[:2])])
        expected = sorted(cell for cell in every if within is None or every[cell] <= within)
        maze, flags = parse(level.text, **level.reading), level.flags
        found = reach(maze, escape=level.goals, require=level.starts, within=within, **flags)
        assert found.traps == expected
        assert found.status == ("missed" if expected else "reached")
        if not expected:
            assert found.way_in is None
            continue
        way = found.way_in
        assert sum(way.costs) == pytest.approx(min(every.values()))
        assert every[way.path[-1]] == pytest.approx(sum(way.costs))
        assert check(maze, list(way.path), goal=way.path[-1], **flags).status != "illegal"
        partly_trapped += len(way.path) > 1
    assert partly_trapped


@pytest.mark.parametrize("seed", range(2))
def test_in_a_plain_maze_the_traps_are_the_region_of_a_start_with_no_exit(seed):
    rng = random.Random(seed)
    for _ in range(100):
        grid, _, _ = oracle.random_grid(rng)
        steps = {"connectivity": rng.choice([4, 8]), "corners": rng.choice(["avoid", "squeeze"])}
        mover = rng.choice([{}, {}, {"size": 2}, {"radius": 1}])
        left = oracle.left_for(grid, **mover)
        if not (free := oracle.free_cells(left)):
            continue
        starts, exits = rng.choices(free, k=2), rng.choices(oracle.free_cells(grid), k=2)
        regions = [oracle.distances(left, start, **steps).keys() for start in starts]
        expected = sorted({cell for cells in regions if cells.isdisjoint(exits) for cell in cells})
        others = rng.choice([{}, {"margin": 2}, {"turn_cost": 1}])
        found = reach(Maze.from_rows(grid), start=starts, escape=exits, **steps, **mover, **others)
        assert found.traps == expected


class Fuel(Rule):
    """A tank for four steps, which is filled at 0,0. A route must end with some left."""

    start = 4

    def step(self, state, here, there):
        return None if state == 0 else 4 if there == (0, 0) else state - 1

    def accepts(self, state):
        return state > 0


@pytest.mark.parametrize("seed", range(2))
def test_a_users_rule_decides_the_steps_and_the_ends(seed):
    rng, rule = random.Random(seed), Fuel()
    for _ in range(40):
        grid, start, way_out = oracle.random_grid(rng, most=4)

        def beyond(node, grid=grid, way_out=way_out):
            seen, pending = {node}, [node]
            for cell, fuel in pending:
                for there, _ in oracle.moves(grid, cell) if fuel and cell != way_out else ():
                    if (after := (there, rule.step(fuel, cell, there))) not in seen:
                        seen.add(after)
                        pending.append(after)
            return seen

        ends = {(way_out, fuel) for fuel in range(1, 5)}
        expected = {node[0] for node in beyond((start, 4)) if ends.isdisjoint(beyond(node))}
        found = reach(Maze.from_rows(grid), start=start, escape=way_out, rule=rule)
        assert found.traps == sorted(expected)


def level(text, **reading):
    return parse(text, start="@", goal="X", wall="#", floor=".", delimiter="none", **reading)


def test_what_lies_only_beyond_an_exit_is_no_trap():
    found = reach(level("@.X>..", one_way=">"), escape="X")
    assert (found.traps, found.reachable) == ([], 6)
    assert reach(level("X.@>..", one_way=">"), escape="X").traps == [(0, 3), (0, 4), (0, 5)]


def test_a_cell_is_a_trap_if_it_is_one_without_the_key():
    maze = level("a@>.AX", one_way=">", door="A=a")
    found = pickle.loads(pickle.dumps(reach(maze, escape="X")))
    assert (found.traps, found.way_in.moves, bool(found)) == ([(0, 2), (0, 3)], "R", False)


def test_a_locked_door_before_every_exit_is_named():
    found = reach(level("@.AaX", door="A=a"), escape="X")
    assert (found.traps, found.locked_door.cell) == ([(0, 0), (0, 1)], (0, 2))


def test_sliding_over_an_exit_is_no_escape():
    assert reach(level("@~~.X", ice="~"), escape=(0, 2)).traps == [(0, 0), (0, 3), (0, 4)]


def test_without_an_exit_nothing_is_asked():
    assert reach(level("X.@>..", one_way=">")).traps is None


def test_an_exit_must_be_floor():
    with pytest.raises(MazeError, match="the escape 0,1 is on a wall"):
        reach(level("@#X"), escape=(0, 1))


class Counter(Rule):
    start = 0

    def step(self, state, here, there):
        return state + 1


def test_too_many_states_are_refused(monkeypatch):
    monkeypatch.setattr(traps, "MOST_STATES", 2000)
    with pytest.raises(MazeError, match="escape= tries every state, and its limit is 2,000 states"):
        reach(level("@...X"), escape="X", rule=Counter())


def test_too_many_keys_are_refused_before_the_cells_are_met():
    rows = ["@" + string.ascii_lowercase[:20], *["." * 21] * 900, string.ascii_uppercase[:20] + "X"]
    met = []
    with pytest.raises(MazeError, match="20,000,000 pairs"):
        reach(level("\n".join(rows), door="A..T=a..t"), escape="X", progress=met.append)
    assert max(met, default=0) < 100_000


def test_too_many_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(traps, "MOST_NODES", 1000)
    maze = Maze.from_rows([[1] * 50] * 50)
    with pytest.raises(MazeError, match="1,000 pairs"):
        reach(maze, start=(0, 0), escape=(9, 9), wrap=True, within=math.inf)
