"""Resource Point pools: how big they are, what fills them, and what could make room."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from offpanel.core.amounts import Amount, exact
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.text import counted, figure, listed
from offpanel.core.working import Step, Working
from offpanel.systems.hero.items import Item, kit_of
from offpanel.systems.hero.points import several
from offpanel.systems.hero.rules import Growth, HeroBooks, PoolName, Rules
from offpanel.systems.hero.sheet import POOLS, XP, earned_xp, sheet_of

MOST_SUGGESTED = 3


class Pool(Struct, frozen=True):
    title: str
    size: int
    used: Amount
    free: Amount
    """Negative if the Kit is overfull."""
    working: Working


def pool_size(books: HeroBooks, hero: Character, pool: PoolName) -> Working:
    usual = usual_size(books.rules.pools.growth(pool), books.balance(hero, pool), earned_xp(books, hero))
    extra = sheet_of(books, hero).pool_extra.get(pool, 0)
    return usual.then(Step("set on the sheet", extra)) if extra else usual


def usual_size(growth: Growth, cp: int, xp: int) -> Working:
    growing = [Step(f"{cp:,} CP", cp * growth.per_cp), Step(f"{xp:,} XP", xp // growth.xp_per_point)]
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


def pools_of(books: HeroBooks, hero: Character) -> dict[PoolName, Pool]:
    items, pools = kit_of(books, hero), {}
    for pool, title in POOLS.items():
        size = pool_size(books, hero, pool)
        used = exact(sum(points for points, _ in packed(items, pool, books.rules)))
        pools[pool] = Pool(title, size.whole, used, exact(size.whole - used), size)
    return pools


class Excess(Struct, frozen=True, kw_only=True):
    """An overfull pool, and what would mend it."""

    hero: str
    name: PoolName
    pool: Pool
    ways: list[list[tuple[Amount, str]]]
    """Each is the points and names of things that would make room if all were left behind."""
    cp: int
    """What it would take to grow the pool to fit."""
    unspent_xp: int

    def __str__(self) -> str:
        ways = [listed(f"{name} ({figure(points)})" for points, name in way) for way in self.ways]
        return (
            f"{counted(-self.pool.free, 'point')} over: {figure(self.pool.used)} of {figure(self.pool.size)}. "
            f"Leave {listed(ways, 'or')} behind, or grow the pool with {self.cp:,} CP."
        )


def excesses(books: HeroBooks, hero: Character, keeping: Sequence[Item] = ()) -> list[Excess]:
    """A hero's overfull pools. What they are `keeping` is suggested only if nothing else makes room."""
    items, rules, kept = kit_of(books, hero), books.rules, {item.id for item in keeping}
    others = [item for item in items if item.id not in kept]
    return [
        Excess(
            hero=hero.name,
            name=name,
            pool=pool,
            ways=_ways(_movable(others, name, rules), -pool.free)
            or _ways(_movable(items, name, rules), -pool.free),
            cp=-(pool.free // rules.pools.growth(name).per_cp),
            unspent_xp=books.balance(hero, XP),
        )
        for name, pool in pools_of(books, hero).items()
        if pool.free < 0
    ]


def check_room(books: HeroBooks, hero: Character, added: Sequence[Item]) -> None:
    """Refuse an overfull pool that any of these items is packed in."""
    for excess in excesses(books, hero, added):
        if packed(added, excess.name, books.rules):
            raise Refusal(f"{hero.name}'s {excess.pool.title} pool would be {excess}")


def _movable(items: Sequence[Item], pool: PoolName, rules: Rules) -> list[tuple[Amount, str]]:
    """As `packed`, but a part counts with its whole, since it cannot be unpacked alone."""
    groups: dict[str, list[Item]] = {}
    for item in items:
        groups.setdefault(item.part_of or item.id, []).append(item)
    wholes = ((packed(groups[item.id], pool, rules), item.name) for item in items if not item.part_of)
    return sorted((exact(sum(points for points, _ in parts)), name) for parts, name in wholes if parts)


def _ways(packed: list[tuple[Amount, str]], over: Amount) -> list[list[tuple[Amount, str]]]:
    """The smallest things that would each make room or, failing that, the fewest that would together."""
    if enough := [[thing] for thing in packed if thing[0] >= over]:
        return enough[:MOST_SUGGESTED]
    together = []
    for points, name in reversed(packed):
        together.append((points, name))
        over -= points
        if over <= 0:
            return [together]
    return []
