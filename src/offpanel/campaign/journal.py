"""The journal: every entry as it was written. It is only ever added to."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import starmap
from zlib import crc32

from offpanel.campaign.database import TROUBLE, Lost, code_of, stored
from offpanel.core.entry import Entry

MISSING = "is missing from the journal"


class Journal:
    """Each entry has a checksum. The whole has a seal too, which `verify` can check in far fewer steps."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    @property
    def length(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(number), 0) FROM journal").fetchone()[0])

    @property
    def seal(self) -> tuple[int, int, int]:
        """How many entries were written, a checksum of them all as lines, and the sum of their other columns."""
        row = self.db.execute("SELECT entries, checksum, total FROM seal").fetchone()
        if row is None or not all(isinstance(value, int) for value in row):
            raise sqlite3.DatabaseError("its seal is broken")
        return row[0], row[1], row[2]

    def extend(self, bodies: Iterable[bytes]) -> None:
        number, running, total = self.seal
        if number != (length := self.length):
            raise sqlite3.DatabaseError(f"it has {length} of its {number} entries")
        for body in bodies:
            number, checksum = number + 1, crc32(body)
            self.db.execute("INSERT INTO journal VALUES (?, ?, ?)", (number, checksum, body))
            running, total = with_line(running, body), total + number + checksum
        self.db.execute("UPDATE seal SET entries = ?, checksum = ?, total = ?", (number, running, total))

    def body(self, number: int) -> bytes:
        row = self.db.execute("SELECT checksum, entry FROM journal WHERE number = ?", (number,)).fetchone()
        if row:
            return _sound(number, *row)
        if self.db.execute("SELECT 1 FROM journal WHERE +number = ?", (number,)).fetchone():
            raise sqlite3.DatabaseError(f"the way to entry {number} is broken")
        raise Lost(number, MISSING)

    def entry(self, number: int) -> Entry:
        return _read(number, self.body(number))

    def bodies(self) -> Iterator[bytes]:
        """In one pass, which needs none of the keys by which SQLite finds a single entry."""
        count = total = 0
        try:
            for number, checksum, body in self.db.execute("SELECT number, checksum, entry FROM journal"):
                if number != count + 1:
                    raise Lost(count + 1, MISSING)
                yield _sound(number, checksum, body)
                count, total = number, total + number + checksum
        except sqlite3.DatabaseError as error:
            if isinstance(error, Lost) or code_of(error) in TROUBLE:
                raise
            raise Lost(count + 1, "and those after it cannot be read") from error
        if not count or self._had_more(count, total):
            raise Lost(count + 1, MISSING)

    def entries(self) -> Iterator[Entry]:
        return starmap(_read, enumerate(self.bodies(), 1))

    def check(self) -> None:
        """A seal shows that there is damage. Each entry's own checksum shows where."""
        deque(self.entries(), maxlen=0)

    def _had_more(self, count: int, total: int) -> bool:
        """Only the seal knows of entries that are lost from the end. If its sum agrees, its count is at fault."""
        with suppress(sqlite3.DatabaseError):
            written, _, sealed = self.seal
            return written > count and sealed != total
        return False


def _sound(number: int, checksum: object, body: object) -> bytes:
    if not isinstance(body, bytes) or crc32(body) != checksum:
        raise Lost(number, "has been altered or damaged")
    return body


def _read(number: int, body: bytes) -> Entry:
    entry = stored(body, Entry)
    if entry.number != number:
        raise Lost(number, MISSING)
    return entry


def with_line(checksum: int, line: bytes) -> int:
    return crc32(b"\n", crc32(line, checksum))
