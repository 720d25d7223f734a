"""The future of one purse, by the real rules on a scratch copy of the books."""

from collections.abc import Callable
from datetime import datetime
from functools import cache

from msgspec.structs import replace

from offpanel.core.books import Books, R, Source
from offpanel.core.dates import WEEK, months_after
from offpanel.core.draft import Draft
from offpanel.core.entry import Tally
from offpanel.core.piles import Pile
from offpanel.core.records import CAMPAIGN, Character, Clock
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.homes import Dwelling
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import ARREARS, RP
from offpanel.systems.faserip.wealth import means_of
from offpanel.systems.faserip.workshop.funding import Order, pay_instalment, reserve
from offpanel.systems.faserip.workshop.records import Project


class Circle:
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

    def cast(self) -> list[Character]:
        return [character for character in self.all(Character, None) if character.status != "reserve"]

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


def quiet_weeks(future: FaseripBooks, holder: Character, short: int) -> int:
    """How many weeks from this payday are sure to bring only income, bills that are met and plain instalments.

    In them the purse cannot empty, fill or gain the RP that it is `short` of, and no work starts or ends.
    """
    means, rp = means_of(future, holder), future.balance(holder, RP)
    monthly = sum(home.monthly.whole for home in future.all(Dwelling, holder))
    # No bill comes twice in four weeks, so income like this keeps ahead of them.
    if not means.weekly or monthly > 4 * means.weekly or future.balance(holder, ARREARS):
        return 0
    match future.all(Order):
        case [] if rp > monthly:
            gain = means.room(rp, short)
        case [Order(owner=holder.id, most=None, keep=None) as order] if 0 < rp == reserve(future, holder):
            never_capped = means.room(rp + monthly, means.weekly) == means.weekly
            gain = min(short, future.need(Project, order.project).owed) if never_capped else 0
        case _:
            return 0
    ends = [(job.ends(job.since) - future.now) // WEEK for job in future.all(Job) if job.since]
    return max(0, min([gain // means.weekly, *ends]) - 1)


def skip(future: FaseripDraft, holder: Character, weeks: int) -> None:
    """Pass quiet weeks in one step, so that a date decades away comes as quickly as one next month."""
    then = future.now + weeks * WEEK
    bills = sum(
        home.monthly.whole * (_times_billed(home, then) - _times_billed(home, future.now))
        for home in future.all(Dwelling, holder)
    )
    future.post(holder, RP, weeks * means_of(future, holder).weekly - bills, "earned")
    future.put(replace(future.need(Clock, CAMPAIGN), now=then))
    for order in future.all(Order):
        pay_instalment(future, order.id)


def _times_billed(home: Dwelling, moment: datetime) -> int:
    months = (moment.year - home.since.year) * 12 + moment.month - home.since.month
    return max(0, months - (months_after(home.since, months) > moment))
