"""The names that a form offers, and which of them a player must not read over the game master's shoulder."""

from collections import Counter

from offpanel.core.params import Param
from offpanel.core.records import Character
from offpanel.web.visit import Visit

MOST_IN_MENU = 60


def crowded(visit: Visit) -> bool:
    """Whether there are too many characters for a menu, so that names are typed."""
    return visit.judge and visit.shared("headcount", visit.books.source.headcount) > MOST_IN_MENU


def names(visit: Visit, param: Param, owner: str | None) -> list[str]:
    assert param.names
    books = visit.books
    if owner:
        return [record.name for record in books.all(param.names, books.find(Character, owner))]
    people = [c for c in _everyone(visit) if not param.own or visit.acts_for(c)]
    if param.names is Character:
        return [character.name for character in people if character.is_team or not param.team]
    mine = {"", *(character.id for character in people)}
    records = [record for record in books.all(param.names) if visit.judge or record.owner in mine]
    owners = Counter(name for name, _ in {(record.name, record.owner) for record in records})
    return [books.full_name(r) if owners[r.name] > 1 and not param.of else r.name for r in records]


def off_panel(visit: Visit, param: Param) -> set[str]:
    """The names of hidden characters, or of the things that only they have, whichever the field takes."""
    assert param.names
    hidden = [character for character in _everyone(visit) if character.hidden]
    if param.names is Character:
        return {character.name for character in hidden}
    theirs = [record for character in hidden for record in visit.books.all(param.names, character)]
    ids = {character.id for character in hidden}
    return {*map(visit.books.full_name, theirs)} | {
        record.name
        for record in theirs
        if all(namesake.owner in ids for namesake in visit.books.named(param.names, record.name))
    }


def _everyone(visit: Visit) -> list[Character]:
    """Those in play, then the rest. A big reserve is left out."""

    def read() -> list[Character]:
        found = visit.books.source.cast() if crowded(visit) else visit.books.all(Character)
        return sorted(found, key=lambda character: (character.status != "active", character.name.casefold()))

    return visit.shared("everyone", read)
