"""Who goes first."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.blocks import Block, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import counted, signed
from offpanel.mechanics.characters import Actor, distinct
from offpanel.systems.d616 import dice as d
from offpanel.systems.d616 import scores
from offpanel.systems.d616.checks import set_up
from offpanel.systems.d616.dice import Edges, Troubles, TypedDice
from offpanel.systems.d616.rolls import Place, Roll, throw
from offpanel.systems.d616.rules import D616Books, D616Draft
from offpanel.systems.d616.sheet import sheet_of
from offpanel.systems.d616.standing import Rolled, standing
from offpanel.systems.d616.vitals import condition, conditions


class Turn(Struct, frozen=True):
    name: str
    total: int
    dice: list[str]
    modifier: int
    fantastic: bool
    edges: int
    """Not yet rolled, so the total may change. Trouble is negative."""
    health: int
    focus: int
    conditions: list[str]

    @property
    def remarks(self) -> str:
        waiting = [f"{d.luck(self.edges)} to roll"] if self.edges else []
        return ", ".join([*["Fantastic"] * self.fantastic, *waiting, *self.conditions])


def order_of(books: D616Books) -> list[Turn]:
    """Highest first. A tie goes to a Fantastic roll, then to the higher modifier."""
    turns = []
    for place in books.all(Place):
        character, roll = books.character(place.owner), books.get(Roll, place.owner)
        if character.status == "active" and place.at == books.now:
            turns.append(
                Turn(
                    name=character.name,
                    total=d.total(place.dice) + place.modifier,
                    dice=d.faces(place.dice),
                    modifier=place.modifier,
                    fantastic=d.fantastic(place.dice),
                    edges=roll.edges if roll and roll.purpose == "initiative" else 0,
                    health=books.balance(character, "health"),
                    focus=books.balance(character, "focus"),
                    conditions=conditions(books, character),
                )
            )
    return sorted(turns, key=lambda turn: (-turn.total, not turn.fantastic, -turn.modifier, turn.name))


def _order_table(order: list[Turn]) -> Block:
    rows = [
        [
            str(number),
            turn.name,
            str(turn.total),
            f"{' '.join(turn.dice)} {signed(turn.modifier)}",
            turn.remarks,
        ]
        for number, turn in enumerate(order, 1)
    ]
    head = ["", "Name", "Total", "Roll", ""]
    return (
        Table(head, rows, "Initiative", figures=[0, 2])
        if rows
        else Text("Nobody has rolled initiative.", "faint")
    )


def _roll_for(
    books: D616Draft, character: Character, typed: Typed, edges: int = 0, troubles: int = 0
) -> Roll:
    edges += bool(scores.initiative_edge(sheet_of(books, character), books.rules))
    roll, bonus = set_up(books, character, "initiative", "vigilance", edges, troubles)
    return throw(books, replace(roll, serial=books.new_id()), typed, bonus)


def _clear(books: D616Draft) -> None:
    for place in books.all(Place):
        books.remove(place)
        if (roll := books.get(Roll, place.owner)) and roll.purpose == "initiative":
            books.remove(roll)


class Lineup(Report, frozen=True, kw_only=True):
    order: list[Turn]

    def blocks(self) -> Iterator[Block]:
        yield _order_table(self.order)


class FightBegun(Receipt, frozen=True, kw_only=True):
    order: list[Turn]

    def blocks(self) -> Iterator[Block]:
        yield _order_table(self.order)
        if any(turn.edges for turn in self.order):
            yield Text("Each edge is used with `reroll`, and the order follows.")


class Fight(Action[FightBegun], frozen=True, tag="fight"):
    """Start a fight: clear the old order, and roll initiative for everyone in it.

    Example: fight
    Example: fight Spark Rustjaw --dice 4,M,3 --dice 2,5,5
    """

    characters: Annotated[Sequence[str], Arg("Who, if not everyone in play", names=Character)] = ()
    dice: Annotated[Sequence[str], Opt("Dice rolled at the table, for each in the order named")] = ()

    def decide(self, books: D616Draft) -> FightBegun:
        if self.dice and len(self.dice) != len(self.characters):
            raise Refusal(
                f"That is {counted(len(self.dice), 'roll')} for {counted(len(self.characters), 'name')}. "
                "Name each character, and give dice for each in the same order."
            )
        living = (c for c in books.in_play() if condition(books, c, "health") != "killed")
        fighters = distinct(books, self.characters) or list(living)
        if not fighters:
            raise Refusal("Nobody is in play to fight. Use add, import or bring-in.")
        for fighter in fighters:
            _check_in_play(fighter)
        books.tell("A fight begins")
        books.chore(lambda: _clear(books))
        for index, fighter in enumerate(fighters):
            _roll_for(books, fighter, self.dice[index] if self.dice else None)
        return FightBegun(order=order_of(books))


def _check_in_play(character: Character) -> None:
    if character.status != "active":
        raise Refusal(f"{character.name} is not in play. Use bring-in first.")


class Initiative(Action[Rolled], frozen=True, tag="initiative"):
    """Roll one character's initiative, and put them in the order. An edge on their sheet is counted.

    Example: initiative Spark --dice 4,2,6
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    edges: Edges = 0
    troubles: Troubles = 0
    dice: TypedDice = None

    def decide(self, books: D616Draft) -> Rolled:
        hero = books.character(self.hero)
        _check_in_play(hero)
        return standing(books, _roll_for(books, hero, self.dice, self.edges, self.troubles))


class Order(Query[Lineup], frozen=True, tag="order"):
    """Show the initiative order. Players see only the heroes in it.

    Example: order
    """

    def answer(self, books: D616Books) -> Lineup:
        return Lineup(order=order_of(books))


class EndFight(Action[Receipt], frozen=True, tag="end-fight"):
    """Clear the initiative order. Time passing does the same.

    Example: end-fight
    """

    def decide(self, books: D616Draft) -> Receipt:
        books.tell("The fight is over")
        books.chore(lambda: _clear(books))
        return DONE
