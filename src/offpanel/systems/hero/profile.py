"""A character or party, as `show` gives them."""

from collections.abc import Iterator

from msgspec.structs import asdict

from offpanel.core import reports
from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.records import Character
from offpanel.core.text import counted, figure, listed
from offpanel.core.working import Working
from offpanel.mechanics.characters import identity
from offpanel.mechanics.projects import Progress, progress
from offpanel.mechanics.purses import statement
from offpanel.systems.hero.belongings import locked
from offpanel.systems.hero.enchanting import ROLL_DUE
from offpanel.systems.hero.holdings import PLACES, Holding, holdings, holdings_table
from offpanel.systems.hero.items import FINDS, PLACED, STORED, UNVERIFIED, Item, Loadout
from offpanel.systems.hero.pools import Pool, pools_of
from offpanel.systems.hero.rules import HeroBooks, PoolName
from offpanel.systems.hero.sheet import GP, XP, Sheet, earned_xp


class Glance(reports.Profile, frozen=True, kw_only=True):
    """All but the list of what they own, which has no limit."""

    gp: int
    gp_working: Working
    xp: int
    """All that was ever earned."""
    unspent_xp: int
    characteristics: dict[str, int]
    skills: dict[str, int]
    pools: dict[PoolName, Pool]
    things: int
    """How many items they have, counting a stack as one."""
    loadouts: dict[str, list[str]]
    projects: list[Progress]
    locked: bool
    """True while an adventure runs."""

    def summary(self) -> dict[str, str]:
        if self.members is not None:
            return {"gp": figure(self.gp), "Items": figure(self.things)}
        pools = {name.capitalize(): f"{figure(p.used)} of {figure(p.size)}" for name, p in self.pools.items()}
        return {"gp": figure(self.gp), "XP": figure(self.xp), **pools}

    def sheet(self) -> Iterator[Block]:
        yield Table((), [[label, cell] for label, cell in self._facts() if cell])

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
        yield "Projects", [Text(f"{work.name}: {work.status}, {work.text}") for work in self.projects]


class Profile(Glance, frozen=True, kw_only=True):
    items: list[Holding]

    def sheet(self) -> Iterator[Block]:
        yield from Glance.sheet(self)
        if own := [item.name for item in self.items if item.place == "own"]:
            yield Table((), [[PLACES["own"], ", ".join(own)]])
        for place, title in PLACES.items():
            if place != "own" and (here := [item for item in self.items if item.place == place]):
                yield holdings_table(f"{title} (locked)" if place == "kit" and self.locked else title, here)


def glance(books: HeroBooks, character: Character) -> Glance:
    sheet = books.get(Sheet, character.id) or Sheet(id="")
    pools = {} if character.is_team else pools_of(books, character)
    alerts = [
        f"The {pool.title} pool is {counted(-pool.free, 'point')} over. Unpack something, or grow it."
        for pool in pools.values()
        if pool.free < 0
    ]
    if unsure := [item.name for item in books.pile(UNVERIFIED, character) if not item.innate]:
        named = listed(unsure) if len(unsure) <= 3 else counted(len(unsure), "item")
        alerts.append(f"The costs of {named} are not verified. The game master sets them with `edit-item`.")
    placed = [item for item in books.pile(PLACED, character) if not item.part_of]
    projects = list(progress(books, character).values())
    alerts += [f"{p.name} is ready for its roll, with `enchant`." for p in projects if p.status == ROLL_DUE]
    return Glance(
        **identity(books, character),
        alerts=alerts,
        gp=books.balance(character, GP),
        gp_working=statement(books, character, GP),
        xp=earned_xp(books, character),
        unspent_xp=books.balance(character, XP),
        characteristics=sheet.characteristics,
        skills=sheet.skills,
        pools=pools,
        things=books.count(STORED, character) + books.count(FINDS, character) + len(placed),
        loadouts={
            loadout.name: [item.name for item in loadout.owned(books)]
            for loadout in books.all(Loadout, character)
        },
        projects=projects,
        locked=locked(books),
    )


def profile(books: HeroBooks, character: Character) -> Profile:
    return Profile(**asdict(glance(books, character)), items=holdings(books, books.all(Item, character)))
