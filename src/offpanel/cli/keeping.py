"""The commands that keep a whole campaign safe, and bring one back."""

import sys
from pathlib import Path

import click

from offpanel.campaign.database import SUFFIX
from offpanel.cli import progress
from offpanel.cli.console import Console
from offpanel.cli.downloads import Saved
from offpanel.cli.starting import example, started
from offpanel.files.disk import MOST_BACKUP_BYTES, Backup


@click.command(epilog=example("restore backup.json thursdays.offpanel"))
@click.argument("file")
@click.argument("new")
@click.pass_context
def restore(ctx: click.Context, file: str, new: str) -> None:
    """Make a new campaign from what `export json` wrote, with its history and undo intact."""
    from offpanel.files import restoring

    export = Backup("standard input", sys.stdin.buffer.read(MOST_BACKUP_BYTES + 1)) if file == "-" else file
    with progress.shown():
        campaign = restoring.restore(export, new if Path(new).suffix else new + SUFFIX)
    Console(ctx).show(started(campaign))


@click.command(epilog=example("backup spare-copy.bak"))
@click.argument("file", required=False)
@click.option("-o", "--output", hidden=True)
@click.pass_context
def backup(ctx: click.Context, file: str | None, output: str | None) -> None:
    """Copy the campaign safely, even while it is in use. With no file or folder, it goes in your data folder."""
    console = Console(ctx)
    path = console.campaign().backup(file or output)
    console.show(Saved(file=str(path), bytes=path.stat().st_size, replaced=False))
