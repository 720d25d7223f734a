"""Game dates, spans of game time, and the real evenings on which a group plays."""

import re
from datetime import date, datetime, time, timedelta
from functools import lru_cache

from offpanel.core.refusal import Refusal, unknown
from offpanel.core.text import folded, shortened

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
FIRST_YEAR, LAST_YEAR = 100, 9000
SMALL_HOURS = timedelta(hours=6)
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
UNITS = {"minutes": "min", "hours": "h", "days": "d", "weeks": "w", "months": "mo", "years": "y"}
SPAN_PART = re.compile(r"(\d{1,15}) ?([a-z]+),? ?")


def midnight(day: date) -> datetime:
    """The start of a day."""
    return datetime.combine(day, time.min)


def day_end(day: date) -> datetime:
    return datetime.combine(day, time.max)


def spoken(when: date) -> str:
    """Such as "13 January 1986", with the time if it is not midnight."""
    day = f"{when.day} {when:%B} {when.year}"
    return f"{day}, {when:%H:%M}" if isinstance(when, datetime) and when.time() != time.min else day


def dates_across(first: date, last: date, steps: int) -> list[date]:
    """Evenly spread days for a chart, with both ends."""
    return sorted({first + (last - first).days * step // steps * DAY for step in range(steps + 1)})


def chart_labels(days: list[date]) -> list[str]:
    """Such as "13 Jan", with the year if they are not all in one."""
    return [f"{day.day} {day:%b}" + f" {day.year}" * (days[0].year != days[-1].year) for day in days]


@lru_cache(maxsize=1024)  # The calendar asks after each bill at every chore.
def months_after(start: datetime, months: int) -> datetime:
    """The same day of a later month, or a shorter month's last."""
    from dateutil.relativedelta import relativedelta

    return start + relativedelta(months=months)


def next_weekly(start: datetime, now: datetime) -> datetime:
    """The first moment after `now` that is whole weeks from `start`."""
    return start + WEEK * ((now - start) // WEEK + 1)


def next_monthly(start: datetime, now: datetime) -> datetime:
    """The first moment after `now` that is one or more whole months from `start`."""
    months = max(1, (now.year - start.year) * 12 + now.month - start.month)
    due = months_after(start, months)
    return due if due > now else months_after(start, months + 1)


def read_date(text: str) -> date:
    """A whole date in any spelling that has only one reading."""
    try:
        day = date.fromisoformat(text.strip())
    except ValueError:
        day = _read_spelled_date(text)
    return checked_date(day)


def checked_date(day: date) -> date:
    if not FIRST_YEAR <= day.year <= LAST_YEAR:
        raise Refusal(f"The calendar runs from the year {FIRST_YEAR} to {LAST_YEAR}; {day} is outside it.")
    return day


def _read_spelled_date(text: str) -> date:
    from dateutil import parser

    unclear = f'"{shortened(text)}" is not a whole date. Write it like 1986-01-06.'
    if len(text) > 60 or not re.search(r"\d{4}", text):
        raise Refusal(unclear)
    year_first = bool(re.match(r"\s*\d{4}", text))
    try:
        # Two defaults that share nothing expose a missing day or month.
        one, other, swapped = (
            parser.parse(text, default=default, dayfirst=dayfirst, ignoretz=True).date()
            for default, dayfirst in (
                (datetime(2000, 1, 1), False),
                (datetime(2004, 3, 2), False),
                (datetime(2000, 1, 1), not year_first),
            )
        )
    except (ValueError, ArithmeticError):
        raise Refusal(unclear) from None
    if one != other:
        raise Refusal(unclear)
    if one != swapped:
        raise Refusal(f'"{text}" could be {spoken(one)} or {spoken(swapped)}. Write {one} or {swapped}.')
    return one


def read_span(text: str) -> dict[str, int] | None:
    """The units in "3w", "2 months" or "1w 3d", or None if it is no span."""
    words = folded(text)
    if not words or SPAN_PART.sub("", words):
        return None
    span: dict[str, int] = {}
    for count, word in SPAN_PART.findall(words):
        units = [unit for unit, short in UNITS.items() if word.startswith(short) and unit.startswith(word)]
        if not units:
            return None
        span[units[0]] = span.get(units[0], 0) + int(count)
    return span


def night_of(real: datetime) -> date:
    """The evening that a local time belongs to: play that runs past midnight is the same night."""
    return (real - SMALL_HOURS).date()


def read_night(text: str, tonight: date) -> date:
    """A date, "tonight", "yesterday", or a weekday: the latest one before tonight."""
    word = folded(text).removeprefix("last ")
    if word in ("tonight", "today"):
        return tonight
    if word in ("yesterday", "night"):
        return tonight - DAY
    for number, weekday in enumerate(WEEKDAYS):
        if word in (weekday, weekday[:3]):
            return tonight - DAY * ((tonight.weekday() - number - 1) % 7 + 1)
    if not any(letter.isdigit() for letter in word):
        raise unknown("night", text, ["last", "tonight", "yesterday", *WEEKDAYS, "a date"])
    return read_date(text)
