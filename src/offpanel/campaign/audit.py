"""One pass over the whole journal, which adds it up and checks it against itself."""

import sqlite3
import sys
from collections import Counter, defaultdict, deque
from collections.abc import Generator, Iterator
from contextlib import closing
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from offpanel.campaign.database import Lost
from offpanel.campaign.journal import with_line
from offpanel.campaign.store import Store
from offpanel.core.amounts import Amount, exact
from offpanel.core.entry import NOTHING, Flow

STRETCH, AHEAD = 1000, 32
QUICK_TURN = 0.0001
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
            with closing(_read_ahead(self._stretches())) as stretches:
                for lines in stretches:
                    self._add_up(_read_lines(lines))
        except (ValueError, ArithmeticError, sqlite3.DatabaseError) as error:
            store.journal.check()
            raise (
                error if isinstance(error, sqlite3.DatabaseError) else sqlite3.DatabaseError(error)
            ) from None
        if not self.sealed:
            store.journal.check()

    def _stretches(self) -> Iterator[bytes]:
        journal, story = self._store.journal, self._store.story
        last, running, total, told = journal.length, 0, 0, 0
        for lines, numbers, rows in journal.db.execute(STRETCHES, {"size": STRETCH, "last": last}):
            if not lines:
                return
            running, total, told = with_line(running, lines), total + int(numbers), crc32(rows or b"", told)
            yield lines
        self.sealed = journal.seal == (last, running, total) and story.is_whole(last, told)

    def _add_up(self, entries: list[_Entry]) -> None:
        postings: list[tuple[str, int | str, Flow]] = []
        bodies = self.bodies
        for entry in entries:
            for event in entry.outcome.events:
                postings += event.postings
                for kind, id, before, after in event.changes:
                    known = bodies.get(key := (kind, id), NOTHING)
                    if before != known and not same_json(before, known):
                        raise Lost(entry.number, f"changes a {kind} that no earlier entry left that way")
                    bodies[key] = after.copy()
        for (account, amount, flow), times in Counter(postings).items():
            self.sums[account, flow] += exact(amount) * times


def _read_ahead(stretches: Iterator[bytes]) -> Generator[bytes, None, None]:
    """Have a second thread fetch stretches while earlier ones are added up."""
    from concurrent.futures import ThreadPoolExecutor

    usual = sys.getswitchinterval()
    sys.setswitchinterval(QUICK_TURN)  # Or it would spend most of its time waiting for a turn.
    try:
        with ThreadPoolExecutor(1) as reader:
            coming = deque(reader.submit(next, stretches, None) for _ in range(AHEAD))
            while stretch := coming.popleft().result():
                coming.append(reader.submit(next, stretches, None))
                yield stretch
    finally:
        sys.setswitchinterval(usual)


def same_json(one: bytes | Raw, other: bytes | Raw) -> bool:
    try:
        return bool(msgspec.json.decode(one) == msgspec.json.decode(other))
    except (ValueError, TypeError):
        return False
