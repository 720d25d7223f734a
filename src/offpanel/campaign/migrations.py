"""Bringing a file from an earlier release up to this one's format."""

import sqlite3
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from offpanel.campaign import backups, database

STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {}
"""For each format before the present one, what turns it into the next."""


def migrate(path: Path, format: int) -> None:
    """Back a file up as it is, and then take all of its steps in one transaction."""
    name = f"format-{format}-{datetime.now():%Y-%m-%d-%H%M%S-%f}{database.SUFFIX}"
    with database.connected(path, write=False) as db:
        backups.copy(db, backups.backup_folder(path) / name)
    with database.connected(path, write=True) as db:
        # Read again under the lock, since another program may have got here first.
        for step in range(database.format_of(db, path), database.FORMAT):
            STEPS[step](db)
        db.execute(f"PRAGMA user_version = {database.FORMAT}")
