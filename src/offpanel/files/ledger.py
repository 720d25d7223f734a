"""A plain-text accounting journal, which `ledger` and `hledger` add up for themselves."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from offpanel.campaign.session import Session
from offpanel.core.amounts import Amount, exact
from offpanel.core.entry import Event, Flow, account
from offpanel.core.records import Character
from offpanel.core.text import shortened, tidied
from offpanel.files.spreadsheets import PLACES, decimal
from offpanel.mechanics.progress import tracked

OTHER_SIDES: dict[Flow, str] = {
    "opening": "Equity:Opening",
    "earned": "Income:Earned",
    "spent": "Expenses:Spent",
    "lost": "Expenses:Lost",
    "moved": "Equity:Moved",
    "adjusted": "Equity:Adjusted",
}
FIRST_DAY = dt.date(1400, 1, 1)
"""Ledger knows no earlier one."""
YEARS_ADDED = 2000
"""To the dates of an earlier campaign. It keeps leap years and weekdays."""
LONGEST_NAME = 200
"""In bytes. Ledger stops at 255."""


def written(session: Session) -> bytes:
    return "".join(_Journal(session).transactions()).encode()


class _Journal:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.books = session.reader.books
        self.characters = self.books.all(Character)
        self.names = _account_names(self.characters)
        self.years = YEARS_ADDED if self.books.start.date() < FIRST_DAY else 0
        self.held: defaultdict[str, Amount] = defaultdict(int)
        self.units = {purse: _commodity(kind.unit) for purse, kind in self.books.system.purses.items()}

    def transactions(self) -> Iterator[str]:
        yield f"; The books of a {self.books.system.title} campaign, as Offpanel keeps them.\n"
        if self.years:
            yield f"; Ledger's calendar starts in {FIRST_DAY.year}, so {self.years} is added to each year.\n"
        story = self.session.store.story
        for page in tracked(story.pages(), "Writing", story.length):
            events = [event for event in page.happened if event.postings]
            for event, line in self.session.reader.lines(events, {}):
                if line.movements:
                    yield self._heading(event.at, page.entry.kind, line.text) + "".join(self._postings(event))
        yield self._heading(self.books.now, "check", "The balances as Offpanel has them")
        for character in self.characters:
            for purse, unit in self.units.items():
                if self.books.tally(character, purse) or account(character.id, purse) in self.held:
                    balance = decimal(self.books.exact_balance(character, purse))
                    yield f"    {self._account(character.id, purse)}  0 {unit} = {balance} {unit}\n"

    def _heading(self, at: dt.datetime, kind: str, text: str) -> str:
        day = max(FIRST_DAY, at.date().replace(year=min(at.year + self.years, dt.MAXYEAR - 3)))
        # A semicolon would start a comment, which both programs search for dates and tags.
        return f"\n{day} ({kind}) {shortened(tidied(text), 300).replace(';', ',')}\n"

    def _postings(self, event: Event) -> Iterator[str]:
        other_sides: defaultdict[tuple[Flow, str], Amount] = defaultdict(int)
        for posting in event.postings:
            if posting.owner in self.names:
                before = self.held[posting.account]
                self.held[posting.account] += posting.amount
                # Rounding the balance, and not each third that goes into it, lets no error build up.
                amount, unit = _rounded(before + posting.amount) - _rounded(before), self.units[posting.purse]
                other_sides[posting.flow, unit] -= amount
                yield f"    {self._account(posting.owner, posting.purse)}  {decimal(amount)} {unit}\n"
        for (flow, unit), amount in other_sides.items():
            if amount:
                yield f"    {OTHER_SIDES[flow]}  {decimal(amount)} {unit}\n"

    def _account(self, id: str, purse: str) -> str:
        return f"Assets:{self.names[id]}:{purse}"


def _rounded(amount: Amount) -> Amount:
    return amount if isinstance(amount, int) else exact(Fraction(round(amount * 10**PLACES), 10**PLACES))


def _commodity(unit: str) -> str:
    return unit if unit.isalpha() else f'"{unit}"'


def _account_names(characters: list[Character]) -> dict[str, str]:
    """A name for each that is one part of an account, and nobody else's."""
    names: dict[str, str] = {}
    taken = {character.name for character in characters}
    for character in characters:
        name = stem = (
            re.sub("[:;]", "-", character.name).encode()[:LONGEST_NAME].decode(errors="ignore").strip()
        )
        number = 1
        while name != character.name and name in taken:
            number += 1
            name = f"{stem} {number}"
        taken.add(name)
        names[character.id] = name
    return names
