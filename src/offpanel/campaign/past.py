"""The books as they stood at an earlier moment."""

from collections import defaultdict
from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Raw

from offpanel.campaign.database import stored
from offpanel.campaign.index import BACKDATED, record_mark
from offpanel.campaign.story import Story
from offpanel.core.books import R, Source
from offpanel.core.dates import day_end
from offpanel.core.entry import NOTHING, Tally
from offpanel.core.piles import Pile
from offpanel.core.records import CAMPAIGN, Character, Clock, HouseRules
from offpanel.core.scratch import Scratch
from offpanel.core.text import folded

if TYPE_CHECKING:
    from offpanel.campaign.store import Store


def as_of(store: "Store", moment: datetime) -> Source:
    place = store.story.place_at(moment)
    past = Scratch(Before(store, place))
    if place:
        # The moment may fall in the middle of a wait.
        for event in store.story.page(place).happened:
            if event.at <= moment:
                past.apply(event)
    else:
        first_day = Before(store, store.story.place_at(day_end(store.journal.entry(1).at)) + 1)
        for kind in (Clock, HouseRules):
            past.write(kind.kind(), CAMPAIGN, first_day.body(kind.kind(), CAMPAIGN))
    _add_history(past, store.story, place, moment)
    return past


def _add_history(past: Scratch, story: Story, place: int, moment: datetime) -> None:
    """Count the rows of logs that were imported later, but are dated by then."""
    pages = story.pages(BACKDATED, first=place + 1)
    rows = [p for page in pages for e in page.outcome.events if e.at <= moment for p in e.postings]
    owners = {posting.owner for posting in rows}
    _bring_forward(past, story, {id for id in owners if not past.get(Character, id)})
    present = {id for id in owners if past.get(Character, id)}
    for posting in rows:
        if posting.owner in present:
            past.post(posting)


def _bring_forward(past: Scratch, story: Story, ids: set[str]) -> None:
    """Someone whose log is older than their first entry is taken as that entry made them."""
    newcomers: defaultdict[int, set[str]] = defaultdict(set)
    for id in ids:
        newcomers[next(story.index.places([record_mark(Character.kind(), id)]))].add(id)
    for place, waiting in newcomers.items():
        events = story.page(place).outcome.events
        for event in events:
            made = [stored(c.after, Character) for c in event.changes if c.kind == Character.kind()]
            # Their history starts at the first older line. A team's members may not be there yet.
            if event.at < events[0].at or any(character.is_team for character in made):
                waiting.difference_update(event.about)
            elif event.about and waiting.issuperset(event.about):
                past.apply(event)


class Before(Source):
    """The books just before a place in the story. The next entry to touch a thing says what it was."""

    def __init__(self, store: "Store", place: int) -> None:
        self.store = store
        self.place = place
        self._page = lru_cache(maxsize=64)(store.story.page)
        self._befores = lru_cache(maxsize=64)(self._read_befores)

    def tally(self, account: str) -> Tally:
        place = self._next_touch(account)
        return self._page(place).opening[account] if place else self.store.tally(account)

    def body(self, kind: str, id: str) -> Raw:
        mark = record_mark(kind, id)
        place = self._next_touch(mark)
        return self._befores(place)[mark] if place else self.store.body(kind, id)

    def get(self, kind: type[R], id: str) -> R | None:
        body = self.body(kind.kind(), id)
        return None if body == NOTHING else stored(body, kind)

    def all(self, kind: type[R], owner: str | None) -> list[R]:
        ids = {record.id for record in self.store.all(kind, owner)}
        ids |= self.store.story.index.removed(kind.kind(), owner, first=self.place)
        return [record for id in ids if (record := self.get(kind, id))]

    def named(self, kind: type[R], folded_name: str) -> list[R]:
        return [record for record in self.all(kind, None) if folded(record.name) == folded_name]

    def pile(self, pile: Pile[R], owner: str, rows: slice) -> tuple[list[R], int]:
        return pile.among(self.all(pile.kind, owner), rows)

    def as_of(self, moment: datetime) -> Source:
        return self.store.as_of(moment)

    def _next_touch(self, mark: str) -> int:
        return next(self.store.story.index.places([mark], first=self.place), 0)

    def _read_befores(self, place: int) -> dict[str, Raw]:
        changes = [change for event in self._page(place).outcome.events for change in event.changes]
        return {record_mark(change.kind, change.id): change.before for change in reversed(changes)}
