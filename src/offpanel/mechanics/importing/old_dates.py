"""The dates of an old log, where the whole column says more than any one cell."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Literal

from offpanel.core.dates import checked_date, read_date
from offpanel.core.refusal import Refusal
from offpanel.core.text import shortened

Order = Literal["day-first", "month-first"]
TIME = re.compile(r"(?i)(?:,? |T)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m|z|utc|[+-]\d\d:?\d\d)?$")
NUMERIC = re.compile(r"(\d{1,2}) ?[/. -] ?(\d{1,2}) ?[/. -] ?(\d{4}|\d\d)")
SHORT_YEAR = re.compile(r"(?i)(\d{1,2}[ -][a-z]{3,9}[ -]|[a-z]{3,9} \d{1,2}, )(\d\d)")


def order_of(cells: Mapping[int, str]) -> Order:
    """Whether days or months come first, given each row's date."""
    numeric = {row: match for row, text in cells.items() if (match := NUMERIC.fullmatch(TIME.sub("", text)))}
    days = next((row for row, match in numeric.items() if int(match[2]) <= 12 < int(match[1]) <= 31), None)
    months = next((row for row, match in numeric.items() if int(match[1]) <= 12 < int(match[2]) <= 31), None)
    ask = "Set --dates to day-first or month-first."
    if days and months:
        raise Refusal(
            f'Row {days} ("{cells[days]}") has the day first, and row {months} ("{cells[months]}") the month. {ask}'
        )
    for row, match in numeric.items():
        one, other = int(match[1]), int(match[2])
        if not (days or months) and one != other and 0 < one <= 12 and 0 < other <= 12:
            raise Refusal(f'In row {row}, "{cells[row]}" could have the day or the month first. {ask}')
    return "day-first" if days else "month-first"


def old_date(text: str, order: Order, today: date | None = None) -> date:
    """A year of two digits is the one nearest to `today`."""
    plain = TIME.sub("", text)
    if match := NUMERIC.fullmatch(plain):
        day, month = (match[1], match[2]) if order == "day-first" else (match[2], match[1])
        try:
            return checked_date(date(_year(match[3], today), int(month), int(day)))
        except ValueError:
            raise Refusal(f'There is no such date as "{text}", read {order.replace("-", " ")}.') from None
    if match := SHORT_YEAR.fullmatch(plain):
        plain = f"{match[1]}{_year(match[2], today)}"
    if plain.isdigit() and len(plain) != len("19860106"):
        raise Refusal(f'The date is a bare number, "{shortened(text)}". Format its column as dates.')
    return read_date(plain)


def _year(digits: str, today: date | None) -> int:
    if len(digits) > 2:
        return int(digits)
    if today is None:
        raise Refusal(f'The year "{digits}" has no century.')
    return today.year + (int(digits) - today.year + 50) % 100 - 50
