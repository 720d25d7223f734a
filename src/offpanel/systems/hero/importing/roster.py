"""A roster of HERO characters: experience, gold, characteristics and skills."""

import re
from collections.abc import Mapping

from offpanel.core.refusal import Refusal
from offpanel.mechanics.importing.cells import is_blank, names_in, whole_in
from offpanel.mechanics.importing.harvest import Found
from offpanel.mechanics.importing.importer import Account, Column, Roster
from offpanel.systems.hero.heroes import MOST_XP
from offpanel.systems.hero.importing.printed import Printed, StatedPool
from offpanel.systems.hero.profile import Profile
from offpanel.systems.hero.rules import Rules
from offpanel.systems.hero.sheet import CHARACTERISTICS, GP, POOLS, XP

GOLD = ("Gold", "Gold pieces", "Money", "Coin")
IN_FULL = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "INT": "Intelligence",
    "PRE": "Presence",
}
POOL_TITLES = {pool: f"{pool.title()} pool" for pool in POOLS}
MOST_SCORE = 9999
SKILL = re.compile(r"(.*[^\s=:(]) ?[=:( ] ?([0-9]{1,2})-?\)?")
COLUMNS = (
    Column("XP", ("Experience", "Total XP", "Earned XP"), example="12"),
    Column("Unspent XP", ("XP left",), example="4"),
    Column("GP", GOLD, example="500"),
    *(Column(name, (IN_FULL.get(name, name),), example="15" * (name == "PRE")) for name in CHARACTERISTICS),
    Column("Skills", example="Spellcraft 13-; Enchant Potions 14-"),
    *(Column(title) for title in POOL_TITLES.values()),
)
ACCOUNTS = (Account(XP, ("Experience", "CP"), lifetime=True), Account(GP, GOLD))


def read_row(cells: Mapping[str, str], found: Found, rules: Rules) -> None:
    def number(title: str, most: int) -> int | None:
        text = cells.get(title, "")
        return None if is_blank(text) else whole_in(text, title, most=most)

    xp, unspent = number("XP", MOST_XP), number("Unspent XP", MOST_XP)
    if unspent is not None and xp is not None and unspent > xp:
        raise Refusal(f"Unspent XP is {unspent:,}, which is more than the {xp:,} XP ever earned.")
    if unspent is not None and xp is None:
        raise Refusal(
            "It has Unspent XP and no XP. Pools grow with all that was ever earned, so give that too."
        )
    characteristics, skills = {}, {}
    for name in CHARACTERISTICS:
        try:
            if (value := number(name, MOST_SCORE)) is not None:
                characteristics[name] = value
        except Refusal:
            found.unreadable(name, cells[name])
    for text in names_in(cells, "Skills", found):
        if skill := SKILL.fullmatch(text):
            skills[skill[1]] = int(skill[2])
        else:
            found.note("Skills", text)
    sizes = {pool: number(title, MOST_XP) for pool, title in POOL_TITLES.items()}
    found.sheet = Printed(
        xp=xp,
        unspent_xp=unspent,
        gp=number("GP", 10**12),
        characteristics=characteristics,
        skills=skills,
        pools={pool: StatedPool(size=size) for pool, size in sizes.items() if size is not None},
    )


def _cells(profile: Profile) -> dict[str, object]:
    places = {"Kit": ("kit",), "Armory": ("armory", "treasure")}
    return {
        "XP": profile.xp,
        "Unspent XP": profile.unspent_xp,
        "GP": profile.gp,
        **{name: profile.characteristics.get(name, "") for name in CHARACTERISTICS},
        "Skills": "; ".join(f"{name} {roll}-" for name, roll in profile.skills.items()),
        **{POOL_TITLES[pool]: held.size for pool, held in profile.pools.items()},
        **{
            t: "; ".join(item.title for item in profile.items if item.place in where)
            for t, where in places.items()
        },
    }


ROSTER = Roster(COLUMNS, read_row, _cells, derived=("Kit", "Armory"))
