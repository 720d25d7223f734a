"""The command that makes a campaign from an export."""

import sys
from pathlib import Path

import click

from offpanel.campaign.campaign import SUFFIX
from offpanel.cli import progress
from offpanel.cli.console import Console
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
