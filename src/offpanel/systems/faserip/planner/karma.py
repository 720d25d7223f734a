"""How long to the next rank, and whether to spend Karma on a roll."""

import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec import Struct, field

from offpanel.core.blocks import Block, Chart, Heading, Text, working_table
from offpanel.core.commands import Query
from offpanel.core.dates import DAY, LAST_YEAR, WEEK, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure, tenths
from offpanel.core.working import Working
from offpanel.systems.faserip import costs
from offpanel.systems.faserip.fund import Purpose, worded
from offpanel.systems.faserip.karma import FromPool, karma_at_hand
from offpanel.systems.faserip.odds import (
    Building,
    Chances,
    Intensity,
    NeedOption,
    Shift,
    chances,
    needed,
)
from offpanel.systems.faserip.rolls import take_aim
from offpanel.systems.faserip.rules import FaseripBooks, rank_names
from offpanel.systems.faserip.sheet import FUND, KARMA, SCORES, sheet_of, titled
from offpanel.systems.faserip.workshop.gear import Using

Hero = Annotated[str, Arg("The hero", names=Character)]
What = Annotated[str, Arg("The score or power", choices=lambda _: SCORES)]


def recent_rate(books: FaseripBooks, hero: Character) -> tuple[Fraction, int]:
    """The Karma earned less that lost, by the week, and the weeks that this looks back over."""

    def gained(then: FaseripBooks) -> int:
        return sum(
            int(then.total(hero, purse, flow)) for purse in (KARMA, FUND) for flow in ("earned", "lost")
        )

    today = books.now.date()
    for weeks in range(1, books.rules.planner.recent_weeks + 1):
        then = books.on(today - weeks * WEEK - DAY)
        # The days before a hero joined would only thin out their rate.
        if not then.get(Character, hero.id):
            break
    # Awards on both the first day and the last are those of one week more: two nights, a week apart, are two weeks'.
    if gained(then) != gained(books.on(today - weeks * WEEK)) and gained(books) != gained(
        books.on(today - DAY)
    ):
        weeks += 1
    return Fraction(gained(books) - gained(then), weeks), weeks


class Milestone(Struct, frozen=True):
    rank: str
    karma: int
    weeks: int | None


class Path(Report, frozen=True, kw_only=True):
    name: str
    what: str
    start: str
    goal: str
    karma: int
    working: Working
    held: int
    """Spendable Karma, with the fund if it can go to this."""
    rate: Fraction
    rate_weeks: int | None
    """How far back the rate looks; None if it was given."""
    weeks: int | None
    date: dt.date | None
    reason: str | None
    milestones: list[Milestone]
    notes: list[str]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.name}'s {self.what}, from {self.start} to {self.goal}")
        yield working_table(self.working, "", "Karma")
        has = f"{self.name} has {figure(self.held)} Karma"
        basis = f", as in the last {counted(self.rate_weeks, 'week')}" if self.rate_weeks else ""
        if self.weeks is None:
            yield Text(f"{has}. {self.reason}", "warning")
        elif self.weeks:
            until = f", until {spoken(self.date)}" if self.date else ""
            pace = (
                f"At {tenths(self.rate)} a week{basis}, the rest takes {counted(self.weeks, 'week')}{until}."
            )
            yield Text(f"{has}. {pace}", "strong")
        else:
            yield Text(f"{has}, which is enough now.", "good")
        if len(self.milestones) > 1 and self.weeks:
            labels = [f"{milestone.rank}, {figure(milestone.karma)} Karma" for milestone in self.milestones]
            yield Chart("On the way", labels, {"Weeks": [m.weeks or 0 for m in self.milestones]}, "bar")
        yield from (Text(note, "warning") for note in self.notes)


class PlanAdvance(Query[Path], frozen=True, tag="plan-advance"):
    """How long to a rank? The Karma for the whole path, and the weeks at this hero's recent rate.

    Example: plan-advance Sage reason --to Rm
    """

    hero: Hero
    what: What
    to: Annotated[str, Opt("The rank or number to reach; the next rank if left out", choices=rank_names)] = ""
    rate: Annotated[Fraction | None, Opt("Karma a week, in place of the recent rate")] = None

    def answer(self, books: FaseripBooks) -> Path:
        hero, ladder = books.character(self.hero), books.rules.ladder
        what = sheet_of(books, hero).spelled(self.what)
        start, rates = sheet_of(books, hero).numbers[what], books.rules.advancement[costs.track(what)]
        lows = [rank.low for rank in ladder.numbered if rank.low > max(start, 0)]
        goal = costs.read_goal(what, self.to, start, ladder) if self.to or not lows else lows[0]
        cost, purpose = costs.raise_cost(start, goal, rates, ladder), books.get(Purpose, hero.id)
        tied = purpose if purpose and purpose.name != what and not purpose.may_redirect else None
        held = books.balance(hero, KARMA) + (0 if tied else books.balance(hero, FUND))
        rate, rate_weeks = recent_rate(books, hero) if self.rate is None else (self.rate, None)

        def milestone(number: int) -> Milestone:
            karma = costs.raise_cost(start, number, rates, ladder).whole
            weeks = 0 if karma <= held else ceil((karma - held) / rate) if rate > 0 else None
            return Milestone(ladder.written(number), karma, weeks)

        milestones = [milestone(number) for number in [*(low for low in lows if low < goal), goal]]
        weeks, today = milestones[-1].weeks, books.now.date()
        lately = (
            f"Nothing was gained in the last {counted(rate_weeks, 'week')}" if rate_weeks else "The rate is 0"
        )
        notes = [
            f"The fund is held for {worded(tied.name)}, which must be advanced first." if tied else "",
            "Popularity also takes a recent, publicized act of charity." * (what == "popularity"),
        ]
        return Path(
            name=hero.name,
            what=titled(what),
            start=ladder.written(start),
            goal=ladder.written(goal),
            karma=cost.whole,
            working=cost,
            held=held,
            rate=rate,
            rate_weeks=rate_weeks,
            weeks=weeks,
            date=today + weeks * WEEK if weeks is not None and weeks // 52 < LAST_YEAR - today.year else None,
            reason=f"{lately}, so it gets no nearer. Try a figure, with --rate." if weeks is None else None,
            milestones=milestones,
            notes=[note for note in notes if note],
        )


class PlanKarma(Query[Chances], frozen=True, tag="plan-karma"):
    """Should I spend Karma? A hero's odds, the cost of making sure, and the chance that their Karma covers it.

    Example: plan-karma Volt endurance --need yellow
    Example: plan-karma Sage reason --building
    """

    hero: Hero
    ability: What
    shift: Shift = 0
    need: NeedOption = None
    intensity: Intensity = ""
    pool: FromPool = False
    building: Building = False
    using: Using = field(default="", name="with")

    def answer(self, books: FaseripBooks) -> Chances:
        hero = books.character(self.hero)
        aim = take_aim(books, hero, self.ability, self.shift, self.using)
        aim.check_open_to_karma()
        need = needed(aim.column, self.need, self.intensity, books.rules) or "green"
        karma = karma_at_hand(books, hero, pool=self.pool)
        return chances(aim.column, need, books.rules, karma, building=self.building)
