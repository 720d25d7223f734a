"""The `offpanel` command. It loads one system and builds one command for each run."""

import atexit
import gc
import os
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

import click

from offpanel import systems
from offpanel.cli import render, starting
from offpanel.cli.console import ENVIRONMENT, Console, NoCampaign, read_file
from offpanel.cli.keeping import backup, restore
from offpanel.commands import catalog
from offpanel.commands.words import Verb
from offpanel.core.commands import AnyCommand
from offpanel.core.params import UNPRINTABLE, Param, params
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.upload import Upload

DEBUG = "OFFPANEL_DEBUG"
FAULT = (
    "Offpanel has hit a fault ({}). No entry is ever half written. `offpanel verify` says whether the file is "
    f"damaged; if it is not, please report this, with what it prints when {DEBUG}=1 is set."
)
STARTING = {**starting.COMMANDS, "backup": backup, "restore": restore}


class Runnable(Verb):
    """A declared command, wired to the terminal."""

    def __init__(self, command: type[AnyCommand], system: str | None) -> None:
        super().__init__(command)
        self.system = system
        for parameter, param in zip(self.params, params(command), strict=False):
            parameter.shell_complete = partial(self._complete, param)  # type: ignore[method-assign]
        # People put these after the command as often as before it.
        self.params.append(click.Option(["--json", "_json"], is_flag=True, hidden=True))
        self.params.append(click.Option(["--as", "_player"], hidden=True))

    def invoke(self, ctx: click.Context) -> None:
        console = Console(ctx)
        console.run(self.request(ctx.params, self.system, read_file), self.system)

    def _complete(self, param: Param, ctx: click.Context, start: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        if param.kind is Upload:
            return [CompletionItem(start, type="file")]
        words = (
            param.options(systems.load(self.system).rulebook.rules()) if self.system else list(param.literals)
        )
        with suppress(Refusal), Console(ctx).campaign().session(write=False) as session:
            books = session.reader.books
            words = (
                [record.name for record in books.all(param.names)]
                if param.names
                else param.options(books.rules)
            )
        return [CompletionItem(word) for word in words if word.casefold().startswith(start.casefold())]


class Menu(click.Group):
    """One system's commands, with those that all share."""

    def system(self, ctx: click.Context) -> str | None:
        return self.name

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(catalog.commands(self.system(ctx)))

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        system = self.system(ctx)
        command = catalog.commands(system).get(name.lower())
        return Runnable(command, system) if command else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = self.get_command(ctx, args[0])
        if command is None and not ctx.resilient_parsing:
            ctx.fail(str(unknown("command", args[0], self.list_commands(ctx))))
        return args[0], command, args[1:]

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for topic, commands in catalog.topics(self.system(ctx)).items():
            _section(formatter, topic, ((c.command_name(), catalog.explanation(c)[0][0]) for c in commands))


class Root(Menu):
    """The same for the campaign at hand, and the ways to get one."""

    def system(self, ctx: click.Context) -> str | None:
        try:
            return Console(ctx).campaign().system.name
        except Refusal:
            return None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*STARTING, *systems.NAMES, *super().list_commands(ctx)]

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name.lower() in systems.NAMES:
            return Menu(name.lower(), help=f"The commands of {systems.load(name).title}.")
        found = STARTING.get(name.lower()) or super().get_command(ctx, name)
        if not found and not ctx.resilient_parsing:
            _explain_absence(ctx, name.lower())
        return found

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _section(formatter, "Starting", ((n, c.get_short_help_str(100)) for n, c in STARTING.items()))
        super().format_commands(ctx, formatter)
        _section(
            formatter, "Games", ((n, f"List its commands with `offpanel {n} --help`.") for n in systems.NAMES)
        )


def _section(formatter: click.HelpFormatter, title: str, rows: Iterable[tuple[str, str]]) -> None:
    with formatter.section(title):
        formatter.write_dl(
            [(name.ljust(14), summary.partition(". ")[0].rstrip(".")) for name, summary in rows]
        )


def _explain_absence(ctx: click.Context, name: str) -> None:
    """A command of some game is unknown here only for want of that game's campaign."""
    if homes := [system for system in systems.NAMES if name in catalog.commands(system)]:
        try:
            playing = Console(ctx).campaign().system.title
        except NoCampaign as refusal:
            raise Refusal(
                f"{refusal} Help and calculators need only the game: offpanel {homes[0]} {name}"
            ) from None
        ctx.fail(f"{name} is a command of {homes[0]}, and this campaign plays {playing}.")


@click.group(
    "offpanel", cls=Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.option(
    "-c", "--campaign", metavar="FILE", help=f"The campaign; else ${ENVIRONMENT}, else the one in this folder"
)
@click.option("--json", is_flag=True, help="Answer with one JSON value")
@click.option(
    "--as", "player", metavar="NAME", help="Show and allow only what that hero's player may see and do"
)
@click.version_option(package_name="offpanel")
def offpanel(**options: object) -> None:
    """Keep the books for everything between the fights in a tabletop campaign."""


def main(args: list[str] | None = None) -> None:
    render.tolerate_any_console()
    # Bulk jobs hold many small objects and make few cycles, so the usual sweeps would grow faster than the job.
    gc.set_threshold(100_000, 100)
    atexit.register(gc.freeze)  # And the last sweep, on the way out, would be a tenth of an everyday command.
    try:
        # Windows would otherwise take a * or ? in a name or a note for a pattern of files.
        offpanel.main(args, prog_name="offpanel", windows_expand_args=False)
    except Refusal as refusal:
        click.echo(UNPRINTABLE.sub("?", str(refusal)), err=True)
        raise SystemExit(1) from None
    except Exception as fault:
        if os.environ.get(DEBUG):
            raise
        click.echo(UNPRINTABLE.sub("?", FAULT.format(f"{type(fault).__name__}: {fault}")), err=True)
        raise SystemExit(70) from None
