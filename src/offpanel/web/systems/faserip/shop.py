"""The Shop: the price lists, marked with what one hero can afford."""

from msgspec import Struct

from offpanel.systems.faserip.paying import rank_to_afford
from offpanel.systems.faserip.prices import Offer, offers
from offpanel.systems.faserip.profile import Profile
from offpanel.systems.faserip.rules import Rules
from offpanel.systems.faserip.showing import profile
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit


class Row(Struct, frozen=True):
    offer: Offer
    affordable: bool
    rank: str
    """What it counts as, for a group that plays without points."""


def _row(offer: Offer, buyer: Profile, rules: Rules) -> Row:
    rank = rank_to_afford(offer.rp * rules.resources.dollars, rules)
    within = offer.rp <= buyer.rp if buyer.points else rank <= rules.ladder.of(buyer.resources_number)
    return Row(offer, within, rank.name)


@page("Shop", icon="shop", order=30)
def shop(visit: Visit) -> Context:
    buyer, wanted = profile(visit.books, visit.chosen), visit.query.get("find", "")
    lists: dict[str, list[Row]] = {}
    for offer in offers(visit.rules):
        row = _row(offer, buyer, visit.rules)
        if offer.matches(wanted) and (row.affordable or "afford" not in visit.query):
            lists.setdefault(offer.list, []).append(row)
    return {"buyer": buyer, "lists": lists}
