"""What gold or points can buy."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.commands import Calculator, Query
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure, listed
from offpanel.systems.hero.designs import Traits
from offpanel.systems.hero.items import CONSUMABLES
from offpanel.systems.hero.pools import pools_of
from offpanel.systems.hero.prices import MAGIC, Magic
from offpanel.systems.hero.quotes import SelfMade
from offpanel.systems.hero.rules import HeroBooks, Rules
from offpanel.systems.hero.sheet import GP
from offpanel.systems.hero.shop import Shelf, largest, shelf

Limit = Literal["gold", "points", "the rules"]
AnyMagic = Annotated[Magic | None, Arg("What it is to be; leave it out to compare them all")]


class Best(Struct, frozen=True, kw_only=True):
    """The strongest of one form within a budget. The figures are 0 if even the weakest is out of reach."""

    form: Magic
    active: int
    """For a scroll or a spellstone, the spell's."""
    real: Amount
    points: Amount
    price: int
    """For all of them."""
    limit: Limit
    """What stops it from being stronger."""
    reason: str


def strongest(
    form: Magic, traits: Traits, gp: int | None, points: Amount | None, rules: Rules, *, self_made: bool
) -> Best:
    def cost(one: Shelf) -> int:
        return (one.craft if self_made else one.price) * traits.count

    def beyond(size: int) -> bool:
        one = shelf(form, size, traits, rules)
        return (gp is not None and cost(one) > gp) or (points is not None and one.points > points)

    # Neither the price nor the points ever fall as Active Points rise, so the search can halve.
    most = largest(form, traits, rules)
    size = bisect_left(range(1, most + 1), True, key=beyond)
    best = shelf(form, size, traits, rules) if size else Shelf(0, 0, 0, 0, 0, 0)
    limit: Limit = "the rules"
    reason = "the most that the rules allow"
    if size < most:
        over = shelf(form, size + 1, traits, rules)
        limit = "gold" if gp is not None and cost(over) > gp else "points"
        needs = f"{cost(over):,} gp" if limit == "gold" else counted(over.points, "point")
        reason = f"{over.size:,} Active would take {needs}"
    return Best(
        form=form,
        active=size,
        real=best.real,
        points=best.points,
        price=cost(best),
        limit=limit,
        reason=reason,
    )


def _fitted(traits: Traits, form: Magic) -> Traits:
    """The traits without those that a form has no place for, so that all forms can be compared."""
    traits = replace(traits, doses=traits.doses if form == "flask" else 1)
    traits = traits if form == "item" else replace(traits, limitations="")
    return replace(traits, dissimilar=False, plain=0) if form in CONSUMABLES else traits


class Reach(Report, frozen=True, kw_only=True):
    gp: int | None
    points: Amount | None
    best: list[Best]

    @property
    def title(self) -> str:
        budget = [] if self.gp is None else [f"{self.gp:,} gp"]
        budget += [] if self.points is None else [counted(self.points, "point")]
        return f"The strongest for {listed(budget)}"

    def blocks(self) -> Iterator[Block]:
        yield Heading(self.title)
        rows: list[list[Cell]] = [
            [
                best.form.capitalize(),
                *(figure(n) if best.active else "-" for n in (best.active, best.points, best.price)),
                Text(best.reason, "faint"),
            ]
            for best in self.best
        ]
        yield Table(["", "Active", "Points", "gp", "Why no more"], rows, figures=[1, 2, 3])
        if any(best.form in ("scroll", "spellstone") for best in self.best):
            yield Text("For a scroll or a spellstone, the Active Points are the spell's.", "faint")


def reach(asked: "Strongest | Afford", gp: int | None, points: Amount | None, rules: Rules) -> Reach:
    forms = {asked.form: asked} if asked.form else {form: _fitted(asked, form) for form in MAGIC}
    best = [
        strongest(form, traits, gp, points, rules, self_made=asked.self_made)
        for form, traits in forms.items()
    ]
    return Reach(gp=gp, points=points, best=best)


class Strongest(Traits, Calculator[Reach], frozen=True, tag="strongest"):
    """Find the strongest potion, scroll or item for a sum of gold, a number of points, or both.

    Example: strongest --gp 500
    Example: strongest item --gp 20000 --points 12 --kind defense --limitations -1/2
    """

    form: AnyMagic = None
    gp: Annotated[int | None, Opt("The most gold to spend")] = None
    points: Annotated[int | None, Opt("The most points that it may take in a Kit")] = None
    self_made: SelfMade = False

    def calculate(self, rules: Rules) -> Reach:
        if self.gp is None and self.points is None:
            raise Refusal("Say what there is to spend: --gp, --points or both.")
        return reach(self, self.gp, self.points, rules)


class Afford(Traits, Query[Reach], frozen=True, tag="afford"):
    """Find the strongest magic that a hero has the gold to buy and the room to pack.

    Example: afford Tamsin
    Example: afford Tamsin potion --count 4
    """

    hero: Annotated[str, Arg("The hero or party", names=Character)]
    form: AnyMagic = None
    self_made: SelfMade = False
    unpacked: Annotated[bool, Opt("It need not fit in the Kit")] = False

    def answer(self, books: HeroBooks) -> Reach:
        hero, room = books.character(self.hero), None
        if not (self.unpacked or hero.is_team or books.rules.pools.money_only):
            free = pools_of(books, hero)["equipment"].free
            room = free if free > 0 else 0
        return reach(self, books.balance(hero, GP), room, books.rules)
