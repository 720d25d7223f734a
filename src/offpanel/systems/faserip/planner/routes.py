"""The ways to a price: plain saving, instalments, or rising in rank. Each is played out on a scratch copy."""

import datetime as dt
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.dates import LAST_YEAR, WEEK, spoken
from offpanel.core.records import Character
from offpanel.core.text import counted, figure
from offpanel.mechanics.projects import Job
from offpanel.mechanics.turn import carry_out
from offpanel.systems.faserip.homes import Dwelling
from offpanel.systems.faserip.planner.forecast import future_of, paydays
from offpanel.systems.faserip.ranks import Rank
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import ARREARS, KARMA, RP, sheet_of
from offpanel.systems.faserip.wealth import Promote, higher_rank, means_at, means_of, streak_of
from offpanel.systems.faserip.workshop import funding
from offpanel.systems.faserip.workshop.records import BUILDING, FUNDING, Project

SAVING, YEARS_SAVING, YEARS_OTHERWISE = "Saving", 5, 3
"""How far weeks that differ are played out. The other routes come in pairs, so each gets less."""
PATIENCE = 53
"""Bills repeat within a year, so a purse that gets no nearer in this many weeks has stalled."""


class Route(Struct, frozen=True, kw_only=True):
    way: str
    weeks: int | None = None
    date: dt.date | None = None
    reason: str | None = None
    """Why it does not get there."""
    catch: str = ""
    karma: int = 0
    progress: dict[int, int] = {}
    """The RP towards the price, by the weeks from now. It rises evenly across any gap."""

    @property
    def when(self) -> str:
        return f"{spoken(self.date)}, in {counted(self.weeks or 0, 'week')}" if self.date else ""

    def after(self, week: int) -> int:
        before = max(known for known in self.progress if known <= week)
        later = min((known for known in self.progress if known > week), default=None)
        if later is None:
            return self.progress[before]
        rise = self.progress[later] - self.progress[before]
        return self.progress[before] + rise * (week - before) // (later - before)


def _follow(
    future: FaseripDraft,
    holder: Character,
    way: str,
    price: int,
    gauge: Callable[[], int],
    *,
    orders: int = 0,
) -> Route:
    """Go from payday to payday until the gauge reaches the price, or plainly never will."""
    progress: dict[int, int] = {}
    best, best_week, rank = None, 0, means_of(future, holder).rank
    for week in paydays(future, YEARS_SAVING if way == SAVING else YEARS_OTHERWISE):
        progress[week] = rp = gauge()
        if rp >= price:
            return Route(way=way, weeks=week, date=future.now.date(), progress=progress)
        gain = rp - progress.get(week - 1, rp)
        if (
            week > 1
            and 0 < gain == progress[week - 1] - progress[week - 2]
            and _steady(future, holder, price, orders)
        ):
            more = -((rp - price) // gain)
            if more // 52 >= LAST_YEAR - future.now.year:
                return Route(
                    way=way, reason="It would take longer than the calendar runs.", progress=progress
                )
            end = {week + more: rp + more * gain}
            return Route(
                way=way, weeks=week + more, date=future.now.date() + more * WEEK, progress=progress | end
            )
        # Paying off arrears or an earlier project is getting nearer too.
        standing = rp - future.balance(holder, ARREARS) - _committed(future, holder)
        if best is None or standing > best:
            best, best_week = standing, week
        if week - best_week >= PATIENCE:
            return Route(
                way=way, reason=_stalled(future, holder, rank, max(progress.values())), progress=progress
            )
    return Route(way=way, reason=_far_off(progress, price), progress=progress)


def _far_off(progress: dict[int, int], price: int) -> str:
    last = max(progress)
    rp, a_year = progress[last], progress[last] - progress[max(0, last - 52)]
    pace = (
        f" At that pace, the rest takes about {counted(-((rp - price) // a_year), 'year')}."
        if a_year > 0
        else ""
    )
    return f"It is more than {counted(last // 52, 'year')} away: by then there is {figure(rp)} RP.{pace}"


def _steady(books: FaseripBooks, holder: Character, price: int, orders: int) -> bool:
    """Whether every week will now be like the last, so that the rest need not be played out."""
    if books.all(Dwelling, holder) or len(books.all(funding.Order)) != orders:
        return False
    fits = bool(orders) or means_of(books, holder).room(0, price) == price
    return fits and books.balance(holder, RP) > 0 and not books.balance(holder, ARREARS)


def _committed(books: FaseripBooks, holder: Character) -> int:
    projects = (books.get(Project, order.project) for order in books.all(funding.Order, holder))
    return sum(project.owed for project in projects if project)


def _stalled(books: FaseripBooks, holder: Character, first: Rank, most: int) -> str:
    means = means_of(books, holder)
    if not means.weekly:
        return f"{means.rank} Resources earn nothing."
    if means.rank < first:
        return f"Bills and arrears keep the purse empty until Resources fall to {means.rank}."
    if means.maximum is not None and most >= means.maximum:
        return (
            f"It sticks at the maximum of {figure(means.maximum)} RP, never for enough whole weeks to rise."
        )
    return f"Bills take the income: a whole year brings it no further than {figure(most)} RP."


def _savings(future: FaseripDraft, holder: Character, project: Project | None) -> int:
    """The purse, and whatever instalments have paid on the project since the forecast began."""
    return future.balance(holder, RP) + (
        project.owed - future.need(Project, project.id).owed if project else 0
    )


def by_saving(books: FaseripBooks, holder: Character, price: int, project: Project | None) -> Route:
    future = future_of(books, holder, project)
    return _follow(future, holder, SAVING, price, lambda: _savings(future, holder, project))


def by_instalments(books: FaseripBooks, holder: Character, price: int, project: Project | None) -> Route:
    """As `invent --weekly` would."""
    future = future_of(books, holder, project)
    catch = "" if project else "For an invention only."
    if project is None:
        project = Project(id="plan", owner=holder.id, parts=(), costs=(), columns=(), price=price, owed=price)
        future.put(project)
        future.put(Job(id=project.id, owner=holder.id, task=BUILDING, work=1, hold=FUNDING))
    funding.pay_weekly(future, project, holder)
    id = project.id
    route = _follow(
        future, holder, "Instalments", price, lambda: price - future.need(Project, id).owed, orders=1
    )
    return replace(route, catch=f"{catch} Work starts when it is paid for.".strip())


def by_rising(books: FaseripBooks, holder: Character, price: int, project: Project | None) -> Route:
    """Promote whenever it is allowed and the maximum is too low. The Karma is counted, not waited for."""
    rules, rank = books.rules, means_of(books, holder).rank
    while (maximum := means_at(rank, rules).maximum) is not None and maximum < price:
        if holder.is_team or (higher := higher_rank(rank, rules)) is None:
            whose = "a team's" if holder.is_team else rank
            return Route(way="A higher rank", reason=f"Saving cannot raise {whose} Resources.")
        rank = higher
    future, paid = future_of(books, holder, project), []

    def gauge() -> int:
        eligible = streak_of(future, holder).weeks_full >= rules.resources.weeks_to_rise
        if eligible and means_of(future, holder).rank < rank:
            paid.append(sheet_of(future, holder).scores["resources"])
            future.post(holder, KARMA, paid[-1], "adjusted")
            carry_out(Promote(holder.id), future)
        return _savings(future, holder, project)

    route, held = _follow(future, holder, f"Rising to {rank}", price, gauge), books.balance(holder, KARMA)
    lacking = f", and {holder.name} has only {figure(held)}" * (held < sum(paid))
    catch = f"It takes {counted(len(paid), 'promotion')}, for {figure(sum(paid))} Karma{lacking}."
    return replace(route, karma=sum(paid), catch=catch)
