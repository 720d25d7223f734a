"""Inventing: a player proposes, and the game master approves or declines."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.blocks import Block, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import because, listed
from offpanel.mechanics.characters import Actor
from offpanel.systems.newsalem.developing import (
    Cost,
    GearDie,
    Hard,
    Invented,
    Outside,
    Secure,
    Share,
    Terms,
    check_idea,
    develop,
)
from offpanel.systems.newsalem.inventions import KINDS, Effect, Idea, Kind, Proposal, id_for
from offpanel.systems.newsalem.rules import SalemBooks, SalemDraft
from offpanel.systems.newsalem.sheet import sheet_of

MOST_WAITING = 20


def _terms(asked: "Invent | Approve") -> Terms:
    return Terms(asked.cost, asked.share, asked.outside, asked.hard, asked.secure, asked.dice)


class Invent(Action[Invented], frozen=True, tag="invent"):
    """Spend an Inventing Point: on a puzzle, a one-use or permanent application, a one-shot invention or gear.

    From a player, all but a puzzle is a proposal that costs nothing until the game master approves it.
    Name gear that the hero already has to improve it.

    Example: invent Vera one-shot "Net gun"
    Example: invent Vera permanent "Smoke doubles" --power Smoke --effect wider --cost 150
    Example: invent Vera gear Grapnel --cost 200 --dice 41
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    kind: Annotated[Kind, Arg("What the point is for")]
    name: Annotated[str, Arg("What it is called")]
    about: Annotated[str, Opt("What it does", prose=True)] = ""
    power: Annotated[str, Opt("The super-ability that an application builds on")] = ""
    effect: Annotated[Effect | None, Opt("What a permanent application does, if not widen the penumbra")] = (
        None
    )
    magical: Annotated[bool, Opt("It is magic, so a permanent application is tested against Charisma")] = (
        False
    )
    cost: Cost = None
    share: Share = None
    outside: Outside = False
    hard: Hard = False
    secure: Secure = False
    dice: GearDie = None
    propose: Annotated[bool, Opt("Only note it as a proposal, to decide later", judge=True)] = False

    def given_by_player(self) -> Self:
        return replace(self, propose=self.kind != "puzzle")

    def decide(self, books: SalemDraft) -> Invented:
        hero = books.character(self.hero)
        idea, waiting = self._idea(books, hero), books.all(Proposal, hero)
        same = books.get(Proposal, id_for(hero, self.name))
        if same and self.kind != "puzzle":
            raise Refusal(
                f"{hero.name} has already proposed {same.name}. Approve, decline or withdraw that first."
            )
        if not self.propose:
            return develop(books, hero, self.name, idea, _terms(self))
        if self.kind == "puzzle":
            raise Refusal("Solving a puzzle needs no permission, so there is nothing to propose.")
        if given := _terms(self).given():
            raise Refusal(f"A proposal has no terms yet. Give {listed(given)} when you approve it.")
        if len(waiting) >= MOST_WAITING:
            raise Refusal(f"{hero.name} has {MOST_WAITING} proposals waiting. Withdraw one first.")
        check_idea(books, hero, self.name, idea)
        books.tell(f"{hero.name} proposes {self.name} ({idea}), for the game master to approve", hero)
        books.put(Proposal(id=id_for(hero, self.name), owner=hero.id, name=self.name, idea=idea))
        return Invented(status="proposed")

    def _idea(self, books: SalemBooks, hero: Character) -> Idea:
        application, powers = self.kind in ("one-use", "permanent"), sheet_of(books, hero).powers
        if self.effect and self.kind != "permanent":
            raise Refusal("Only a permanent application has an effect to choose. Leave that out.")
        if self.power and not application:
            raise Refusal(
                f"Only an application builds on a super-ability. Leave it out for this {KINDS[self.kind]}."
            )
        if self.kind == "permanent" and not self.power and len(powers) > 1:
            raise Refusal(f"Say which super-ability it builds on: {listed(powers, 'or')}.")
        power = choose("super-ability", self.power, powers) if self.power and powers else self.power
        if application and len(powers) == 1:
            power = powers[0]
        effect = (self.effect or "wider") if self.kind == "permanent" else None
        return Idea(self.kind, power, effect, self.magical, self.about)


class Approve(Action[Invented], frozen=True, tag="approve"):
    """Approve a proposal, on your terms. The point and any Resources are spent, and gear is tested.

    Example: approve "Net gun"
    Example: approve Grapnel --cost 400 --outside --hard
    """

    proposal: Annotated[str, Arg("What was proposed", names=Proposal)]
    cost: Cost = None
    share: Share = None
    outside: Outside = False
    hard: Hard = False
    secure: Secure = False
    dice: GearDie = None

    def decide(self, books: SalemDraft) -> Invented:
        proposal = books.need(Proposal, self.proposal)
        hero = books.character(proposal.owner)
        books.tell(f"{hero.name}'s {proposal.name} is approved", hero)
        books.remove(proposal)
        return develop(books, hero, proposal.name, proposal.idea, _terms(self))


class Decline(Action[Receipt], frozen=True, tag="decline"):
    """Turn a proposal down. It costs the hero nothing.

    Example: decline "Orbital laser" --reason "far outside her gimmick"
    """

    proposal: Annotated[str, Arg("What was proposed", names=Proposal)]
    reason: Annotated[str, Opt("Why, for the player to read")] = ""

    def decide(self, books: SalemDraft) -> Receipt:
        proposal = books.need(Proposal, self.proposal)
        books.tell(f"{books.name(proposal.owner)}'s {proposal.name} is declined{because(self.reason)}")
        books.remove(proposal)
        return DONE


class Withdraw(Action[Receipt], frozen=True, tag="withdraw"):
    """Take back a proposal that is still waiting.

    Example: withdraw "Orbital laser"
    """

    who: ClassVar[Who] = "player"
    proposal: Annotated[str, Arg("What was proposed", names=Proposal, own=True)]

    def decide(self, books: SalemDraft) -> Receipt:
        proposal = books.need(Proposal, self.proposal)
        books.tell(f"{books.name(proposal.owner)} withdraws {proposal.name}")
        books.remove(proposal)
        return DONE


class Proposed(Struct, frozen=True):
    hero: str
    name: str
    kind: Kind
    what: str
    about: str


def proposed(books: SalemBooks, hero: Character | None = None) -> list[Proposed]:
    return [
        Proposed(books.name(p.owner), p.name, p.idea.kind, str(p.idea), p.idea.about)
        for p in books.all(Proposal, hero)
    ]


class Waiting(Report, frozen=True, kw_only=True):
    proposals: list[Proposed]

    def blocks(self) -> Iterator[Block]:
        rows = [[p.hero, p.name, p.what, p.about] for p in self.proposals]
        yield (
            Table(["Hero", "Idea", "Kind", ""], rows, "Proposals")
            if rows
            else Text("No proposal is waiting.", "faint")
        )


class Proposals(Query[Waiting], frozen=True, tag="proposals"):
    """List the ideas that wait for the game master.

    Example: proposals
    """

    def answer(self, books: SalemBooks) -> Waiting:
        return Waiting(proposals=sorted(proposed(books), key=lambda proposal: proposal.hero))
