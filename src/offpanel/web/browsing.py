"""Signing in, and whole pages."""

from typing import Any
from urllib.parse import urlsplit

from litestar import MediaType, Response, get
from litestar.concurrency import sync_to_thread
from litestar.datastructures import Cookie
from litestar.params import FromPath
from litestar.response import Redirect
from msgspec import Struct

from offpanel import systems
from offpanel.campaign import links
from offpanel.core.refusal import Refusal, choose
from offpanel.web.forms import digest
from offpanel.web.host import (
    KEY_COOKIE,
    LINKS_COOKIE,
    MOST_LINKS,
    AnyRequest,
    Caller,
    Host,
    NoCampaign,
    SignedOut,
    host_of,
)
from offpanel.web.html import TEMPLATES, Widgets
from offpanel.web.pages import FOLDER, Missing, named
from offpanel.web.visit import Memo, Visit

A_YEAR = 365 * 24 * 60 * 60
DIGEST = "{digest}"
"""Stands in the layout for a digest of the page, by which the live stream tells whether it has changed."""


class Drawn(Struct, frozen=True):
    html: str
    digest: str
    status: int
    trouble: str = ""


def drawn(html: str, status: int = 200) -> Drawn:
    mark = digest(html)
    return Drawn(str(html).replace(f'data-digest="{DIGEST}"', f'data-digest="{mark}"', 1), mark, status)


def respond(html: str | bytes, status: int = 200, **headers: str) -> Response[Any]:
    named_headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Response(html, media_type=MediaType.HTML, status_code=status, headers=named_headers)


def draw(host: Host, caller: Caller, url: str, memo: Memo | None = None) -> Drawn:
    """The page at an address, as this caller may see it. It is the same until what they see changes."""
    try:
        with host.session(caller) as session:
            return _draw(Visit(session, url, host=host, owner=host.owned_by(caller), memo=memo))
    except SignedOut:
        return drawn(Widgets(None).render("signed_out.html"), 401)
    except NoCampaign:
        return Drawn("", "", 303)
    except Refusal as refusal:
        html = Widgets(None).render(
            "trouble.html", message=str(refusal), waits=True, owner=host.owned_by(caller)
        )
        return Drawn(html, "", 503, str(refusal))


def _draw(visit: Visit) -> Drawn:
    ui, name = Widgets(visit), visit.path.strip("/").partition("/")[0] or ("table" if visit.judge else "hero")
    visit.page = name
    title = "Not here"
    try:
        view = named(visit.views("page"), name)
        title, own = view.title, visit.views("hero") if name == "hero" else []
        return drawn(ui.view(own[0] if own else view))
    except Refusal as refusal:
        html = ui.render("pages/refused.html", title=title, message=str(refusal))
        return drawn(html, 404 if isinstance(refusal, Missing) else 422)


@get(["/", "/{name:str}", "/do/{name:str}", "/api"])
async def any_page(request: AnyRequest) -> Response[Any]:
    address = urlsplit(str(request.url))
    page = await sync_to_thread(draw, host_of(request), Caller.of(request), f"{address.path}?{address.query}")
    return respond(page.html, page.status) if page.html else Redirect("/start", status_code=303)


@get("/link/{token:str}", sync_to_thread=True)
def open_link(request: AnyRequest, token: FromPath[str]) -> Response[Any]:
    """Exchange a link's token for a cookie, and take it out of the address bar."""
    host, caller = host_of(request), Caller.of(request)
    if host.home.knows(token):
        return _signed_in(KEY_COOKIE, token)
    try:
        with host.session(Caller("", (token,))) as session:
            masters = [held for held in caller.links if links.holder(session, held) == links.GAME_MASTER]
    except SignedOut:
        return respond(Widgets(None).render("signed_out.html", spent=True), 401)
    return _signed_in(
        LINKS_COOKIE, ".".join(list(dict.fromkeys([*masters, token, *caller.links]))[:MOST_LINKS])
    )


def _signed_in(name: str, value: str) -> Response[Any]:
    cookie = Cookie(key=name, value=value, max_age=A_YEAR, httponly=True, samesite="lax")
    return Redirect("/", status_code=303, cookies=[cookie])


@get("/styles/{system:str}/style.css", sync_to_thread=True)
def system_style(system: FromPath[str]) -> Response[Any]:
    name = f"{choose('system', system, systems.NAMES)}/style.css"
    return Response(
        (FOLDER / "systems" / name).read_bytes() if name in TEMPLATES else b"", media_type="text/css"
    )


ROUTES = [any_page, open_link, system_style]
