"""Players' links: letting phones reach this computer, and making and revoking a link."""

from ipaddress import IPv4Address
from typing import Any

import ifaddr
from litestar import Response, post
from litestar.params import FromPath

from offpanel.campaign import links
from offpanel.campaign.access import Forbidden
from offpanel.core.records import Character
from offpanel.core.refusal import choose
from offpanel.web.acting import handle
from offpanel.web.browsing import respond
from offpanel.web.host import AnyRequest, host_of, owned_host
from offpanel.web.html import Widgets
from offpanel.web.posted import Values, text_of
from offpanel.web.visit import Visit


def addresses() -> list[str]:
    """This computer's addresses on its networks, the likeliest to be a home's Wi-Fi first."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = (address for address in found if not address.is_loopback and not address.is_link_local)
    return [str(a) for a in sorted(usable, key=lambda a: (not a.is_private, a.packed[0] != 192, a))]


def shown_token(visit: Visit, id: str) -> str:
    """The token to show for a hero. The file holds only hashes, so each run of the server makes its own."""
    token = visit.host.shown_links.get(id, "")
    return token if token and links.holder(visit.session, token) == id else ""


@post("/share/{switch:str}", sync_to_thread=True)
def share(request: AnyRequest, switch: FromPath[str]) -> Response[Any]:
    """For this run only: Offpanel never starts out shared unless it is told to."""
    owned_host(request).share = choose("state of sharing", switch, ["on", "off"]) == "on"
    return respond("", Offpanel_Done="true")


@post("/links/{deed:str}")
async def change_links(request: AnyRequest, deed: FromPath[str]) -> Response[Any]:
    response = await handle(request, deed, _change, write=True)
    host_of(request).edition += 1
    return response


def _change(visit: Visit, deed: str, values: Values) -> Response[Any]:
    if not visit.judge:
        raise Forbidden(f"Only the {visit.system.game_master} can make or revoke a link.")
    name = text_of(values, "hero")
    named = visit.books.find(Character, name).id if name else links.GAME_MASTER
    deed = choose("thing to do with links", deed, ["players", "make", "revoke"])
    if deed == "revoke":
        links.revoke(visit.session, named)
        whose = f"{name}'s" if name else f"The {visit.system.game_master}'s spare"
        told = f"{whose} old links no longer work, and whatever used them is signed out."
        return respond(Widgets(visit).render("notice.html", message=told), Offpanel_Done="true")
    for id in [hero.id for hero in visit.heroes] if deed == "players" else [named]:
        if not shown_token(visit, id):
            visit.host.shown_links[id] = links.issue(visit.session, id)
    return respond("", Offpanel_Done="true")


ROUTES = [share, change_links]
