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
from offpanel.core.dates import DAY, chart_labels, dates_across, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import Report
from offpanel.core.text import figure, listed, percent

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
    teams: dict[str, Amount]
    """What teams have earned in common, which no hero's figure counts."""

    def blocks(self) -> Iterator[Block]:
        if not self.heroes:
            yield Text("No hero is in play yet.", "faint")
            return
        rows: list[list[Cell]] = [
            [
                h.name,
                figure(h.earned),
                figure(h.behind) if h.behind else "",
                "" if h.share is None else percent(h.share),
            ]
            for h in self.heroes
        ]
        title = f"{self.label} earned since {spoken(self.dates[0])}"
        yield Table(["Hero", "Earned", "Behind by", "Of the average"], rows, title, figures=[1, 2, 3])
        if self.teams:
            shared = listed(f"{figure(earned)} for {team}" for team, earned in self.teams.items())
            yield Text(f"This leaves out what was earned in common: {shared}.", "faint")
        if len(self.dates) > 1:
            ends = self.heroes[: MOST_CHARTED // 2] + self.heroes[-MOST_CHARTED // 2 :]
            yield Chart("Over time", chart_labels(self.dates), {hero.name: hero.history for hero in ends})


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
        dates = dates_across(first, today, STEPS)
        before, pasts = books.on(first - DAY), [books.on(day) for day in dates]
        histories: dict[str, list[Amount]] = {}
        teams: dict[str, Amount] = {}
        for earner in (character for character in books.in_play() if character.role == "hero"):
            opening = before.total(earner, purse, "earned")
            if not earner.is_team:
                histories[earner.name] = [then.total(earner, purse, "earned") - opening for then in pasts]
            elif earned := books.total(earner, purse, "earned") - opening:
                teams[earner.name] = earned
        totals = sorted((history[-1] for history in histories.values()), reverse=True)
        mean = Fraction(sum(totals), len(totals) or 1)
        earners = [
            Earner(name, history[-1], totals[0] - history[-1], history[-1] / mean if mean else None, history)
            for name, history in sorted(histories.items(), key=lambda item: -item[1][-1])
        ]
        return Standings(purse=purse, label=purses[purse].label, dates=dates, heroes=earners, teams=teams)


def _main_purse(books: AnyBooks) -> str:
    """The first that is saved up. One that can overdraw is a gauge, such as Health."""
    return next(name for name, purse in books.system.purses.items() if not purse.overdraws)
