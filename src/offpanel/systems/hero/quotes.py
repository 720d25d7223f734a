"""A price with its working, and the room left before it jumps."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Heading, Table, Text, working_table
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure
from offpanel.core.working import Working
from offpanel.systems.hero import prices
from offpanel.systems.hero.builds import built, most_active, own_active
from offpanel.systems.hero.designs import ACTIVE, Powers, Traits
from offpanel.systems.hero.items import CONSUMABLES, Power
from offpanel.systems.hero.points import real_points, several
from offpanel.systems.hero.prices import Magic
from offpanel.systems.hero.rules import Rules

MagicForm = Annotated[Magic, Arg("What it is")]
SelfMade = Annotated[bool, Opt("Made by whoever will own it")]


def headroom(start: int, most: int, measure: Callable[[int], Amount]) -> int | None:
    """How many more Active Points fit before a measure rises, or None if it never does."""
    above = range(start + 1, most + 1)
    room = bisect_right(above, measure(start), key=measure)
    return room if room < len(above) else None


def room_before(room: int | None, what: str) -> str:
    if room is None:
        return ""
    return f"{f'Room for {room:,} more Active' if room else 'No room'} before the next {what}."


class PricedPower(Struct, frozen=True, kw_only=True):
    name: str
    kind: str
    active: Amount
    real: Amount
    limitations: Amount | None
    working: Working
    room_in_real: int | None
    """The Active Points (a spell's, for a scroll) that fit before the next Real point, if that is known."""
    room_in_expertise: int | None

    @property
    def headroom(self) -> str:
        rooms = (
            room_before(self.room_in_real, "Real point"),
            room_before(self.room_in_expertise, "Expertise step"),
        )
        return " ".join(filter(None, rooms))


class Quote(Report, frozen=True, kw_only=True):
    form: Magic
    active: Amount
    real: Amount
    count: int
    points: Amount
    """What all of them take from a pool."""
    points_working: Working
    gauge: int
    """The Real cost of one with the Independent limitation."""
    expertise: int
    expertise_name: str
    price: int
    """For one."""
    craft: int
    """For one, if it is self-made."""
    total: int
    working: Working
    powers: list[PricedPower]
    warnings: list[str]

    def blocks(self) -> Iterator[Block]:
        each = " each" * (self.count > 1)
        yield Heading(
            f"{self.form.capitalize()}: {self.price:,} gp{each}, {self.active} Active, {self.real} Real"
        )
        if len(self.powers) > 1:
            rows: list[list[Cell]] = [
                [
                    [Text(p.name), Text(str(p.working), "faint")],
                    *map(figure, (p.active, p.real, p.working.total)),
                ]
                for p in self.powers
            ]
            yield Table(["Power", "Active", "Real", "gp"], rows, figures=[1, 2, 3])
        yield working_table(self.working, "", "Price in gp")
        if self.count > 1:
            points = f"{counted(self.points, 'point')} ({self.points_working})"
            yield Text(f"{self.count:,} of them cost {self.total:,} gp and {points}.")
        if self.craft != self.price:
            yield Text(f"Self-made, it costs {self.craft:,} gp{each}.")
        for power in self.powers:
            if power.headroom:
                yield Text(f"{f'{power.name}: ' * (len(self.powers) > 1)}{power.headroom}", "faint")
        yield from (Text(warning, "warning") for warning in self.warnings)


def _priced(form: Magic, powers: Sequence[Power], index: int, rules: Rules) -> PricedPower:
    power = powers[index]

    def expertise(active: int) -> int:
        grown = replace(power, spell=active) if power.spell else replace(power, active=active)
        return prices.expertise(form, [grown, *powers], rules)[1]

    def real(active: int) -> int:
        return real_points(own_active(form, active, rules), power.limitations or 0, rules)

    start, most = int(prices.full_active(power)), most_active(form, power.complex, rules)
    return PricedPower(
        name=prices.label(powers, index),
        kind=power.kind,
        active=power.active or 0,
        real=power.real or 0,
        limitations=power.limitations,
        working=prices.power_price(form, power, powers, rules),
        room_in_real=None if power.limitations is None else headroom(start, most, real),
        room_in_expertise=headroom(start, most, expertise),
    )


def _unused(form: Magic, power: Power) -> Iterator[str]:
    """What was said of a consumable that its formula has no place for."""
    said = {
        "The kind of power": form == "potion" and power.kind != "standard",
        "Complex": form != "potion" and power.complex,
        "Difficult to Dispel": power.dispel,
        "Being made constant": power.constant,
    }
    return (f"{what} makes no difference to a {form}'s price." for what, given in said.items() if given)


def quote(
    form: Magic, powers: Sequence[Power], traits: Traits, rules: Rules, *, self_made: bool = False
) -> Quote:
    working, craft = (
        prices.price(form, powers, rules, dissimilar=traits.dissimilar, self_made=made, plain=traits.plain)
        for made in (self_made, True)
    )
    real = sum(power.real or 0 for power in powers)
    points = several(real, traits.count, rules)
    name, multiplier = prices.expertise(form, powers, rules)
    return Quote(
        form=form,
        active=sum(power.active or 0 for power in powers),
        real=real,
        count=traits.count,
        points=points.total,
        points_working=points,
        gauge=sum(prices.gauge_points(power, rules) or 0 for power in powers),
        expertise=multiplier,
        expertise_name=name,
        price=working.whole,
        craft=craft.whole,
        total=working.whole * traits.count,
        working=working,
        powers=[_priced(form, powers, index, rules) for index in range(len(powers))],
        warnings=list(_unused(form, powers[0])) if form in CONSUMABLES else [],
    )


class Price(Traits, Calculator[Quote], frozen=True, tag="price"):
    """Price a magic item, flask, potion, scroll or spellstone, with the working.

    Example: price potion 44 --count 4
    Example: price flask 30 --kind movement --doses 3
    Example: price item 20 --kind defense --limitations "-1/2" --plain 15
    Example: price item --power kind=defense,active=18,real=12 --power kind=sense,base=5,limitations=oaf
    """

    form: MagicForm
    active: Annotated[int | None, Arg(ACTIVE, least=1)] = None
    real: Annotated[int | None, Opt("Its Real cost, if not from its limitations", least=1)] = None
    power: Powers = ()
    self_made: SelfMade = False

    def calculate(self, rules: Rules) -> Quote:
        powers = built(self.form, self.designs(self.active, self.real, self.power), self.doses, rules)
        return quote(self.form, powers, self, rules, self_made=self.self_made)
