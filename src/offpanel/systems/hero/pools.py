"""Resource Point pools: how big they are, what fills them, and what could make room."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from offpanel.core.amounts import Amount, exact
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.text import counted, figure, listed
from offpanel.core.working import Step, Working
from offpanel.systems.hero.items import Item
from offpanel.systems.hero.points import several
from offpanel.systems.hero.rules import HeroBooks, PoolName, Rules
from offpanel.systems.hero.sheet import POOLS, earned_xp, sheet_of

MOST_SUGGESTED = 3


class Pool(Struct, frozen=True):
    title: str
    size: int
    used: Amount
    free: Amount
    """Negative if the Kit is overfull."""
    working: Working


def pool_size(books: HeroBooks, hero: Character, pool: PoolName) -> Working:
    growth, cp, xp = books.rules.pools.growth(pool), books.balance(hero, pool), earned_xp(books, hero)
    growing = [
        Step(f"{cp:,} CP", cp * growth.per_cp),
        Step(f"{xp:,} XP", xp // growth.xp_per_point),
        Step("set on the sheet", sheet_of(books, hero).pool_extra.get(pool, 0)),
    ]
    return Working([Step("start", growth.start), *(step for step in growing if step.amount)])


def kit_points(item: Item, rules: Rules) -> Amount | None:
    """What an item takes from its pool when it is packed, if that is known."""
    if item.free or item.innate:
        return 0
    if item.identified and rules.pools.money_only and item.form != "spell":
        return 0
    return None if item.real is None else several(item.real, item.count, rules).total


def packed(items: Iterable[Item], pool: PoolName, rules: Rules) -> list[tuple[Amount, str]]:
    """The points and name of each thing that takes room in a pool, smallest first."""
    inside = (item for item in items if item.place == "kit" and item.pool == pool)
    return sorted((points, item.name) for item in inside if (points := kit_points(item, rules)))


def pools_of(books: HeroBooks, hero: Character, items: Sequence[Item]) -> dict[PoolName, Pool]:
    pools = {}
    for pool, title in POOLS.items():
        size = pool_size(books, hero, pool)
        used = exact(sum(points for points, _ in packed(items, pool, books.rules)))
        pools[pool] = Pool(title, size.whole, used, exact(size.whole - used), size)
    return pools


def check_room(books: HeroBooks, hero: Character, added: Sequence[Item]) -> None:
    """Refuse an overfull pool that any of these items is packed in. It suggests leaving others first."""
    items, rules = books.all(Item, hero), books.rules
    ids = {item.id for item in added}
    for name, pool in pools_of(books, hero, items).items():
        if pool.free < 0 and packed(added, name, rules):
            others = packed((item for item in items if item.id not in ids), name, rules)
            leave = _to_leave(others, -pool.free) or _to_leave(packed(items, name, rules), -pool.free)
            cp = -(pool.free // rules.pools.growth(name).per_cp)
            raise Refusal(
                f"{hero.name}'s {pool.title} pool would be {counted(-pool.free, 'point')} over: "
                f"{figure(pool.used)} of {figure(pool.size)}. Leave {leave} behind, or grow the pool with {cp:,} CP."
            )


def _to_leave(packed: list[tuple[Amount, str]], over: Amount) -> str:
    """The smallest things that would each make room or, failing that, the fewest that would together."""
    if enough := [f"{name} ({figure(points)})" for points, name in packed if points >= over]:
        return listed(enough[:MOST_SUGGESTED], "or")
    together = []
    for points, name in reversed(packed):
        together.append(f"{name} ({figure(points)})")
        over -= points
        if over <= 0:
            return listed(together)
    return ""
