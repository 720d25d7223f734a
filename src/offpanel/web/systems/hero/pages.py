"""A hero's page, the Kit, the adventure with its treasure, and what HERO adds to the Table."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from msgspec import Struct

from offpanel.campaign.view import PlayerView
from offpanel.core.books import AnyBooks, Books
from offpanel.core.records import Character
from offpanel.core.text import squashed
from offpanel.systems.hero import Gauge, Projects, Treasure
from offpanel.systems.hero.gauge import reading
from offpanel.systems.hero.items import Item, adventure_of
from offpanel.systems.hero.pools import Excess, excesses
from offpanel.systems.hero.profile import profile
from offpanel.systems.hero.sheet import GP
from offpanel.web.pages import Context, card, hero_page, page
from offpanel.web.visit import Visit

ROWS = 30
CARDS = 12


class Shelf(Struct, frozen=True):
    """One page of a list that may be long."""

    key: str
    """The parameter of the address that holds the page's number."""
    things: Sequence[Any]
    total: int
    page: int
    pages: int


def _shelf(visit: Visit, key: str, things: Sequence[Any], size: int = ROWS) -> Shelf:
    pages, asked = ceil(len(things) / size), visit.query.get(key, "")
    # A page that has been emptied gives way to the last.
    number = max(1, min(int(asked[:9]) if asked.isdecimal() else 1, pages))
    return Shelf(key, things[(number - 1) * size : number * size], len(things), number, pages)


def _overfull(visit: Visit, *characters: Character) -> list[Excess]:
    return [excess for one in characters if not one.is_team for excess in excesses(visit.books, one)]


def _mysteries(visit: Visit) -> Shelf:
    """The holder and name of each unidentified item at the table."""
    found = [
        (holder.name, item.name)
        for holder in visit.cast
        for item in visit.books.all(Item, holder)
        if not item.identified and not holder.hidden
    ]
    return _shelf(visit, "identify", found, CARDS)


@hero_page
def hero(visit: Visit) -> Context:
    books, chosen, public = visit.books, visit.chosen, _public(visit)
    shown, under_way = profile(books, chosen), adventure_of(books)
    places = ("kit",) if under_way.state == "over" and not chosen.is_team else ("kit", "treasure")
    at_hand = [item for item in shown.items if item.place in places and not item.part_of]
    return {
        "profile": shown,
        "adventure": under_way,
        "overfull": _overfull(visit, chosen),
        "at_hand": _shelf(visit, "hand", sorted(at_hand, key=lambda item: item.left is None)),
        "gauge": reading(public if public.get(Character, chosen.id) else books, chosen),
        "projects": visit.ask(Projects(chosen.name)).projects,
        "mysteries": None if chosen.is_team else _mysteries(visit),
        "gold": visit.history(chosen, GP),
    }


@page("Kit", icon="bag", order=30)
def kit(visit: Visit) -> Context:
    shown, under_way = profile(visit.books, visit.chosen), adventure_of(visit.books)
    wanted, over = squashed(visit.query.get("find", "")), under_way.state == "over"
    found = [item for item in shown.items if not item.part_of and wanted in squashed(item.name)]
    places = {
        "packed": ["kit"],
        "lent": ["treasure"] * (not over),
        "stored": ["armory"] + ["treasure"] * over,
    }
    return {
        "profile": shown,
        "adventure": under_way,
        "overfull": _overfull(visit, visit.chosen),
        "searchable": bool(wanted) or len(shown.items) > ROWS,
        **{key: _shelf(visit, key, [i for i in found if i.place in here]) for key, here in places.items()},
    }


@page("Adventure", icon="chest", order=35)
def adventure(visit: Visit) -> Context:
    haul = visit.ask(Treasure())
    return {
        "haul": haul,
        "finds": _shelf(visit, "finds", haul.finds, CARDS if haul.state == "over" else ROWS),
        "overfull": [] if haul.state == "running" else _overfull(visit, *visit.heroes),
        "mysteries": _mysteries(visit),
        "parties": [(party.name, visit.books.balance(party, GP)) for party in visit.cast if party.is_team],
    }


def _public(visit: Visit) -> AnyBooks:
    """What any player sees. The game master's Table is often on show, and a printed sheet is handed over."""
    return Books(PlayerView(visit.books), visit.system)


@card("table", order=20)
def under_way(visit: Visit) -> Context:
    return {"haul": Treasure().answer(_public(visit))}


@card("table", order=60)
def power_gauge(visit: Visit) -> Context:
    return {"gauge": Gauge().answer(_public(visit))}
