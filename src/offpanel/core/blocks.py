"""What a report is made of. The command line and the web app each draw these in their own way."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from offpanel.core.amounts import Amount
from offpanel.core.text import figure
from offpanel.core.working import Working

Tone = Literal[
    "plain",
    "strong",
    "faint",
    "struck",
    "good",
    "bad",
    "warning",
    "secret",
    "white",
    "green",
    "yellow",
    "red",
]


class Text(Struct, frozen=True):
    text: str
    tone: Tone = "plain"


class Heading(Struct, frozen=True):
    text: str


Cell = str | Text | Sequence[Text]
"""Plain text, toned text, or several lines."""


class Table(Struct, frozen=True):
    head: Sequence[str]
    """Empty for a list of labels and values."""
    rows: Sequence[Sequence[Cell]]
    title: str = ""
    figures: Sequence[int] = ()
    """The columns that hold numbers, from 0."""


class Chart(Struct, frozen=True):
    title: str
    labels: Sequence[str]
    series: dict[str, Sequence[Amount]]
    style: Literal["line", "bar"] = "line"
    percent: bool = False
    """True if the values are chances."""


Block = Text | Heading | Table | Chart


def cell_lines(cell: Cell) -> Sequence[Text]:
    return [Text(cell)] if isinstance(cell, str) else [cell] if isinstance(cell, Text) else cell


def working_table(working: Working, title: str, total: str = "Total") -> Table:
    rows: list[Sequence[Cell]] = [[step.label, step.figure] for step in working.steps]
    rows.append([Text(total, "strong"), Text(figure(working.total), "strong")])
    return Table((), rows, title, figures=[1])
