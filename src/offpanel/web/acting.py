"""What forms post to: previews, answers and actions."""

from collections.abc import Callable
from typing import Any
from urllib.parse import quote

from litestar import Response, get, post
from litestar.concurrency import sync_to_thread
from litestar.params import FromPath

from offpanel.campaign.once import once
from offpanel.campaign.session import Errand, writes
from offpanel.core.codec import encode
from offpanel.core.commands import Action, AnyCommand
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download, Report
from offpanel.web.browsing import respond
from offpanel.web.forms import digest
from offpanel.web.host import AnyRequest, Caller, host_of
from offpanel.web.html import Widgets
from offpanel.web.posted import Values, command_from, complete, read_form, text_of
from offpanel.web.visit import Visit

Handler = Callable[[Visit, str, Values], Response[Any]]


class Unconfirmed(Exception):
    """A preview must be seen first. It is raised so that nothing is kept, and holds the response."""

    def __init__(self, response: Response[Any]) -> None:
        self.response = response


def attachment(download: Download) -> Response[Any]:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(download.name, safe='')}"}
    return Response(download.data, media_type=download.media_type, headers=headers, status_code=200)


async def handle(
    request: AnyRequest, name: str, handler: Handler, *, write: bool | None = None
) -> Response[Any]:
    """Run a handler in one transaction, which writes if the command of this name does."""
    host, caller = host_of(request), Caller.of(request)

    def admit() -> bool:
        with host.session(caller) as session:
            return writes(Visit(session, host=host).command(name)) if write is None else write

    def run(values: Values, writing: bool) -> Response[Any]:
        try:
            with host.watching(caller), host.session(caller, write=writing) as session:
                return handler(Visit(session, host=host), name, values)
        except Unconfirmed as unconfirmed:
            return unconfirmed.response

    # A stranger's upload is never read.
    writing = await sync_to_thread(admit)
    return await sync_to_thread(run, await read_form(request), writing)


@post("/preview/{name:str}")
async def preview(request: AnyRequest, name: FromPath[str]) -> Response[Any]:
    return await handle(request, name, _preview)


@post("/do/{name:str}")
async def do(request: AnyRequest, name: FromPath[str]) -> Response[Any]:
    return await handle(request, name, _do)


@post("/part/{name:str}")
async def part(request: AnyRequest, name: FromPath[str]) -> Response[Any]:
    return await handle(request, name, _part, write=False)


@get("/progress", sync_to_thread=False)
def progress(request: AnyRequest) -> dict[str, object]:
    return dict(host_of(request).jobs.get(Caller.of(request), {}))


def _part(visit: Visit, name: str, values: Values) -> Response[Any]:
    return respond(Widgets(visit).drawn_part(name, values))


def _preview(visit: Visit, name: str, values: Values) -> Response[Any]:
    kind, ui = visit.command(name), Widgets(visit)
    if not writes(kind):
        return respond(ui.answer(name, values))
    if (issubclass(kind, Action) and kind.reveals) or not complete(kind, values):
        return respond("")
    try:
        command = command_from(kind, values, visit.system.name)
        return respond(_previewed(visit, command, visit.ask(command)))
    except Refusal as refusal:
        return respond(ui.render("refusal.html", message=str(refusal), gentle=True))


def _do(visit: Visit, name: str, values: Values) -> Response[Any]:
    command = command_from(visit.command(name), values, visit.system.name)
    if not writes(command):
        report = visit.ask(command)
        return attachment(report) if isinstance(report, Download) else respond(Widgets(visit).report(report))
    receipt = once(visit.session, text_of(values, "_once"), command, lambda: _act(visit, command, values))
    return respond(receipt, Offpanel_Done="true")


def _act(visit: Visit, command: AnyCommand, values: Values) -> bytes:
    seen, note = text_of(values, "_seen"), text_of(values, "_note")
    previewed = seen.startswith(digest(encode(command)))
    if previewed or text_of(values, "_ask") or _offers(command):
        report = visit.ask(command)
        offer = command.offer(report) if isinstance(command, Errand) else None
        if seen != _seal(command, report) and (previewed or offer or text_of(values, "_ask")):
            html = _previewed(visit, command, report, outdated=previewed, asking=True)
            raise Unconfirmed(respond(html, 409 if previewed else 202))
        command = offer[1] if offer else command
    report = visit.session.do(command, note=note)
    return Widgets(visit).render("receipt.html", report=report, command=command).encode()


def _offers(command: AnyCommand) -> bool:
    return isinstance(command, Errand) and type(command).offer is not Errand.offer


def _seal(command: AnyCommand, report: Report) -> str:
    """Which preview this was, so that confirming an outdated one can be told apart."""
    return digest(encode(command)) + digest(encode(report))


def _previewed(
    visit: Visit, command: AnyCommand, report: Report, *, outdated: bool = False, asking: bool = False
) -> str:
    offer = command.offer(report) if isinstance(command, Errand) else None
    question = offer[0] if offer else "Go ahead?" if asking else ""
    seal = _seal(command, report)
    return Widgets(visit).render(
        "preview.html", report=report, seal=seal, question=question, outdated=outdated
    )


ROUTES = [preview, do, part, progress]
