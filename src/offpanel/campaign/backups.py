"""Copies of a campaign, taken safely while it is in use."""

import os
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path
from zlib import crc32

from offpanel.campaign import database
from offpanel.campaign.database import SUFFIX
from offpanel.core.refusal import Refusal

DAYS_KEPT = 7
ENVIRONMENT = "OFFPANEL_DATA"


def data_folder() -> Path:
    """Where Offpanel keeps its own files for this user."""
    from platformdirs import user_data_path

    return Path(os.environ.get(ENVIRONMENT) or user_data_path("offpanel", appauthor=False))


def backup_folder(path: Path) -> Path:
    """Each campaign has its own, even if two share a name."""
    path = path.resolve()
    return data_folder() / "backups" / f"{path.stem}-{crc32(os.fsencode(path)):08x}"


def copy(db: sqlite3.Connection, target: Path) -> None:
    """Save what a reading transaction sees as a new file: whole and sound, or not at all."""
    if target.exists():
        raise Refusal(f"{target} already exists, and is untouched. Choose another name.")
    if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict)
    unfinished = target.with_name(f"{target.name}.{os.getpid()}.part")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(unfinished)) as duplicate:
                db.backup(duplicate)
            unfinished.rename(target)
        finally:
            unfinished.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(
            f"The backup {target} cannot be written ({cause}). Check its folder and its disk."
        ) from None


def back_up(path: Path, target: Path) -> None:
    with database.transaction(path, write=False) as db:
        copy(db, target)


def keep_daily(path: Path, today: date | None = None) -> None:
    """Take today's backup if the campaign has changed since the last, and keep only the latest few."""
    folder = backup_folder(path)
    target = folder / f"daily-{today or date.today()}{SUFFIX}"
    older = sorted(folder.glob(f"daily-????-??-??{SUFFIX}"))
    # Idle days take none, so that they cannot push out the backups of days with play.
    if target.exists() or (older and _version(older[-1]) == _version(path)):
        return
    back_up(path, target)
    for stale in older[: 1 - DAYS_KEPT]:
        stale.unlink(missing_ok=True)


def _version(path: Path) -> object:
    try:
        return database.latest(path)
    except Refusal:
        return path
