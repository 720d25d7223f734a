"""The balances and records that the journal has come to."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

from msgspec import Raw, Struct

from offpanel import systems
from offpanel.campaign.database import IN_CAST, in_pile, stored
from offpanel.campaign.past import as_of
from offpanel.campaign.story import Story
from offpanel.core.books import R, Source
from offpanel.core.codec import encode
from offpanel.core.entry import NOTHING, Change, Entry, Event, Tally, exact_tally, posted
from offpanel.core.piles import Pile
from offpanel.core.records import Character
from offpanel.core.scratch import Label
from offpanel.core.text import folded


class _Beginning(Struct):
    system: str


class Store:
    """The books in the file, for the length of one transaction."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.story = Story(db)
        self.journal = self.story.journal
        self.forget()

    def forget(self) -> None:
        """Drop what was read, after a rollback or a rebuild."""
        self._tallies: dict[str, Tally] = {}
        self._bodies: dict[tuple[str, str], Raw] = {}

    @property
    def system(self) -> str:
        """The first entry names the game too, so that the loss of the label can be mended."""
        return self.label or stored(self.journal.entry(1).action, _Beginning).system

    @property
    def label(self) -> str:
        """The game that the file says it plays, unless that is past reading."""
        with suppress(sqlite3.DatabaseError):
            row = self.db.execute("SELECT system FROM campaign").fetchone()
            return str(row[0]) if row and row[0] in systems.NAMES else ""
        return ""

    def write(self, entry: Entry) -> None:
        """Add an entry to the journal, and its events to the books."""
        self.journal.extend([encode(entry)])
        self.apply(entry.outcome.events)

    def apply(self, events: Iterable[Event]) -> None:
        accounts: set[str] = set()
        for event in events:
            for posting in event.postings:
                self._tallies[posting.account] = posted(self.tally(posting.account), posting)
                accounts.add(posting.account)
            for change in event.changes:
                self._keep(change)
        self.db.executemany(
            "REPLACE INTO balances VALUES (?, ?)", [(a, encode(self._tallies[a])) for a in accounts]
        )

    def _keep(self, change: Change) -> None:
        self._bodies[change.kind, change.id] = change.after
        if change.after == NOTHING:
            self.db.execute("DELETE FROM records WHERE kind = ? AND id = ?", (change.kind, change.id))
        else:
            label = stored(change.after, Label)
            row = (change.kind, change.id, label.owner, folded(label.name), bytes(change.after))
            self.db.execute("REPLACE INTO records VALUES (?, ?, ?, ?, ?)", row)

    def tally(self, account: str) -> Tally:
        if account not in self._tallies:
            row = self.db.execute("SELECT tally FROM balances WHERE account = ?", (account,)).fetchone()
            self._tallies[account] = exact_tally(stored(row[0], Tally)) if row else {}
        return self._tallies[account]

    def body(self, kind: str, id: str) -> Raw:
        if (kind, id) not in self._bodies:
            row = self.db.execute("SELECT body FROM records WHERE kind = ? AND id = ?", (kind, id)).fetchone()
            self._bodies[kind, id] = Raw(row[0]) if row else NOTHING
        return self._bodies[kind, id]

    def get(self, kind: type[R], id: str) -> R | None:
        body = self.body(kind.kind(), id)
        return None if body == NOTHING else stored(body, kind)

    def all(self, kind: type[R], owner: str | None) -> list[R]:
        return self._select(kind, "") if owner is None else self._select(kind, "AND owner = ?", owner)

    def named(self, kind: type[R], folded_name: str) -> list[R]:
        return self._select(kind, "AND name = ?", folded_name)

    def pile(self, pile: Pile[R], owner: str, rows: slice) -> tuple[list[R], int]:
        where, start = f"FROM records WHERE {in_pile(pile)} AND owner = ?", rows.start or 0
        (total,) = self.db.execute(f"SELECT count(*) {where}", (owner,)).fetchone()
        window = len(range(total)[rows]), start
        found = self.db.execute(f"SELECT body {where} ORDER BY name LIMIT ? OFFSET ?", (owner, *window))
        return [stored(body, pile.kind) for (body,) in found], total

    def cast(self) -> list[Character]:
        return self._select(Character, f"AND {IN_CAST}")

    def headcount(self) -> int:
        return int(self.db.execute("SELECT count(*) FROM records WHERE kind = 'character'").fetchone()[0])

    def as_of(self, moment: datetime) -> Source:
        return as_of(self, moment)

    def _select(self, kind: type[R], where: str, *values: str) -> list[R]:
        rows = self.db.execute(f"SELECT body FROM records WHERE kind = ? {where}", (kind.kind(), *values))
        return [stored(body, kind) for (body,) in rows]
