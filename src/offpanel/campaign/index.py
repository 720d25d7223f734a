"""Looking pages up by their marks and their words, at a cost that does not grow with the story."""

import sqlite3
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from zlib import crc32

from offpanel.campaign.database import stored
from offpanel.campaign.pages import Page
from offpanel.core.entry import NOTHING, Change
from offpanel.core.scratch import Label
from offpanel.core.text import search_words

END = 2**62
LAST_LETTER = "\U0010ffff"
LONGEST_WORD = 40
MOST_ENDINGS = 20
BACKDATED = "backdated"
"""The mark of an entry with lines from before its own day, such as an imported log."""
WEIGHED = """SELECT json_group_object(CAST(key AS TEXT), times) FROM (
    SELECT mark AS key, sum(place) AS times FROM marks GROUP BY mark
    UNION ALL SELECT ' ' || term, doc FROM word_counts)"""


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


def _marks_of(page: Page) -> set[str]:
    """An account is its own mark."""
    entry, events = page.entry, page.outcome.events
    marks = {
        kind_mark(entry.kind),
        night_mark(entry.night),
        *(about_mark(id) for event in filter(page.tells, events) for id in event.about or [""]),
    }
    if page.counts:
        changes = [change for event in events for change in event.changes]
        marks |= {record_mark(change.kind, change.id) for change in changes}
        marks |= {_removal_mark(change) for change in changes if change.after == NOTHING != change.before}
        marks |= {BACKDATED for event in events if event.at < events[0].at}
        marks |= {*page.opening, *([actor_mark(entry.actor)] if entry.actor else [])}
    return marks


def _words_of(page: Page) -> list[str]:
    texts = {page.entry.note}
    for event in page.outcome.events:
        texts.update([event.text, event.secret], [step.label for step in event.working])
    return sorted({word[:LONGEST_WORD] for word in search_words(" ".join(texts))})


def _weight(key: str) -> int:
    return crc32(key.encode()) & 0xFFFF


class Index:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def add(self, page: Page) -> int:
        """Returns what the page adds to the index's `weight`."""
        marks, words = sorted(_marks_of(page)), _words_of(page)
        self.db.executemany("INSERT INTO marks VALUES (?, ?)", [(mark, page.place) for mark in marks])
        self.db.execute("INSERT INTO words (rowid, text) VALUES (?, ?)", (page.place, " ".join(words)))
        return page.place * sum(map(_weight, marks)) + sum(_weight(f" {word}") for word in words)

    def drop(self, page: Page) -> None:
        marks, text = [(mark, page.place) for mark in _marks_of(page)], " ".join(_words_of(page))
        self.db.executemany("DELETE FROM marks WHERE mark = ? AND place = ?", marks)
        self.db.execute("INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)", (page.place, text))

    def weight(self) -> int:
        """A checksum of each mark's places and each word's count, by which `verify` knows them to be whole."""
        keys = stored(self.db.execute(WEIGHED).fetchone()[0], dict[str, int])
        return sum(_weight(key) * times for key, times in keys.items())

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
            place, table = "rowid", "words AS found WHERE words MATCH ?"
            values = [" AND ".join(self._starting(word[:LONGEST_WORD]) for word in words)]
            if marks:
                # One night's places lie together, so the words of other nights need not be read.
                first = next(self.places(marks[:1], first=first), END)
                last = next(self.places(marks[:1], last=last, backwards=True), 0)
        elif marks:
            place, table, values, marks = "place", "marks AS found WHERE mark = ?", [marks[0]], marks[1:]
        else:
            place, table, values = "place", "story AS found WHERE 1", []
        also = f" AND EXISTS (SELECT 1 FROM marks WHERE mark = ? AND place = found.{place})" * len(marks)
        order = "DESC" if backwards else "ASC"
        query = f"SELECT {place} FROM {table}{also} AND {place} BETWEEN ? AND ? ORDER BY {place} {order}"
        return (found for (found,) in self.db.execute(query, (*values, *marks, first, last)))

    def _starting(self, start: str) -> str:
        """SQLite gathers every place of a prefix before it gives the first, but reads whole words as it goes."""
        whole = [f'"{word}"' for word in islice(self._known_words(start), MOST_ENDINGS + 1)]
        return f"({' OR '.join(whole)})" if 0 < len(whole) <= MOST_ENDINGS else f'"{start}"*'

    def _known_words(self, start: str) -> Iterator[str]:
        query, word = "SELECT term FROM word_places WHERE term >= ? AND term < ? LIMIT 1", start
        while row := self.db.execute(query, (word, start + LAST_LETTER)).fetchone():
            yield row[0]
            word = f"{row[0]} "

    def removed(self, kind: str, owner: str | None, *, first: int) -> set[str]:
        """The ids of the records that are older than a place, and were removed from there on."""
        start = f"gone {kind}/" if owner is None else f"gone {kind}/{owner}/"
        query = """SELECT id FROM (
                SELECT substr(rest, instr(rest, '/') + 1) AS id FROM (
                    SELECT substr(mark, length(:kind) + 7) AS rest FROM marks
                    WHERE mark > :start AND mark < :end AND place >= :first))
            WHERE EXISTS (SELECT 1 FROM marks WHERE mark = id || '/' || :kind AND place < :first)"""
        asked = {"kind": kind, "start": start, "end": start + LAST_LETTER, "first": first}
        return {id for (id,) in self.db.execute(query, asked)}

    def nights(self) -> Iterator[date]:
        """The nights on which anything was entered, latest first."""
        mark, query = night_mark(date.max), "SELECT max(mark) FROM marks WHERE mark < ? AND mark > ?"
        while mark := self.db.execute(query, (mark, night_mark(date.min))).fetchone()[0]:
            yield date.fromisoformat(mark.split()[1])
