"""A character's sheet and purses."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal, choose
from offpanel.core.system import Purse
from offpanel.core.text import squashed
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.rules import FaseripBooks, Rules

ABILITIES = ("fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche")
PHYSICAL, MENTAL = ABILITIES[:4], ABILITIES[4:]
SOCIAL = ("resources", "popularity")
SCORES = (*ABILITIES, *SOCIAL)
KARMA, FUND, RP, ARREARS = "karma", "fund", "rp", "arrears"
PURSES = {
    KARMA: Purse("Karma", "Karma"),
    FUND: Purse("Karma set aside", "Karma"),
    RP: Purse("RP", "RP"),
    ARREARS: Purse("RP owed", "RP owed"),
}


class Sheet(Record, frozen=True, kw_only=True, tag="sheet"):
    """It has the character's id. A team has one only for its Resources."""

    scores: dict[str, int]
    """Rank numbers: the seven abilities, Resources and Popularity."""
    powers: dict[str, int] = {}
    talents: tuple[str, ...] = ()
    contacts: tuple[str, ...] = ()
    extra_health: int = 0
    """How far a printed Health differs from the sum of the abilities."""
    robot: bool = False
    in_play: dict[str, bool] = {}
    """The scores and powers that play has changed, which an import must not quietly overwrite."""

    @property
    def health(self) -> int:
        return max(0, sum(self.scores.get(ability, 0) for ability in PHYSICAL) + self.extra_health)

    @property
    def starting_karma(self) -> Working:
        return Working([Step(titled(ability), self.scores[ability]) for ability in MENTAL])

    @property
    def numbers(self) -> dict[str, int]:
        """Everything that can be rolled or advanced."""
        return self.powers | self.scores

    def spelled(self, word: str) -> str:
        """The score or power that a word means. An ability can be its initial."""
        initials = {ability[0]: ability for ability in ABILITIES if ability in self.scores}
        return initials.get(word.lower()) or choose("ability or power", word, [*self.scores, *self.powers])

    def changed(self, what: str, number: int) -> "Sheet":
        """The sheet after play has changed a score or a power."""
        field = "scores" if what in self.scores else "powers"
        return replace(
            self, **{field: getattr(self, field) | {what: number}}, in_play=self.in_play | {what: True}
        )


def new_sheet(hero: Character, rules: Rules) -> Sheet:
    """It has only the usual Resources and Popularity."""
    usual = rules.ladder.number(rules.resources.usual)
    return Sheet(id=hero.id, owner=hero.id, scores={"resources": usual, "popularity": 0})


def sheet_of(books: FaseripBooks, hero: Character) -> Sheet:
    if hero.is_team:
        raise Refusal(f"{hero.name} is a team. Name one of its members.")
    return books.need(Sheet, hero.id)


def titled(what: str) -> str:
    """A score's or a power's name, for a sentence."""
    return what.capitalize() if what in SCORES else what


def read_ranks(texts: Iterable[str], rules: Rules, warnings: list[str]) -> list[int]:
    """Rank numbers. Where one contradicts its code, that is added to `warnings`."""
    readings = [rules.ladder.read(text) for text in texts]
    warnings += [warning for _, warning in readings if warning]
    return [number for number, _ in readings]


def read_abilities(text: str, rules: Rules, warnings: list[str]) -> dict[str, int]:
    """Seven ranks in order, such as "Gd Ex Ty Rm Gd(14) Gd Shift X"."""
    words = re.findall(r"(?:(?:shift|class|sh|cl)\s+)?[^\s,;/(]+(?:\s*\([^)]*\))?", text, re.IGNORECASE)
    if len(words) != len(ABILITIES):
        raise Refusal(
            f'Abilities are seven ranks in FASERIP order, like "Gd Ex Ty Rm Ex Gd Ty". That is {len(words)}.'
        )
    return dict(zip(ABILITIES, read_ranks(words, rules, warnings), strict=True))


def read_power(text: str, rules: Rules, warnings: list[str]) -> tuple[str, int]:
    """A power and its rank number, from "Flight=Rm"."""
    name, _, rank = (part.strip() for part in text.rpartition("="))
    if not name:
        raise Refusal(f'Write a power with its rank, like "Flight=Rm", not "{text}".')
    check_power_name(name)
    return name, read_ranks([rank], rules, warnings)[0]


def check_power_name(name: str) -> None:
    if squashed(name) in (*SCORES, *(ability[0] for ability in ABILITIES)):
        raise Refusal(f"{name} is already the name of a score. Call the power something else.")


def spelling_in(names: Iterable[str], name: str) -> str | None:
    return next((known for known in names if squashed(known) == squashed(name)), None)


def joined(known: Iterable[str], more: Iterable[str]) -> tuple[str, ...]:
    """Talents or contacts, each once, as it was first spelled."""
    names: dict[str, str] = {}
    for name in filter(None, (*known, *more)):
        names.setdefault(squashed(name), name)
    return tuple(names.values())
