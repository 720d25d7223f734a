"""Powers as players write them."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Self

from msgspec import Struct

from offpanel.core.amounts import read_number
from offpanel.core.params import MOST_LETTERS, Opt, checked_text
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import figure, shortened
from offpanel.systems.hero.points import MOST_POINTS
from offpanel.systems.hero.rules import Rules

MOST_POWERS = 20
MOST_LEVELS = 20
MOST_COUNT = 10_000
NUMBERS = {"active": MOST_POINTS, "real": MOST_POINTS, "base": MOST_POINTS, "adders": MOST_POINTS} | {
    "dispel": MOST_LEVELS,
    "duration": MOST_LEVELS,
}
FLAGS = ("complex", "constant")
MODIFIERS = ("advantages", "limitations")
SHORT = {"adv": "advantages", "advantage": "advantages", "lim": "limitations", "limitation": "limitations"}


class Design(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """One power. Give its Active Points or the base that they come from, and its Real or its limitations."""

    name: str = ""
    kind: str = "standard"
    active: int | None = None
    real: int | None = None
    base: int | None = None
    adders: int = 0
    advantages: Sequence[str] = ()
    limitations: Sequence[str] = ()
    complex: bool = False
    constant: bool = False
    dispel: int = 0
    duration: int = 0

    @classmethod
    def read(cls, text: str) -> Self:
        """The power in "kind=defense,active=18,limitations=-1/2,complex"."""
        values: dict[str, Any] = {}
        for word, equals, value in (part.strip().partition("=") for part in text.split(",") if part.strip()):
            known = ["name", "kind", *NUMBERS, *MODIFIERS, *FLAGS]
            key, value = (
                choose("part of a power", SHORT.get(word.strip().lower(), word.strip()), known),
                value.strip(),
            )
            if (key in FLAGS) == bool(equals):
                raise Refusal(f'Write "{key}" alone.' if equals else f'Give {key} a value, like "{key}=...".')
            if key in MODIFIERS:
                values[key] = (*values.get(key, ()), value)
            elif key in values:
                raise Refusal(f'"{shortened(text)}" gives {key} twice. Give each power on its own.')
            else:
                values[key] = _whole(key, value) if key in NUMBERS else key in FLAGS or value
        return cls(**values)

    def check(self) -> None:
        for key, most in NUMBERS.items():
            value, least = getattr(self, key), int(key in ("active", "real", "base"))
            if value is not None and not least <= value <= most:
                raise Refusal(f"A power's {key} is from {least} to {most:,}, not {shortened(figure(value))}.")
        if len(self.advantages) + len(self.limitations) > MOST_LETTERS:
            raise Refusal(f"A power has at most {MOST_LETTERS} modifiers.")
        for text in (self.name, self.kind, *self.advantages, *self.limitations):
            checked_text("A power", text)
        if self.active and self.base:
            raise Refusal("Give a power's Active Points or its base, not both.")
        if not self.base and (self.advantages or self.adders):
            raise Refusal(
                "Active Points already include adders and advantages. Give the power's base instead."
            )
        if not (self.active or self.base or self.real):
            raise Refusal("Give the power's Active Points, its base or its Real cost.")


def _whole(key: str, text: str) -> int:
    number = read_number(text)
    if not isinstance(number, int):
        raise Refusal(f"A power's {key} is a whole number, not {text}.")
    return number


def power_kinds(rules: Rules) -> Iterable[str]:
    return rules.cost_factors


ACTIVE = "Its Active Points; for a scroll or spellstone, the spell's"
Powers = Annotated[
    Sequence[Design],
    Opt(
        'One of several powers, like "kind=defense,active=18,real=12". It may also have a name, base, adders, '
        "advantages, limitations, dispel, duration, complex and constant"
    ),
]


class Traits(Struct, frozen=True, kw_only=True):
    """The options that describe a thing of one power, whatever its size."""

    kind: Annotated[str, Opt("The kind of power, which sets its cost factor", choices=power_kinds)] = (
        "standard"
    )
    limitations: Annotated[str, Opt('Its limitations, like "-1 1/4" or "oaf + gestures"')] = ""
    complex: Annotated[bool, Opt("The game master calls the power Complex")] = False
    constant: Annotated[bool, Opt("An instant power made constant")] = False
    dispel: Annotated[int, Opt("Levels of Difficult to Dispel", most=MOST_LEVELS)] = 0
    duration: Annotated[int, Opt("Steps of duration on the Time Chart", most=MOST_LEVELS)] = 0
    doses: Annotated[int, Opt("The doses in a flask", least=1)] = 1
    count: Annotated[int, Opt("How many of it", least=1, most=MOST_COUNT)] = 1
    dissimilar: Annotated[bool, Opt("Its form does not fit its purpose")] = False
    plain: Annotated[int, Opt("The gp that the plain object is worth")] = 0

    def design(self, active: int | None, real: int | None = None) -> Design:
        return Design(
            kind=self.kind,
            active=active,
            real=real,
            limitations=(self.limitations,) if self.limitations else (),
            complex=self.complex,
            constant=self.constant,
            dispel=self.dispel,
            duration=self.duration,
        )

    def designs(self, active: int | None, real: int | None, several: Sequence[Design]) -> Sequence[Design]:
        """The one power that these options describe, or the several given apart, or none at all."""
        lone = self.design(active, real)
        if lone != Design() and several:
            raise Refusal(
                "With --power, say everything about each power inside it, like kind=sense,active=10."
            )
        return several if lone == Design() else [lone]
