"""A group's old Karma or money log: a date, who, an amount and a note to each row."""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, partial
from typing import TYPE_CHECKING

from offpanel.core.amounts import MOST, Amount
from offpanel.core.books import AnyBooks
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.text import folded, listed, search_words, shortened, squashed
from offpanel.files.grids import Grid, Header, Row, headers
from offpanel.files.rosters import NAME
from offpanel.mechanics.importing.arrivals import Past, Skipped
from offpanel.mechanics.importing.cells import amount_in, is_blank, ungrouped, whole_in
from offpanel.mechanics.importing.harvest import Found, Harvest
from offpanel.mechanics.importing.history import past_of
from offpanel.mechanics.importing.importer import Account, Column, importer_of
from offpanel.mechanics.importing.old_dates import old_date, order_of
from offpanel.mechanics.progress import tracked

if TYPE_CHECKING:
    from offpanel.files.importing import Import

DATE = Column("Game date", ("Date", "In-game date", "Day", "When"))
PLAYED = Column("Real date", ("Session date", "Date played"))
AMOUNT = Column("Amount", ("Change", "Points", "Value", "Delta", "Amt"))
GAIN = Column("Earned", ("Gained", "Gain", "Awarded", "In", "Income", "Credit"))
COST = Column("Spent", ("Lost", "Loss", "Cost", "Out", "Expense", "Debit"))
KIND = Column("Event type", ("Type", "Category"))
NOTE = Column("Description", ("Note", "Notes", "Reason", "What", "Event", "Details", "Memo", "For"))
UNIT = Column("Balance of", ("Purse", "Currency", "Unit"))
RUNNING = Column("Balance", ("Total", "Running total"))
COLUMNS = (DATE, PLAYED, NAME, AMOUNT, GAIN, COST, KIND, NOTE, UNIT, RUNNING)
COSTS = {"spent", "spend", "spending", "lost", "loss", "penalty", "expense", "debit", "purchase", "out"}
UNIT_MARK = re.compile(r"(?i)[$€£]|(?<=[\d ])[a-z]+$")
MOST_SUGGESTIONS = 100


def header_in(grids: Iterable[Grid], accounts: Iterable[Account], names: Iterable[str] = ()) -> Header | None:
    """A log's header has a date, and amounts under some heading: a usual one, a purse's or a character's."""
    purses = [Column(a.purse, (*a.words, f"{a.purse} change", f"{a.purse} amount")) for a in accounts]
    amounts = {column.title for column in (AMOUNT, GAIN, COST, *purses)}
    cast = set(names)
    for header in headers(grids, [*COLUMNS, *purses]) if purses else ():
        dated = DATE.title in header.places or PLAYED.title in header.places
        if dated and (amounts & header.places.keys() or cast.intersection(map(folded, header.headings))):
            return header
    return None


def _spaced(text: str) -> str:
    return f" {' '.join(search_words(text))} "


class LogReader:
    """Reads each sheet of one file, into a `Found` for each character that it is about."""

    def __init__(self, asked: "Import", books: AnyBooks, harvest: Harvest) -> None:
        self.asked, self.books, self.harvest = asked, books, harvest
        self.accounts = importer_of(books.system.name).accounts
        self.cast = {folded(character.name): character.name for character in books.all(Character)}
        self.found: dict[str, Found] = {}
        self.strangers: dict[str, Refusal] = {}

    def read(self, header: Header) -> None:
        rows, places = list(header.rows()), header.places
        # Foundry's game dates are month first. Its real dates follow each player's own settings.
        foundry = {DATE.title, PLAYED.title, KIND.title} <= places.keys()
        when = places.get(DATE.title, places.get(PLAYED.title, 0))
        dates = {row.number: row.cells[when] for row in rows}
        order = self.asked.dates or ("month-first" if foundry else order_of(dates))
        read_day = cache(partial(old_date, order=order, today=self.books.now.date()))
        sheet = _Sheet(self, header, rows, "karma" if foundry else "")
        day: date | None = None
        for row in tracked(rows, "Reading"):
            try:
                if row.fault:
                    raise Refusal(row.fault)
                if not is_blank(dates[row.number]):
                    day = None  # The rows below must not take an earlier date than the one that failed.
                    day = read_day(dates[row.number])
                elif foundry:
                    day = None
                for name, past in list(sheet.entries(row, day)):
                    self._found(name, row).history.append(past)
            except Refusal as refusal:
                self.harvest.skipped.append(
                    Skipped(row.number, str(refusal), shortened(sheet.cell(row, NAME)))
                )

    def _found(self, name: str, row: Row) -> Found:
        if name not in self.found:
            self.found[name] = Found(row.number, name)
            self.harvest.found.append(self.found[name])
        return self.found[name]

    def character(self, name: str) -> str:
        key = folded(name)
        if key in self.cast:
            return self.cast[key]
        if key not in self.strangers and len(self.strangers) < MOST_SUGGESTIONS and self.cast:
            self.strangers[key] = unknown("character", name[:200], self.cast.values())
        stranger = self.strangers.get(key, f'There is no character called "{shortened(name)}".')
        raise Refusal(f"{stranger} A log adds nobody, so add or import them first.")

    def purses_in(self, text: str) -> list[str]:
        words = {*search_words(text), *re.findall("[$€£]", text), squashed(text)}
        return [a.purse for a in self.accounts if words.intersection(map(squashed, (a.purse, *a.words)))]


class _Sheet:
    """What one header says of the rows below it."""

    def __init__(self, log: LogReader, header: Header, rows: list[Row], unit: str) -> None:
        self.log, self.places, self.headings = log, header.places, header.headings
        above = " ".join(cell for row in list(header.grid.top())[: header.number - 1] for cell in row)
        self.titles = [header.grid.title, above, log.harvest.file.rpartition(".")[0]]
        self.amounts = {
            place: title
            for title, place in header.places.items()
            if title in (AMOUNT.title, GAIN.title, COST.title, *(a.purse for a in log.accounts))
        }
        if AMOUNT.title in self.places and len(self.amounts) > 1:
            totals = [self.headings[place] for place, title in self.amounts.items() if title != AMOUNT.title]
            log.harvest.warnings.append(f"Left out, as running totals beside the amount: {listed(totals)}.")
            self.amounts = {self.places[AMOUNT.title]: AMOUNT.title}
        self.owners = {} if self.amounts else self._owners()
        self.amounts |= dict.fromkeys(self.owners, AMOUNT.title)
        known = {*self.places.values(), *self.owners}
        self.others = [
            place for place, heading in enumerate(self.headings) if place not in known and (place or heading)
        ]
        if self.owners and (strangers := [self.headings[p] for p in self.others if self.headings[p]]):
            log.harvest.warnings.append(
                f"Kept as text, since no character has that name: {listed(strangers)}."
            )
        self.signed = any(re.search(r"[-(\u2212\u2013]", row.cells[p]) for row in rows for p in self.amounts)
        self.grouped = header.dots_mark_thousands(rows)
        self.sole = "" if NAME.title in self.places or self.owners else self._sole()
        marked = UNIT.title in self.places or all(
            UNIT_MARK.search(row.cells[p]) for row in rows for p in self.amounts if row.cells[p]
        )
        plain = {AMOUNT.title, GAIN.title, COST.title}.intersection(self.amounts.values())
        self.purse = self._purse(unit) if plain and (not marked or log.asked.purse) else ""

    def _owners(self) -> dict[int, str]:
        return {
            p: self.log.cast[folded(h)] for p, h in enumerate(self.headings) if folded(h) in self.log.cast
        }

    def _sole(self) -> str:
        """Whose log it is, where no column says: the name that the sheet, its title or the file bears."""
        if self.log.asked.name:
            return self.log.character(self.log.asked.name)
        spelled = {name: _spaced(name) for name in self.log.cast.values() if search_words(name)}
        for title in map(_spaced, self.titles):
            named = [name for name in spelled if spelled[name] in title]
            # "Volt 2" in a title is not also "Volt".
            longest = [name for name in named[:20] if all(spelled[other] in spelled[name] for other in named)]
            if len(longest) == 1:
                return longest[0]
        raise Refusal(f"{self.log.harvest.file} does not say whose log it is. Set --name to their name.")

    def _purse(self, unit: str) -> str:
        log, game = self.log, self.log.books.system
        choices = [account.purse for account in log.accounts]
        if log.asked.purse:
            if len(named := log.purses_in(log.asked.purse)) != 1:
                raise unknown("balance with a log", log.asked.purse, choices)
            return named[0]
        if unit and not log.purses_in(unit):
            raise Refusal(f"{log.harvest.file} is a Karma log, and this campaign plays {game.title}.")
        for named in (*map(log.purses_in, (unit, *self.titles)), choices):
            if len(named) == 1:
                return named[0]
        options = listed(choices, "or")
        raise Refusal(f"{log.harvest.file} does not say what its amounts are. Set --purse to {options}.")

    def cell(self, row: Row, column: Column) -> str:
        return row.cells[self.places[column.title]] if column.title in self.places else ""

    def entries(self, row: Row, day: date | None) -> Iterator[tuple[str, Past]]:
        filled = [place for place in self.amounts if not is_blank(row.cells[place])]
        if not filled:
            raise Refusal("It has no amount.")
        who = self.sole or self.cell(row, NAME) or self.log.asked.name
        if not (who or self.owners):
            raise Refusal("It names nobody.")
        kind, note = self.cell(row, KIND), self.cell(row, NOTE)
        if folded(note or kind or who).rstrip(":") in ("total", "totals", "sum") or (
            self.sole and not any(row.cells[p] for p in self.places.values() if p not in self.amounts)
        ):
            raise Refusal("It looks like a row of totals.")
        played = self.cell(row, PLAYED) if DATE.title in self.places else ""
        extras = [f"{self.headings[p]}: {row.cells[p]}".lstrip(": ") for p in self.others if row.cells[p]]
        for place in filled:
            text, title = row.cells[place], self.amounts[place]
            purse = self._purse_of(text, self.cell(row, UNIT), title)
            amount = self._amount(UNIT_MARK.sub("", text).strip(), self.headings[place], purse)
            # Some logs write every amount without a sign, and say in a word which way it goes.
            if title == COST.title or (not self.signed and self._is_cost(kind)):
                amount = min(amount, -amount)
            if amount or len(filled) == 1:
                name = self.owners.get(place) or self.log.character(who)
                yield name, past_of(row.number, purse, amount, day, kind, note, played, extras)

    def _amount(self, text: str, heading: str, purse: str) -> Amount:
        if self.log.books.system.purses[purse].fractions:
            return amount_in(text, heading, least=-MOST)
        return whole_in(ungrouped(text) if self.grouped else text, heading, least=-MOST)

    def _is_cost(self, kind: str) -> bool:
        """As in "Spent" or "Karma loss", but not "Lost child found"."""
        words = [word for word in search_words(kind) if not self.log.purses_in(word)]
        return bool(words) and COSTS.issuperset(words)

    def _purse_of(self, amount: str, unit: str, title: str) -> str:
        usual = self.purse if title in (AMOUNT.title, GAIN.title, COST.title) else title
        unit = mark[0] if (mark := UNIT_MARK.search(amount)) else unit
        named = self.log.purses_in(unit) if unit else [usual]
        if len(named) != 1 or not named[0]:
            labels = (self.log.books.system.purses[account.purse].label for account in self.log.accounts)
            written = shortened(amount if mark or not unit else f"{amount} {unit}")
            raise Refusal(f'"{written}" is no amount of {listed(labels, "or")}.')
        return named[0]
