"""Paying for work: by hand, or by weekly instalment."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dates import next_weekly
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.system import Due
from offpanel.core.text import figure
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.homes import needed_for_bills
from offpanel.systems.faserip.paying import PriceRank, ResourceRoll, need_points, pay_rp, resource_feat
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import RP
from offpanel.systems.faserip.wealth import BILLS, means_of
from offpanel.systems.faserip.workshop.records import Project, not_now, title

INSTALMENTS = BILLS + 10
AnyProject = Annotated[str, Arg("The invention, whoever's it is", names=Project)]
WillingPurse = Annotated[
    str,
    Opt("Whose purse; if left out, the inventor's, or a player's own", names=Character, own=True, mine=True),
]


class Order(Record, frozen=True, kw_only=True, tag="instalment"):
    """Its owner's standing payment towards a project, on each payday."""

    project: str
    most: int | None = None
    keep: int | None = None


def order_id(project: Project, payer: Character) -> str:
    return f"{project.id} {payer.id}"


def orders_for(books: FaseripBooks, project: Project) -> list[Order]:
    return [order for order in books.named(Order, project.name) if order.project == project.id]


def reserve(books: FaseripBooks, payer: Character) -> int:
    """What an instalment leaves alone, so that neither it nor the rent empties the purse."""
    return books.rules.inventions.keep + needed_for_bills(books, payer)


def spare(books: FaseripBooks, payer: Character, keep: int | None = None) -> int:
    return max(0, books.balance(payer, RP) - (reserve(books, payer) if keep is None else keep))


def pay_towards(books: FaseripDraft, project: Project, payer: Character, rp: int, verb: str = "pays") -> None:
    left = f"{figure(project.owed - rp)} RP to go" if rp < project.owed else "it is paid for"
    books.tell(f"{payer.name} {verb} towards {_whose(books, project, payer)}: {left}", payer)
    pay_rp(books, payer, rp, "this payment")
    credit(books, project, rp)


def _whose(books: FaseripBooks, project: Project, payer: Character) -> str:
    return project.name if project.owner == payer.id else title(books, project)


def raise_by_feat(books: FaseripDraft, project: Project, payer: Character, rank: str, dice: Typed) -> None:
    """For a group without points, one Resource FEAT pays it all or nothing."""
    if resource_feat(books, payer, project.owed, rank, dice):
        books.tell(f"{payer.name} pays for {_whose(books, project, payer)}", payer)
        credit(books, project, project.owed)


def credit(books: FaseripDraft, project: Project, rp: int) -> None:
    books.put(replace(project, owed=project.owed - rp))
    if rp == project.owed:
        books.put(replace(books.need(Job, project.id), hold=""))
        cancel_orders(books, project)


def cancel_orders(books: FaseripDraft, project: Project) -> None:
    for order in orders_for(books, project):
        # On a line of its own, since its owner may be hidden.
        books.chore(partial(books.remove, order))


def live_orders(books: FaseripBooks) -> list[Order]:
    """Those with a limit come first, and then what is spare goes to the project that is nearest to paid."""
    live = []
    for order in books.all(Order):
        payer, project = books.character(order.owner), books.get(Project, order.project)
        # What a hidden purse or project does must not show in the other, so such an order sleeps.
        if project and payer.status == "active" and payer.hidden == books.character(project.owner).hidden:
            live.append(order)
    return sorted(live, key=lambda order: (order.most is None, books.need(Project, order.project).owed))


def instalments_due(books: FaseripBooks) -> Iterator[Due]:
    for order in live_orders(books):
        text = f"Instalment on {order.name}: {figure(books.need(Project, order.project).owed)} RP to go"
        payday, pay = next_weekly(books.start, books.now), partial(pay_instalment, id=order.id)
        yield Due(payday, INSTALMENTS, text, books.character(order.owner), pay)


def pay_instalment(books: FaseripDraft, id: str) -> None:
    if order := books.get(Order, id):
        payer, project = books.character(order.owner), books.need(Project, order.project)
        if rp := min(spare(books, payer, order.keep), project.owed, order.most or project.owed):
            pay_towards(books, project, payer, rp, "pays an instalment")


def start_order(
    books: FaseripDraft, project: Project, payer: Character, most: int | None, keep: int | None
) -> None:
    left = f"{figure(books.rules.inventions.keep)} RP after bills" if keep is None else f"{figure(keep)} RP"
    amount = f"up to {figure(most)} RP" if most else "what is spare"
    whose, owner = _whose(books, project, payer), books.character(project.owner)
    books.tell(f"{payer.name} will pay {amount} towards {whose} each payday, keeping {left}", payer, owner)
    id = order_id(project, payer)
    books.put(Order(id=id, owner=payer.id, name=project.name, project=project.id, most=most, keep=keep))


def pay_weekly(books: FaseripDraft, project: Project, payer: Character, first: int) -> None:
    """Pay so much now, and the rest by instalments."""
    if first:
        pay_towards(books, project, payer, first)
    if first < project.owed:
        start_order(books, project, payer, None, None)


def _unpaid(books: FaseripBooks, project_id: str, payer_id: str) -> tuple[Project, Character]:
    project = books.need(Project, project_id)
    if not project.owed:
        raise not_now(books, project, "nothing is owed on it")
    payer = books.character(payer_id or project.owner)
    means_of(books, payer)
    return project, payer


class Pay(Action[Receipt], frozen=True, tag="pay"):
    """Pay towards an invention or its repair, from any willing purse. Work starts when it is paid for.

    Without an amount, it pays what is owed, as far as the purse goes.

    Example: pay Blaster
    Example: pay Blaster 40 --from Sage
    """

    who: ClassVar[Who] = "player"
    project: AnyProject
    rp: Annotated[int | None, Arg("How many RP", least=1)] = None
    payer: WillingPurse = field(default="", name="from")
    rank: PriceRank = ""
    dice: ResourceRoll = None

    def decide(self, books: FaseripDraft) -> Receipt:
        project, payer = _unpaid(books, self.project, self.payer)
        if not (books.rules.resources.points or self.rp):
            raise_by_feat(books, project, payer, self.rank, self.dice)
            return DONE
        rp = self.rp or min(project.owed, books.balance(payer, RP))
        if not rp:
            raise Refusal(f"{payer.name} has no RP. Wait for payday, or let someone else pay, with --from.")
        if rp > project.owed:
            raise Refusal(f"Only {figure(project.owed)} RP is owed on {project.name}.")
        pay_towards(books, project, payer, rp)
        return DONE


class Instalment(Action[Receipt], frozen=True, tag="instalment"):
    """Pay towards an invention on every payday, until it is paid for.

    It leaves 1 RP, and what any coming bill will need, so that saving does not cost a Resources rank.

    Example: instalment Blaster
    Example: instalment Blaster 5 --from Sage
    Example: instalment Blaster --stop
    """

    who: ClassVar[Who] = "player"
    project: AnyProject
    rp: Annotated[int | None, Arg("The most to pay in a week; all that is spare if left out", least=1)] = None
    payer: WillingPurse = field(default="", name="from")
    keep: Annotated[int | None, Opt("The RP to leave in the purse instead")] = None
    stop: Annotated[bool, Opt("End the instalments")] = False

    def decide(self, books: FaseripDraft) -> Receipt:
        need_points(books)
        project, payer = _unpaid(books, self.project, self.payer)
        owner = books.character(project.owner)
        if self.stop:
            order = books.get(Order, order_id(project, payer))
            if order is None:
                raise Refusal(f"{payer.name} pays no instalments on {project.name}.")
            books.tell(f"{payer.name} stops the instalments on {_whose(books, project, payer)}", owner)
            books.remove(order)
        elif payer.hidden != owner.hidden:
            raise Refusal("Instalments cannot run between a hero and someone off-panel. Use `pay` each time.")
        else:
            start_order(books, project, payer, self.rp, self.keep)
        return DONE
