"""How a printed sheet meets the one in the books."""

from msgspec.structs import replace

from offpanel.core.records import Character
from offpanel.core.text import counted, figure, folded
from offpanel.mechanics.importing.arrivals import Merge
from offpanel.systems.hero.importing.possessions import settle_items
from offpanel.systems.hero.importing.printed import LastImport, Printed
from offpanel.systems.hero.pools import usual_size
from offpanel.systems.hero.rules import HeroDraft, PoolName
from offpanel.systems.hero.sheet import GP, POOLS, XP, Sheet, earned_xp


def settle(books: HeroDraft, hero: Character, printed: Printed, merge: Merge) -> None:
    last = books.get(LastImport, hero.id) or LastImport(id=hero.id, owner=hero.id)
    if merge.new or printed.source != "prefab":
        _settle_xp(books, hero, printed, merge)
        merge.balance(GP, printed.gp)
        _settle_sheet(books, hero, printed, last, merge)
    if printed.source == "roster":
        return
    settle_items(books, hero, printed, last, merge)
    if printed.source == "character":
        remembered = replace(last, skills=tuple(printed.skills), items=printed.items)
    else:
        prefabs = {entry.source_id: entry for entry in (*last.prefabs, *printed.items)}
        remembered = replace(last, prefabs=tuple(prefabs.values()))
    if remembered != last:
        books.put(remembered)
    if merge.new and printed.source == "prefab":
        merge.warnings.append(
            "This is a prefab. To add its things to a character instead, give their --name."
        )


def _settle_xp(books: HeroDraft, hero: Character, printed: Printed, merge: Merge) -> None:
    earned, unspent = earned_xp(books, hero), books.balance(hero, XP)
    offered = earned if printed.xp is None else printed.xp
    gained = offered - earned if merge.overwrites("XP", figure(earned), figure(offered)) else 0
    left = max(0, unspent + gained)
    stated = printed.unspent_xp
    if stated is not None and merge.overwrites("Unspent XP", figure(left), figure(stated)):
        left = min(stated, earned + gained)
    elif gained > 0:
        merge.warnings.append(
            f"The {gained:,} XP from the file are unspent. Take off any spent with `spend-xp`."
        )
    spent = unspent + gained - left
    if gained or spent:
        books.tell(
            f"{hero.name}'s starting XP" if merge.new else f"{hero.name}'s XP is set by an import", hero
        )
        # In this order the balance never dips below 0.
        books.post(hero, XP, max(0, -spent), "spent")
        books.post(hero, XP, gained, "opening" if merge.new else "adjusted")
        books.post(hero, XP, -max(0, spent), "spent")


def _settle_sheet(
    books: HeroDraft, hero: Character, printed: Printed, last: LastImport, merge: Merge
) -> None:
    old = books.get(Sheet, hero.id)
    sheet = old or Sheet(id=hero.id, owner=hero.id)
    replaced = {
        *map(folded, printed.skills),
        *map(folded, last.skills if printed.source == "character" else ()),
    }
    new = replace(
        sheet,
        characteristics=sheet.characteristics | printed.characteristics,
        skills={name: roll for name, roll in sheet.skills.items() if folded(name) not in replaced}
        | printed.skills,
        pool_extra=_settle_pools(books, hero, printed, sheet, merge),
    )
    if new != old:
        books.put(new)


def _settle_pools(
    books: HeroDraft, hero: Character, printed: Printed, sheet: Sheet, merge: Merge
) -> dict[PoolName, int]:
    """A stated size is kept as its difference from what the rules give, so that the pool still grows."""
    extras = dict(sheet.pool_extra)
    xp = earned_xp(books, hero) if printed.xp is None else printed.xp
    for pool, stated in printed.pools.items():
        merge.balance(pool, stated.cp)
        if stated.size is None:
            continue
        cp = books.balance(hero, pool) if stated.cp is None else stated.cp
        usual, held = usual_size(books.rules.pools.growth(pool), cp, xp).whole, extras.get(pool, 0)
        if usual + held != stated.size and merge.overwrites(f"{POOLS[pool]} pool", usual + held, stated.size):
            extras[pool] = stated.size - usual
            if extras[pool]:
                merge.warnings.append(
                    f"The {POOLS[pool]} pool has the file's {counted(stated.size, 'point')}, "
                    f"where the rules give {usual:,}. `edit --pool` changes it."
                )
    return extras
