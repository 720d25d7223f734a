"""A hero's page, the Kit, the adventure with its treasure, and what HERO adds to the Table."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from offpanel.campaign.view import PlayerView
from offpanel.core.books import AnyBooks, Books
from offpanel.core.records import Character
from offpanel.core.text import squashed
from offpanel.systems.hero import Projects, Treasure
from offpanel.systems.hero.belongings import titled
from offpanel.systems.hero.gauge import average
from offpanel.systems.hero.holdings import Holding, holdings
from offpanel.systems.hero.items import FINDS, PLACED, STORED, UNIDENTIFIED, Item, adventure_of, kit_of
from offpanel.systems.hero.magic_points import magic_points
from offpanel.systems.hero.pools import Excess, excesses
from offpanel.systems.hero.profile import glance
from offpanel.systems.hero.sheet import GP
from offpanel.web.pages import Context, card, hero_page, page
from offpanel.web.visit import Visit

ROWS = 30
CARDS = 12
STUDIES = 6
PRINTED = 200
"""The most things from an Armory that a printed sheet names."""


class Paged(Struct, frozen=True):
    """One page of a list that may be long."""

    key: str
    """The parameter of the address that holds the page's number."""
    things: Sequence[Any]
    total: int
    page: int
    pages: int


def _paged(visit: Visit, key: str, total: int, read: Callable[[slice], Sequence[Any]], size: int) -> Paged:
    pages, asked = ceil(total / size), visit.query.get(key, "")
    # A page that has been emptied gives way to the last.
    number = max(1, min(int(asked[:9]) if asked.isdecimal() else 1, pages))
    return Paged(key, read(slice((number - 1) * size, number * size)), total, number, pages)


def _overfull(visit: Visit, *characters: Character) -> list[Excess]:
    return [excess for one in characters if not one.is_team for excess in excesses(visit.books, one)]


def _mysteries(visit: Visit) -> Paged:
    """The holder and name of each unidentified item at the table."""
    books, holders = visit.books, visit.at_table

    def read(rows: slice) -> list[tuple[str, str]]:
        piles = ((holder, books.pile(UNIDENTIFIED, holder, slice(rows.stop))) for holder in holders)
        return [(holder.name, item.name) for holder, items in piles for item in items][rows]

    return _paged(visit, "identify", sum(books.count(UNIDENTIFIED, h) for h in holders), read, STUDIES)


@hero_page
def hero(visit: Visit) -> Context:
    books, chosen, public = visit.books, visit.chosen, _public(visit)
    under_way, placed = adventure_of(books), books.pile(PLACED, chosen)
    kit = [item for item in placed if item.place == "kit" and not item.part_of]
    finds = books.pile(FINDS, chosen)
    lent = [item for item in finds if chosen.is_team or under_way.lends(item)]
    stored = books.pile(STORED, chosen, slice(PRINTED)) + [item for item in finds if item not in lent]
    carried = holdings(
        books, sorted([*kit, *lent], key=lambda item: (not item.has_doses, item.name.casefold()))
    )
    return {
        "profile": glance(books, chosen),
        "adventure": under_way,
        "overfull": _overfull(visit, chosen),
        "at_hand": _paged(visit, "hand", len(carried), carried.__getitem__, ROWS),
        "carried": carried,
        "innate": holdings(books, (item for item in placed if item.innate)),
        "stored": list(map(titled, stored)),
        "unprinted": max(0, books.count(STORED, chosen) - PRINTED),
        "gauge": magic_points(public if public.get(Character, chosen.id) else books, chosen),
        "projects": visit.ask(Projects(chosen.name)).projects,
        "mysteries": None if chosen.is_team else _mysteries(visit),
        "gold": visit.history(chosen, GP),
    }


@page("Kit", icon="bag", order=30)
def kit(visit: Visit) -> Context:
    books, chosen, wanted = visit.books, visit.chosen, squashed(visit.query.get("find", ""))

    def matching(key: str, items: Sequence[Item]) -> Paged:
        found = [item for item in items if not item.part_of and wanted in squashed(item.name)]
        return _paged(visit, key, len(found), lambda rows: holdings(books, found[rows]), ROWS)

    def in_store(rows: slice) -> list[Holding]:
        return holdings(books, books.pile(STORED, chosen, rows))

    shown, under_way, finds = glance(books, chosen), adventure_of(books), books.pile(FINDS, chosen)
    # Someone who was out of play when this adventure began may still have finds from the last.
    older = [item for item in finds if not under_way.is_treasure(item)]
    if wanted or older:
        stored = matching("stored", older + books.pile(STORED, chosen))
    else:
        stored = _paged(visit, "stored", books.count(STORED, chosen), in_store, ROWS)
    return {
        "profile": shown,
        "adventure": under_way,
        "overfull": _overfull(visit, chosen),
        "searchable": bool(wanted) or shown.things > ROWS,
        "packed": matching("packed", kit_of(books, chosen)),
        "finds": matching("finds", list(filter(under_way.is_treasure, finds))),
        "stored": stored,
    }


@page("Adventure", icon="chest", order=35)
def adventure(visit: Visit) -> Context:
    haul, at_table = visit.ask(Treasure()), visit.at_table
    # A villain's finds are on their own pages, since this one is often on show.
    others = {one.name: not visit.acts_for(one) for one in at_table}
    finds = [loot for loot in haul.finds if loot.holder in others]
    # What the reader can settle comes first.
    haul = replace(haul, finds=sorted(finds, key=lambda loot: others[loot.holder]))
    size = CARDS if haul.state == "over" else ROWS
    return {
        "haul": haul,
        "finds": _paged(visit, "finds", len(haul.finds), haul.finds.__getitem__, size),
        "overfull": [] if haul.state == "running" else _overfull(visit, *visit.heroes),
        "mysteries": _mysteries(visit),
        "parties": [(party.name, visit.books.balance(party, GP)) for party in at_table if party.is_team],
    }


def _public(visit: Visit) -> AnyBooks:
    """What any player sees. The game master's Table is often on show, and a printed sheet is handed over."""
    return Books(PlayerView(visit.books), visit.system)


@card("table", order=20)
def under_way(visit: Visit) -> Context:
    return {"haul": Treasure().answer(_public(visit))}


@card("table", order=60)
def power_gauge(visit: Visit) -> Context:
    public = _public(visit)
    totals = {hero.name: magic_points(public, hero) for hero in visit.heroes}
    return {"totals": totals, "average": average([total.points for total in totals.values()])}
