"""The Table: the date, everyone in play, and what is coming."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial

from offpanel.mechanics.calendar import Coming, WhatIsDue
from offpanel.mechanics.earnings import Earnings
from offpanel.mechanics.projects import progress
from offpanel.web.pages import Context, card, page
from offpanel.web.visit import Visit

MOST_CARDS = 24
MOST_DATES = 6


@page("Table", icon="table", order=10)
def table(visit: Visit) -> Context:
    books, hidden = visit.books, {character.name for character in visit.cast if character.hidden}
    shown = sorted(visit.cast, key=lambda character: character != visit.hero)
    profiles = [
        visit.shared(("profile", c.id), partial(visit.system.at_a_glance, books, c))
        for c in shown[:MOST_CARDS]
    ]
    due, projects = visit.ask(WhatIsDue()).due, progress(books).values()
    known = {character.name for character in visit.cast} - hidden
    return {
        "profiles": [profile for profile in profiles if profile.name not in hidden],
        "hidden": [profile for profile in profiles if profile.name in hidden],
        "purses": [purse.label for purse in visit.system.purses.values()],
        "benched": visit.judge and books.source.headcount() > len(visit.cast),
        "others": [character for character in shown[MOST_CARDS:] if not character.hidden],
        "hidden_others": [character for character in shown[MOST_CARDS:] if character.hidden],
        "due": _diary(coming for coming in due if coming.name not in hidden),
        "hidden_due": _diary(coming for coming in due if coming.name in hidden),
        "projects": [project for project in projects if project.owner in known],
        "hidden_projects": [project for project in projects if project.owner in hidden],
    }


def _diary(dues: Iterable[Coming]) -> list[tuple[datetime, list[Coming]]]:
    days: dict[datetime, list[Coming]] = {}
    for coming in dues:
        days.setdefault(coming.at, []).append(coming)
    return list(days.items())[:MOST_DATES]


@card("table", order=90)
def earnings(visit: Visit) -> Context:
    return {"standings": visit.shared("earnings", lambda: visit.ask(Earnings()))}
