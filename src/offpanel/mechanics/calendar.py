"""Letting time pass, and the chores that the calendar does on the way."""

import datetime as dt
from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.blocks import Block, Table, Text
from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, Query
from offpanel.core.dates import checked_date, midnight, months_after, read_date, read_span, spoken
from offpanel.core.draft import AnyDraft
from offpanel.core.params import Arg
from offpanel.core.records import CAMPAIGN, Clock
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import folded, shortened
from offpanel.mechanics.turn import let_rolls_stand

MOST_YEARS = 10
MINUTE = dt.timedelta(minutes=1)
MINUTES_IN = {"minutes": 1, "hours": 60, "days": 24 * 60, "weeks": 7 * 24 * 60}


def pass_time(books: AnyDraft, until: dt.datetime) -> None:
    """Move the clock on, doing each chore that falls due on the way, in date order."""
    checked_date(until.date())
    books.chore(partial(let_rolls_stand, books))
    while dues := [due for due in books.system.due(books) if due.at <= until]:
        moment = min(due.at for due in dues)
        assert moment > books.now, f"overdue: {dues}"
        books.moment = moment
        for due in sorted((due for due in dues if due.at == moment), key=lambda due: due.order):
            since = len(books.events)
            books.chore(partial(due.run, books))
            books.tidy(since)
    books.moment = until
    books.chore(partial(books.put, replace(books.need(Clock, CAMPAIGN), now=until)))
    books.moment = None


class Wait(Action[Receipt], frozen=True, tag="wait"):
    """Let time pass. Paydays, bills and work all post, in date order.

    Example: wait 3w
    Example: wait next
    """

    span: Annotated[str, Arg("How long, like 6h, 10d, 3w or 2mo; or a date; or next, for the next thing due")]

    def prepare(self, books: AnyBooks) -> Self:
        if folded(self.span) != "next":
            return self
        soonest = min((due.at for due in books.system.due(books)), default=None)
        if soonest is None:
            raise Refusal("Nothing is due. Say how long to wait, like 1w.")
        return replace(self, span=f"{-((books.now - soonest) // MINUTE)}min")

    def decide(self, books: AnyDraft) -> Receipt:
        until = self._until(books.now)
        if until <= books.now:
            raise Refusal(f"It is already {spoken(books.now)}. Time only moves on; undo takes back a wait.")
        books.tell(f"Time passes, to {spoken(until)}")
        pass_time(books, until)
        return DONE

    def _until(self, now: dt.datetime) -> dt.datetime:
        too_long = Refusal(f"One wait is at most {MOST_YEARS} years.")
        span = read_span(self.span)
        if span is None:
            if sum(letter.isdigit() for letter in self.span) < 5:
                raise Refusal(
                    f'"{shortened(self.span)}" is no length of time. Write it like 6h, 10d, 3w or 2mo, '
                    "or give a whole date, or next."
                )
            until = midnight(read_date(self.span))
        else:
            months = span.pop("months", 0) + 12 * span.pop("years", 0)
            minutes = sum(count * MINUTES_IN[unit] for unit, count in span.items())
            if months > MOST_YEARS * 12 or minutes > MOST_YEARS * 366 * MINUTES_IN["days"]:
                raise too_long
            until = (months_after(now, months) if months else now) + minutes * MINUTE
        if until - now > dt.timedelta(days=MOST_YEARS * 366):
            raise too_long
        return until


class Coming(Struct, frozen=True):
    at: dt.datetime
    name: str
    text: str


class Diary(Report, frozen=True, kw_only=True):
    due: list[Coming]

    def blocks(self) -> Iterator[Block]:
        rows = [[spoken(coming.at), coming.name, coming.text] for coming in self.due]
        yield Table(["When", "Who", "What"], rows, "Coming up") if rows else Text("Nothing is due.", "faint")


class WhatIsDue(Query[Diary], frozen=True, tag="due"):
    """List the next payday, bill and deadline for everyone in play.

    Example: due
    """

    def answer(self, books: AnyBooks) -> Diary:
        dues = sorted(books.system.due(books), key=lambda due: (due.at, due.order))
        return Diary(due=[Coming(due.at, due.owner.name if due.owner else "", due.text) for due in dues])
