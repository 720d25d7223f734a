"""A character or team, as `show` gives them."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import UNSET, Struct
from msgspec.structs import replace

from offpanel.core import reports
from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.dates import next_monthly, spoken
from offpanel.core.records import Character
from offpanel.core.text import counted, figure, listed
from offpanel.core.working import Working
from offpanel.mechanics.characters import identity
from offpanel.mechanics.purses import statement
from offpanel.systems.faserip import wealth
from offpanel.systems.faserip.feats import stunt_cost, stunt_need
from offpanel.systems.faserip.fund import Purpose, worded
from offpanel.systems.faserip.homes import Dwelling
from offpanel.systems.faserip.karma import Pool, pool_of
from offpanel.systems.faserip.money import OUTSIDER, Debt
from offpanel.systems.faserip.prices import spare_cash
from offpanel.systems.faserip.ranks import Need
from offpanel.systems.faserip.rolls import KnownStunt
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import ABILITIES, ARREARS, FUND, KARMA, RP, Sheet, titled
from offpanel.systems.faserip.shop import Borrowed, Possession
from offpanel.systems.faserip.workshop.gear import MEANINGS, Alien, Grasp, with_suit, worn_suit
from offpanel.systems.faserip.workshop.records import in_hand
from offpanel.systems.faserip.workshop.status import Invention, inventions


class Holding(Struct, frozen=True):
    name: str
    count: int
    borrowed: bool

    def __str__(self) -> str:
        return f"{self.name}{f' x {self.count:,}' * (self.count > 1)}{' (borrowed)' * self.borrowed}"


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


def profile(books: FaseripBooks, character: Character) -> Profile:
    rules, held = books.rules, books.get(Sheet, character.id)
    sheet = held or Sheet(id="", scores={})
    means = wealth.means_of(books, character) if held else wealth.means_at(rules.ladder.of(0), rules)
    streak = wealth.streak_of(books, character) if held else wealth.Streak(id="")
    purpose = books.get(Purpose, character.id)
    pool = character if books.get(Pool, character.id) else pool_of(books, character)
    higher = wealth.higher_rank(means.rank, rules) if streak.can_rise else None
    arrears = books.balance(character, ARREARS)
    projects, suit = in_hand(books, character), worn_suit(books, character)
    alerts = [
        f"{figure(arrears)} RP in arrears, to be taken from the next income." if arrears else "",
        f"Can rise to {higher} Resources for {sheet.scores['resources']} Karma, with `promote`."
        if higher
        else "",
        wealth.fall_warning(books, character) if character.status == "active" else "",
    ]
    return Profile(
        **identity(books, character),
        alerts=[alert for alert in alerts if alert],
        abilities={ability: sheet.scores[ability] for ability in ABILITIES if ability in sheet.scores},
        powers=sheet.powers,
        ranks={what: rules.ladder.of(number).name for what, number in sheet.numbers.items()},
        health=sheet.health,
        popularity=sheet.scores.get("popularity", 0),
        robot=sheet.robot,
        talents=sheet.talents,
        contacts=sheet.contacts,
        stunts=[
            Practice(
                s.name,
                s.power,
                s.tries,
                s.successes,
                stunt_need(s, rules.stunts),
                stunt_cost(s, rules.stunts),
            )
            for s in books.all(KnownStunt, character)
        ],
        karma=books.balance(character, KARMA),
        karma_earned=int(books.total(character, KARMA, "earned")),
        karma_spent=-sum(int(books.total(character, purse, "spent")) for purse in (KARMA, FUND)),
        karma_lost=-sum(int(books.total(character, purse, "lost")) for purse in (KARMA, FUND)),
        karma_working=statement(books, character, KARMA),
        fund=books.balance(character, FUND),
        fund_for=worded(purpose.name) if purpose else None,
        pool=pool.name if pool else None,
        pool_karma=books.balance(pool, KARMA) if pool else 0,
        resources=means.rank.name if held else None,
        resources_number=sheet.scores.get("resources", 0),
        points=rules.resources.points,
        rp=books.balance(character, RP),
        rp_working=statement(books, character, RP),
        weekly=means.weekly,
        maximum=means.maximum,
        cash=means.cash,
        arrears=arrears,
        weeks_at_maximum=streak.weeks_full,
        weeks_broke=streak.weeks_broke,
        can_promote=higher is not None,
        debts=_debts(books, character),
        possessions=_holdings(books, character)
        + [Holding(p.name, 1, False) for p in projects if p.state in ("ready", "broken")],
        homes=sorted(_residence(home, books.now) for home in books.all(Dwelling, character)),
        inventions=[replace(i, flawed=UNSET) for i in inventions(books, projects, character)],
        wearing=suit.name if suit else None,
        suit=with_suit(Sheet(id="", scores={}), suit).numbers,
        health_now=with_suit(sheet, suit).health,
        alien={alien.name: alien.grasp for alien in books.all(Alien, character)},
    )


def _debts(books: FaseripBooks, character: Character) -> dict[str, int]:
    owed: Counter[str] = Counter()
    for debt in books.all(Debt, character):
        owed[books.name(debt.lender) if debt.lender else OUTSIDER] += debt.rp
    return dict(sorted(owed.items()))


def _holdings(books: FaseripBooks, character: Character) -> list[Holding]:
    counts: Counter[tuple[str, bool]] = Counter()
    items: list[Possession | Borrowed] = [*books.all(Possession, character), *books.all(Borrowed, character)]
    for item in items:
        counts[item.name, isinstance(item, Borrowed)] += item.count
    return [Holding(name, count, borrowed) for (name, borrowed), count in counts.items()]


def _residence(home: Dwelling, now: dt.datetime) -> Residence:
    if home.since > now:
        return Residence(home.name, "building", home.monthly.whole, home.since.date())
    return Residence(home.name, home.tenure, home.monthly.whole, next_monthly(home.since, now).date())
