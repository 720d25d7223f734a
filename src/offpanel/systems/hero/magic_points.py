"""Each character's magic item points, kept as a running total so that reading it costs the same for any Armory."""

from collections.abc import Iterable
from typing import Self
from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.books import AnyBooks, Books
from offpanel.core.codec import encode
from offpanel.core.records import Character, Record
from offpanel.systems.hero.items import Item
from offpanel.systems.hero.points import several
from offpanel.systems.hero.prices import MAGIC, gauge_points
from offpanel.systems.hero.rules import HeroBooks, HeroDraft, Rules


def item_points(item: Item, rules: Rules) -> int | None:
    """What an item adds to its owner's magic item points, if that is known."""
    count = item.remaining
    if item.form not in MAGIC or item.innate or not count:
        return 0
    if item.real is None:
        return None
    return several(sum(gauge_points(power, rules) or 0 for power in item.powers), count, rules).whole


class MagicPoints(Struct, frozen=True, array_like=True):
    points: int = 0
    uncounted: int = 0
    """Items whose points the reader does not know."""

    def moved(self, gained: Iterable[Item], lost: Iterable[Item], rules: Rules) -> "MagicPoints":
        more, less = ([item_points(item, rules) for item in items] for items in (gained, lost))
        return MagicPoints(
            self.points + sum(filter(None, more)) - sum(filter(None, less)),
            self.uncounted + more.count(None) - less.count(None),
        )


class Gauged(Record, frozen=True, kw_only=True, tag="magic item points"):
    """It has its character's id."""

    rules: int
    """A checksum of the rules that it was added up under."""
    true: MagicPoints = MagicPoints()
    known: MagicPoints = MagicPoints()
    """As players see it, without what is unidentified."""

    def masked(self, books: AnyBooks) -> Self:
        return replace(self, true=self.known)


def magic_points(books: HeroBooks, holder: Character) -> MagicPoints:
    return _gauged(books, holder, books.rules).true


def keep_gauge(books: HeroDraft, holder: Character) -> None:
    """Move the total by the items that this entry has changed, or add it up afresh under new rules."""
    before, kept = Books(books.scratch.base, books.system), books.get(Gauged, holder.id)
    ids = books.scratch.records[Item.kind()]
    lost, gained = (
        [item for id in ids if (item := then.get(Item, id)) and item.owner == holder.id]
        for then in (before, books)
    )
    if kept or lost or gained:
        total = _moved(books, _gauged(before, holder, books.rules), gained, lost, books.rules)
        if total != kept:
            books.put(total)


def _gauged(books: HeroBooks, holder: Character, rules: Rules) -> Gauged:
    blank = Gauged(id=holder.id, owner=holder.id, rules=crc32(encode(rules.points)))
    kept = books.get(Gauged, holder.id)
    if kept and kept.rules == blank.rules:
        return kept
    return _moved(books, blank, books.all(Item, holder), [], rules)


def _moved(books: HeroBooks, total: Gauged, gained: list[Item], lost: list[Item], rules: Rules) -> Gauged:
    seen_gained, seen_lost = ([item.masked(books) for item in items] for items in (gained, lost))
    return replace(
        total,
        true=total.true.moved(gained, lost, rules),
        known=total.known.moved(seen_gained, seen_lost, rules),
    )
