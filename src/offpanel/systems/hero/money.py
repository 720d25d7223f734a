"""Gold, and the parties that share it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, listed
from offpanel.mechanics.characters import Someone, distinct, introduce
from offpanel.systems.hero.belongings import Holder
from offpanel.systems.hero.heroes import Reason, heroes_in, table_heroes
from offpanel.systems.hero.rules import HeroDraft
from offpanel.systems.hero.sheet import GP, sheet_of

Gold = Annotated[int, Arg("How many gp", least=1)]


class Earn(Action[Receipt], frozen=True, tag="earn"):
    """Give gold to a character, or put it in a party's purse.

    Example: earn Lanterns 1000 --reason "the abbot's reward"
    """

    holder: Someone
    gp: Gold
    reason: Reason = ""

    def decide(self, books: HeroDraft) -> Receipt:
        holder = books.character(self.holder)
        books.tell(f"{holder.name} gains {self.gp:,} gp{because(self.reason)}", holder)
        books.post(holder, GP, self.gp, "earned")
        return DONE


class Spend(Action[Receipt], frozen=True, tag="spend"):
    """Spend gold on anything that the books need not list.

    Example: spend Tamsin 12 --reason "a week at the inn"
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    gp: Gold
    reason: Reason = ""

    def decide(self, books: HeroDraft) -> Receipt:
        holder = books.character(self.holder)
        books.tell(f"{holder.name} spends {self.gp:,} gp{because(self.reason)}", holder)
        books.post(holder, GP, -self.gp, "spent")
        return DONE


class Pay(Action[Receipt], frozen=True, tag="pay"):
    """Hand gold to another character, or move it into or out of a party's purse.

    Example: pay Tamsin Lanterns 200
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    to: Annotated[str, Arg("Who gets it", names=Character)]
    gp: Gold
    reason: Reason = ""

    def decide(self, books: HeroDraft) -> Receipt:
        giver, taker = distinct(books, [self.holder, self.to])
        books.tell(f"{giver.name} pays {taker.name} {self.gp:,} gp{because(self.reason)}", giver, taker)
        books.move(giver, taker, GP, self.gp)
        return DONE


class Party(Action[Receipt], frozen=True, tag="party"):
    """Form a party, which has a purse and can hold treasure, or say who is in it now.

    Example: party Lanterns Tamsin Bram
    """

    name: Annotated[str, Arg("The party's name")]
    members: Annotated[
        Sequence[str], Arg("All its members; with none, every hero in play", names=Character)
    ] = ()

    def decide(self, books: HeroDraft) -> Receipt:
        members = distinct(books, self.members) or table_heroes(books)
        if not members:
            raise Refusal("A party needs members. Add a hero first.")
        ids = tuple(sheet_of(books, member).id for member in members)
        party = next((c for c in books.named(Character, self.name) if c.is_team), None)
        party = party or introduce(books, self.name, members=())
        # Each on a line of their own, so that one hidden member does not hide the rest.
        for id in dict.fromkeys([*(party.members or ()), *ids]):
            if (id in ids) != (id in (party.members or ())):
                member = books.character(id)
                books.tell(f"{member.name} {'joins' if id in ids else 'leaves'} {party.name}", member, party)
        if {*ids} == {*(party.members or ())}:
            raise Refusal(f"Those are already the members of {party.name}. Name all who are in it now.")
        books.tell("")
        books.put(replace(party, members=ids))
        return DONE


class Shares(Receipt, frozen=True, kw_only=True):
    share: int
    remainder: int
    """The odd coins, which stay in the purse."""


class Split(Action[Shares], frozen=True, tag="split"):
    """Share a party's gold evenly among its members. The odd coins stay in the purse.

    Example: split Lanterns
    Example: split Lanterns 900 --among Tamsin --among Bram
    """

    who: ClassVar[Who] = "player"
    party: Annotated[str, Arg("The party", names=Character, team=True, own=True)]
    gp: Annotated[int | None, Arg("How many gp, if not the whole purse", least=1)] = None
    among: Annotated[Sequence[str], Opt("Who has a share, if not every member in play", names=Character)] = ()

    def decide(self, books: HeroDraft) -> Shares:
        party = books.character(self.party)
        if not party.is_team:
            raise Refusal(f"{party.name} is not a party. Form one with `party`, or use `pay`.")
        heroes, purse = heroes_in(books, self.among or [party.id]), books.balance(party, GP)
        gp = self.gp or purse
        if gp > purse:
            raise Refusal(f"{party.name} has {purse:,} gp, so {gp:,} cannot be split.")
        share, remainder = divmod(gp, len(heroes))
        if not share:
            raise Refusal(f"{gp:,} gp is not enough to give each of {len(heroes)} a coin.")
        odd = f", and {remainder:,} left in the purse" * bool(remainder)
        names = listed(hero.name for hero in heroes)
        books.tell(f"{party.name} splits {gp:,} gp among {names}: {share:,} each{odd}", party, *heroes)
        books.post(party, GP, -share * len(heroes), "moved")
        for hero in heroes:
            books.post(hero, GP, share, "moved")
        return Shares(share=share, remainder=remainder)
