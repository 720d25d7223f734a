"""A character or party, as `show` gives them."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from offpanel.core import reports
from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.dates import spoken
from offpanel.core.records import Character
from offpanel.core.text import counted, figure, listed
from offpanel.core.working import Working
from offpanel.mechanics.characters import identity
from offpanel.mechanics.projects import Progress, progress
from offpanel.mechanics.purses import statement
from offpanel.systems.hero.enchanting import ROLL_DUE
from offpanel.systems.hero.items import Adventure, Filling, Form, Item, Loadout, Power, adventure_of
from offpanel.systems.hero.pools import Pool, kit_points, pools_of
from offpanel.systems.hero.rules import HeroBooks, PoolName, Rules
from offpanel.systems.hero.sheet import GP, POOLS, XP, Sheet, earned_xp

Where = Literal["kit", "treasure", "armory", "internalized", "own"]
PLACES: dict[Where, str] = {
    "kit": "Kit",
    "treasure": "Treasure",
    "armory": "Armory",
    "internalized": "Internalized",
    "own": "Bought with CP",
}


def or_unknown(amount: Amount | None) -> str:
    return "?" if amount is None else figure(amount)


class Holding(Struct, frozen=True, kw_only=True):
    """An item as a reader sees it. A figure that the reader cannot know is None."""

    name: str
    form: Form
    pool: PoolName
    place: Where
    count: int
    active: Amount | None
    real: Amount | None
    points: Amount | None
    """What all of them take from the pool when packed."""
    price: Amount | None
    powers: Sequence[Power]
    about: str
    verified: bool
    doubt: str
    part_of: str | None
    source_id: str | None
    identified: bool
    true_name: str
    left: int | None
    """Doses or castings, for a thing that has them."""
    spent: int
    ready: dt.datetime | None
    arcana: str
    free: bool

    @property
    def title(self) -> str:
        return f"{self.name} x {self.count:,}" if self.count > 1 else self.name

    @property
    def remarks(self) -> str:
        form = {"item": "magic item" * self.identified, "gear": "gear" * (self.pool == "equipment")}
        remarks = [
            form.get(self.form, self.form),
            POOLS[self.pool] * (self.pool != "equipment"),
            "unidentified" * (not self.identified),
            f"really {self.true_name}" * bool(self.true_name),
            "" if self.left is None else f"{self.left:,} of {self.left + self.spent:,} left",
            f"ready on {spoken(self.ready)}" if self.ready else "",
            f"needs Arcana for {self.arcana}" * bool(self.arcana),
            "found, so it costs no points" * self.free,
            f"part of {self.part_of}" * bool(self.part_of),
            f"costs not verified{f': {self.doubt}' * bool(self.doubt)}" * (not self.verified),
            self.about,
        ]
        return "; ".join(filter(None, remarks))

    def row(self) -> list[Cell]:
        name = [Text(self.title), Text(self.remarks, "faint" if self.identified else "secret")]
        price = "" if self.price is None and self.identified else or_unknown(self.price)
        return [name, *map(or_unknown, (self.active, self.real, self.points)), price]


def holding(books: HeroBooks, item: Item, adventure: Adventure, rules: Rules) -> Holding:
    filling = books.get(Filling, item.id) if item.form == "flask" else None
    whole = books.get(Item, item.part_of) if item.part_of else None
    return Holding(
        name=item.name,
        form=item.form,
        pool=item.pool,
        place="treasure" if adventure.is_treasure(item) else item.place,
        count=item.count,
        active=item.active,
        real=item.real,
        points=kit_points(item, rules),
        price=item.price,
        powers=item.powers,
        about=item.about,
        verified=item.verified,
        doubt=item.doubt,
        part_of=whole.name if whole else None,
        source_id=item.source_id or None,
        identified=item.identified,
        true_name=item.true_name,
        left=item.left if item.consumable or item.form == "flask" else None,
        spent=item.spent,
        ready=filling.ready if filling else None,
        arcana=item.arcana,
        free=item.free,
    )


def holdings_table(title: str, holdings: Sequence[Holding]) -> Table:
    return Table([title, "Active", "Real", "Points", "gp"], [h.row() for h in holdings], figures=range(1, 5))


class Profile(reports.Profile, frozen=True, kw_only=True):
    gp: int
    gp_working: Working
    xp: int
    """All that was ever earned."""
    unspent_xp: int
    characteristics: dict[str, int]
    skills: dict[str, int]
    pools: dict[PoolName, Pool]
    items: list[Holding]
    loadouts: dict[str, list[str]]
    projects: list[Progress]
    locked: bool
    """True while an adventure runs."""

    def summary(self) -> dict[str, str]:
        if self.members is not None:
            return {"gp": figure(self.gp), "Items": figure(len(self.items))}
        pools = {name.capitalize(): f"{figure(p.used)} of {figure(p.size)}" for name, p in self.pools.items()}
        return {"gp": figure(self.gp), "XP": figure(self.xp), **pools}

    def sheet(self) -> Iterator[Block]:
        yield Table((), [[label, cell] for label, cell in self._facts() if cell])
        for place, title in PLACES.items():
            if place != "own" and (here := [item for item in self.items if item.place == place]):
                yield holdings_table(f"{title} (locked)" if place == "kit" and self.locked else title, here)

    def _facts(self) -> Iterator[tuple[str, Cell]]:
        yield "Gold", [Text(f"{figure(self.gp)} gp", "strong"), Text(str(self.gp_working), "faint")]
        if self.members is None:
            yield "XP", f"{figure(self.xp)} earned, {figure(self.unspent_xp)} unspent"
        for pool in self.pools.values():
            used = Text(
                f"{figure(pool.used)} of {figure(pool.size)} packed", "bad" if pool.free < 0 else "plain"
            )
            yield pool.title, [used, Text(str(pool.working), "faint")]
        yield "Characteristics", ", ".join(f"{name} {value}" for name, value in self.characteristics.items())
        yield "Skills", ", ".join(f"{name} {roll}-" for name, roll in self.skills.items())
        yield (
            "Loadouts",
            [Text(f"{name}: {listed(items) or 'nothing'}") for name, items in self.loadouts.items()],
        )
        yield PLACES["own"], ", ".join(item.name for item in self.items if item.place == "own")
        yield "Projects", [Text(f"{work.name}: {work.status}, {work.text}") for work in self.projects]


def profile(books: HeroBooks, character: Character) -> Profile:
    sheet = books.get(Sheet, character.id) or Sheet(id="")
    items, adventure, rules = books.all(Item, character), adventure_of(books), books.rules
    pools = {} if character.is_team else pools_of(books, character, items)
    alerts = [
        f"The {pool.title} pool is {counted(-pool.free, 'point')} over. Unpack something, or grow it."
        for pool in pools.values()
        if pool.free < 0
    ]
    if unsure := [item.name for item in items if not (item.verified or item.innate)]:
        named = listed(unsure) if len(unsure) <= 3 else counted(len(unsure), "item")
        alerts.append(f"The costs of {named} are not verified. The game master sets them with `edit-item`.")
    projects = list(progress(books, character).values())
    alerts += [f"{p.name} is ready for its roll, with `enchant`." for p in projects if p.status == ROLL_DUE]
    return Profile(
        **identity(books, character),
        alerts=alerts,
        gp=books.balance(character, GP),
        gp_working=statement(books, character, GP),
        xp=earned_xp(books, character),
        unspent_xp=books.balance(character, XP),
        characteristics=sheet.characteristics,
        skills=sheet.skills,
        pools=pools,
        items=[holding(books, item, adventure, rules) for item in items],
        loadouts={
            loadout.name: [item.name for item in items if item.id in loadout.items]
            for loadout in books.all(Loadout, character)
        },
        projects=projects,
        locked=adventure.state == "running",
    )
