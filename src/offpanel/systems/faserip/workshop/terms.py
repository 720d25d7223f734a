"""How new work is started and paid for, be it an invention or a repair."""

from math import floor
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.dice import Typed
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.text import figure, listed
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.karma import karma_at_hand, pay_karma
from offpanel.systems.faserip.paying import OutOfReach, check_rp, need_points, pay_rp
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import RP
from offpanel.systems.faserip.wealth import means_of
from offpanel.systems.faserip.workshop import funding
from offpanel.systems.faserip.workshop.records import FUNDING, Project, keep

FirstPayment = Annotated[int | None, Opt("The RP to pay now, if not all that there is")]
Weekly = Annotated[bool, Opt("Pay the rest by an instalment on each payday")]


class Terms(Struct, frozen=True):
    hero: Character
    payer: Character
    first: int | None
    """The first payment; None for all that the payer has."""
    weekly: bool
    pool: bool
    rank: str
    resource_roll: Typed

    def check(self, books: FaseripBooks, most: int, *, kitbash: bool) -> None:
        """Refuse now whatever could go wrong at a price of up to `most`, before any die is rolled."""
        means_of(books, self.payer)
        if kitbash:
            self._check_kitbash(books, most)
        elif self.pool:
            raise Refusal("Karma pays only for a kit-bash. Leave out the pool.")
        elif self.weekly or self.first:
            need_points(books)
            check_rp(books, self.payer, min(self.first or 0, most), "the first payment")

    def _check_kitbash(self, books: FaseripBooks, most: int) -> None:
        if self.weekly or self.first is not None:
            raise Refusal("A kit-bash is paid for at once, with Karma for any RP that the hero lacks.")
        rp, karma = self._at_hand(books), karma_at_hand(books, self.hero, pool=self.pool)
        if (short := (most - rp) * books.rules.kitbash.karma_per_rp - karma) > 0:
            raise Refusal(
                f"This kit-bash can cost {figure(most)} RP, and {self.hero.name} can raise {figure(rp)} RP "
                f"and {figure(karma)} Karma. It takes {figure(short)} more Karma."
            )

    @property
    def _purses(self) -> list[Character]:
        return list(dict.fromkeys([self.payer, self.hero]))

    def _at_hand(self, books: FaseripBooks) -> int:
        if books.rules.resources.points:
            return sum(books.balance(payer, RP) for payer in self._purses)
        return floor(max(means_of(books, p).cash[1] for p in self._purses) / books.rules.resources.dollars)

    def outlay(self, books: FaseripBooks, cost: int, *, kitbash: bool) -> str:
        """What starting work at this cost takes at once, since it rolls dice and so has no preview."""
        self.check(books, cost, kitbash=kitbash)
        if kitbash:
            rp = min(cost, self._at_hand(books))
            karma = (cost - rp) * books.rules.kitbash.karma_per_rp
            paid = [f"{figure(rp)} RP"] * bool(rp and books.rules.resources.points)
            paid += [f"{figure(karma)} Karma for the RP that {self.hero.name} lacks"] * bool(karma)
            return f"It takes {listed(paid)}." if paid else ""
        if not books.rules.resources.points:
            return ""
        rp = self._first_payment(books, cost)
        rest = f" Work starts when the other {figure(cost - rp)} is paid." * (rp < cost)
        return f"{self.payer.name} pays {figure(rp)} RP now.{rest}"

    def _first_payment(self, books: FaseripBooks, price: int) -> int:
        if self.first is not None:
            return min(price, self.first)
        return min(price, funding.spare(books, self.payer) if self.weekly else books.balance(self.payer, RP))

    def pay_kitbash(self, books: FaseripDraft, cost: int) -> None:
        """Karma covers only what the hero lacks. Without points, the hero has their rank's spare cash."""
        lacking = max(0, cost - self._at_hand(books))
        for payer in self._purses if books.rules.resources.points else ():
            paid = min(cost, books.balance(payer, RP))
            pay_rp(books, payer, paid, "this kit-bash")
            cost -= paid
        pay_karma(
            books, self.hero, lacking * books.rules.kitbash.karma_per_rp, "this kit-bash", pool=self.pool
        )

    def commission(self, books: FaseripDraft, project: Project, task: str, price: int, work: int) -> None:
        """Put work on the bench, to start once it is paid for, and make the first payment."""
        project = replace(project, price=price, owed=price)
        keep(books, project)
        job = Job(id=project.id, owner=project.owner, name=project.name, task=task, work=work)
        books.put(replace(job, workers=project.workers, hold=FUNDING if price else ""))
        if self.weekly:
            funding.pay_weekly(books, project, self.payer, self._first_payment(books, price))
        elif books.rules.resources.points:
            if rp := self._first_payment(books, price):
                funding.pay_towards(books, project, self.payer, rp)
        elif price and self.first is None:
            try:
                funding.raise_by_feat(books, project, self.payer, self.rank, self.resource_roll)
            except OutOfReach as why:
                books.warn(str(why))
        if books.need(Project, project.id).owed and not self.weekly:
            ways = (
                "`pay` or `instalment` pays the rest" if books.rules.resources.points else "`pay` tries again"
            )
            books.warn(f"Work starts when {project.name} is paid for. {ways}.")
