"""The Litestar app, and how it says no."""

import logging
from typing import Any

from litestar import Litestar, Response
from litestar.datastructures.state import State
from litestar.exceptions import HTTPException
from litestar.static_files import create_static_files_router

from offpanel.campaign.access import Forbidden
from offpanel.core.refusal import Refusal
from offpanel.web import acting, api, browsing, calculators, guard, live, sharing, sheets, start
from offpanel.web.host import AnyRequest, Host, SignedOut, Unavailable
from offpanel.web.html import Widgets
from offpanel.web.pages import FOLDER, Missing

MODULES = (browsing, acting, live, start, sharing, sheets, calculators, api)
STATUSES = {SignedOut: 401, Forbidden: 403, Missing: 404, Unavailable: 503, Refusal: 422}
FAULT = "Offpanel has hit a fault of its own, and changed nothing. The details are in its terminal."


def make_app(host: Host) -> Litestar:
    static = create_static_files_router("/static", [FOLDER / "static"])
    return Litestar(
        [*(route for module in MODULES for route in module.ROUTES), static],
        state=State({"host": host}),
        lifespan=[live.watching],
        middleware=[guard.Guard()],
        before_send=[guard.add_headers],
        request_max_body_size=guard.MOST_BODY,
        exception_handlers={Exception: refuse},
        openapi_config=None,
        logging_config=None,
    )


def refuse(request: AnyRequest, error: Exception) -> Response[Any]:
    """One sentence: as JSON for the API, beside the form for a page's script, or as a page."""
    if isinstance(error, Refusal):
        status, message = next(code for kind, code in STATUSES.items() if isinstance(error, kind)), str(error)
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status, message = error.status_code, guard.TOO_LARGE if error.status_code == 413 else error.detail
    else:
        logging.getLogger("offpanel").error("A request failed", exc_info=error)
        status, message = 500, FAULT
    if request.url.path.startswith("/api/"):
        return Response({"error": message}, status_code=status)
    template = "trouble.html" if request.method == "GET" else "refusal.html"
    return browsing.respond(
        Widgets(None).render(template, message=message, gentle=False, owner=False), status
    )
