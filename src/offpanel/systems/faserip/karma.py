"""Paying Karma, from a hero's own or from a team's pool."""

from datetime import datetime
from typing import Annotated

from offpanel.core.dates import WEEK
from offpanel.core.params import Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.text import figure
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import KARMA

FromPool = Annotated[bool, Opt("Pay from the team's Karma pool first")]


class Pool(Record, frozen=True, kw_only=True, tag="pool"):
    """Says that a team, whose id it has, shares its Karma."""


class Deeds(Record, frozen=True, kw_only=True, tag="deeds"):
    """When a hero last did the things that the rules limit by date. It has the hero's id."""

    charity: datetime | None = None
    weekly_award: int = 0
    resource_feat: int = 0


def deeds_of(books: FaseripBooks, hero: Character) -> Deeds:
    return books.get(Deeds, hero.id) or Deeds(id=hero.id, owner=hero.id)


def this_week(books: FaseripBooks) -> int:
    """The campaign's week, from 1."""
    return (books.now - books.start) // WEEK + 1


def pool_of(books: FaseripBooks, hero: Character) -> Character | None:
    """The team whose pool this hero shares."""
    teams = (books.character(pool.id) for pool in books.all(Pool))
    return next((team for team in teams if hero.id in (team.members or ())), None)


def known_pool(books: FaseripBooks, hero: Character) -> Character | None:
    """A hero who has not been told of a hidden team's pool must not learn of it by using it."""
    team = pool_of(books, hero)
    return None if team and team.hidden and not hero.hidden else team


def need_pool(books: FaseripBooks, hero: Character) -> Character:
    team = known_pool(books, hero)
    if team is None:
        raise Refusal(f"{hero.name} shares no Karma pool. The Judge can form a team with one.")
    return team


def karma_at_hand(books: FaseripBooks, hero: Character, *, pool: bool = False) -> int:
    return sum(books.balance(payer, KARMA) for payer in _payers(books, hero, pool))


def pay_karma(books: FaseripDraft, hero: Character, cost: int, what: str, *, pool: bool = False) -> None:
    held = karma_at_hand(books, hero, pool=pool)
    if held < cost:
        who = f"{hero.name} and the pool have" if pool else f"{hero.name} has"
        raise Refusal(
            f"{who} {figure(held)} Karma and {what} costs {figure(cost)}. It takes {figure(cost - held)} more."
        )
    for payer in _payers(books, hero, pool):
        paid = min(cost, books.balance(payer, KARMA))
        books.post(payer, KARMA, -paid, "spent")
        cost -= paid


def _payers(books: FaseripBooks, hero: Character, pool: bool) -> list[Character]:
    return [need_pool(books, hero), hero] if pool else [hero]
