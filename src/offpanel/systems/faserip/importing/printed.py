"""A sheet as a file prints it, and how it meets the one in the books."""

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.records import Character
from offpanel.mechanics.importing.arrivals import Merge
from offpanel.systems.faserip.fund import Purpose
from offpanel.systems.faserip.heroes import open_karma, open_purse
from offpanel.systems.faserip.rules import FaseripDraft
from offpanel.systems.faserip.sheet import (
    FUND,
    KARMA,
    PHYSICAL,
    RP,
    Sheet,
    joined,
    new_sheet,
    spelling_in,
    titled,
)


class Printed(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """None is a value that the file does not give."""

    scores: dict[str, int]
    powers: dict[str, int] = {}
    talents: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()
    health: int | None = None
    robot: bool | None = None
    karma: int | None = None
    fund: int | None = None
    purpose: str = ""
    """What the fund is for."""
    rp: int | None = None


def settle(books: FaseripDraft, hero: Character, printed: Printed, merge: Merge) -> None:
    old = books.get(Sheet, hero.id) or new_sheet(hero, books.rules)
    powers = {spelling_in(old.powers, power) or power: number for power, number in printed.powers.items()}
    printed_sum = sum(printed.scores[ability] for ability in PHYSICAL)
    new = replace(
        old,
        scores=_updated(old.scores, printed.scores, old, merge),
        powers=_updated(old.powers, powers, old, merge),
        talents=joined(old.talents, printed.talents),
        contacts=joined(old.contacts, printed.contacts),
        extra_health=old.extra_health if printed.health is None else printed.health - printed_sum,
        robot=old.robot if printed.robot is None else printed.robot,
    )
    if new != old:
        books.put(new)
    if merge.new:
        if "resources" not in printed.scores:
            merge.warnings.append(
                f"Resources is missing or unreadable, so it is {books.rules.resources.usual}."
            )
        open_karma(books, hero, printed.karma)
        open_purse(books, hero, printed.rp)
    else:
        merge.balance(KARMA, printed.karma)
        merge.balance(RP, printed.rp if books.rules.resources.points else None)
    merge.balance(FUND, printed.fund)
    if printed.purpose and books.balance(hero, FUND) and not books.get(Purpose, hero.id):
        books.put(Purpose(id=hero.id, owner=hero.id, name=printed.purpose))


def _updated(held: dict[str, int], offered: dict[str, int], old: Sheet, merge: Merge) -> dict[str, int]:
    return held | {
        what: number
        for what, number in offered.items()
        if what not in held or what not in old.in_play or merge.overwrites(titled(what), held[what], number)
    }
