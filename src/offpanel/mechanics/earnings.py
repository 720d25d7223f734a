"""Is anyone falling behind? What each hero has earned over time, side by side."""

import datetime as dt
from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Chart, Table, Text
from offpanel.core.books import AnyBooks
from offpanel.core.commands import Query
from offpanel.core.dates import DAY, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import Report
from offpanel.core.text import figure, percent

STEPS = 8
MOST_CHARTED = 10


class Earner(Struct, frozen=True):
    name: str
    earned: Amount
    behind: Amount
    """How much less than whoever earned most."""
    share: Fraction | None
    """Of the average; None if nobody earned anything."""
    history: list[Amount]
    """The total by each date."""


class Standings(Report, frozen=True, kw_only=True):
    purse: str
    label: str
    dates: list[dt.date]
    heroes: list[Earner]
    """The highest earner first."""

    def blocks(self) -> Iterator[Block]:
        if not self.heroes:
            yield Text("No hero is in play yet.", "faint")
            return
        rows: list[list[Cell]] = [
            [
                h.name,
                figure(h.earned),
                figure(h.behind) if h.behind else "",
                percent(h.share) if h.share else "",
            ]
            for h in self.heroes
        ]
        title = f"{self.label} earned since {spoken(self.dates[0])}"
        yield Table(["Hero", "Earned", "Behind by", "Of the average"], rows, title, figures=[1, 2, 3])
        if len(self.dates) > 1:
            ends = self.heroes[: MOST_CHARTED // 2] + self.heroes[-MOST_CHARTED // 2 :]
            yield Chart("Over time", list(map(str, self.dates)), {hero.name: hero.history for hero in ends})


class Earnings(Query[Standings], frozen=True, tag="earnings"):
    """Is anyone falling behind? What each hero has earned over time, side by side.

    Example: earnings
    Example: earnings --since 1986-01-06
    """

    purse: Annotated[str, Arg("Which balance, if not the game's main one")] = ""
    since: Annotated[dt.date | None, Opt("Count from this game date")] = None

    def answer(self, books: AnyBooks) -> Standings:
        purses, start, today = books.system.purses, books.start.date(), books.now.date()
        purse = choose("balance", self.purse, purses) if self.purse else _main_purse(books)
        first = self.since or start
        if first > today:
            raise Refusal(f"It is only {spoken(today)}. Give an earlier date.")
        dates = sorted({first + (today - first).days * step // STEPS * DAY for step in range(STEPS + 1)})
        heroes = [hero for hero in books.in_play() if hero.role == "hero" and not hero.is_team]
        before, pasts = books.on(first - DAY), [books.on(day) for day in dates]
        histories: dict[str, list[Amount]] = {}
        for hero in heroes:
            opening = before.total(hero, purse, "earned")
            histories[hero.name] = [then.total(hero, purse, "earned") - opening for then in pasts]
        totals = sorted((history[-1] for history in histories.values()), reverse=True)
        mean = Fraction(sum(totals), len(totals) or 1)
        earners = [
            Earner(name, history[-1], totals[0] - history[-1], history[-1] / mean if mean else None, history)
            for name, history in sorted(histories.items(), key=lambda item: -item[1][-1])
        ]
        return Standings(purse=purse, label=purses[purse].label, dates=dates, heroes=earners)


def _main_purse(books: AnyBooks) -> str:
    """The first that is saved up. One that can overdraw is a gauge, such as Health."""
    return next(name for name, purse in books.system.purses.items() if not purse.overdraws)
