"""The JSON API: each command at /api/NAME, with the fields of its declaration."""

from collections.abc import Collection
from typing import Any

import msgspec
from litestar import MediaType, Response, get, post
from litestar.concurrency import sync_to_thread
from litestar.params import FromPath, FromQuery

from offpanel import systems
from offpanel.campaign.once import once
from offpanel.campaign.session import writes
from offpanel.core.codec import convert, decode, encode
from offpanel.core.commands import AnyCommand
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import Download, Report
from offpanel.web import openapi
from offpanel.web.acting import attachment
from offpanel.web.calculators import MOST_BODY
from offpanel.web.guest import Guest
from offpanel.web.host import AnyRequest, Caller, host_of
from offpanel.web.pages import Missing
from offpanel.web.posted import command_from
from offpanel.web.visit import Visit


def _json(data: bytes) -> Response[Any]:
    return Response(data, media_type=MediaType.JSON, status_code=200)


def _answer(report: Report) -> Response[Any]:
    return attachment(report) if isinstance(report, Download) else _json(encode(report))


def _kind(guest: Guest, name: str) -> type[AnyCommand]:
    try:
        return guest.command(name)
    except Refusal as refusal:
        raise Missing(str(refusal)) from None


def _fields(kind: type[AnyCommand], keys: Collection[str]) -> dict[str, str]:
    """The field behind each key. Only declared ones can be given: the rest are the rule's own to fill in."""
    known = openapi.keys_of(kind)
    for key in keys:
        if key not in known:
            raise unknown(f"field of {kind.command_name()}", key, known)
    return {key: known[key] for key in keys}


def _command(kind: type[AnyCommand], body: bytes) -> AnyCommand:
    try:
        given = decode(body or b"{}", dict[str, Any])
        fields, command = _fields(kind, given), convert(given, kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(
            f"{kind.command_name()} takes a JSON object of its fields, and cannot take that: {error}."
        ) from None
    return kind.from_values({field: getattr(command, field) for field in fields.values()})


@get("/api/openapi.json", sync_to_thread=True)
def document(request: AnyRequest, system: FromQuery[str] = "") -> Response[Any]:
    if not system:
        with host_of(request).session(Caller.of(request)) as session:
            system = session.system.name
    return _json(encode(openapi.document(systems.load(system).name)))


@get("/api/{name:str}")
async def read(request: AnyRequest, name: FromPath[str]) -> Response[Any]:
    # Litestar mishandles sync_to_thread=True on a path that has a second handler.
    return await sync_to_thread(_read, request, name)


def _read(request: AnyRequest, name: str) -> Response[Any]:
    with host_of(request).session(Caller.of(request)) as session:
        visit = Visit(session, f"/?{request.url.query}", host=host_of(request))
        kind = _kind(visit, name)
        if writes(kind):
            raise Refusal(f"{name} changes the books, so it takes a POST.")
        values = {field: visit.values[key] for key, field in _fields(kind, visit.values).items()}
        return _answer(visit.ask(command_from(kind, values, visit.system.name)))


@post("/api/{name:str}")
async def give(
    request: AnyRequest, name: FromPath[str], preview: FromQuery[bool] = False, note: FromQuery[str] = ""
) -> Response[Any]:
    host, caller = host_of(request), Caller.of(request)

    def admit() -> type[AnyCommand]:
        with host.session(caller) as session:
            return _kind(Guest(session.system), name)

    def run(kind: type[AnyCommand], body: bytes) -> Response[Any]:
        command = _command(kind, body)
        with host.session(caller, write=writes(command)) as session:
            if preview or not writes(command):
                return _answer(session.preview(command, note=note))
            key = request.headers.get("idempotency-key", "")
            return _json(
                once(session, key and f"api {key}", command, lambda: encode(session.do(command, note=note)))
            )

    kind = await sync_to_thread(admit)
    return await sync_to_thread(run, kind, await request.body())


@post("/api/calculators/{system:str}/{name:str}", request_max_body_size=MOST_BODY)
async def calculate(request: AnyRequest, system: FromPath[str], name: FromPath[str]) -> Response[Any]:
    guest = Guest(systems.load(system))
    return _answer(await sync_to_thread(guest.ask, _command(_kind(guest, name), await request.body())))


ROUTES = [document, read, give, calculate]
