"""A character or team, as `show` gives them."""

import datetime as dt
from collections.abc import Iterator, Sequence

from msgspec import Struct

from offpanel.core import reports
from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.dates import spoken
from offpanel.core.text import counted, figure, listed, stacked
from offpanel.core.working import Working
from offpanel.systems.faserip.prices import spare_cash
from offpanel.systems.faserip.ranks import Need
from offpanel.systems.faserip.sheet import titled
from offpanel.systems.faserip.workshop.gear import MEANINGS, Grasp
from offpanel.systems.faserip.workshop.status import Invention


class Holding(Struct, frozen=True):
    name: str
    count: int
    borrowed: bool

    def __str__(self) -> str:
        return stacked(self.name, self.count) + " (borrowed)" * self.borrowed


class Residence(Struct, frozen=True, order=True):
    name: str
    tenure: str
    """rented, owned or building."""
    monthly: int
    next: dt.date
    """The next bill, or the day on which it is finished."""

    def __str__(self) -> str:
        if self.tenure == "building":
            return f"{self.name}: being built, until {spoken(self.next)}"
        return f"{self.name}: {self.tenure}, {figure(self.monthly)} RP a month, next on {spoken(self.next)}"


class Practice(Struct, frozen=True):
    name: str
    power: str
    tries: int
    successes: int
    need: Need
    karma: int
    """What the next try costs."""

    def __str__(self) -> str:
        return f"{self.name} ({self.power}): {self.standing}"

    @property
    def standing(self) -> str:
        cost = f" and costs {figure(self.karma)} Karma" * bool(self.karma)
        return f"{counted(self.tries, 'try', 'tries')}; the next needs {self.need}{cost}"


class Profile(reports.Profile, frozen=True, kw_only=True):
    abilities: dict[str, int]
    powers: dict[str, int]
    ranks: dict[str, str]
    """The rank of each score and power."""
    health: int
    """The hero's own, like the abilities."""
    popularity: int
    robot: bool
    talents: Sequence[str]
    contacts: Sequence[str]
    stunts: list[Practice]
    karma: int
    """What can be spent now; for a team, its pool."""
    karma_earned: int
    karma_spent: int
    karma_lost: int
    karma_working: Working
    fund: int
    fund_for: str | None
    pool: str | None
    """The team whose pool is shared."""
    pool_karma: int
    resources: str | None
    resources_number: int
    points: bool
    """False if the campaign plays without Resource Points."""
    rp: int
    rp_working: Working
    weekly: int
    maximum: int | None
    cash: tuple[int, int]
    arrears: int
    weeks_at_maximum: int
    weeks_broke: int
    can_promote: bool
    debts: dict[str, int]
    possessions: list[Holding]
    homes: list[Residence]
    inventions: list[Invention]
    wearing: str | None
    suit: dict[str, int]
    """The numbers that a worn suit adds, or puts in place of the hero's own, for FEATs."""
    health_now: int
    """With any worn suit's abilities in the sum."""
    alien: dict[str, Grasp]

    def summary(self) -> dict[str, str]:
        money = {"Resources": self.resources or ""} | ({"RP": figure(self.rp)} if self.points else {})
        if self.members is not None:
            return {"Karma pool": figure(self.karma) if self.pool else "", **money}
        karma = {"Karma": figure(self.karma), "Fund": figure(self.fund) if self.fund else ""}
        return {"Health": figure(self.health_now), **karma, **money, "Popularity": str(self.popularity)}

    def sheet(self) -> Iterator[Block]:
        if self.abilities:
            ranks = [
                [self.ranks[a] for a in self.abilities],
                [str(number) for number in self.abilities.values()],
            ]
            yield Table([titled(ability) for ability in self.abilities], ranks)
        yield Table((), [[label, cell] for label, cell in self._facts() if cell])

    def _facts(self) -> Iterator[tuple[str, Cell]]:
        if self.abilities:
            suited = f"{figure(self.health_now)} in {self.wearing}, and {figure(self.health)} without"
            yield "Health", figure(self.health) if self.health == self.health_now else suited
            yield "Popularity", str(self.popularity)
        if self.abilities or self.pool:
            yield "Karma", [Text(figure(self.karma), "strong"), Text(str(self.karma_working), "faint")]
        if self.fund:
            yield "Fund", f"{figure(self.fund)} Karma{f', for {self.fund_for}' * bool(self.fund_for)}"
        if self.abilities and self.pool:
            yield "Pool", f"{figure(self.pool_karma)} Karma, with {self.pool}"
        if self.resources:
            yield from self._money()
        yield (
            "Powers",
            [Text(f"{power}: {self.ranks[power]} ({number})") for power, number in self.powers.items()],
        )
        yield "Stunts", [Text(str(stunt)) for stunt in self.stunts]
        yield "Talents", ", ".join(self.talents)
        yield "Contacts", ", ".join(self.contacts)
        yield "Owns", ", ".join(map(str, self.possessions))
        yield "Homes", [Text(str(home)) for home in self.homes]
        yield "Inventions", [Text(f"{i.name} ({i.standing}); {i.doubt}") for i in self.inventions]
        if self.wearing:
            yield (
                "Wearing",
                f"{self.wearing}: {listed(f'{titled(what)} {n}' for what, n in self.suit.items())}",
            )
        yield "Alien devices", [Text(f"{name}: {MEANINGS[grasp]}") for name, grasp in self.alien.items()]

    def _money(self) -> Iterator[tuple[str, Cell]]:
        rank = f"{self.resources} ({self.resources_number})"
        if not self.points:
            yield "Resources", f"{rank}: {spare_cash(self.cash)} to spare"
            return
        most = "no maximum" if self.maximum is None else f"at most {figure(self.maximum)}"
        yield "Resources", f"{rank}: {figure(self.weekly)} RP a week, {most}"
        yield "RP", [Text(figure(self.rp), "strong"), Text(str(self.rp_working), "faint")]
        if weeks := self.weeks_at_maximum or self.weeks_broke:
            yield "Streak", f"{counted(weeks, 'week')} {'at 0 RP' if self.weeks_broke else 'at the maximum'}"
        yield "Owes", listed(f"{figure(rp)} RP to {lender}" for lender, rp in self.debts.items())
