"""Click's parameters for declared options. Click splits the words, and each option reads them."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import click
from click.core import ParameterSource

from astar_cli.errors import MazeError, Message
from astar_cli.options.kinds import Argument, FileName, Switch
from astar_cli.options.output import Colouring
from astar_cli.options.settings import AnyOption
from astar_cli.parsers.config import Stored


def parameter(option: AnyOption) -> click.Parameter:
    complete = partial(_completions, option)
    if isinstance(option, Argument):
        return click.Argument(
            [option.name],
            type=click.UNPROCESSED,
            metavar=option.metavar,
            nargs=-1 if option.repeats else 1,
            required=option.is_required,
            shell_complete=complete,
        )
    flag = option.flag
    if isinstance(option, Switch) and Stored.takes(option):  # so that astar.toml can be overruled
        flag += f"/{option.off_flag}"
    return click.Option(
        [name for name in (option.short, flag, option.name) if name],
        is_flag=isinstance(option, Switch) or None,  # False would make its value optional
        multiple=not isinstance(option, Switch),  # so that no value is dropped unseen
        is_eager=option is Colouring.color,  # so that it is known when another flag is refused
        help=option.help,
        shell_complete=complete,
    )


def possibly_typed(options: Iterable[AnyOption], words: Iterable[str]) -> list[AnyOption]:
    """The options that a command line may give: all but the long flags that it lacks."""
    flags = " ".join(word for word in words if word.startswith("--"))
    return [
        each for each in options if isinstance(each, Argument) or each.short or each.key in flags
    ]


def typed_values(ctx: click.Context, options: Iterable[AnyOption]) -> dict[str, Any]:
    """What the command line gives for some options, by their names."""
    typed = {}
    for option in options:
        if ctx.get_parameter_source(option.name) is not ParameterSource.COMMANDLINE:
            continue
        value = ctx.params[option.name]
        if isinstance(value, tuple) and not option.repeats:
            value, *others = value
            if others := [other for other in others if option.read(other) != option.read(value)]:
                both = option.set_to(value), option.set_to(others[0])
                raise MazeError(Message("{} and {} cannot be used together", *both), "choose one")
        typed[option.name] = value
    return typed


def chosen_color(ctx: click.Context) -> str:
    """The value of --color, before any flag has been checked."""
    values = ctx.params.get(Colouring.color.name)
    return values[-1].lower() if isinstance(values, tuple) and values else Colouring.color.default


def _completions(
    option: AnyOption, ctx: click.Context, param: click.Parameter, begun: str
) -> list[Any]:
    if isinstance(option, FileName) or (isinstance(option, Argument) and option.is_path):
        return click.Path().shell_complete(ctx, param, begun)
    return [str(each) for each in option.choices if str(each).lower().startswith(begun.lower())]
