"""The first page: starting, reopening or restoring a campaign. It is for the computer's owner alone."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from litestar import Response, get, post
from litestar.concurrency import sync_to_thread
from litestar.params import FromPath

from offpanel import systems
from offpanel.campaign import links
from offpanel.campaign.campaign import Campaign
from offpanel.core.dates import read_date
from offpanel.core.params import checked_text
from offpanel.core.refusal import Refusal, choose
from offpanel.demo import make_demo
from offpanel.files.exporting import Template
from offpanel.files.restoring import restore
from offpanel.web.acting import attachment
from offpanel.web.browsing import respond
from offpanel.web.home import Home
from offpanel.web.host import AnyRequest, Caller, NoCampaign, host_of, owned_host
from offpanel.web.html import Widgets
from offpanel.web.posted import Values, read_form, text_of, upload_of


@get("/start", sync_to_thread=True)
def start(request: AnyRequest) -> Response[Any]:
    host, ui = host_of(request), Widgets(None)
    if not host.owned_by(Caller.of(request)):
        return respond(ui.render("signed_out.html"), 401)
    games = [systems.load(name) for name in systems.NAMES]
    recent, backups = host.home.recent(), host.home.backups()
    return respond(
        ui.render("start.html", games=games, recent=recent, backups=backups, folder=host.home.campaigns)
    )


@get("/start/roster/{system:str}", sync_to_thread=True)
def roster(request: AnyRequest, system: FromPath[str]) -> Response[Any]:
    owned_host(request)
    return attachment(Template("xlsx").for_game(system))


@post("/start/{how:str}")
async def begin(request: AnyRequest, how: FromPath[str]) -> Response[Any]:
    host = owned_host(request)
    way, values = WAYS[choose("way to start", how, WAYS)], await read_form(request)

    def run() -> None:
        with host.watching(Caller.of(request)):
            host.open(way(host.home, values))

    await sync_to_thread(run)
    return respond("", HX_Redirect="/")


@post("/backup", sync_to_thread=True)
def backup(request: AnyRequest) -> Response[Any]:
    host = owned_host(request)
    if host.campaign is None:
        raise NoCampaign
    told = f"A copy is saved as {host.campaign.backup()}"
    return respond(Widgets(None).render("notice.html", message=told), Offpanel_Done="true")


def _new(home: Home, values: Values) -> Campaign:
    system, date = text_of(values, "system"), text_of(values, "date")
    if not system:
        raise Refusal("Choose the game that you play.")
    day = read_date(date) if date else None
    path, preset = home.path_for(text_of(values, "name")), text_of(values, f"rules-{system}")
    return Campaign.create(path, system, date=day, rules=preset)


def _open(home: Home, values: Values) -> Campaign:
    # Windows puts quotes round a path that is copied.
    path = checked_text("The path", text_of(values, "path"), prose=True).strip('"')
    if not path or len(path) > 1000:
        raise Refusal("Give the whole path of a campaign's file.")
    return Campaign(Path.home() / path.removeprefix("~/"))


def _sample(home: Home, values: Values) -> Campaign:
    game = systems.load(text_of(values, "system"))
    path = home.path_for(f"{game.title} sample")
    return Campaign(path) if path.exists() else make_demo(path, game.name)


def _restore(home: Home, values: Values) -> Campaign:
    file = upload_of(values, "file")
    if file is None:
        raise Refusal("Choose the JSON file that Export saved.")
    return restore(file, home.path_for(text_of(values, "name") or Path(file.name).stem))


def _go_back(home: Home, values: Values) -> Campaign:
    """A new campaign from a backup, which stays as it is, as does the campaign that it was taken of."""
    chosen = next((backup for backup in home.backups() if str(backup.path) == text_of(values, "path")), None)
    if chosen is None:
        raise Refusal("That backup is no longer there. Reload this page, and choose another.")
    name = f"{chosen.campaign[:30]} as of {chosen.taken:%Y-%m-%d %H.%M}"
    paths = (home.path_for(name + f" ({number})" * (number > 1)) for number in count(1))
    campaign = Campaign(Campaign(chosen.path).backup(next(path for path in paths if not path.exists())))
    try:
        with campaign.session() as session:
            links.revoke_all(session)  # Or one that was revoked since would work again.
    except Refusal:
        campaign.path.unlink()
        raise
    return campaign


WAYS: dict[str, Callable[[Home, Values], Campaign]] = {
    "new": _new,
    "open": _open,
    "sample": _sample,
    "restore": _restore,
    "backup": _go_back,
}
ROUTES = [start, roster, begin, backup]
