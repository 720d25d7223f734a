"""One pass over the whole journal, which adds it up and checks it against itself."""

import sqlite3
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from operator import eq
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from offpanel.campaign.database import stored
from offpanel.campaign.store import Store
from offpanel.core.amounts import Amount, exact
from offpanel.core.entry import NOTHING
from offpanel.core.refusal import Refusal

STRETCH, AHEAD = 1000, 16
# One row for each stretch, since the reading thread must wait its turn to run after every row.
STRETCHES = """WITH RECURSIVE stretch (low, high) AS (
        SELECT 1, :size UNION ALL SELECT low + :size, high + :size FROM stretch WHERE high < :last)
    SELECT
        (SELECT '[' || group_concat(checksum) || ']' FROM journal WHERE number BETWEEN low AND high),
        (SELECT CAST(group_concat(entry, char(10)) AS BLOB) FROM journal WHERE number BETWEEN low AND high),
        (SELECT CAST(group_concat(at || amended || opening, '') AS BLOB)
            FROM story WHERE :index AND place BETWEEN low AND high)
    FROM stretch"""


class _Event(Struct, gc=False):
    postings: tuple[tuple[str, int | str, str], ...] = ()
    changes: tuple[tuple[str, str, Raw, Raw], ...] = ()


class _Outcome(Struct, gc=False):
    events: tuple[_Event, ...] = ()


class _Entry(Struct, gc=False):
    """The part of an entry that the books are built from."""

    number: int
    outcome: _Outcome


_read_lines = msgspec.json.Decoder(_Entry).decode_lines


class Audit:
    """What a journal comes to. One that is not whole is a Refusal."""

    def __init__(self, store: Store, *, index: bool) -> None:
        self.sums: defaultdict[tuple[str, str], Amount] = defaultdict(int)
        """For each account and flow."""
        self.bodies: dict[tuple[str, str], Raw] = {}
        """For each kind and id."""
        self.indexed = False
        """Whether the story's index is as it was written, if that was asked."""
        self._story, self._last, self._index = store.story, store.last_number, index
        count = 0
        for stretch in _read_ahead(self._stretches()):
            entries = _whole_entries(count + 1, *stretch)
            self._add_up(entries)
            count += len(entries)
        expected = max(1, self._last)
        with suppress(
            sqlite3.DatabaseError
        ):  # The story shows that last entries are lost, if it can be read.
            expected = max(expected, store.story.length)
        if count < expected:
            raise _lost(count + 1, "is missing from the journal")

    def _stretches(self) -> Iterator[tuple[str, bytes]]:
        seal = 0
        asked = {"size": STRETCH, "last": self._last, "index": self._index}
        for checksums, lines, sealed in self._story.db.execute(STRETCHES, asked):
            if not lines:
                return
            seal = crc32(sealed or b"", seal)
            yield checksums, lines
        self.indexed = self._index and self._story.is_whole(self._last, seal)

    def _add_up(self, entries: list[_Entry]) -> None:
        postings: list[tuple[str, int | str, str]] = []
        bodies = self.bodies
        for entry in entries:
            for event in entry.outcome.events:
                postings += event.postings
                for kind, id, before, after in event.changes:
                    known = bodies.get((kind, id), NOTHING)
                    if before != known and not same_json(before, known):
                        raise _lost(entry.number, f"changes a {kind} that no earlier entry left that way")
                    bodies[kind, id] = after.copy()
        for (account, amount, flow), times in Counter(postings).items():
            self.sums[account, flow] += exact(amount) * times


def _whole_entries(first: int, checksums: str, lines: bytes) -> list[_Entry]:
    written, found = stored(checksums, list[int]), list(map(crc32, lines.split(b"\n")))
    if written != found:
        good = sum(1 for _ in takewhile(bool, map(eq, written, found)))
        raise _lost(first + min(good, len(written) - 1), "has been altered or damaged")
    try:
        entries = _read_lines(lines)
    except ValueError as error:
        raise Refusal(f"An entry from {first} on cannot be read ({error}). Go back to a backup.") from None
    for number, entry in enumerate(entries, first):
        if entry.number != number:
            raise _lost(number, "is missing from the journal")
    return entries


def _lost(number: int, fault: str) -> Refusal:
    return Refusal(f"Entry {number} {fault}. Go back to a backup.")


def _read_ahead(
    stretches: Iterator[tuple[str, bytes]],
) -> Iterator[tuple[str, bytes]]:
    """Have a second thread fetch stretches while earlier ones are added up."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(1) as reader:
        coming = deque(reader.submit(next, stretches, None) for _ in range(AHEAD))
        while stretch := coming.popleft().result():
            coming.append(reader.submit(next, stretches, None))
            yield stretch


def same_json(one: bytes | Raw, other: bytes | Raw) -> bool:
    try:
        return bool(msgspec.json.decode(one) == msgspec.json.decode(other))
    except (ValueError, TypeError):
        return False
