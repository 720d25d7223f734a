"""A recap in Markdown, to paste into the group's chat."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from offpanel.campaign.log import Log
from offpanel.campaign.logged import Logged
from offpanel.campaign.session import Session
from offpanel.core.amounts import Amount
from offpanel.core.dates import spoken
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Line, Movement
from offpanel.core.text import figure, signed, tidied
from offpanel.files.tables import standing
from offpanel.mechanics.importing.arrivals import Arrive

MARKUP = re.compile(r"[\\`*_~|<>\[\]#&]|^[-+]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")


def written(session: Session, log: Log) -> bytes:
    with session.as_a_player():
        entries = list(standing(session, log))
    return as_markdown(entries, of_a_night=bool(log.night)).encode()


def as_markdown(entries: list[Logged], *, of_a_night: bool) -> str:
    if of_a_night:
        # An old log that was brought in that night is no news.
        entries = [replace(e, lines=[one for one in e.lines if one.at >= e.lines[0].at]) for e in entries]
    if not entries:
        raise Refusal("Players saw nothing happen then. `nights` lists the nights and their game dates.")
    return "\n".join([*_lines(entries), ""])


def _lines(entries: list[Logged]) -> Iterator[str]:
    lines = [line for logged in entries for line in logged.lines]
    yield f"# Recap: {_span(min(line.at.date() for line in lines), max(logged.ends for logged in entries))}"
    for day, of_the_day in groupby(sorted(_dated(entries), key=_day), key=_day):
        yield from ("", f"## {day:%A} {spoken(day)}", "")
        for logged in of_the_day:
            yield from _bullets(logged)
    totals = _totals(lines)
    if totals:
        yield from ("", "## In all", "")
    for name, purses in sorted(totals.items()):
        changes = (f"{signed(n)} {last.label}, to {figure(last.balance or 0)}" for n, last in purses.values())
        yield f"- **{_plain(name)}**: {'; '.join(changes)}"


def _day(logged: Logged) -> dt.date:
    return logged.lines[0].at.date()


def _dated(entries: list[Logged]) -> Iterator[Logged]:
    """The entries, with an imported log broken up into its days."""
    for logged in entries:
        if logged.kind == Arrive.command_name():
            days = groupby(logged.lines, key=lambda line: line.at.date())
            for index, (_, lines) in enumerate(days):
                yield replace(logged, lines=list(lines), note="" if index else logged.note)
        else:
            yield logged


def _span(first: dt.date, last: dt.date) -> str:
    return spoken(first) if first == last else f"{spoken(first)} to {spoken(last)}"


def _bullets(logged: Logged) -> Iterator[str]:
    """One for each thing told. A month's paydays read alike, and come as one."""
    alike: defaultdict[str, list[Line]] = defaultdict(list)
    for line in logged.lines:
        alike[line.text].append(line)
    for text, lines in alike.items():
        totals = _totals(lines)
        changes = ", ".join(
            f"{'' if len(totals) == 1 and name in text else _plain(name)} {signed(n)} {last.label}".strip()
            for name, purses in totals.items()
            for n, last in purses.values()
        )
        times = f", {len(lines)} times" * (len(lines) > 1)
        yield f"- {_plain(text)}{times}{f' (**{changes}**)' * bool(changes)}"
    if logged.note:
        yield f"  - *{_plain(logged.note)}*"


def _totals(lines: Iterable[Line]) -> dict[str, dict[str, tuple[Amount, Movement]]]:
    """The net change and the last movement of each purse, by its holder's name."""
    totals: defaultdict[str, dict[str, tuple[Amount, Movement]]] = defaultdict(dict)
    for movement in (movement for line in lines for movement in line.movements):
        so_far, _ = totals[movement.name].get(movement.purse, (0, movement))
        totals[movement.name][movement.purse] = (so_far + movement.amount, movement)
    return totals


def _plain(text: str) -> str:
    """Text that a chat shows as it is. The invisible space keeps @everyone from calling everyone."""
    return MARKUP.sub(r"\\\g<0>", tidied(text)).replace("@", "@\u200b")
