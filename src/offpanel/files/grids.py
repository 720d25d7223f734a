"""Rows of cells, from CSV and its kin, and the header that says what the columns are."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice

from msgspec import Struct

from offpanel.core.refusal import Refusal
from offpanel.core.text import folded
from offpanel.mechanics.importing.harvest import printable
from offpanel.mechanics.importing.importer import Column

SEPARATORS = ",;\t|"
MOST_ROWS = 200_000
MOST_COLUMNS = 1_000
MOST_ABOVE_HEADER = 50
THE_END = "\uffff"
DECIMAL = re.compile(r"[+-]?\d+\.(?:\d{1,2}|\d{4,})")
RULE = re.compile(r"[-:= ]*")


class Grid(Struct, frozen=True):
    rows: Callable[[], Iterator[Sequence[str]]]
    title: str = ""
    """The name of a workbook's sheet."""
    separator: str = ""

    def top(self) -> Iterator[Sequence[str]]:
        """The rows among which a header may be."""
        try:
            yield from (row[: MOST_COLUMNS + 1] for row in islice(self.rows(), MOST_ABOVE_HEADER))
        except Refusal:
            return  # The separator may be the wrong one. If it is not, reading the rows will say so.


class Row(Struct, frozen=True):
    number: int
    cells: list[str]
    """One for each heading."""
    fault: str = ""


class Header(Struct, frozen=True):
    grid: Grid
    number: int
    headings: list[str]
    places: dict[str, int]
    """Where each known column is, by its title."""
    doubled: list[str]
    """The titles of columns that more than one heading means."""

    def rows(self) -> Iterator[Row]:
        """The rows below that hold anything."""
        width = len(self.headings)
        if width > MOST_COLUMNS:
            raise Refusal(
                f"A spreadsheet takes at most {MOST_COLUMNS:,} columns. Remove those you do not need."
            )
        for number, raw in enumerate(islice(self.grid.rows(), self.number, None), self.number + 1):
            if number > MOST_ROWS:
                raise Refusal(f"A spreadsheet takes at most {MOST_ROWS:,} rows. Split the file.")
            cells = [_unguarded(printable(cell)) if cell else "" for cell in raw]
            if all(map(RULE.fullmatch, cells)) or cells == self.headings:
                continue
            fault = ""
            if raw[-1].endswith(THE_END):
                fault = 'A quotation mark (") is never closed, so nothing from here on can be read.'
            elif any(cells[width:]):
                fault = "It has more cells than the header. Put quotation marks round a cell with a separator in it."
            yield Row(number, cells[:width] + [""] * (width - len(cells)), fault)

    def dots_mark_thousands(self, rows: Iterable[Row]) -> bool:
        """Semicolons go with decimal commas. Anywhere else, 12.125 may well be an eighth of 97."""
        cells = (cell for row in rows for cell in row.cells)
        return self.grid.separator == ";" and not any(map(DECIMAL.fullmatch, cells))


def _unguarded(cell: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running a cell as a formula."""
    return cell[1:] if cell.startswith(("'=", "'+", "'-", "'@")) else cell


def readings(text: str) -> list[Grid]:
    """The text as a grid, under each separator that it might have."""
    return [Grid(partial(_rows, text, s), separator=s) for s in SEPARATORS if s in text]


def _rows(text: str, separator: str) -> Iterator[Sequence[str]]:
    # A mark after the last line ends up inside any cell whose quotation is never closed.
    lines = chain((line[0] for line in re.finditer(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+", text)), [THE_END])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        yield from (row for row in reader if row != [THE_END])
    except csv.Error:
        raise Refusal(
            f"By line {reader.line_num:,}, a cell is past the limit of {csv.field_size_limit():,} characters. "
            'Look for a quotation mark (") that is never closed.'
        ) from None


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(heading))


def headers(grids: Iterable[Grid], columns: Sequence[Column]) -> list[Header]:
    """Each row that names any of these columns, those that name the most first."""
    spellings = {
        _key(word): (column.title, order)
        for column in columns
        for order, word in enumerate((column.title, *column.also))
        if _key(word)
    }
    found = []
    for grid in grids:
        for number, row in enumerate(grid.top(), 1):
            known = sorted(
                (*spellings[key], place) for place, key in enumerate(map(_key, row)) if key in spellings
            )
            if known:
                places = {title: place for title, _, place in reversed(known)}
                doubled = [title for title, _, place in known if places[title] != place]
                found.append(Header(grid, number, [printable(cell) for cell in row], places, doubled))
    return sorted(found, key=lambda header: -len(header.places))
