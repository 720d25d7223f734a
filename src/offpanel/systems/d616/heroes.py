"""Working out a sheet, adding characters, and changing their sheets."""

from collections.abc import Sequence
from typing import Annotated, Literal, cast

from msgspec.structs import replace

from offpanel.core.commands import Action, Calculator
from offpanel.core.params import Opt
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import listed, shortened
from offpanel.mechanics.characters import NewName, RoleOption, Someone, introduce
from offpanel.systems.d616.derived import Derived, derive
from offpanel.systems.d616.maxima import enrol, revise
from offpanel.systems.d616.rules import ABILITIES, AVERAGE, Ability, D616Draft, Rules
from offpanel.systems.d616.sheet import (
    HIGHEST_RANK,
    Sheet,
    equipped,
    name_and_level,
    oddities,
    read_abilities,
    read_score,
    sheet_of,
    stem,
)

RANK = Opt(f"The rank, from 1 to {HIGHEST_RANK}", least=1, most=HIGHEST_RANK)
Abilities = Annotated[str, Opt('Melee, Agility, Resilience, Vigilance, Ego and Logic, like "5 7 3 3 0 4"')]
Powers = Annotated[Sequence[str], Opt('A power, like "Mighty 2"', choices=lambda rules: rules.powers)]
Traits = Annotated[Sequence[str], Opt('A trait, like "Battle Ready"', choices=lambda rules: rules.traits)]
Weapons = Annotated[
    Sequence[str], Opt('A weapon, like sword or "Ray gun=agility+1"', choices=lambda rules: rules.weapons)
]
SizeOption = Annotated[str, Opt("The size, if not average", choices=lambda rules: rules.sizes)]
NotHeroic = Annotated[bool, Opt("Has no Karma of their own")]


def differences(old: Sheet, new: Sheet) -> list[str]:
    """What an edit changed, in words."""
    had, has = ([*sheet.powers, *sheet.traits, *map(str, sheet.weapons)] for sheet in (old, new))
    return [
        *[f"rank {new.rank}"] * (new.rank != old.rank),
        *(f"{a.title()} {score}" for a, score in new.abilities.items() if score != old.abilities[a]),
        *(f"gains {name}" for name in has if name not in had),
        *(f"loses {name}" for name in had if name not in has),
        *[f"size {new.size}"] * (new.size != old.size),
        *["heroic" if new.heroic else "not heroic"] * (new.heroic != old.heroic),
    ]


def _with_extras(sheet: Sheet, asked: "WorkOut | Add | Edit", rules: Rules, warnings: list[str]) -> Sheet:
    return equipped(
        sheet, rules, warnings, powers=asked.power, traits=asked.trait, weapons=asked.weapon, size=asked.size
    )


def _written(asked: "WorkOut | Add", rules: Rules, warnings: list[str]) -> Sheet:
    bare = Sheet(
        id="", rank=asked.rank, abilities=read_abilities(asked.abilities), heroic=not asked.not_heroic
    )
    warnings.extend(oddities(bare, rules))
    return _with_extras(bare, asked, rules, warnings)


class WorkOut(Calculator[Derived], frozen=True, tag="sheet"):
    """Work out every score on a sheet, each with its working.

    Example: sheet --rank 4 --abilities "5 7 3 3 0 4" --power "Mighty 1" --trait "Battle Ready"
    """

    rank: Annotated[int, RANK]
    abilities: Abilities
    power: Powers = ()
    trait: Traits = ()
    weapon: Weapons = ()
    size: SizeOption = ""
    not_heroic: NotHeroic = False

    def calculate(self, rules: Rules) -> Derived:
        warnings: list[str] = []
        return replace(derive(_written(self, rules, warnings), rules), warnings=warnings)


class Add(Action[Receipt], frozen=True, tag="add"):
    """Add a character. Powers and traits that change no score are kept by name.

    Example: add Spark --rank 4 --abilities "5 7 3 3 0 4" --power "Mighty 1" --power "Speed Run"
    """

    name: NewName
    rank: Annotated[int, RANK]
    abilities: Abilities
    power: Powers = ()
    trait: Traits = ()
    weapon: Weapons = ()
    size: SizeOption = ""
    not_heroic: NotHeroic = False
    role: RoleOption = "hero"

    def decide(self, books: D616Draft) -> Receipt:
        sheet = _written(self, books.rules, books.warnings)
        enrol(books, introduce(books, self.name, self.role), sheet)
        return DONE


class Edit(Action[Receipt], frozen=True, tag="edit"):
    """Change a rank, ability, power or trait. Every score follows, and damage taken stays taken.

    Example: edit Spark --rank 5 --set melee=6 --power "Mighty 2"
    """

    character: Someone
    rank: Annotated[int | None, RANK] = None
    set: Annotated[Sequence[str], Opt('One ability, like "melee=6"')] = ()
    abilities: Abilities = ""
    power: Powers = ()
    trait: Traits = ()
    weapon: Weapons = ()
    size: SizeOption = ""
    remove: Annotated[Sequence[str], Opt("A power, trait or weapon to take away")] = ()
    heroic: Annotated[Literal["yes", "no"] | None, Opt("Whether they have Karma of their own")] = None

    def decide(self, books: D616Draft) -> Receipt:
        character = books.character(self.character)
        old = sheet_of(books, character)
        new = replace(
            _with_extras(self._without(old), self, books.rules, books.warnings),
            rank=self.rank or old.rank,
            abilities=self._abilities(old),
            heroic=self.heroic == "yes" if self.heroic else old.heroic,
        )
        changes = differences(old, new)
        if not changes:
            raise Refusal(f"That leaves {character.name}'s sheet as it is. Give something to change.")
        if (new.rank, new.abilities) != (old.rank, old.abilities):
            books.warnings.extend(oddities(new, books.rules))
        books.tell(f"{character.name}'s sheet is edited: {listed(changes)}", character)
        revise(books, character, new)
        return DONE

    def _abilities(self, sheet: Sheet) -> dict[Ability, int]:
        abilities = read_abilities(self.abilities) if self.abilities else dict(sheet.abilities)
        for text in self.set:
            word, _, score = (part.strip() for part in text.partition("="))
            if not score:
                raise Refusal(f'Write what to set like "melee=6", not "{shortened(text)}".')
            abilities[cast("Ability", choose("ability", word, ABILITIES))] = read_score(score, word)
        return abilities

    def _without(self, sheet: Sheet) -> Sheet:
        names = [*sheet.powers, *sheet.traits, *(weapon.name for weapon in sheet.weapons), sheet.size]
        bare = [name_and_level(name)[0] for name in names if name != AVERAGE]
        gone = {stem(choose("power, trait or weapon", name_and_level(word)[0], bare)) for word in self.remove}
        return replace(
            sheet,
            powers=tuple(power for power in sheet.powers if stem(power) not in gone),
            traits=tuple(trait for trait in sheet.traits if stem(trait) not in gone),
            weapons=tuple(weapon for weapon in sheet.weapons if stem(weapon.name) not in gone),
            size=AVERAGE if stem(sheet.size) in gone else sheet.size,
        )
