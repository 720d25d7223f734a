"""Reports in a terminal."""

import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import click

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Chart, Heading, Table, Text, Tone, cell_lines
from offpanel.core.params import UNPRINTABLE
from offpanel.core.text import figure, percent

GAP = 2
NARROWEST = 16
BAR = 30
STYLES: dict[Tone, dict[str, Any]] = {
    "strong": {"bold": True},
    "faint": {"dim": True},
    "struck": {"dim": True, "strikethrough": True},
    "good": {"fg": "green"},
    "bad": {"fg": "red"},
    "warning": {"fg": "yellow"},
    "secret": {"fg": "magenta"},
    "white": {"bold": True},
    "green": {"fg": "green", "bold": True},
    "yellow": {"fg": "yellow", "bold": True},
    "red": {"fg": "red", "bold": True},
}


def echo(blocks: Iterable[Block]) -> None:
    width = shutil.get_terminal_size((120, 24)).columns - 1
    click.echo("\n".join(lines(blocks, width)), color=False if os.environ.get("NO_COLOR") else None)


def lines(blocks: Iterable[Block], width: int) -> Iterator[str]:
    previous: Block | None = None
    for block in blocks:
        if previous and not isinstance(previous, Heading) and not (type(previous) is type(block) is Text):
            yield ""
        previous = block
        if isinstance(block, Chart | Table):
            yield from _table(_charted(block) if isinstance(block, Chart) else block, width)
        else:
            yield from map(
                _styled, _wrapped(Text(block.text, "strong") if isinstance(block, Heading) else block, width)
            )


def _table(table: Table, width: int) -> Iterator[str]:
    if table.title:
        yield from map(_styled, _wrapped(Text(table.title, "strong"), width))
    head = [[[Text(label, "strong")] for label in table.head]] if table.head else []
    rows: list[Sequence[Sequence[Text]]] = [
        *head,
        *([cell_lines(cell) for cell in row] for row in table.rows),
    ]
    widths = [
        max((_width(t.text) for cell in column for t in cell), default=0)
        for column in zip(*rows, strict=True)
    ]
    _narrow(widths, width)
    for index, row in enumerate(rows):
        cells = [
            [part for text in cell for part in _wrapped(text, w)] for cell, w in zip(row, widths, strict=True)
        ]
        for parts in zip_longest(*cells, fillvalue=Text("")):
            shown = (
                _padded(part, widths[i], right=i in table.figures)
                for i, part in enumerate(parts)
                if widths[i]
            )
            yield (" " * GAP).join(shown).rstrip()
        if head and not index:
            yield _styled(Text((" " * GAP).join("-" * w for w in widths if w), "faint"))


def _narrow(widths: list[int], width: int) -> None:
    """Take from the widest columns until the table fits."""
    widths[:] = [min(w, width) for w in widths]
    while sum(widths) + GAP * (len(widths) - 1) > width and max(widths) > NARROWEST:
        widths[widths.index(max(widths))] -= 1


def _wrapped(text: Text, width: int) -> list[Text]:
    # A file from elsewhere could hold a terminal's escape codes.
    plain = UNPRINTABLE.sub("?", text.text)
    if len(plain) <= width and "\n" not in plain:
        return [Text(plain, text.tone)]
    return [
        Text(part, text.tone)
        for line in plain.split("\n")
        for part in textwrap.wrap(line, max(width, 1)) or [""]
    ]


def _padded(text: Text, width: int, *, right: bool) -> str:
    space = " " * (width - _width(text.text))
    return space + _styled(text) if right else _styled(text) + space


def _styled(text: Text) -> str:
    return click.style(text.text, **STYLES[text.tone]) if text.text and text.tone in STYLES else text.text


def _width(text: str) -> int:
    if text.isascii():
        return max(map(len, text.split("\n")))
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def _charted(chart: Chart) -> Table:
    """A chart as a table, with bars if it has one series."""
    columns: Sequence[Sequence[Amount]] = list(chart.series.values())
    tallest = max(columns[0], default=0) if len(columns) == 1 else 0
    rows = [
        [
            label,
            *(percent(value) if chart.percent else figure(value) for value in values),
            "#" * round(BAR * values[0] / tallest) if tallest > 0 else "",
        ]
        for label, *values in zip(chart.labels, *columns, strict=True)
    ]
    return Table(["", *chart.series, ""], rows, chart.title, figures=range(1, len(columns) + 1))


def tolerate_any_console() -> None:
    """Print ? for a letter that the console's encoding lacks, and never fail after an entry is written."""
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
