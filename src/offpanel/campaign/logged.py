"""Entries as a reader of the log sees them."""

import datetime as dt
from collections.abc import Iterator
from itertools import groupby

from msgspec import UNSET, Struct, UnsetType

from offpanel.campaign.session import AMENDMENTS
from offpanel.core.blocks import Block, Cell, Table, Text, cell_lines
from offpanel.core.dates import spoken
from offpanel.core.reports import MOST_LINES, Line, Report


class Logged(Struct, frozen=True, kw_only=True):
    """An entry as a reader sees it."""

    entry: int | UnsetType
    kind: str
    night: dt.date
    by: str
    note: str
    undone: bool
    undone_by: int | UnsetType
    lines: list[Line]
    ends: dt.date
    """The game date that it reaches. A wait goes on past its last line."""

    @property
    def stands(self) -> bool:
        """What was undone never happened, and an amendment's effect is in the entries that it changed."""
        return not self.undone and self.kind not in AMENDMENTS

    def rows(self, *, whole: bool) -> Iterator[list[Cell]]:
        shown = self.lines if whole else self.lines[:MOST_LINES]
        for index, line in enumerate(shown):
            told, *figures = line.cells()
            if index == len(shown) - 1:
                told = [*cell_lines(told), *(Text(remark, "faint") for remark in self._remarks(len(shown)))]
            cells = [str(line.at.date()), told, *figures]
            if self.undone:
                cells = [[Text(text.text, "struck") for text in cell_lines(cell)] for cell in cells]
            yield cells if self.entry is UNSET else ["" if index else str(self.entry), *cells]

    def _remarks(self, shown: int) -> Iterator[str]:
        if len(self.lines) > shown:
            yield f"... {len(self.lines) - shown:,} more lines; name a character or an entry to see them"
        if self.note:
            yield f"Note: {self.note}"
        if self.undone:
            yield f"(undone by entry {self.undone_by})" if self.undone_by else "(undone)"


class LogPage(Report, frozen=True, kw_only=True):
    entries: list[Logged]
    """Oldest first."""
    page: int
    more: bool
    """True if there are earlier entries on the next page."""
    whole: bool
    """True if long entries are to be shown in full."""

    def blocks(self) -> Iterator[Block]:
        if self.more:
            yield Text(f"Earlier entries are on page {self.page + 1}.", "faint")
        for night, entries in groupby(self.entries, key=lambda logged: logged.night):
            rows = [row for logged in entries for row in logged.rows(whole=self.whole)]
            head = ["#", "Date", "What", "Change", "Balance"][-len(rows[0]) :]
            yield Table(
                head, rows, f"Played {night:%A} {spoken(night)}", figures=[len(head) - 2, len(head) - 1]
            )
        if not self.entries:
            yield Text("Nothing in the log matches.", "faint")
