"""A hero's page, the Kit, the adventure with its treasure, and what HERO adds to the Table."""

from offpanel.campaign.view import PlayerView
from offpanel.core.books import AnyBooks, Books
from offpanel.systems.hero import Gauge, Projects, Treasure
from offpanel.systems.hero.gauge import reading
from offpanel.systems.hero.items import Item, adventure_of
from offpanel.systems.hero.profile import profile
from offpanel.systems.hero.sheet import GP
from offpanel.web.pages import Context, card, hero_page, page
from offpanel.web.visit import Visit


def _mysteries(visit: Visit) -> list[tuple[str, str]]:
    """The holder and name of each unidentified item at the table."""
    return [
        (holder.name, item.name)
        for holder in visit.cast
        for item in visit.books.all(Item, holder)
        if not item.identified and not holder.hidden
    ]


@hero_page
def hero(visit: Visit) -> Context:
    books, chosen = visit.books, visit.chosen
    return {
        "profile": profile(books, chosen),
        "adventure": adventure_of(books),
        "gauge": reading(books, chosen),
        "projects": visit.ask(Projects(chosen.name)).projects,
        "mysteries": [] if chosen.is_team else _mysteries(visit),
        "gold": visit.history(chosen, GP),
    }


@page("Kit", icon="bag", order=30)
def kit(visit: Visit) -> Context:
    return {"profile": profile(visit.books, visit.chosen), "adventure": adventure_of(visit.books)}


@page("Adventure", icon="chest", order=35)
def adventure(visit: Visit) -> Context:
    return {
        "haul": visit.ask(Treasure()),
        "mysteries": _mysteries(visit),
        "parties": [(party.name, visit.books.balance(party, GP)) for party in visit.cast if party.is_team],
    }


def _public(visit: Visit) -> AnyBooks:
    """The Table is often on a screen that everyone can see, so even the game master's shows no secret."""
    return Books(PlayerView(visit.books), visit.system)


@card("table", order=20)
def under_way(visit: Visit) -> Context:
    return {"haul": Treasure().answer(_public(visit))}


@card("table", order=60)
def power_gauge(visit: Visit) -> Context:
    return {"gauge": Gauge().answer(_public(visit))}
