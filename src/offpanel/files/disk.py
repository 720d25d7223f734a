"""Reading and writing a file that the user names."""

import os
from os import PathLike
from pathlib import Path

from offpanel.campaign.database import SUFFIX
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download
from offpanel.core.upload import MOST_BYTES, Upload

MOST_BACKUP_BYTES = 512 * 2**20
DATABASE_START = b"SQLite format 3"


class Backup(Upload, frozen=True):
    """A campaign's JSON export, which may be far larger than any other file that a user hands over."""

    def __post_init__(self) -> None:
        if len(self.data) > MOST_BACKUP_BYTES:
            raise Refusal(f"{self.name} is larger than the limit of {MOST_BACKUP_BYTES // 2**20} MB.")


def read_file(path: str | PathLike[str]) -> Upload:
    """A file, ready to hand to a command."""
    return Upload(Path(path).name, _start_of(path, MOST_BYTES + 1))


def read_backup(path: str | PathLike[str]) -> Backup:
    return Backup(Path(path).name, _start_of(path, MOST_BACKUP_BYTES + 1))


def _start_of(path: str | PathLike[str], size: int) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(size)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check its name and folder.") from None


def save(download: Download, path: str | PathLike[str]) -> None:
    """Write a file whole or not at all, and never over a campaign."""
    target = Path(path)
    try:
        if target.suffix.lower() == SUFFIX or (
            target.is_file() and _start_of(target, len(DATABASE_START)) == DATABASE_START
        ):
            raise Refusal(f"{path} is a campaign's name, and an export never replaces one. Choose another.")
        if target.exists() and not target.is_file():
            target.write_bytes(download.data)  # A pipe or a device must stay what it is.
        else:
            _replace(Path(os.path.realpath(target)), download.data)
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}. Close it, or choose another.") from None


def _replace(target: Path, data: bytes) -> None:
    part = target.with_name(f".offpanel-{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            part.chmod(target.stat().st_mode)
        part.replace(target)
    finally:
        part.unlink(missing_ok=True)
