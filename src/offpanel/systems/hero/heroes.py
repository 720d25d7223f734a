"""Adding characters, correcting their sheets, and who is at the table."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from offpanel.core.commands import Action
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import folded, listed, shortened
from offpanel.mechanics.characters import NewName, RoleOption, Someone, distinct, introduce
from offpanel.systems.hero.pools import pool_size
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import CHARACTERISTICS, GP, POOLS, XP, Sheet, sheet_of

MOST_XP = 100_000
SETTING = re.compile(r"(.*[^\s=])\s*[= ]\s*\+?([0-9]{1,4})-?")
Skills = Annotated[Sequence[str], Opt('A skill and its roll, like "Spellcraft=13" or "Enchant Potions=14"')]
Characteristics = Annotated[Sequence[str], Opt('A characteristic, like "PRE=15"')]
Reason = Annotated[str, Opt("What it is for")]


def read_setting(text: str, example: str) -> tuple[str, int]:
    if match := SETTING.fullmatch(text):
        return match[1], int(match[2])
    raise Refusal(f'Write a name and a number like "{example}", not "{shortened(text)}".')


def table_heroes(books: HeroBooks) -> list[Character]:
    """The players' characters who are in play."""
    return [character for character in books.in_play() if not (character.is_team or character.hidden)]


def heroes_in(books: HeroBooks, ids: Sequence[str]) -> list[Character]:
    """These characters, with each party standing for those of its members who are at the table."""
    everyone: list[str] = []
    for character in map(books.character, ids):
        members = map(books.character, character.members or ())
        present = [member.id for member in members if member.status == "active" and not member.hidden]
        if character.is_team and not present:
            raise Refusal(f"{character.name} has no heroes in play. Name its members with `party`.")
        everyone += present or [character.id]
    return distinct(books, everyone)


def _written(sheet: Sheet, asked: "Add | Edit") -> Sheet:
    characteristics, skills = dict(sheet.characteristics), dict(sheet.skills)
    for name, value in (read_setting(text, "PRE=15") for text in asked.set):
        characteristics[
            choose("characteristic", name, dict.fromkeys([*CHARACTERISTICS, *characteristics]))
        ] = value
    for name, roll in (read_setting(text, "Spellcraft=13") for text in asked.skill):
        skills[next((known for known in skills if folded(known) == folded(name)), name)] = roll
    return replace(sheet, characteristics=characteristics, skills=skills)


class Add(Action[Receipt], frozen=True, tag="add"):
    """Add a character.

    Example: add Tamsin --xp 12 --gp 5000 --set PRE=15 --skill Spellcraft=13
    """

    name: NewName
    xp: Annotated[int, Opt("All the XP earned so far", most=MOST_XP)] = 0
    spent: Annotated[int, Opt("How much of that XP is already spent", most=MOST_XP)] = 0
    gp: Annotated[int, Opt("Gold in hand")] = 0
    set: Characteristics = ()
    skill: Skills = ()
    cp: Annotated[
        Sequence[str], Opt('CP put into a pool when the character was made, like "equipment=2"')
    ] = ()
    role: RoleOption = "hero"

    def decide(self, books: HeroDraft) -> Receipt:
        if self.spent > self.xp:
            raise Refusal(
                f"{self.name} cannot have spent {self.spent:,} of {self.xp:,} XP. XP is all that was earned."
            )
        hero = introduce(books, self.name, self.role)
        books.put(_written(Sheet(id=hero.id, owner=hero.id), self))
        books.post(hero, GP, self.gp, "opening")
        books.post(hero, XP, self.xp, "opening")
        books.post(hero, XP, -self.spent, "spent")
        for pool, cp in (read_setting(text, "equipment=2") for text in self.cp):
            books.post(hero, choose("pool", pool, POOLS), cp, "opening")
        return DONE


class Edit(Action[Receipt], frozen=True, tag="edit"):
    """Correct a character's sheet, at no cost in XP.

    Example: edit Tamsin --set PRE=18 --skill "Arcana: Fire=12"
    """

    character: Someone
    set: Characteristics = ()
    skill: Skills = ()
    remove: Annotated[Sequence[str], Opt("A skill to take away")] = ()
    pool: Annotated[
        Sequence[str], Opt('The size of a pool, which grows on from there, like "equipment=75"')
    ] = ()

    def decide(self, books: HeroDraft) -> Receipt:
        hero = books.character(self.character)
        old = sheet_of(books, hero)
        new = _written(old, self)
        gone = [choose("skill", name, new.skills) for name in self.remove]
        changes = [
            f"{name} {n}" for name, n in new.characteristics.items() if old.characteristics.get(name) != n
        ]
        changes += [f"{name} {roll}-" for name, roll in new.skills.items() if old.skills.get(name) != roll]
        changes += [f"loses {name}" for name in gone]
        extra = dict(old.pool_extra)
        for word, size in (read_setting(text, "equipment=75") for text in self.pool):
            pool = next(pool for pool in POOLS if pool == choose("pool", word, POOLS))
            if change := size - pool_size(books, hero, pool).whole:
                extra[pool] = old.pool_extra.get(pool, 0) + change
                changes.append(f"{POOLS[pool]} {size:,}")
        if not changes:
            raise Refusal(f"That leaves {hero.name}'s sheet as it is. Give something to change.")
        books.tell(f"{hero.name}'s sheet is edited: {listed(changes)}", hero)
        skills = {name: roll for name, roll in new.skills.items() if name not in gone}
        books.put(replace(new, skills=skills, pool_extra=extra))
        return DONE
