"""Reading the journal: by character, date, night, kind and text."""

import datetime as dt
from collections.abc import Iterator
from functools import partial
from heapq import merge
from itertools import chain, groupby, islice
from typing import Annotated

from msgspec import UNSET, Struct

from offpanel.campaign.index import BACKDATED, END, about_mark, kind_mark, night_mark
from offpanel.campaign.logged import Logged, LogPage
from offpanel.campaign.pages import Page
from offpanel.campaign.session import OWN_KINDS, Errand, Session, actions_of
from offpanel.campaign.undo import page_numbered
from offpanel.core.blocks import Block, Table
from offpanel.core.dates import day_end, midnight, night_of, read_night, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import Line, Report
from offpanel.core.text import search_words

PAGE = 30


class Log(Errand[LogPage], frozen=True, tag="log"):
    """Show what happened, with running balances and the working behind each number.

    Example: log Volt
    Example: log --night thursday
    Example: log --kind award --text robbery
    """

    name: Annotated[str, Arg("Only this character or team", names=Character)] = ""
    since: Annotated[dt.date | None, Opt("From this game date")] = None
    until: Annotated[dt.date | None, Opt("Up to this game date")] = None
    night: Annotated[str, Opt("The real evening: a date, a weekday, tonight, or last")] = ""
    kind: Annotated[str, Opt("Only entries made by this command")] = ""
    text: Annotated[str, Opt("Only lines with words that start like these")] = ""
    entry: Annotated[int | None, Opt("Only this entry, in full", least=1, judge=True)] = None
    limit: Annotated[int | None, Opt("Entries per page: 30, or a whole night", least=1)] = None
    page: Annotated[int, Opt("1 is the latest", least=1, most=10**5)] = 1
    most_lines: int | None = None
    """Of each entry, for a caller that will show no more. An import can have thousands."""

    def run(self, session: Session) -> LogPage:
        limit = self.limit or (10_000 if self.night else PAGE)
        found = list(islice(self.read(session, backwards=True, skip=(self.page - 1) * limit), limit + 1))
        return LogPage(
            entries=found[:limit][::-1],
            page=self.page,
            more=len(found) > limit,
            whole=bool(self.name or self.entry),
        )

    def read(self, session: Session, *, backwards: bool = False, skip: int = 0) -> Iterator[Logged]:
        """Every entry that matches and that the reader may see. `name` is an id by now."""
        words = search_words(self.text)
        if self.text and not words:
            raise Refusal("The log is searched by words. Give at least one letter or digit.")
        places = self._places(session, words, backwards)
        if not (session.reader.hero or words or self.since or self.until):
            # Then the index alone says what matches, and the later pages need not be read.
            places, skip = islice(places, skip, None), 0
        entries = (self._logged(session, session.store.story.page(place), words) for place in places)
        return islice(filter(None, entries), skip, None)

    def _places(self, session: Session, words: list[str], backwards: bool) -> Iterator[int]:
        story = session.store.story
        first = story.place_at(midnight(self.since) - dt.timedelta.resolution) if self.since else 0
        last = story.place_at(day_end(self.until)) if self.until else END
        if self.entry:
            first = last = page_numbered(session, self.entry).place
        marks = list(self._marks(session))
        places = partial(story.index.places, first=first, last=last, backwards=backwards)
        if session.reader.hero and not (self.name or self.kind or words):
            # Going by whom a player sees, hidden entries cost nothing however many there are.
            ids = ["", *(character.id for character in session.reader.books.all(Character))]
            merged = merge(*(places([*marks, about_mark(id)]) for id in ids), reverse=backwards)
            stretches: list[Iterator[int]] = [(place for place, _ in groupby(merged))]
        else:
            stretches = [places(marks, words)]
        if self.until and not self.entry:
            stretches.append(
                story.index.places([BACKDATED, *marks], words, first=last + 1, backwards=backwards)
            )
        return chain(*(reversed(stretches) if backwards else stretches))

    def _marks(self, session: Session) -> Iterator[str]:
        if self.night:
            yield night_mark(_night(session, self.night))
        if self.name:
            yield about_mark(self.name)
        if self.kind:
            kinds = [*actions_of(session.system.name), *OWN_KINDS]
            yield kind_mark(choose("kind of entry", self.kind, kinds))

    def _logged(self, session: Session, page: Page, words: list[str]) -> Logged | None:
        reader, entry, events = session.reader, page.entry, page.outcome.events
        note = entry.note if entry.note and reader.sees_all_of(events) else ""
        wanted = (
            line
            for event, line in reader.lines(events, page.opening, self.name)
            if page.tells(event)
            and (self.since or dt.date.min) <= event.at.date() <= (self.until or dt.date.max)
            # The index holds the true words, so to find a stand-in line would give away some of them.
            and (not words or (all(map(reader.sees, event.about)) and _has_words(line, note, words)))
        )
        lines = list(islice(wanted, self.most_lines))
        if not lines:
            return None
        struck_by = page.standing.struck_by
        return Logged(
            entry=UNSET if reader.hero else entry.number,
            kind=entry.kind,
            night=entry.night,
            by=reader.books.name(entry.actor) if entry.actor else session.system.game_master,
            note=note,
            undone=bool(struck_by),
            undone_by=struck_by if struck_by and not reader.hero else UNSET,
            lines=lines,
            ends=min(events[-1].at.date(), self.until or dt.date.max),
        )


def _has_words(line: Line, note: str, words: list[str]) -> bool:
    there = search_words(
        " ".join([note, line.text, line.secret or "", *(step.label for step in line.working)])
    )
    return all(any(found.startswith(word) for found in there) for word in words)


def _night(session: Session, text: str) -> dt.date:
    if search_words(text) != ["last"]:
        return read_night(text, night_of(session.clock()))
    return next((night.night for night in nights(session)), night_of(session.clock()))


class Night(Struct, frozen=True):
    night: dt.date
    first: dt.date
    """The game date on which it began."""
    last: dt.date


def nights(session: Session) -> Iterator[Night]:
    """The evenings on which the reader saw anything happen, latest first."""
    for night in session.store.story.index.nights():
        log = Log(night=str(night))
        if opening := next(log.read(session), None):
            closing = next(log.read(session, backwards=True))
            yield Night(night, opening.lines[0].at.date(), closing.ends)


class NightList(Report, frozen=True, kw_only=True):
    nights: list[Night]

    def blocks(self) -> Iterator[Block]:
        rows = [[f"{n.night:%A}", str(n.night), spoken(n.first), spoken(n.last)] for n in self.nights]
        yield Table(["Played", "Night", "Game date from", "to"], rows)


class Nights(Errand[NightList], frozen=True, tag="nights"):
    """List the latest game nights. A night runs until 6 in the morning.

    Example: nights
    """

    limit: Annotated[int, Opt("How many", least=1)] = 10

    def run(self, session: Session) -> NightList:
        return NightList(nights=list(islice(nights(session), self.limit)))
