"""The Players page: a QR code and a link for each hero."""

import segno
from msgspec import Struct

from offpanel.campaign.links import GAME_MASTER
from offpanel.web import sharing
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit

THIS_COMPUTER = "127.0.0.1"


class Link(Struct, frozen=True):
    url: str

    @property
    def qr(self) -> str:
        return segno.make(self.url, micro=False).svg_data_uri(scale=6, border=3, light="white")


@page("Players", icon="phone", who="judge", order=90)
def players(visit: Visit) -> Context:
    addresses = sharing.addresses() if visit.host.share else []
    asked = visit.query.get("address")
    address = asked if asked in addresses else next(iter(addresses), THIS_COMPUTER)

    def link(id: str) -> Link | None:
        token = sharing.shown_token(visit, id)
        return Link(f"http://{address}:{visit.host.port}/link/{token}") if token else None

    return {
        "addresses": addresses,
        "address": address,
        "links": {hero.name: link(hero.id) for hero in visit.heroes},
        "spare": link(GAME_MASTER),
    }
