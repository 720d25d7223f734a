"""What an invention is made of, and how that is typed."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Struct

from offpanel.core.amounts import read_number
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.text import counted, listed, shortened, squashed
from offpanel.systems.faserip.prices import listed_as
from offpanel.systems.faserip.ranks import HIGHEST_NUMBER
from offpanel.systems.faserip.rules import Rules, rank_names
from offpanel.systems.faserip.sheet import ABILITIES, read_power, read_ranks, spelling_in

MOST_PARTS, MOST_POWERS = 12, 40
VEHICLE, WEAPON, SUIT, ROBOT = "vehicle", "weapon", "armored suit", "robot"
NEEDS = {
    VEHICLE: ("body", "control", "speed"),
    WEAPON: ("range", "damage"),
    SUIT: ("armor",),
    ROBOT: ("reason",),
}
"""Any one of these abilities makes a part that kind, and then it needs them all."""
RATINGS = (*NEEDS[VEHICLE], *NEEDS[WEAPON], *NEEDS[SUIT], *ABILITIES)
SPELLINGS = {name: name for name in RATINGS} | {"controls": "control"}
SPELLINGS |= dict.fromkeys(("armour", "bodyarmor", "bodyarmour"), "armor")
AREAS = re.compile(r"(?i)(\d{1,9})[ -]?areas?")

Abilities = Annotated[
    Sequence[str],
    Arg(
        "Ranks, like body=Ex, range=4areas or power:Flight=Gd. A + starts another part, with its own size=room"
    ),
]
SizeOption = Annotated[
    str, Opt("How big it is, or the Judge's RP for more than a house", choices=lambda rules: rules.sizes)
]
BuiltIn = Annotated[Sequence[str], Opt('A built-in power and its rank, like "Flight=Rm"')]
Complexity = Annotated[
    str, Opt("Makes it a special device: the Reason that it calls for", judge=True, choices=rank_names)
]


class Part(Struct, frozen=True, omit_defaults=True):
    """A machine by itself. Most inventions are one part; a gun on a walker is two."""

    abilities: dict[str, int]
    powers: dict[str, int]
    size: str
    """A row of the sizes, or the Judge's RP in digits."""
    complexity: int = 0
    """Above 0 for a special device."""

    @property
    def kinds(self) -> list[str]:
        kinds = [kind for kind, needs in NEEDS.items() if any(need in self.abilities for need in needs)]
        return [*kinds, "special device"] if self.complexity else kinds

    @property
    def kind(self) -> str:
        return listed(self.kinds) or "gadget"

    @property
    def ranked(self) -> dict[str, int]:
        """All that is paid for by its rank number."""
        abilities = {name.capitalize(): number for name, number in self.abilities.items()}
        return abilities | self.powers | ({"Complexity": self.complexity} if self.complexity else {})

    @property
    def highest(self) -> int:
        return max(self.ranked.values())


def reach(number: int, rules: Rules) -> str:
    """A Range in areas, such as "5 areas"."""
    rank, farthest = rules.ladder.of(number), max(rules.ranges.values())
    return counted(rules.ranges[rank.name], "area") if rank.name in rules.ranges else f"over {farthest} areas"


def rating(name: str, number: int, rules: Rules) -> str:
    """Such as "Range Excellent (5 areas)" or "Body Good (14)"."""
    rank = rules.ladder.of(number)
    remarks = [str(number) * (number != rank.standard), reach(number, rules) if name == "Range" else ""]
    remark = ", ".join(filter(None, remarks))
    return f"{name} {rank} ({remark})" if remark else f"{name} {rank}"


def ratings(parts: Sequence[Part], rules: Rules) -> list[str]:
    return [rating(name, number, rules) for part in parts for name, number in part.ranked.items()]


def kind_of(parts: Sequence[Part]) -> str:
    return " + ".join(part.kind for part in parts)


def read_parts(
    words: Sequence[str], size: str, powers: Sequence[str], complexity: str, rules: Rules, warnings: list[str]
) -> list[Part]:
    """The parts in a design. The size, powers and complexity that are given apart are the first part's."""
    groups = [[*(f"power:{power}" for power in powers), *([f"size={size}"] if size else [])]]
    for word in _separated(words):
        if word == "+":
            groups.append([])
        else:
            groups[-1].append(word)
    check_part_count(len(groups))
    first = _read_complexity(complexity, rules) if complexity else 0
    return [_read_part(group, 0 if index else first, rules, warnings) for index, group in enumerate(groups)]


def check_part_count(count: int) -> None:
    if count > MOST_PARTS:
        raise Refusal(f"An invention has at most {MOST_PARTS} parts, and this has {count:,}.")


def _separated(words: Sequence[str]) -> Iterator[str]:
    """A form may send the whole design as one line."""
    for word in words:
        yield from word.replace(",", " ").split() if word.count("=") > 1 else [word]


def _read_part(words: list[str], complexity: int, rules: Rules, warnings: list[str]) -> Part:
    abilities: dict[str, int] = {}
    powers: dict[str, int] = {}
    size = ""
    for word in words:
        is_power = word.lower().startswith("power:")
        word = word[len("power:") :] if is_power else word
        name, equals, value = (text.strip() for text in word.rpartition("="))
        key, ability = squashed(name), SPELLINGS.get(squashed(name))
        if is_power and ability in (*NEEDS[VEHICLE], *NEEDS[WEAPON]):
            ability = None  # A power of Speed makes no vehicle.
        if not (name and equals and value):
            raise Refusal(f'Give each ability or power a rank, like body=Ex, not "{shortened(word)}".')
        if spelling_in([*abilities, *powers], ability or name) or (size and key == "size" and not is_power):
            raise Refusal(f"{name.capitalize()} is given twice. Give it once, or put a + between two parts.")
        if ability:
            abilities[ability] = _read_rank(ability, value, rules, warnings)
        elif key == "size" and not is_power:
            size = _read_size(value, rules)
        elif key == "complexity":
            raise Refusal("The Judge sets a special device's complexity, with --complexity.")
        elif not is_power:
            raise Refusal(f"{unknown('ability', name, RATINGS)} A power goes in with --power.")
        elif len(powers) == MOST_POWERS:
            raise Refusal(f"A part holds at most {MOST_POWERS} powers.")
        else:
            powers[name[0].upper() + name[1:]] = read_power(word, rules, warnings)[1]
    return _complete(Part(abilities, powers, size or rules.inventions.usual_size, complexity))


def _complete(part: Part) -> Part:
    if not part.ranked:
        raise Refusal("Say what it can do. Each part needs at least one rank, such as range and damage.")
    if idle := [name for name, number in part.ranked.items() if not number]:
        raise Refusal(f"{idle[0]} at 0 does nothing. Give it a higher rank, or leave it out.")
    for kind in part.kinds:
        if missing := [need for need in NEEDS.get(kind, ()) if need not in part.abilities]:
            needs = listed(need.capitalize() for need in NEEDS[kind])
            raise Refusal(f"A {kind} needs {needs}. Add a rank for {listed(missing)}.")
    if part.abilities and not part.kinds:
        raise Refusal("An armored suit needs body armor. Add a rank for armor or, for a robot, for reason.")
    return part


def _read_rank(ability: str, text: str, rules: Rules, warnings: list[str]) -> int:
    areas = AREAS.fullmatch(text) if ability == "range" else None
    if not areas:
        return read_ranks([text], rules, warnings)[0]
    for name, farthest in rules.ranges.items():
        if farthest >= int(areas[1]):
            return rules.ladder.number(name)
    raise Refusal(f"The range table stops at {max(rules.ranges.values())} areas. For more, give a rank.")


def _read_size(text: str, rules: Rules) -> str:
    if not text[0].isdigit():
        if name := listed_as(text, rules.sizes):
            return name
        raise unknown("size", text, rules.sizes)
    rp = read_number(text)
    if rp % 1 or rp > HIGHEST_NUMBER:
        raise Refusal(f"A size's cost is a whole number of RP, up to {HIGHEST_NUMBER:,}.")
    return str(rp)


def _read_complexity(text: str, rules: Rules) -> int:
    rank, highest = rules.ladder.rank(text), rules.ladder.rank(rules.inventions.highest_complexity)
    if rank > highest:
        raise Refusal(f"A device of {rank} complexity cannot be built. The most is {highest}.")
    if not rank.index:
        raise Refusal(f"A special device's complexity is {rules.ladder.ranks[1]} or more.")
    return rules.ladder.number(text)
