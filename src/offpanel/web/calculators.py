"""The calculators, for anyone and with no campaign."""

from typing import Any

from litestar import Response, get, post
from litestar.concurrency import sync_to_thread
from litestar.params import FromPath
from litestar.response import Redirect

from offpanel import systems
from offpanel.web.browsing import respond
from offpanel.web.guest import Guest
from offpanel.web.host import AnyRequest
from offpanel.web.html import Widgets
from offpanel.web.posted import read_form
from offpanel.web.shared.rules import calculate

MOST_BODY = 2**18


@get("/calculators", sync_to_thread=False)
def first_game() -> Redirect:
    return Redirect(f"/calculators/{systems.NAMES[0]}")


@get("/calculators/{system:str}", sync_to_thread=True)
def calculators(request: AnyRequest, system: FromPath[str]) -> Response[Any]:
    guest = Guest(systems.load(system), f"{request.url.path}?{request.url.query}")
    games = [systems.load(name) for name in systems.NAMES]
    return respond(Widgets(guest).render("calculators.html", games=games, **calculate.prepare(guest)))


@post("/calculators/{system:str}/{name:str}", request_max_body_size=MOST_BODY)
async def calculated(request: AnyRequest, system: FromPath[str], name: FromPath[str]) -> Response[Any]:
    ui = Widgets(Guest(systems.load(system)))
    return respond(await sync_to_thread(ui.answer, name, await read_form(request)))


ROUTES = [first_game, calculators, calculated]
