"""What commands answer with. A report's fields are its JSON; `blocks` is how people read it."""

import datetime as dt
from collections.abc import Iterator, Sequence

from msgspec import UNSET, Struct, UnsetType

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.records import Role, Status
from offpanel.core.text import figure, listed, signed
from offpanel.core.working import Step

MOST_LINES = 60


class Report(Struct, frozen=True, kw_only=True):
    def blocks(self) -> Iterator[Block]:
        raise NotImplementedError


class Movement(Struct, frozen=True):
    """A posting as a reader sees it."""

    name: str
    purse: str
    label: str
    amount: Amount
    balance: Amount | None
    """After this movement. None if its entry was undone."""


class Line(Struct, frozen=True):
    """An event as a reader sees it."""

    at: dt.datetime
    text: str
    working: list[Step]
    movements: list[Movement]
    secret: str | UnsetType = UNSET
    off_panel: bool | UnsetType = UNSET
    """For the game master: it is about someone whom the players cannot see."""

    def cells(self) -> list[Cell]:
        """What happened, the change and the balance."""
        told = [Text(self.text)]
        if len(self.working) > 1 or any(step.label.lower() not in self.text.lower() for step in self.working):
            told.append(Text("; ".join(map(str, self.working)), "faint"))
        if self.secret:
            told.append(Text(self.secret, "secret"))
        several = len({movement.name for movement in self.movements}) > 1
        changes = [
            Text(
                f"{m.name if several or m.name not in self.text else ''} {signed(m.amount)} {m.label}".strip(),
                "good" if m.amount > 0 else "bad",
            )
            for m in self.movements
        ]
        return [told, changes, [Text("" if m.balance is None else figure(m.balance)) for m in self.movements]]


class Receipt(Report, frozen=True, kw_only=True):
    """What an action did. The campaign fills in these fields; a subclass adds its own, but no secret."""

    entry: int | UnsetType = UNSET
    """The journal number. Players see none, and a preview has none."""
    date: dt.date = dt.date.min
    lines: list[Line] = []
    warnings: list[str] = []

    def blocks(self) -> Iterator[Block]:
        dated = len({line.at.date() for line in self.lines}) > 1
        rows = [[str(line.at.date())] * dated + line.cells() for line in self.lines]
        if len(rows) > MOST_LINES:
            left_out = Text(f"... {len(rows) - MOST_LINES:,} more lines, which the log has", "faint")
            gap: list[Cell] = [*[""] * dated, left_out, "", ""]
            rows[MOST_LINES // 2 : -MOST_LINES // 2] = [gap]
        if any(line.movements for line in self.lines):
            yield Table(
                [*["Date"] * dated, "What", "Change", "Balance"], rows, figures=[dated + 1, dated + 2]
            )
        elif rows:
            yield Table((), [row[:-2] for row in rows])
        for warning in self.warnings:
            yield Text(warning, "warning")


DONE = Receipt()


class Profile(Report, frozen=True, kw_only=True):
    """One character or team. Each system adds its own sheet."""

    name: str
    role: Role
    status: Status
    members: list[str] | None
    """None unless it is a team."""
    notes: dict[str, str]
    alerts: list[str] = []
    """What the table should not overlook, such as arrears."""

    def summary(self) -> dict[str, str]:
        """The columns for the table of all characters."""
        raise NotImplementedError

    def sheet(self) -> Iterator[Block]:
        raise NotImplementedError

    @property
    def title(self) -> str:
        words = {"hero": "", "active": "", "npc": "non-player", "reserve": "in reserve"}
        marks = [words.get(self.role, self.role), "team" * (self.members is not None)]
        marked = ", ".join(filter(None, [*marks, words.get(self.status, self.status)]))
        return f"{self.name} ({marked})" if marked else self.name

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.title)
        if self.members:
            yield Text(f"Members: {listed(self.members)}")
        yield from self.sheet()
        if self.notes:
            yield Table((), list(self.notes.items()), "Notes")
        for alert in self.alerts:
            yield Text(alert, "warning")


def profiles_table(heading: str, profiles: Sequence[Profile]) -> Table:
    head = [heading, *profiles[0].summary()]
    rows = [[profile.title, *profile.summary().values()] for profile in profiles]
    return Table(head, rows, figures=range(1, len(head)))


class Download(Report, frozen=True, kw_only=True):
    """A file for the user to keep."""

    name: str
    media_type: str
    data: bytes
