"""A solution's row in the table of a batch."""

from collections.abc import Iterable
from typing import ClassVar

from astar_cli.commands.common.table import BatchTable, Fields
from astar_cli.commands.solve.record import Solved, within_text
from astar_cli.render.formatting import cost_text, counted, duration


class SolveTable(BatchTable[Solved]):
    columns: ClassVar = {
        "status": "<10",
        "cost": ">7",
        "steps": ">5",
        "expanded": ">8",
        "size": ">7",
        "format": "<8",
    }

    def fields(self, result: Solved) -> Iterable[Fields]:
        solution = result.solution
        fields: Fields = {"expanded": f"{solution.expanded:,}", "time": duration(solution.seconds)}
        if solution.cost is not None:
            fields.update(cost=cost_text(solution.cost), steps=str(solution.steps))
        if solution and not solution.optimal:
            fields["remark"] = "may not be shortest"
        elif not solution and solution.rules.is_capped:
            fields["remark"] = f"no path{within_text(solution)}"
        elif solution.path_count:
            fields["remark"] = counted(solution.path_count, "shortest path")
        yield fields
