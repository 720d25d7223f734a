"""The story: the journal's entries in game order, as they stand after every undo and retcon.

It is an index, which is why the log and the past cost no more in a long campaign than in a short one.
"""

import sqlite3
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime
from zlib import crc32

from msgspec import Struct

from offpanel.campaign.database import stored
from offpanel.core.codec import encode
from offpanel.core.entry import NOTHING, Change, Entry, Outcome, Tally, exact_tally, posted
from offpanel.core.scratch import Label
from offpanel.core.text import search_words

END = 2**62
BACKDATED = "backdated"
"""The mark of an entry with lines from before its own day, such as an imported log."""


class Standing(Struct):
    """How an entry figures in the story."""

    number: int
    struck_by: int = 0
    """The undo or retcon that took it back, if any."""
    revised: Outcome | None = None


class Page(Struct, frozen=True):
    """An entry at its place in the story."""

    place: int
    entry: Entry
    standing: Standing
    opening: dict[str, Tally]
    """The accounts that it posts to, as they stood before it."""

    @property
    def outcome(self) -> Outcome:
        return self.standing.revised or self.entry.outcome

    @property
    def counts(self) -> bool:
        """Whether its events happened. An amendment's are only the difference between two stories."""
        return not self.standing.struck_by and not self.entry.amends


def about_mark(id: str) -> str:
    """With no id, the mark of a line that is about nobody, and so for everyone."""
    return f"@{id}"


def actor_mark(id: str) -> str:
    return f"by {id}"


def kind_mark(kind: str) -> str:
    return f"did {kind}"


def night_mark(night: date) -> str:
    return f"night {night}"


def record_mark(kind: str, id: str) -> str:
    return f"{id}/{kind}"


def _removal_mark(change: Change) -> str:
    return f"gone {change.kind}/{stored(change.before, Label).owner}/{change.id}"


def marks_of(page: Page) -> set[str]:
    """All that a page can be looked up by. An account is its own mark."""
    entry, events = page.entry, page.outcome.events
    marks = {
        kind_mark(entry.kind),
        night_mark(entry.night),
        *(about_mark(id) for e in events for id in e.about or [""] * bool(e.text)),
    }
    if page.counts:
        changes = [change for event in events for change in event.changes]
        marks |= {record_mark(change.kind, change.id) for change in changes}
        marks |= {_removal_mark(change) for change in changes if change.after == NOTHING != change.before}
        marks |= {BACKDATED for event in events if event.at < events[0].at}
        marks |= {*page.opening, *([actor_mark(entry.actor)] if entry.actor else [])}
    return marks


def words_of(page: Page) -> str:
    texts = {page.entry.note: None}
    for event in page.outcome.events:
        texts |= dict.fromkeys([event.text, event.secret, *(step.label for step in event.working)])
    return " ".join(dict.fromkeys(search_words(" ".join(texts))))


class Story:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    @property
    def length(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(place), 0) FROM story").fetchone()[0])

    def entry(self, number: int) -> Entry:
        row = self.db.execute("SELECT checksum, entry FROM journal WHERE number = ?", (number,)).fetchone()
        if row is None:
            raise sqlite3.DatabaseError(f"entry {number} is missing")
        if not isinstance(row[1], bytes) or crc32(row[1]) != row[0]:
            raise sqlite3.DatabaseError(f"entry {number} has been altered")
        return stored(row[1], Entry)

    def page_of(self, number: int) -> Page | None:
        row = self.db.execute("SELECT place FROM story WHERE entry = ?", (number,)).fetchone()
        return self.page(row[0]) if row else None

    def page(self, place: int) -> Page:
        row = self.db.execute(
            "SELECT entry, struck_by, opening, revised FROM story WHERE place = ?", (place,)
        ).fetchone()
        if row is None:
            raise sqlite3.DatabaseError("its index has a gap")
        number, struck_by, opening, revised = row
        standing = Standing(number, struck_by, stored(revised, Outcome) if revised else None)
        tallies = {
            account: exact_tally(tally) for account, tally in stored(opening, dict[str, Tally]).items()
        }
        return Page(place, self.entry(number), standing, tallies)

    def places(
        self,
        marks: Sequence[str] = (),
        words: Sequence[str] = (),
        *,
        first: int = 0,
        last: int = END,
        backwards: bool = False,
    ) -> Iterator[int]:
        """The places with all of these marks, and words that start with each of these. Put a rare mark first."""
        values: list[str]
        if words:
            place, table, values = (
                "rowid",
                "words AS found WHERE words MATCH ?",
                [" ".join(f'"{w}"*' for w in words)],
            )
        elif marks:
            place, table, values, marks = "place", "marks AS found WHERE mark = ?", [marks[0]], marks[1:]
        else:
            place, table, values = "place", "story AS found WHERE 1", []
        also = f" AND EXISTS (SELECT 1 FROM marks WHERE mark = ? AND place = found.{place})" * len(marks)
        order = "DESC" if backwards else "ASC"
        query = f"SELECT {place} FROM {table}{also} AND {place} BETWEEN ? AND ? ORDER BY {place} {order}"
        return (found for (found,) in self.db.execute(query, (*values, *marks, first, last)))

    def pages(self, *marks: str, first: int = 0, last: int = END, backwards: bool = False) -> Iterator[Page]:
        return map(self.page, self.places(marks, first=first, last=last, backwards=backwards))

    def removed(self, kind: str, owner: str | None, *, first: int) -> set[str]:
        """The ids of the records that are older than a place, and were removed from there on."""
        start = f"gone {kind}/" if owner is None else f"gone {kind}/{owner}/"
        query = """SELECT id FROM (
                SELECT substr(rest, instr(rest, '/') + 1) AS id FROM (
                    SELECT substr(mark, length(:kind) + 7) AS rest FROM marks
                    WHERE mark > :start AND mark < :end AND place >= :first))
            WHERE EXISTS (SELECT 1 FROM marks WHERE mark = id || '/' || :kind AND place < :first)"""
        asked = {"kind": kind, "start": start, "end": f"{start}\U0010ffff", "first": first}
        return {id for (id,) in self.db.execute(query, asked)}

    def place_at(self, moment: datetime) -> int:
        """The last page that starts at or before a moment, or 0."""

        def start(place: int) -> str:
            return str(self.db.execute("SELECT max(at) FROM story WHERE place = ?", (place,)).fetchone()[0])

        return bisect_right(range(1, self.length + 1), moment.isoformat(), key=start)

    def nights(self) -> Iterator[date]:
        """The nights on which anything was entered, latest first."""
        mark, query = night_mark(date.max), "SELECT max(mark) FROM marks WHERE mark < ? AND mark > ?"
        while mark := self.db.execute(query, (mark, night_mark(date.min))).fetchone()[0]:
            yield date.fromisoformat(mark.split()[1])

    def append(self, entry: Entry, tally: Callable[[str], Tally]) -> Page:
        """Add an entry at the end. `tally` gives the accounts as they stood before it."""
        return self._add(self.length + 1, entry, Standing(entry.number), entry.at, tally)

    def retell(self, first: int, rest: Iterable[Standing], now: datetime, tallies: dict[str, Tally]) -> None:
        """Replace the story from one place on, given the clock and the accounts as they stood there."""
        for page in self.pages(first=first):
            self.db.executemany(
                "DELETE FROM marks WHERE mark = ? AND place = ?",
                [(mark, page.place) for mark in marks_of(page)],
            )
        self.db.execute("DELETE FROM story WHERE place >= ?", (first,))
        self.db.execute("DELETE FROM words WHERE rowid >= ?", (first,))
        for place, standing in enumerate(rest, first):
            page = self._add(place, self.entry(standing.number), standing, now, lambda a: tallies.get(a, {}))
            for event in page.outcome.events if page.counts else ():
                now = max(now, event.at)
                for posting in event.postings:
                    tallies[posting.account] = posted(
                        tallies.get(posting.account, {}), posting.flow, posting.amount
                    )

    def _add(
        self, place: int, entry: Entry, standing: Standing, at: datetime, tally: Callable[[str], Tally]
    ) -> Page:
        page = Page(place, entry, standing, {})
        if page.counts:
            page.opening.update(
                {p.account: tally(p.account) for e in page.outcome.events for p in e.postings}
            )
        marks, start, opening = marks_of(page), at.isoformat(), encode(page.opening).decode()
        marked, revised = (
            sum(map(weight, marks)),
            encode(standing.revised).decode() if standing.revised else "",
        )
        (seal,) = self.db.execute("SELECT seal FROM story WHERE place = ?", (place - 1,)).fetchone() or (0,)
        # A checksum of all the rows so far.
        sealed = f"{place}{entry.number}{standing.struck_by}{marked}{start}{revised}{opening}"
        seal = crc32(sealed.encode(), seal)
        row = (place, entry.number, start, standing.struck_by, opening, revised, marked, seal)
        self.db.execute("INSERT INTO story VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        self.db.executemany("INSERT INTO marks VALUES (?, ?)", [(mark, place) for mark in marks])
        self.db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (place, words_of(page)))
        return page


def weight(mark: str) -> int:
    """A mark's share of its row's `marked`, by which `verify` knows it."""
    return crc32(mark.encode()) & 0xFFFF


def amend(story: list[Standing], entries: Iterable[Entry]) -> None:
    """Put more entries into a stretch of the story, along with whatever they amend."""
    standings = {standing.number: standing for standing in story}
    for entry in entries:
        standing = standings[entry.number] = Standing(entry.number)
        story.insert(story.index(standings[entry.before]) if entry.before else len(story), standing)
        if entry.amends:
            for number in entry.amends.strikes:
                standings[number].struck_by = entry.number
            for number in entry.amends.restores:
                standings[number].struck_by = 0
            for number, outcome in entry.amends.revised.items():
                standings[number].revised = outcome
