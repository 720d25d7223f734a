"""The Table: the date, everyone in play, and what is coming."""

from offpanel.mechanics.calendar import WhatIsDue
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit

MOST_CARDS = 24


@page("Table", icon="table", order=10)
def table(visit: Visit) -> Context:
    shown = visit.cast[:MOST_CARDS]
    return {
        "profiles": [visit.system.profile(visit.books, character) for character in shown],
        "others": visit.cast[MOST_CARDS:],
        "due": visit.ask(WhatIsDue()).due,
    }
