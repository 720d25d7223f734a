"""The five ways to spend an Inventing Point, once the game master has set the terms."""

from fractions import Fraction
from typing import Annotated

from msgspec import Struct
from msgspec.structs import fields, replace

from offpanel.core.dice import Typed
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Receipt
from offpanel.core.text import figure, listed, percent
from offpanel.systems.newsalem.inventions import (
    KINDS,
    Idea,
    Invention,
    Kind,
    check_points,
    id_for,
    learning_test,
    pay,
    roll_test,
)
from offpanel.systems.newsalem.odds import need
from offpanel.systems.newsalem.rules import Inventing, SalemBooks, SalemDraft
from offpanel.systems.newsalem.sheet import POINTS, sheet_of

Cost = Annotated[int | None, Opt("The Resources that it takes, in dollars", judge=True)]
Share = Annotated[Fraction | None, Opt("The share of a super-ability that it adds: 1/4 to 1/3", judge=True)]
Outside = Annotated[bool, Opt("Gear that is outside their knowledge areas or gimmick", judge=True)]
Hard = Annotated[bool, Opt("The gear takes a hard test", judge=True)]
Secure = Annotated[bool, Opt("The gear cannot be broken or taken", judge=True)]
GearDie = Annotated[Typed, Opt("The d100 for new gear, if it was rolled at the table", judge=True)]
TERMS: dict[Kind, tuple[str, ...]] = {
    "permanent": ("cost", "share"),
    "gear": ("cost", "share", "outside", "hard", "secure", "dice"),
}


class Terms(Struct, frozen=True):
    """What the game master rules about an idea."""

    cost: int | None = None
    share: Fraction | None = None
    outside: bool = False
    hard: bool = False
    secure: bool = False
    dice: Typed = None

    def given(self) -> list[str]:
        return [field.name for field in fields(self) if getattr(self, field.name) is not field.default]

    def check(self, kind: Kind, rules: Inventing) -> None:
        if extra := [term for term in self.given() if term not in TERMS.get(kind, ())]:
            raise Refusal(f"A {KINDS[kind]} has no use for {listed(extra, 'or')}. Leave that out.")
        if self.share is not None and not rules.share <= self.share <= rules.most_share:
            raise Refusal(f"A share runs from {rules.share} to {rules.most_share}, not {figure(self.share)}.")


class Invented(Receipt, frozen=True, kw_only=True):
    status: str
    """proposed, solved, held (until its outcome is recorded), developed or failed."""
    die: int | None = None
    chance: Fraction | None = None
    share: Fraction | None = None
    """What the application or the gear is now worth."""


def check_idea(books: SalemBooks, hero: Character, name: str, idea: Idea) -> None:
    """Refuse an idea that could not be developed, whatever the terms."""
    check_points(books, hero)
    old = books.get(Invention, id_for(hero, name))
    if old is None or idea.kind == "puzzle":
        return
    if (old.idea.kind, idea.kind) != ("gear", "gear"):
        raise Refusal(f"{hero.name} already has something called {old.name}. Choose another name.")
    if old.share >= 1:
        raise Refusal(f"{old.name} is already a whole super-ability, and gear goes no further.")
    if old.state != "working":
        raise Refusal(f"{old.name} is {old.state}. It can be improved once `gear` has it working again.")


def develop(books: SalemDraft, hero: Character, name: str, idea: Idea, terms: Terms) -> Invented:
    rules = books.rules.inventing
    terms.check(idea.kind, rules)
    check_idea(books, hero, name, idea)
    if idea.kind in TERMS and terms.cost is None:
        books.warn("No cost was set, so this takes no Resources.")
    if idea.kind == "puzzle":
        books.tell(f"{hero.name} has a brilliant idea, and solves {name}", hero)
        _spend(books, hero, terms)
        return Invented(status="solved")
    if idea.kind == "gear":
        return _build(books, hero, name, idea, terms)
    made = Invention(id=id_for(hero, name), owner=hero.id, name=name, idea=idea)
    if made.for_one_use:
        books.tell(f"{hero.name} readies {name}, a {idea}; the point comes back if it fails", hero)
        _spend(books, hero, terms)
        books.put(replace(made, held=rules.cost))
        return Invented(status="held")
    made = replace(made, share=terms.share or rules.share, level=sheet_of(books, hero).level)
    test = learning_test(books, made)
    caveat = f". While it is new, each use needs {test}" if test else ""
    books.tell(f"{hero.name} develops {name}, a {idea} and adds {made.share}{caveat}", hero)
    _spend(books, hero, terms)
    books.put(made)
    return Invented(status="developed", share=made.share)


def _spend(books: SalemDraft, hero: Character, terms: Terms) -> None:
    books.post(hero, POINTS, -books.rules.inventing.cost, "spent")
    pay(books, hero, terms.cost or 0)


def _build(books: SalemDraft, hero: Character, name: str, idea: Idea, terms: Terms) -> Invented:
    """One test, against Intelligence even for magic. Each success adds a share, up to a whole super-ability."""
    rules, old = books.rules.inventing, books.get(Invention, id_for(hero, name))
    gear = old or Invention(id=id_for(hero, name), owner=hero.id, name=name, idea=idea)
    outside = ", outside their knowledge or gimmick" * terms.outside
    books.tell(f"{hero.name} sets out to {'improve' if old else 'build'} {gear.name}{outside}", hero)
    _spend(books, hero, terms)
    test = need(sheet_of(books, hero).intelligence, "hard" if terms.hard else rules.test, books.rules)
    rolled = roll_test(books, test, terms.dice)
    told = f"{hero.name} rolls {rolled.dice[0]}, needing {test} ({percent(test.chance)})"
    if rolled.success:
        gear = replace(
            gear,
            idea=replace(gear.idea, about=idea.about or gear.idea.about),
            share=min(Fraction(1), gear.share + (terms.share or rules.share)),
            secure=gear.secure or terms.secure,
        )
        books.tell(f"{told}: {gear.name} works, as {worth(gear.share)}", hero)
        books.put(gear)
    else:
        books.tell(f"{told}: the attempt at {gear.name} fails", hero)
        books.post(hero, POINTS, rules.cost * rules.refund_failed_gear, "spent")
    status = "developed" if rolled.success else "failed"
    return Invented(status=status, die=rolled.dice[0], chance=test.chance, share=gear.share)


def worth(share: Fraction) -> str:
    return "a whole super-ability" if share >= 1 else f"{share} of a super-ability"
