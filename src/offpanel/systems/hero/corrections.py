"""Correcting an item."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated

from msgspec.structs import replace

from offpanel.core.commands import Action
from offpanel.core.params import Opt
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import counted
from offpanel.systems.hero import prices
from offpanel.systems.hero.belongings import Holder, Thing, details, free_name, titled
from offpanel.systems.hero.builds import built, check_active
from offpanel.systems.hero.designs import MOST_COUNT, Design, Powers, power_kinds
from offpanel.systems.hero.items import Filling, Form, Item, Power
from offpanel.systems.hero.points import MOST_POINTS
from offpanel.systems.hero.pools import pools_of
from offpanel.systems.hero.rules import HeroDraft, PoolName, Rules


def _list_price(item: Item, rules: Rules) -> int | None:
    return (
        prices.price(item.form, item.powers, rules).whole
        if prices.priceable(item.form, item.powers)
        else None
    )


class EditItem(Action[Receipt], frozen=True, tag="edit-item"):
    """Correct an item, or fill in costs that an import could not. No gold changes hands.

    Once its costs are given and every Real cost is known, it counts as verified. A price that came from
    the formulas follows the new costs.

    Example: edit-item Tamsin Ring --active 30 --real 12
    Example: edit-item Tamsin Sword --part 2 --real 3
    """

    holder: Holder
    item: Thing
    active: Annotated[
        Fraction | None, Opt("Its Active Points; for a scroll, the spell's", most=MOST_POINTS)
    ] = None
    real: Annotated[Fraction | None, Opt("Its Real cost", most=MOST_POINTS)] = None
    kind: Annotated[str, Opt("The kind of power", choices=power_kinds)] = ""
    part: Annotated[str, Opt("Which of several parts those are for: its name or number")] = ""
    power: Powers = ()
    verified: Annotated[bool, Opt("Its costs are right as they stand")] = False
    name: Annotated[str, Opt("A new name")] = ""
    form: Annotated[Form | None, Opt("What it is")] = None
    pool: Annotated[PoolName | None, Opt("The pool that it is packed in")] = None
    count: Annotated[int | None, Opt("How many there are", least=1, most=MOST_COUNT)] = None
    price: Annotated[int | None, Opt("The gp that each is worth")] = None
    arcana: Annotated[str | None, Opt("The Arcana that a scroll's reader needs")] = None
    about: Annotated[str | None, Opt("What it does, in words")] = None

    def decide(self, books: HeroDraft) -> Receipt:
        holder, old = books.character(self.holder), books.need(Item, self.item)
        if self == EditItem(self.holder, self.item):
            raise Refusal(f"That leaves {old.name} as it is. Give something to change.")
        if self.name and free_name(books, holder, self.name, but=old.id) != self.name:
            raise Refusal(f"{holder.name} already has something called {self.name}. Choose another name.")
        new = self._edited(old, books.rules)
        told = f"{holder.name}'s {old.name} is corrected{f' to {titled(new)}' * (titled(new) != titled(old))}"
        if new.identified:
            books.tell(f"{told}: {details(new)}", holder)
        else:
            books.tell(told, holder, secret=details(new))
        books.put(new)
        if new.form != "flask" and (filling := books.get(Filling, new.id)):
            books.remove(filling)
        if new.place == "kit" and (free := pools_of(books, holder)[new.pool].free) < 0:
            books.warn(
                f"{holder.name}'s Kit is now {counted(-free, 'point')} over. Unpack something, or grow the pool."
            )
        return DONE

    def _edited(self, old: Item, rules: Rules) -> Item:
        fields = {
            field: getattr(self, field) for field in ("form", "pool", "count", "price", "arcana", "about")
        }
        new = replace(old, name=self.name or old.name, **{f: v for f, v in fields.items() if v is not None})
        new = replace(new, doses=new.doses if new.form == "flask" else 1, free=new.free and new.consumable)
        new = replace(new, powers=tuple(self._powers(new, rules)))
        changed = (new.form, new.powers) != (old.form, old.powers)
        for power in new.powers if changed else ():
            check_active(new.form, power.active or 0, power.complex, rules)
        if self.verified and new.real is None and new.powers:
            raise Refusal(f"{old.name} has no Real cost yet, so give that.")
        costed = self.verified or bool(self.power) or self.active is not None or self.real is not None
        if self.price is None and changed and old.price == _list_price(old, rules):
            new = replace(new, price=_list_price(new, rules))
        spent = min(new.spent, new.count * new.doses) if new.has_doses else 0
        verified = new.verified or (costed and None not in [power.real for power in new.powers])
        return replace(new, spent=spent, verified=verified, doubt="" if verified else new.doubt)

    def _powers(self, item: Item, rules: Rules) -> Sequence[Power]:
        one_part = self.active is not None or self.real is not None or bool(self.kind)
        if self.power and one_part:
            raise Refusal("--power replaces all of an item's powers, so give each one's costs inside it.")
        if not one_part:
            return built(item.form, self.power, item.doses, rules) if self.power else item.powers
        powers = list(item.powers) or [Power()]
        index = self._index(item.name, powers)
        power = replace(
            powers[index], kind=choose("kind of power", self.kind or powers[index].kind, rules.cost_factors)
        )
        if item.form in rules.builds and self.active:
            design = Design(
                name=power.name,
                kind=power.kind,
                active=ceil(self.active),
                complex=power.complex,
                dispel=power.dispel,
            )
            (power,) = built(item.form, [design], item.doses, rules)
        elif self.active is not None:
            power = replace(power, active=self.active, limitations=None, working=())
        if self.real is not None and self.real != power.real:
            power = replace(power, real=self.real, limitations=None, working=())
        return [*powers[:index], power, *powers[index + 1 :]]

    def _index(self, name: str, powers: Sequence[Power]) -> int:
        numbers = [str(number) for number in range(1, len(powers) + 1)]
        labels = [prices.label(powers, index) for index in range(len(powers))]
        if not self.part and len(powers) > 1:
            raise Refusal(f"{name} has {len(powers)} parts, which `item` lists. Say which with --part.")
        if self.part in ("", *numbers):
            return int(self.part or 1) - 1
        return labels.index(choose("part", self.part, labels))
