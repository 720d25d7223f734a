"""A character or a prefab, as a sheet that can be written into the books."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import TYPE_CHECKING

from offpanel.core.refusal import Refusal
from offpanel.core.text import counted
from offpanel.mechanics.importing.harvest import Found, Harvest, printable
from offpanel.systems.hero.designer import skills
from offpanel.systems.hero.designer.document import Node, Unmodelled, node_of, require
from offpanel.systems.hero.designer.entries import entries_in, subject
from offpanel.systems.hero.designer.prices import PRICES
from offpanel.systems.hero.designer.save import Save
from offpanel.systems.hero.heroes import MOST_XP
from offpanel.systems.hero.importing.printed import Entry, Printed, StatedPool
from offpanel.systems.hero.rules import PoolName, Rules
from offpanel.systems.hero.sheet import POOLS

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MOST_THINGS = 5_000
MOST_NAMED = 5
# These start at 10 in both editions. The fifth figures the rest from them.
PRIMARY = ("STR", "DEX", "CON", "INT", "EGO", "PRE", "BODY")


def read(root: "Element", harvest: Harvest) -> None:
    save = Save(node_of(root))
    if not any(save.sections.values()) and not save.root.section("BASIC_CONFIGURATION").attributes:
        raise Refusal(f"{harvest.file} has none of the sections that Hero Designer saves.")
    if len(save.things) > MOST_THINGS:
        raise Refusal(f"{harvest.file} is past the limit of {MOST_THINGS:,} skills, powers and items.")
    name = save.root.section("CHARACTER_INFO")["CHARACTER_NAME"]
    with harvest.character(1, name or PurePath(harvest.file).stem * save.is_prefab) as found:
        characteristics = _characteristics(save, found)
        entries = tuple(entries_in(save, harvest.rules, found.warnings))
        found.sheet = Printed(
            source="prefab" if save.is_prefab else "character",
            xp=_experience(save, found),
            characteristics=characteristics,
            skills=_skills(save, characteristics, found),
            pools=_pools(save, harvest.rules, found),
            items=entries,
        )
        _take_notes(save.root, found)
        found.warnings += _doubts(save, entries)


@contextmanager
def _or_warning(found: Found, what: str) -> Iterator[None]:
    try:
        yield
    except Unmodelled as doubt:
        found.warnings.append(printable(f"{what} is not read, because {doubt}."))


def _experience(save: Save, found: Found) -> int | None:
    configuration = save.root.section("BASIC_CONFIGURATION")
    with _or_warning(found, "The XP"):
        xp = configuration.whole("EXPERIENCE")
        require(0 <= xp <= MOST_XP, f"it is not from 0 to {MOST_XP:,}")
        return xp if configuration["EXPERIENCE"] else None
    return None


def _characteristics(save: Save, found: Found) -> dict[str, int]:
    known = () if save.is_vehicle else PRICES.starting if save.template in PRICES.people else PRIMARY
    values, others = {}, []
    for node in save.root.section("CHARACTERISTICS").children:
        with _or_warning(found, node.title):
            if node.tag in known:
                values[node.tag] = PRICES.starting[node.tag] + node.levels
            elif node.levels:
                others.append(f"{node.title} {node.levels:+,}")
    found.note("Other characteristics, as bought", ", ".join(others))
    return values


def _skills(save: Save, characteristics: dict[str, int], found: Found) -> dict[str, int]:
    rolls: dict[str, int] = {}
    for skill in save.sections["SKILLS"]:
        name = subject(skill)
        with _or_warning(found, f"The roll for {name}"):
            if (roll := skills.roll(skill, characteristics)) is not None:
                rolls[name] = max(roll, rolls.get(name, roll))
    return rolls


def _pools(save: Save, rules: Rules, found: Found) -> dict[PoolName, StatedPool]:
    pools = {}
    for pool, title in POOLS.items():
        perks = [p for p in save.sections["PERKS"] if p.xmlid == "RESOURCE_POOL" and p.option == pool.upper()]
        with _or_warning(found, f"The {title} pool"):
            paid, free = (sum(perk.whole(points) for perk in perks) for points in ("LEVELS", "FREE_POINTS"))
            require(min(paid, free) >= 0, "it has fewer than no points")
            if perks:
                pools[pool] = StatedPool(size=paid + free, cp=-(-paid // rules.pools.growth(pool).per_cp))
    return pools


def _take_notes(root: Node, found: Found) -> None:
    about = root.section("CHARACTER_INFO")
    found.note("Also known as", about["ALTERNATE_IDENTITIES"])
    for prose in about.children:
        found.note(prose.tag.rstrip("0123456789").replace("_", " ").capitalize(), prose.text)
    complications = (subject(node) for node in root.section("DISADVANTAGES").children if node.tag != "LIST")
    found.note("Complications", "\n".join(complications))


def _doubts(save: Save, entries: tuple[Entry, ...]) -> Iterator[str]:
    """What takes no room in a pool can stay unverified, so only the rest is mentioned."""
    unsure = [entry for entry in entries if entry.doubt and entry.place != "own"]
    if unsure and save.doubt:
        yield printable(f"No cost is verified, because {save.doubt}.")
        return
    for entry in unsure[:MOST_NAMED]:
        yield f"The cost of {entry.name} is not verified, because {entry.doubt}."
    if rest := unsure[MOST_NAMED:]:
        yield f"The same goes for {counted(len(rest), 'more item')}, and `show` says why for each."
