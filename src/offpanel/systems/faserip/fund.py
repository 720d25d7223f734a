"""The advancement fund: Karma set aside for one purpose."""

from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import figure
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip.rules import FaseripDraft
from offpanel.systems.faserip.sheet import FUND, KARMA, SCORES, sheet_of, spelling_in, titled

GAINS = {"new-power": "a new power", "talent": "a talent", "contact": "a contact"}


class Purpose(Record, frozen=True, kw_only=True, tag="fund"):
    """What a hero's fund is for, as its name. It has the hero's id."""

    may_redirect: bool = False


def worded(purpose: str) -> str:
    return GAINS.get(purpose, titled(purpose))


def pay_for_advancement(books: FaseripDraft, hero: Character, purpose: str, cost: int) -> None:
    """Pay from the fund, topped up from spendable Karma. A pool can never help."""
    held = books.get(Purpose, hero.id)
    if held and held.name != purpose:
        first = (
            "Redirect it with --for in `fund`" if held.may_redirect else f"Advance {worded(held.name)} first"
        )
        raise Refusal(f"{hero.name}'s fund is held for {worded(held.name)}. {first}.")
    fund, karma = books.balance(hero, FUND), books.balance(hero, KARMA)
    if fund + karma < cost:
        in_fund = f", {figure(fund)} of it in the fund," if fund else ""
        raise Refusal(
            f"{hero.name} has {figure(fund + karma)} Karma{in_fund} and this costs {figure(cost)}. "
            f"It takes {figure(cost - fund - karma)} more."
        )
    books.post(hero, FUND, -min(cost, fund), "spent")
    books.post(hero, KARMA, -max(0, cost - fund), "spent")
    if held and fund > cost:
        books.put(replace(held, may_redirect=True))


def release_empty_fund(books: FaseripDraft, hero: Character) -> None:
    if (held := books.get(Purpose, hero.id)) and not books.balance(hero, FUND):
        books.remove(held)


class Fund(Action[Receipt], frozen=True, tag="fund"):
    """Set Karma aside for one kind of advancement, safe from penalties. It can never be taken back.

    After a purchase, what is left can be redirected.

    Example: fund Volt 20 --for reason
    """

    who: ClassVar[Who] = "player"
    hero: Actor
    karma: Annotated[int, Arg("How much to set aside; leave it out to redirect")] = 0
    purpose: Annotated[
        str, Opt("A score, a power, new-power, talent or contact", choices=lambda _: [*SCORES, *GAINS])
    ] = field(default="", name="for")

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        sheet, held = sheet_of(books, hero), books.get(Purpose, hero.id)
        if self.purpose:
            purpose = spelling_in(GAINS, self.purpose) or sheet.spelled(self.purpose)
        elif held:
            purpose = held.name
        else:
            raise Refusal("Say what the fund is for, like --for reason.")
        redirects = bool(books.balance(hero, FUND)) and (held is None or held.name != purpose)
        if redirects and held and not held.may_redirect:
            raise Refusal(
                f"{hero.name}'s fund is held for {worded(held.name)}. It can be redirected after a purchase."
            )
        if not self.karma and not redirects:
            raise Refusal("Say how much Karma to set aside.")
        verb = "redirects the fund to" if redirects else "sets Karma aside for"
        books.tell(f"{hero.name} {verb} {worded(purpose)}", hero)
        books.move(hero, hero, KARMA, self.karma, to=FUND)
        books.put(held if held and not redirects else Purpose(id=hero.id, owner=hero.id, name=purpose))
        return DONE
