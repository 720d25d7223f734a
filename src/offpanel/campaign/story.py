"""The story: the journal's entries in game order, as they stand after every undo and retcon."""

import sqlite3
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from zlib import crc32

from offpanel.campaign.database import stored
from offpanel.campaign.index import END, Index
from offpanel.campaign.journal import Journal
from offpanel.campaign.pages import Page, Standing
from offpanel.core.codec import encode
from offpanel.core.entry import Entry, Tally, exact_tally, posted

HEAVIEST = 2**61 - 1
"""A running weight wraps round here, to stay one of SQLite's integers."""
LAST_ROW = "SELECT place, seal, weight FROM story ORDER BY place DESC LIMIT 1"
# The second sum goes by SQLite's own index of entry numbers.
NUMBERED = """SELECT sum(place * entry), (SELECT sum(place * entry) FROM story WHERE entry > 0)
    FROM story NOT INDEXED"""


class Story:
    """Each row carries a checksum of all the rows so far, and the weight of their numbers and their index."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db
        self.journal = Journal(db)
        self.index = Index(db)

    @property
    def length(self) -> int:
        return int(self.db.execute("SELECT coalesce(max(place), 0) FROM story").fetchone()[0])

    def page_of(self, number: int) -> Page | None:
        row = self.db.execute("SELECT place FROM story WHERE entry = ?", (number,)).fetchone()
        return self.page(row[0]) if row else None

    def page(self, place: int) -> Page:
        query = "SELECT entry, amended, opening FROM story WHERE place = ?"
        if (row := self.db.execute(query, (place,)).fetchone()) is None:
            raise sqlite3.DatabaseError("its index has a gap")
        number, amended, opening = row
        standing = stored(amended, Standing) if amended else Standing(number)
        tallies = {key: exact_tally(tally) for key, tally in stored(opening, dict[str, Tally]).items()}
        return Page(place, self.journal.entry(number), standing, tallies)

    def pages(self, *marks: str, first: int = 0, last: int = END, backwards: bool = False) -> Iterator[Page]:
        return map(self.page, self.index.places(marks, first=first, last=last, backwards=backwards))

    def place_at(self, moment: datetime) -> int:
        """The last page that starts at or before a moment, or 0."""

        def start(place: int) -> str:
            return str(self.db.execute("SELECT max(at) FROM story WHERE place = ?", (place,)).fetchone()[0])

        return bisect_right(range(1, self.length + 1), moment.isoformat(), key=start)

    def append(self, entry: Entry, tally: Callable[[str], Tally]) -> Page:
        """Add an entry at the end. `tally` gives the accounts as they stood before it."""
        return self._add(entry, Standing(entry.number), entry.at, tally)

    def retell(self, first: int, rest: Iterable[Standing], now: datetime, tallies: dict[str, Tally]) -> None:
        """Replace the story from one place on, given the clock and the accounts as they stood there."""
        for page in self.pages(first=first):
            self.index.drop(page)
        self.db.execute("DELETE FROM story WHERE place >= ?", (first,))
        for standing in rest:
            page = self._add(
                self.journal.entry(standing.number), standing, now, lambda key: tallies.get(key, {})
            )
            for event in page.happened:
                now = max(now, event.at)
                for posting in event.postings:
                    tallies[posting.account] = posted(tallies.get(posting.account, {}), posting)

    def is_whole(self, length: int, seal: int) -> bool:
        """Given the checksum of each row's `at`, `amended` and `opening` in turn."""
        numbered, found_by_number = self.db.execute(NUMBERED).fetchone()
        weight = ((numbered or 0) + self.index.weight()) % HEAVIEST
        last: object = self.db.execute(LAST_ROW).fetchone()
        return last == (length, seal, weight) and bool(numbered == found_by_number)

    def _add(self, entry: Entry, standing: Standing, at: datetime, tally: Callable[[str], Tally]) -> Page:
        length, seal, weight = self.db.execute(LAST_ROW).fetchone() or (0, 0, 0)
        page = Page(length + 1, entry, standing, {})
        page.opening.update({p.account: tally(p.account) for event in page.happened for p in event.postings})
        amended = encode(standing).decode() if standing.struck_by or standing.revised else ""
        sealed = (at.isoformat(), amended, encode(page.opening).decode())
        seal = crc32("".join(sealed).encode(), seal)
        weight = (weight + page.place * entry.number + self.index.add(page)) % HEAVIEST
        row = (page.place, entry.number, *sealed, seal, weight)
        self.db.execute("INSERT INTO story VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        return page
