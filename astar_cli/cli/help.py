"""Help pages: `-h` fits a small terminal, and `--help` has every flag, in groups."""

import os
import sys
from collections.abc import Callable, Iterable
from typing import Any

import click

from astar_cli.cli.flags import parameter, possibly_typed
from astar_cli.commands.common.command import Command
from astar_cli.errors import MazeError, quoted
from astar_cli.options.kinds import Argument
from astar_cli.options.settings import AnyOption, Section
from astar_cli.render.screen import is_terminal

FLAG_COLUMN = 24
SHORT_EXAMPLES = 2


class Formatter(click.HelpFormatter):
    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, _styled("Usage: ", bold=True))

    def write_heading(self, heading: str) -> None:
        super().write_heading(_styled(heading, bold=True))

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        styled = [(_styled(term, fg=33), text) for term, text in rows]
        super().write_dl(styled, FLAG_COLUMN, col_spacing)


class Context(click.Context):
    formatter_class = Formatter


class Subcommand(click.Command):
    """A `Command` as Click sees it."""

    context_class = Context

    def __init__(self, name: str, command: type[Command[Any]], run: Callable[..., int]) -> None:
        options = command.options_type.options.values()
        on_command_line = [each for each in options if each.section or isinstance(each, Argument)]
        super().__init__(
            name,
            callback=run,
            help=command.__doc__,
            short_help=command.summary,
            add_help_option=False,
        )
        self._accepted = [*on_command_line, *command.ignored_options]
        self._options, self._main_options = options, command.main_options
        self._examples = [line.strip() for line in command.examples.strip().splitlines()]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click works through every parameter, typed or not. Only completion needs them all.
        options = self._accepted if ctx.resilient_parsing else possibly_typed(self._accepted, args)
        self.params = [*map(parameter, options), SHORT_HELP, FULL_HELP]
        try:
            return super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            from astar_cli.options.spelling import option_meant

            problem = f"{self.name} has no flag {quoted(error.option_name)}"
            advice = f"{ctx.command_path} --help lists them"
            if meant := option_meant(error.option_name.lstrip("-"), self._options):
                option, value = meant
                advice = f"did you mean {f'{option} {value}'.rstrip()}?"
            raise MazeError(problem, advice) from None
        except click.MissingParameter as error:
            missing = str(error.param and error.param.metavar)
            problem = f"{self.name} needs {missing.removesuffix('...')}"
            raise MazeError(problem, f"for example: {self._examples[0]}") from None
        except click.BadOptionUsage as error:
            for each in self._options:
                if each.metavar and error.option_name in (each.flag, each.short):
                    usage = f"{_term(each)}: {_first_sentence(each.help)}"
                    raise MazeError(f"{each} needs a value", usage) from None
            raise MazeError(f"{error.option_name} takes no value") from None

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in Section:
            rows = [(_term(each), each.help) for each in self._options if each.section is section]
            if section is Section.OUTPUT:
                rows += [(each.opts[0], each.help or "") for each in (SHORT_HELP, FULL_HELP)]
            if rows:
                with formatter.section(section.value):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The examples come last, where a long page leaves them on the screen."""
        _write_examples(formatter, self._examples)

    def get_short_page(self, ctx: click.Context) -> str:
        """The main flags, each with the first sentence of its help."""
        if not self._main_options:
            return self.get_help(ctx)
        formatter = ctx.make_formatter()
        self.format_usage(ctx, formatter)
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(self.short_help or "")
        rows = [(_term(each), _first_sentence(each.help)) for each in self._main_options]
        with formatter.section("Main flags"):
            formatter.write_dl(rows)
        _write_examples(formatter, self._examples[:SHORT_EXAMPLES])
        formatter.write_paragraph()
        formatter.write_text(f"{ctx.command_path} --help explains all of the flags.")
        return formatter.getvalue().rstrip("\n")


def _term(option: AnyOption) -> str:
    """Such as "-c, --connectivity 4|8"."""
    flags = f"{option.short}, {option.flag}" if option.short else option.flag
    return f"{flags} {option.metavar}".rstrip()


def _first_sentence(text: str) -> str:
    return text.partition(". ")[0].removesuffix(".") + "."


def _write_examples(formatter: click.HelpFormatter, examples: Iterable[str]) -> None:
    with formatter.section("Examples"):
        for example in examples:
            formatter.write(f"  {example}\n")


def _styled(text: str, **style: Any) -> str:
    if is_terminal(sys.stdout) and not os.environ.get("NO_COLOR"):
        return click.style(text, **style)
    return text


def printing_option(*names: str, text: Callable[[Any], str], help: str) -> click.Option:
    """A flag that prints `text(context)` and exits.

    Click's own would slow every start by looking for translations.
    """

    def show(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
        if wanted and not ctx.resilient_parsing:
            click.echo(text(ctx), color=ctx.color)
            ctx.exit()

    return click.Option(
        names,
        is_flag=True,
        is_eager=True,
        expose_value=False,
        callback=show,
        help=help,
    )


SHORT_HELP = printing_option(
    "-h", text=lambda ctx: ctx.command.get_short_page(ctx), help="Show the main flags."
)
FULL_HELP = printing_option("--help", text=click.Context.get_help, help="Show all of the flags.")
