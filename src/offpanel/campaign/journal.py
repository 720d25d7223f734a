"""The journal: every entry as it was written. It is only ever added to."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from zlib import crc32

from offpanel.campaign.database import Lost, stored
from offpanel.core.entry import Entry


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

    def append(self, body: bytes) -> None:
        entries, running, total = self.seal
        number, checksum = self.length + 1, crc32(body)
        if number != entries + 1:
            raise sqlite3.DatabaseError(f"it has {number - 1} of its {entries} entries")
        self.db.execute("INSERT INTO journal VALUES (?, ?, ?)", (number, checksum, body))
        seal = number, with_line(running, body), total + number + checksum
        self.db.execute("UPDATE seal SET entries = ?, checksum = ?, total = ?", seal)

    def body(self, number: int) -> bytes:
        row = self.db.execute("SELECT checksum, entry FROM journal WHERE number = ?", (number,)).fetchone()
        if row is None:
            raise Lost(number, "is missing from the journal")
        if not isinstance(row[1], bytes) or crc32(row[1]) != row[0]:
            raise Lost(number, "has been altered or damaged")
        return row[1]

    def entry(self, number: int) -> Entry:
        entry = stored(self.body(number), Entry)
        if entry.number != number:
            raise Lost(number, "is missing from the journal")
        return entry

    def bodies(self) -> Iterator[bytes]:
        return map(self.body, self._numbers())

    def entries(self) -> Iterator[Entry]:
        return map(self.entry, self._numbers())

    def check(self) -> None:
        """A seal shows that there is damage. Each entry's own checksum shows where."""
        deque(self.entries(), maxlen=0)

    def _numbers(self) -> range:
        """Only the seal knows of entries that are lost from the end."""
        written = 1
        with suppress(sqlite3.DatabaseError):
            written = self.seal[0]
        return range(1, max(written, self.length) + 1)


def with_line(checksum: int, line: bytes) -> int:
    return crc32(b"\n", crc32(line, checksum))
