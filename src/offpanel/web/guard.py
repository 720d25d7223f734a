"""What every request must pass, and the headers that every response carries."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from litestar.datastructures import Headers, MutableScopeHeaders
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException
from litestar.middleware import ASGIMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from offpanel.core.upload import MOST_BYTES

# In JSON a file is base64, and a third longer.
MOST_BODY = MOST_BYTES * 4 // 3 + 2**20
TOO_LARGE = f"That is larger than the limit of {MOST_BYTES // 2**20} MB. Nothing was changed."
FREE = "/api/calculators/"
"""What anyone may post to, since it knows no campaign."""
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


async def add_headers(message: Message, scope: Scope) -> None:
    if message["type"] == "http.response.start":
        headers = MutableScopeHeaders.from_message(message)
        headers.update(HEADERS)
        headers["Cache-Control"] = "max-age=300" if scope["path"].startswith("/static/") else "no-store"


def known_host(host: str, *, share: bool) -> bool:
    """Another site can point its own name at this computer, but it cannot pose as an address."""
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback or share
    return False


class Guard(ASGIMiddleware):
    scopes = (ScopeType.HTTP,)

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        headers = Headers.from_scope(scope)
        host, length = headers.get("host", ""), headers.get("content-length", "")
        if not known_host(host, share=scope["litestar_app"].state.host.share):
            raise HTTPException("Open Offpanel by the link that it gave you.", status_code=400)
        # A browser always says which site a post comes from. A bot sends a token, and then no cookie counts.
        posts = scope.get("method") not in ("GET", "HEAD") and "authorization" not in headers
        if (
            posts
            and not scope["path"].startswith(FREE)
            and headers.get("origin") != f"{scope['scheme']}://{host}"
        ):
            raise HTTPException(
                "That did not come from an Offpanel page. A bot sends its token as Authorization: Bearer.",
                status_code=403 if "origin" in headers or "cookie" in headers else 401,
            )
        if length.isdecimal() and int(length) > MOST_BODY:
            raise HTTPException(TOO_LARGE, status_code=413)
        await next_app(scope, receive, send)
