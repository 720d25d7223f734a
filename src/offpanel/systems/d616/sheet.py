"""What is written on a character's sheet, and reading it from what people type."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import read_number
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal, choose, unknown
from offpanel.core.system import Purse
from offpanel.core.text import listed, shortened, squashed
from offpanel.systems.d616.rules import (
    ABILITIES,
    ATTACKS,
    AVERAGE,
    MOST_SCORE,
    Ability,
    AttackAbility,
    D616Books,
    Effect,
    Rules,
)

KARMA = "karma"
PURSES = {
    "health": Purse("Health", "health", overdraws=True),
    "focus": Purse("Focus", "focus", overdraws=True),
    KARMA: Purse("Karma", KARMA),
}
HIGHEST_RANK = 6
MOST_LISTED = 500
LEVELLED = re.compile(r"(.*[^\d\s=])[ =]?(\d{1,3})")


class Weapon(Struct, frozen=True):
    name: str
    ability: AttackAbility
    bonus: int

    def __str__(self) -> str:
        return f"{self.name} ({self.ability.title()} +{self.bonus})"


class Sheet(Record, frozen=True, kw_only=True, tag="sheet"):
    """It has its character's id. Every other score is worked out from it."""

    rank: int
    abilities: dict[Ability, int]
    powers: tuple[str, ...] = ()
    """Each with its level, if it has one: "Mighty 2"."""
    traits: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    size: str = AVERAGE
    heroic: bool = True
    full: dict[str, int] = {}
    """Full Health, Focus and Karma as last worked out, so that the current ones can follow a change."""

    def effects(self, rules: Rules) -> Iterator[tuple[str, int, Effect]]:
        """The powers and traits that change a score, each as written and with its level."""
        for written in (*self.powers, *self.traits):
            name, level = name_and_level(written)
            if known := rules.effects.get(squashed(name)):
                yield written, 1 if level is None else level, known[1]


def sheet_of(books: D616Books, character: Character) -> Sheet:
    return books.need(Sheet, character.id)


def name_and_level(written: str) -> tuple[str, int | None]:
    match = LEVELLED.fullmatch(written)
    return (match[1], int(match[2])) if match else (written, None)


def stem(written: str) -> str:
    """What is the same for every spelling and level of a power."""
    return squashed(name_and_level(written)[0])


def read_score(text: str, ability: str) -> int:
    score = read_number(text)
    if not isinstance(score, int) or not -MOST_SCORE <= score <= MOST_SCORE:
        raise Refusal(
            f"{ability.title()} must be a whole number from -{MOST_SCORE:,} to {MOST_SCORE:,}, not {text}."
        )
    return score


def read_abilities(text: str) -> dict[Ability, int]:
    words = re.split(r"[\s,;/]+", text.strip())
    if len(words) != len(ABILITIES):
        order = listed(ability.title() for ability in ABILITIES)
        raise Refusal(f'Give six scores, for {order}, like "5 7 3 3 0 4". That was {len(words)}.')
    return {ability: read_score(word, ability) for ability, word in zip(ABILITIES, words, strict=True)}


def read_weapon(text: str, rules: Rules) -> Weapon:
    """One from the rules, such as "sword", or any other with its ability: "Ray gun=agility+2"."""
    name, equals, arms = (part.strip() for part in text.partition("="))
    if not equals:
        for known, row in rules.weapons.items():
            if squashed(known) == squashed(name):
                return Weapon(known, row.ability, row.bonus)
        raise Refusal(f'{unknown("weapon", name, rules.weapons)} Write any other like "Ray gun=agility+1".')
    match = re.fullmatch(rf"({'|'.join(ATTACKS)})(?:\+([0-9]{{1,2}}))?", arms.lower().replace(" ", ""))
    if not (name and match):
        raise Refusal(f'Write a weapon like "Ray gun=agility+1" or "Axe=melee+2", not "{shortened(text)}".')
    return Weapon(name, next(a for a in ATTACKS if a == match[1]), int(match[2] or 1))


def equipped(
    sheet: Sheet,
    rules: Rules,
    warnings: list[str],
    *,
    powers: Sequence[str] = (),
    traits: Sequence[str] = (),
    weapons: Sequence[str] = (),
    size: str = "",
) -> Sheet:
    """The sheet with more on it. A power that it has already takes the new level."""
    if max(len(sheet.powers) + len(powers), len(sheet.traits) + len(traits), len(weapons)) > MOST_LISTED:
        raise Refusal(f"A sheet lists at most {MOST_LISTED} powers, and as many traits and weapons.")
    sizes = {squashed(name): name for name in rules.sizes}
    sized = list(dict.fromkeys(sizes[squashed(trait)] for trait in traits if squashed(trait) in sizes))
    size = size and choose("size", size, rules.sizes)
    if len(sized) > 1:
        raise Refusal(f"Nobody is {listed(sized)} at once. Give one size.")
    armed = [*sheet.weapons, *(read_weapon(text, rules) for text in weapons if text)]
    return replace(
        sheet,
        powers=_added(sheet.powers, powers, rules, warnings),
        traits=_added(sheet.traits, (t for t in traits if squashed(t) not in sizes), rules, warnings),
        weapons=tuple({squashed(weapon.name): weapon for weapon in armed}.values()),
        size=sized[0] if sized and size in ("", AVERAGE) else size or sheet.size,
    )


def _added(had: Iterable[str], more: Iterable[str], rules: Rules, warnings: list[str]) -> tuple[str, ...]:
    new: dict[str, str] = {}
    for written in (_spelled(text, rules, warnings) for text in more if text):
        rival = new.get(stem(written), written)
        new[stem(written)] = max(rival, written, key=lambda text: name_and_level(text)[1] or 0)
    return tuple(({stem(written): written for written in had} | new).values())


def _spelled(text: str, rules: Rules, warnings: list[str]) -> str:
    """A power or a trait as the rules spell it, if they know it."""
    name, level = name_and_level(text)
    if squashed(name) not in rules.effects:
        from rapidfuzz import fuzz, process

        if near := process.extractOne(
            squashed(name), list(rules.effects), scorer=fuzz.ratio, score_cutoff=80
        ):
            warnings.append(f'"{text}" changes no score. Did you mean {rules.effects[near[0]][0]}?')
        return text
    name, effect = rules.effects[squashed(name)]
    if level is None:
        return f"{name} 1" if effect.levels else name
    if level < 1 or level > (effect.levels or level):
        levels = f"run from 1 to {effect.levels}" if effect.levels else "start at 1"
        raise Refusal(f"There is no {name} {level}. Its levels {levels}.")
    return f"{name} {level}"


def oddities(sheet: Sheet, rules: Rules) -> Iterator[str]:
    """A warning for each ability that is beyond what the rank allows."""
    low, high = rules.scores.lowest_ability, sheet.rank + rules.scores.most_over_rank
    for ability, score in sheet.abilities.items():
        if not low <= score <= high:
            yield f"{ability.title()} {score} is kept, though at rank {sheet.rank} a score runs from {low} to {high}."
