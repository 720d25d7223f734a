"""The commands that come before there is a campaign."""

import datetime as dt
from collections.abc import Iterator
from pathlib import Path

import click

from offpanel import systems
from offpanel.campaign.campaign import Campaign
from offpanel.campaign.database import SUFFIX
from offpanel.cli import serve
from offpanel.cli.console import Console, read_file
from offpanel.core.blocks import Block, Text
from offpanel.core.dates import read_date, spoken
from offpanel.core.reports import Report
from offpanel.core.text import listed
from offpanel.mechanics.show import Overview

SYSTEMS = listed(systems.NAMES, "or")


def example(line: str) -> str:
    return f"\b\nExamples:\n  offpanel {line}"


class Started(Report, frozen=True, kw_only=True):
    file: str
    system: str
    date: dt.date

    def blocks(self) -> Iterator[Block]:
        yield Text(
            f"{self.file} is a {systems.load(self.system).title} campaign, at {spoken(self.date)}.", "good"
        )


def started(campaign: Campaign) -> Started:
    table = campaign.do(Overview())
    return Started(file=str(campaign.path), system=table.system, date=table.date)


@click.command(epilog=example("new thursdays.offpanel --system faserip --date 1986-01-06"))
@click.argument("file")
@click.option("--system", required=True, help=f"The game: {SYSTEMS}")
@click.option("--date", metavar="DATE", help="The first day in the game; today if left out")
@click.option("--rules", metavar="PRESET_OR_FILE", help="A preset, or a TOML file of house rules")
@click.pass_context
def new(ctx: click.Context, file: str, system: str, date: str | None, rules: str | None) -> None:
    """Start a campaign in a new file."""
    path = Path(file if Path(file).suffix or Path(file).exists() else file + SUFFIX)
    house = read_file(rules) if rules and (Path(rules).suffix or Path(rules).is_file()) else rules
    campaign = Campaign.create(path, system, date=read_date(date) if date else None, rules=house)
    Console(ctx).show(
        started(campaign), Text("Next: `offpanel add --help`, or `offpanel import FILE`.", "faint")
    )


@click.command(epilog=example("demo --no-serve"))
@click.option("--system", default="faserip", help=f"The game: {SYSTEMS}")
@click.option("--no-serve", is_flag=True, help="Only make the file")
@serve.PORT
@serve.SHARE
@serve.NO_BROWSER
@click.pass_context
def demo(
    ctx: click.Context, system: str, no_serve: bool, port: int | None, share: bool, no_browser: bool
) -> None:
    """Open a lived-in sample campaign in the web app. It is made in this folder, unless it is here already."""
    from offpanel.demo import make_demo

    console = Console(ctx)
    path = Path(console.named or f"{systems.load(system).name}-demo{SUFFIX}")
    campaign = Campaign(path) if path.exists() and not console.named else make_demo(path, system)
    if not no_serve:
        serve.run(console, campaign, port, share=share, browser=not no_browser)
        return
    hint = Text(f"Try `offpanel -c {path} log`, or `offpanel -c {path} --help`.", "faint")
    console.show(started(campaign), *campaign.do(Overview()).blocks(), hint)


@click.command(epilog=example("completion bash >> ~/.bashrc"))
@click.argument("shell")
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete commands and names: bash, zsh or fish."""
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell.lower())
    if completer is None:
        raise click.UsageError("The shell is bash, zsh or fish.")
    click.echo(completer(ctx.find_root().command, {}, "offpanel", "_OFFPANEL_COMPLETE").source())


COMMANDS = {str(command.name): command for command in (new, demo, serve.serve, completion)}
