"""Saved designs, which can be built again and combined."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Struct

from offpanel.core.blocks import Block, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import figure
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import sheet_of
from offpanel.systems.faserip.workshop.costing import cost_spread
from offpanel.systems.faserip.workshop.parts import (
    Abilities,
    BuiltIn,
    Complexity,
    Part,
    SizeOption,
    check_part_count,
    kind_of,
    ratings,
    read_parts,
)
from offpanel.systems.faserip.workshop.records import Project


class Blueprint(Record, frozen=True, kw_only=True, tag="design"):
    parts: tuple[Part, ...]
    does: str = ""


class Drawing(Action[Receipt], frozen=True):
    """An action that takes a design: typed out, saved, copied from an invention, or several of these."""

    who: ClassVar[Who] = "player"
    hero: Actor
    name: Annotated[str, Arg("What it is called")]
    abilities: Abilities = ()
    size: SizeOption = ""
    power: BuiltIn = ()
    complexity: Complexity = ""
    design: Annotated[Sequence[str], Opt("A saved design to build, or to build in", names=Blueprint)] = ()
    like: Annotated[Sequence[str], Opt("An earlier invention to copy, or to copy in", names=Project)] = ()
    does: Annotated[str, Opt("What it does, in a line")] = ""

    def drawn(self, books: FaseripDraft) -> Blueprint:
        """With nothing else to go on, it is the hero's design or earlier invention of this name."""
        models: list[Blueprint | Project] = [books.need(Blueprint, id) for id in self.design]
        models += [books.need(Project, id) for id in self.like]
        typed = self.abilities or self.power or self.complexity
        if not (typed or models):
            models += [*books.named(Blueprint, self.name), *books.named(Project, self.name)]
            models = [model for model in models if model.owner == self.hero][:1]
        parts = [part for model in models for part in model.parts]
        if parts and self.size and not typed:
            raise Refusal("That design has a size already. Leave the size out, or give ranks for a new part.")
        if typed or not parts:
            parts += read_parts(
                self.abilities, self.size, self.power, self.complexity, books.rules, books.warnings
            )
        check_part_count(len(parts))
        does = self.does or (models[0].does if len(models) == 1 else "")
        return Blueprint(id=books.new_id(), owner=self.hero, name=self.name, parts=tuple(parts), does=does)


class SaveDesign(Drawing, frozen=True, tag="save-design"):
    """Keep a design, to build later or more than once.

    Example: save-design Volt Blaster range=Ex damage=Rm --size pocket
    Example: save-design Volt Tank --design Walker --design Blaster
    """

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        sheet_of(books, hero)
        if any(design.owner == hero.id for design in books.named(Blueprint, self.name)):
            raise Refusal(
                f"{hero.name} already has a design called {self.name}. Use drop-design, or another name."
            )
        design = self.drawn(books)
        books.tell(
            f"{hero.name} saves the design {design.name}: {', '.join(ratings(design.parts, books.rules))}"
        )
        books.put(design)
        return DONE


class DropDesign(Action[Receipt], frozen=True, tag="drop-design"):
    """Throw a saved design away. What was built from it stays.

    Example: drop-design Blaster
    """

    who: ClassVar[Who] = "player"
    design: Annotated[str, Arg("The design", names=Blueprint, own=True)]

    def decide(self, books: FaseripDraft) -> Receipt:
        design = books.need(Blueprint, self.design)
        books.tell(f"{books.name(design.owner)} throws away the design {design.name}")
        books.remove(design)
        return DONE


class Saved(Struct, frozen=True):
    name: str
    owner: str
    kind: str
    ratings: list[str]
    cost_range: tuple[int, int]

    @property
    def price(self) -> str:
        return " to ".join(map(figure, dict.fromkeys(self.cost_range)))


class Portfolio(Report, frozen=True, kw_only=True):
    designs: list[Saved]

    def blocks(self) -> Iterator[Block]:
        rows = [[d.name, d.owner, d.kind, ", ".join(d.ratings), d.price] for d in self.designs]
        table = Table(["Design", "Whose", "Kind", "Ranks", "RP"], rows, figures=[4])
        yield table if rows else Text("No design is saved. `save-design` keeps one.", "faint")


class Designs(Query[Portfolio], frozen=True, tag="designs"):
    """List the saved designs.

    Example: designs Volt
    """

    hero: Annotated[str, Arg("Only this hero's", names=Character)] = ""

    def answer(self, books: FaseripBooks) -> Portfolio:
        saved = []
        for design in books.all(Blueprint, books.character(self.hero) if self.hero else None):
            least, _, most = cost_spread(design.parts, books.rules)
            about = kind_of(design.parts), ratings(design.parts, books.rules)
            saved.append(Saved(design.name, books.name(design.owner), *about, (least, most)))
        return Portfolio(designs=saved)
