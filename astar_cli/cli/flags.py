"""Click's parameters for declared options. Click splits the words, and each option reads them."""

from functools import partial
from typing import Any

import click
from click.core import ParameterSource

from astar_cli.options.kinds import Argument, FileName, Switch
from astar_cli.options.output import Colouring
from astar_cli.options.settings import AnyOption
from astar_cli.parsers.config import Stored


def parameter(option: AnyOption) -> click.Parameter:
    complete = partial(_completions, option)
    if isinstance(option, Argument):
        return click.Argument(
            [option.name],
            metavar=option.metavar,
            nargs=-1 if option.repeats else 1,
            required=option.is_required,
            shell_complete=complete,
        )
    flag = option.flag
    if isinstance(option, Switch) and Stored.takes(option):  # so that astar.toml can be overruled
        flag += f"/--no-{option.key}"
    return click.Option(
        [name for name in (option.short, flag, option.name) if name],
        is_flag=isinstance(option, Switch) or None,  # False would make its value optional
        multiple=option.repeats,
        is_eager=option is Colouring.color,  # so that it is known when another flag is refused
        help=option.help,
        shell_complete=complete,
    )


def typed_values(ctx: click.Context) -> dict[str, Any]:
    """What is on the command line, by the names of the options."""
    return {
        name: value
        for name, value in ctx.params.items()
        if ctx.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }


def _completions(
    option: AnyOption, ctx: click.Context, param: click.Parameter, begun: str
) -> list[Any]:
    if isinstance(option, FileName) or (isinstance(option, Argument) and option.is_path):
        return click.Path().shell_complete(ctx, param, begun)
    return [str(each) for each in option.choices if str(each).lower().startswith(begun.lower())]
