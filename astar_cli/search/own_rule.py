"""What a user's `successors` and `is_goal` cannot be combined with."""

from astar_cli.errors import MazeError, Message
from astar_cli.model.maze import Maze
from astar_cli.options.rules import Rules

# These change or rank the grid's steps, which `successors` replaces.
_FOR_STEPS = (
    *(Rules.wrap, Rules.hex, Rules.size, Rules.radius, Rules.margin),
    *(Rules.turn_cost, Rules.fewest_turns, Rules.order),
)


def refuse_misfits(maze: Maze, rules: Rules) -> None:
    if rules.has_own_goal and rules.visit_all:
        problem = Message("a rule's is_goal replaces the goals that {} visits", Rules.visit_all)
        raise MazeError(problem, "keep the goals visited in the rule's state")
    if not rules.has_own_moves:
        return
    if rules.all_shortest:
        problem = Message("{} does not work with a rule's successors", Rules.all_shortest)
        raise MazeError(problem, "its moves may be free, so the paths may be endless")
    misfit = "walls drawn between cells" if maze.lattice else maze.features.name()
    if options := rules.in_use(*_FOR_STEPS):
        misfit = Message("{}", options[0])
    if misfit:
        template = "a rule's successors replace the grid's steps, so they do not work with {}"
        raise MazeError(Message(template, misfit), "write that into successors, or use step")
