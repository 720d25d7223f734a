"""Writing CSV and xlsx, in which text stays text and no amount is rounded."""

import csv
import datetime as dt
from collections.abc import Mapping
from fractions import Fraction
from io import BytesIO, StringIO
from typing import Any

from offpanel.core.refusal import Refusal
from offpanel.core.text import shortened
from offpanel.files.tables import Rows

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
PLACES = 12
EXCEL_ROWS, EXCEL_LETTERS, EXCEL_FIRST_DAY = 2**20, 2**15 - 2, dt.date(1900, 3, 1)
WIDTHS = {"Name": 24, "Who": 20, "What": 50, "Working": 36, "Note": 24, "Powers": 30, "Talents": 30}


def decimal(amount: int | Fraction) -> str:
    """To twelve places, which is exact for the halves, quarters and tenths that games deal in."""
    if isinstance(amount, int):
        return str(amount)
    whole, part = divmod(round(abs(amount) * 10**PLACES), 10**PLACES)
    return f"{'-' * (amount < 0)}{whole}.{part:0{PLACES}}".rstrip("0").rstrip(".")


def _fraction(amount: Fraction) -> str:
    if not 10**PLACES % amount.denominator:
        # A last 0 keeps 1.125 from being read as a number with a dot for thousands.
        return decimal(amount) + "0" * (len(decimal(amount).partition(".")[2]) == 3)
    # Without its whole part, even 0, a spreadsheet would take 1/3 for a date.
    whole, part = divmod(abs(amount), 1)
    return f"{'-' * (amount < 0)}{whole} {part}"


def as_csv(rows: Rows) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to know UTF-8.


def _csv_cell(cell: object) -> object:
    if isinstance(cell, str):
        return f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell
    return _fraction(cell) if type(cell) is Fraction else cell


def as_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    data = BytesIO()
    with Workbook(data, {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        book.set_properties(
            {"created": dt.datetime(2000, 1, 1)}
        )  # So that the same books give the same bytes.
        bold = book.add_format({"bold": True, "bottom": 1})
        for title, rows in sheets.items():
            sheet, head, number = book.add_worksheet(title), next(rows), 0
            for column, heading in enumerate(map(str, head)):
                sheet.set_column(column, column, WIDTHS.get(heading, max(12, len(heading) + 3)))
                sheet.write_string(0, column, _xlsx_text(heading), bold)
            for number, row in enumerate(rows, 1):
                if number >= EXCEL_ROWS:
                    raise Refusal(
                        f"A workbook holds at most {EXCEL_ROWS:,} rows. Export fewer dates, or csv."
                    )
                for column, cell in enumerate(row):
                    if cell is not None and cell != "":
                        _write_cell(sheet, number, column, cell)
            sheet.freeze_panes(1, 1)
            sheet.autofilter(0, 0, number, len(head) - 1)
    return data.getvalue()


def _write_cell(sheet: Any, row: int, column: int, cell: object) -> None:
    if isinstance(cell, str):
        sheet.write_string(row, column, _xlsx_text(cell))
    elif isinstance(cell, dt.date) and cell >= EXCEL_FIRST_DAY:
        sheet.write_datetime(row, column, cell)
    elif isinstance(cell, int):
        sheet.write_number(row, column, cell)
    elif isinstance(cell, Fraction) and not 10**PLACES % cell.denominator:
        sheet.write_number(row, column, float(cell))
    else:
        sheet.write_string(row, column, _fraction(cell) if isinstance(cell, Fraction) else str(cell))


def _xlsx_text(text: str) -> str:
    # XlsxWriter takes text that is wrapped in <r> for its own markup, and copies it unescaped.
    return shortened(text, EXCEL_LETTERS) + " " * text.endswith("</r>")
