"""One pass over the whole journal, which adds it up and checks it against itself."""

import sqlite3
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from offpanel.campaign.database import Lost
from offpanel.campaign.journal import with_line
from offpanel.campaign.store import Store
from offpanel.core.amounts import Amount, exact
from offpanel.core.entry import NOTHING, Flow

STRETCH = 1000
HELD_BACK = 40
"""Stretches that are left to add up while SQLite sums its indexes."""
# One row for each stretch, since the reading thread must wait its turn to run after every row.
STRETCHES = """WITH RECURSIVE stretch (low, high) AS (
        SELECT 1, :size UNION ALL SELECT low + :size, high + :size FROM stretch WHERE high < :last)
    SELECT
        (SELECT CAST(group_concat(entry, char(10)) AS BLOB) FROM journal WHERE number BETWEEN low AND high),
        (SELECT sum(number + checksum) FROM journal WHERE number BETWEEN low AND high),
        (SELECT CAST(group_concat(at || amended || opening, '') AS BLOB)
            FROM story WHERE place BETWEEN low AND high)
    FROM stretch"""


class _Event(Struct, gc=False):
    postings: tuple[tuple[str, int | str, Flow], ...] = ()
    changes: tuple[tuple[str, str, Raw, Raw], ...] = ()


class _Outcome(Struct, gc=False):
    events: tuple[_Event, ...] = ()


class _Entry(Struct, gc=False):
    """The part of an entry that the books are built from."""

    number: int
    outcome: _Outcome


_read_lines = msgspec.json.Decoder(_Entry).decode_lines


class Audit:
    """What a journal comes to. One that is not whole raises Lost."""

    def __init__(self, store: Store) -> None:
        self.sums: defaultdict[tuple[str, str], Amount] = defaultdict(int)
        """For each account and flow."""
        self.bodies: dict[tuple[str, str], Raw] = {}
        """For each kind and id."""
        self.sealed = False
        """Whether the journal and the story agree with their seals."""
        self._store = store
        try:
            self._read()
        except (ValueError, ArithmeticError) as error:
            raise sqlite3.DatabaseError(error) from error
        finally:
            if not self.sealed:
                store.journal.check()

    def _read(self) -> None:
        """SQLite works on a second thread, while this one adds up what it has already fetched."""
        from concurrent.futures import ThreadPoolExecutor

        journal, story = self._store.journal, self._store.story
        last, running, total, told = journal.length, 0, 0, 0
        stretches = journal.db.execute(STRETCHES, {"size": STRETCH, "last": last})
        held: deque[bytes] = deque()
        with _quick_turns(), ThreadPoolExecutor(1) as reader:
            coming = reader.submit(stretches.fetchone)
            while (stretch := coming.result()) and stretch[0]:
                coming = reader.submit(stretches.fetchone)
                lines, numbers, rows = stretch
                running, total, told = with_line(running, lines), total + numbers, crc32(rows or b"", told)
                held.append(lines)
                if len(held) > HELD_BACK:
                    self._add_up(held.popleft())
            whole = reader.submit(story.is_whole, last, told)
            while held:
                self._add_up(held.popleft())
            self.sealed = whole.result() and journal.seal == (last, running, total)

    def _add_up(self, lines: bytes) -> None:
        postings: list[tuple[str, int | str, Flow]] = []
        bodies = self.bodies
        for entry in _read_lines(lines):
            for event in entry.outcome.events:
                postings += event.postings
                for kind, id, before, after in event.changes:
                    known = bodies.get(key := (kind, id), NOTHING)
                    if before != known and not same_json(before, known):
                        raise Lost(entry.number, f"changes a {kind} that no earlier entry left that way")
                    bodies[key] = after.copy()
        for (account, amount, flow), times in Counter(postings).items():
            self.sums[account, flow] += exact(amount) * times


@contextmanager
def _quick_turns() -> Iterator[None]:
    """Or the second thread would wait 5 ms for its turn at every call into SQLite."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0001)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def same_json(one: bytes | Raw, other: bytes | Raw) -> bool:
    try:
        return bool(msgspec.json.decode(one) == msgspec.json.decode(other))
    except (ValueError, TypeError):
        return False
