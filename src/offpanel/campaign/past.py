"""The books as they stood at an earlier moment."""

from datetime import datetime
from functools import lru_cache
from typing import TYPE_CHECKING

from msgspec import Raw

from offpanel.campaign.database import stored
from offpanel.campaign.story import record_mark
from offpanel.core.books import R, Source
from offpanel.core.entry import NOTHING, Tally
from offpanel.core.scratch import Scratch
from offpanel.core.text import folded

if TYPE_CHECKING:
    from offpanel.campaign.store import Store


def as_of(store: "Store", moment: datetime) -> Source:
    place = store.story.place_at(moment)
    past = Scratch(Before(store, place))
    page = store.story.page(place)
    # The moment may fall in the middle of a wait.
    for event in page.outcome.events if page.counts else ():
        if event.at <= moment:
            past.apply(event)
    return past


class Before:
    """The books just before a place in the story. The next entry to touch a thing says what it was."""

    def __init__(self, store: "Store", place: int) -> None:
        self.store = store
        self.place = place
        self._page = lru_cache(maxsize=64)(store.story.page)
        self._befores = lru_cache(maxsize=64)(self._read_befores)

    def tally(self, account: str) -> Tally:
        place = self._next_touch(account)
        return self._page(place).opening[account] if place else self.store.tally(account)

    def get(self, kind: type[R], id: str) -> R | None:
        mark = record_mark(kind.kind(), id)
        place = self._next_touch(mark)
        body = self._befores(place)[mark] if place else self.store.body(kind.kind(), id)
        return None if body == NOTHING else stored(body, kind)

    def all(self, kind: type[R], owner: str | None) -> list[R]:
        ids = {record.id for record in self.store.all(kind, owner)}
        ids |= self.store.story.removed(kind.kind(), owner, first=self.place)
        return [record for id in ids if (record := self.get(kind, id))]

    def named(self, kind: type[R], folded_name: str) -> list[R]:
        return [record for record in self.all(kind, None) if folded(record.name) == folded_name]

    def as_of(self, moment: datetime) -> Source:
        return self.store.as_of(moment)

    def _next_touch(self, mark: str) -> int:
        return next(self.store.story.places([mark], first=self.place), 0)

    def _read_befores(self, place: int) -> dict[str, Raw]:
        changes = [change for event in self._page(place).outcome.events for change in event.changes]
        return {record_mark(change.kind, change.id): change.before for change in reversed(changes)}
