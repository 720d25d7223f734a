"""The Hero page of a game that has none of its own."""

from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit


@page("Hero", icon="mask", order=20)
def hero(visit: Visit) -> Context:
    return {"profile": visit.system.profile(visit.books, visit.chosen)}
