"""The ways to a price: plain saving, instalments, or rising in rank. Each is played out on a scratch copy."""

import datetime as dt
from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.dates import LAST_YEAR, WEEK, next_weekly, spoken
from offpanel.core.records import Character
from offpanel.core.text import counted, figure
from offpanel.mechanics.calendar import pass_time
from offpanel.mechanics.projects import Job
from offpanel.mechanics.turn import carry_out
from offpanel.systems.faserip.planner.forecast import future_of
from offpanel.systems.faserip.planner.skipping import quiet_weeks, sinking, skip
from offpanel.systems.faserip.ranks import Rank
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import ARREARS, KARMA, RP, sheet_of
from offpanel.systems.faserip.wealth import Promote, higher_rank, means_at, means_of, streak_of
from offpanel.systems.faserip.workshop import funding
from offpanel.systems.faserip.workshop.records import BUILDING, FUNDING, Project

SAVING = "Saving"
MOST_PAYDAYS = 523
"""How many are played out one by one. The quiet weeks that are skipped do not count."""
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
    project: Project | None,
) -> Route:
    """Go from payday to payday until the gauge reaches the price, or plainly never will."""
    helped = project and any(order.owner != holder.id for order in funding.orders_for(future, project))
    progress: dict[int, int] = {}
    least: list[int] = []
    week, stalled, rank, circle = 0, 0, means_of(future, holder).rank, future.in_play()
    for _ in range(MOST_PAYDAYS):
        progress[week] = rp = gauge()
        if rp >= price:
            return Route(way=way, weeks=week, date=future.now.date(), progress=progress)
        if week and not helped and sinking(future, holder):
            return Route(
                way=way, reason="Bills outrun the income, so the arrears only grow.", progress=progress
            )
        # Paying off anyone's arrears, or an earlier project, is getting nearer too.
        gaps = [price - rp, _committed(future), *(future.balance(c, ARREARS) for c in circle)]
        nearer = list(map(min, gaps, least or gaps))
        least, stalled = nearer, stalled + 1 if nearer == least else 0
        if stalled >= PATIENCE:
            reason = _stalled(future, holder, rank, max(progress.values()))
            return Route(way=way, reason=reason, progress=progress)
        quiet = quiet_weeks(future, holder, price - rp, shared=project is not None) if week else 0
        if quiet >= (dt.datetime(LAST_YEAR, 12, 31) - future.now) // WEEK:
            return Route(way=way, reason="It would take longer than the calendar runs.", progress=progress)
        if quiet:
            skip(future, holder, quiet)
        pass_time(future, next_weekly(future.start, future.now))
        week += quiet + 1
    last = max(progress)
    reason = (
        f"It is more than {counted(last // 52, 'year')} away: by then there is {figure(progress[last])} RP."
    )
    return Route(way=way, reason=reason, progress=progress)


def _committed(books: FaseripBooks) -> int:
    return sum(books.need(Project, order.project).owed for order in funding.live_orders(books))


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
    return _follow(future, holder, SAVING, price, lambda: _savings(future, holder, project), project)


def by_instalments(books: FaseripBooks, holder: Character, price: int, project: Project | None) -> Route:
    """As `invent --weekly` would."""
    future = future_of(books, holder, project)
    catch = "" if project else "For an invention only."
    if project is None:
        project = Project(id="plan", owner=holder.id, parts=(), costs=(), columns=(), price=price, owed=price)
        future.put(project)
        future.put(Job(id=project.id, owner=holder.id, task=BUILDING, work=1, hold=FUNDING))
    funding.pay_weekly(future, project, holder, min(price, funding.spare(future, holder)))
    id = project.id
    route = _follow(
        future, holder, "Instalments", price, lambda: price - future.need(Project, id).owed, project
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
        if streak_of(future, holder).can_rise and means_of(future, holder).rank < rank:
            paid.append(sheet_of(future, holder).scores["resources"])
            future.post(holder, KARMA, paid[-1], "adjusted")
            carry_out(Promote(holder.id), future)
        return _savings(future, holder, project)

    route = _follow(future, holder, f"Rising to {rank}", price, gauge, project)
    held = books.balance(holder, KARMA)
    lacking = f", and {holder.name} has only {figure(held)}" * (held < sum(paid))
    catch = f"It takes {counted(len(paid), 'promotion')}, for {figure(sum(paid))} Karma{lacking}."
    return replace(route, karma=sum(paid), catch=catch)
