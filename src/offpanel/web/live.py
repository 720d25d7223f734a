"""Server-sent events: each open page is drawn again when the file changes, and sent if it differs.

So a player hears of nothing but a change to what they see.
"""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager, suppress
from time import monotonic

from litestar import Litestar, get
from litestar.concurrency import sync_to_thread
from litestar.params import FromQuery
from litestar.response import ServerSentEvent, ServerSentEventMessage

from offpanel.campaign import database
from offpanel.core.codec import encode
from offpanel.core.refusal import Refusal
from offpanel.web.browsing import Drawn, draw
from offpanel.web.host import AnyRequest, Caller, Host
from offpanel.web.visit import Memo
from offpanel.web.wording import plainly

POLL_SECONDS = 0.025
BEAT_SECONDS = 10
BACKUP_SECONDS = 3600


class Watcher:
    """Notices a change from any browser, from the command line, or from a sync folder."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.streams = 0
        self.changed = asyncio.Event()
        """Set, and replaced, at each change."""
        self._drawn: dict[tuple[Caller, str], Drawn] = {}
        self._memo: Memo = {}
        # Threads that draw or look at once only slow each other down.
        self._drawing = asyncio.Lock()

    async def run(self) -> None:
        last = None
        while True:
            async with self._drawing:
                stamp = (self.host.closing, await sync_to_thread(self._stamp) if self.streams else None)
            if stamp != last:
                last, changed, self.changed = stamp, self.changed, asyncio.Event()
                self._drawn, self._memo = {}, {}
                changed.set()
            await asyncio.sleep(POLL_SECONDS)

    def _stamp(self) -> object:
        if self.host.campaign is None:
            return None
        try:
            return self.host.edition, database.latest(self.host.campaign.path)
        except Refusal as refusal:
            return str(refusal)

    async def _page(self, caller: Caller, url: str, *, shared: bool) -> Drawn:
        async with self._drawing:
            drawn = self._drawn
            if not shared:
                return await sync_to_thread(draw, self.host, caller, url)
            if (caller, url) not in drawn:
                drawn[caller, url] = await sync_to_thread(draw, self.host, caller, url, self._memo)
            return drawn[caller, url]

    async def stream(
        self, caller: Caller, url: str, seen: str
    ) -> AsyncGenerator[ServerSentEventMessage, None]:
        self.streams += 1
        try:
            changed, beat = None, monotonic()
            while not self.host.closing:
                if changed is None or changed.is_set():
                    shared, changed = changed is not None, self.changed
                    page = await self._page(caller, url, shared=shared)
                    if page.status in (303, 401):
                        yield ServerSentEventMessage(event="gone", data="gone")
                        return
                    if page.trouble:
                        yield ServerSentEventMessage(event="trouble", data=plainly(page.trouble).striptags())
                        return
                    if page.digest != seen:
                        seen = page.digest
                        # As JSON it is one line of the stream, and not a thousand.
                        yield ServerSentEventMessage(event="page", data=encode(page.html).decode())
                # The beat keeps its own time, or a hidden entry would show as a late one.
                if monotonic() >= beat:
                    beat += BEAT_SECONDS
                    yield ServerSentEventMessage(event="beat", data="beat")
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), beat - monotonic())
        finally:
            self.streams -= 1


@asynccontextmanager
async def watching(app: Litestar) -> AsyncIterator[None]:
    app.state.watcher = Watcher(app.state.host)
    tasks = [asyncio.create_task(job) for job in (app.state.watcher.run(), _back_up(app.state.host))]
    yield
    for task in tasks:
        task.cancel()


async def _back_up(host: Host) -> None:
    """For a server that is left running for days."""
    while True:
        await asyncio.sleep(BACKUP_SECONDS)
        await sync_to_thread(host.back_up)


@get("/live")
async def live(request: AnyRequest, page: FromQuery[str] = "/", seen: FromQuery[str] = "") -> ServerSentEvent:
    return ServerSentEvent(request.app.state.watcher.stream(Caller.of(request), f"/{page.lstrip('/')}", seen))


ROUTES = [live]
