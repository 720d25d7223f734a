"""The future of one purse, by the real rules on a scratch copy of the books."""

from collections.abc import Callable
from datetime import datetime
from functools import cache

from offpanel.core.books import Books, R, Source
from offpanel.core.draft import Draft
from offpanel.core.entry import Tally
from offpanel.core.piles import Pile
from offpanel.core.records import Character
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.workshop.funding import Order
from offpanel.systems.faserip.workshop.records import Project


class Circle(Source):
    """A source whose lists hold only a few characters, so that a forecast does nobody else's chores."""

    def __init__(self, base: Source, ids: set[str]) -> None:
        self.base, self.ids = base, sorted(ids)
        self._get: Callable[..., object] = cache(base.get)
        self._all = cache(self._read_all)

    def tally(self, account: str) -> Tally:
        return self.base.tally(account)

    def get(self, kind: type[R], id: str) -> R | None:
        record = self._get(kind, id)
        return record if isinstance(record, kind) else None

    def all(self, kind: type[R], owner: str | None) -> list[R]:
        return self._all(kind, owner)

    def named(self, kind: type[R], folded_name: str) -> list[R]:
        return self.base.named(kind, folded_name)

    def pile(self, pile: Pile[R], owner: str, rows: slice) -> tuple[list[R], int]:
        return self.base.pile(pile, owner, rows)

    def headcount(self) -> int:
        return len(self.ids)

    def as_of(self, moment: datetime) -> Source:
        return self.base.as_of(moment)

    def _read_all(self, kind: type[R], owner: str | None) -> list[R]:
        if owner is not None:
            return self.base.all(kind, owner)
        if issubclass(kind, Character):
            return [character for id in self.ids if (character := self.base.get(kind, id))]
        return [record for id in self.ids for record in self.base.all(kind, id)]


def future_of(books: FaseripBooks, holder: Character, project: Project | None = None) -> FaseripDraft:
    """A scratch copy with a holder in it, and all whose instalments bear on their purse or on the project."""
    links = [
        {order.owner, funded.owner}
        for order in books.all(Order)
        if (funded := books.get(Project, order.project))
    ]
    ids = {holder.id, project.owner if project else holder.id}
    while joined := [link for link in links if link & ids and link - ids]:
        ids = ids.union(*joined)
    return Draft(Books(Circle(books.source, ids), books.system))
