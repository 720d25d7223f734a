"""The running server's state, and who a request comes from."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from litestar import Request
from msgspec import Struct

from offpanel.campaign import links
from offpanel.campaign.access import Forbidden
from offpanel.campaign.backups import keep_daily
from offpanel.campaign.campaign import Campaign
from offpanel.campaign.session import Session
from offpanel.core.refusal import Refusal
from offpanel.mechanics.progress import watched
from offpanel.web.home import Home

AnyRequest = Request[Any, Any, Any]
# Two cookies, so that opening a player's link cannot sign the game master out.
KEY_COOKIE, LINKS_COOKIE = "offpanel_key", "offpanel_links"
MOST_LINKS = 8


class SignedOut(Refusal):
    """The request has no good token."""

    def __init__(self) -> None:
        super().__init__("This needs a link. Ask your game master for yours.")


class Unavailable(Refusal):
    def __init__(self) -> None:
        super().__init__("The campaign is not open just now. The game master's screen says why.")


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("No campaign is open. Open or start one on the first page.")


class Caller(Struct, frozen=True):
    """The tokens that a request carries."""

    key: str
    """Perhaps that of the computer's owner, who is game master of every campaign on it."""
    links: tuple[str, ...]
    """A phone can hold links to several campaigns. The newest is first."""

    @classmethod
    def of(cls, request: AnyRequest) -> "Caller":
        if "authorization" in request.headers:
            token = request.headers["authorization"].rpartition(" ")[2]
            return cls(token, (token,))
        held = request.cookies.get(LINKS_COOKIE, "").split(".")[:MOST_LINKS]
        return cls(request.cookies.get(KEY_COOKIE, ""), tuple(filter(None, held)))


class Host:
    def __init__(self, home: Home, campaign: Campaign | None = None, *, share: bool = False) -> None:
        self.home = home
        self.share = share
        """Whether phones are let in. The server follows it, by listening anew."""
        self.share_trouble = ""
        self.port = 0
        self.campaign: Campaign | None = None
        self.shown_links: dict[str, str] = {}
        """The tokens on the Players page, by hero. They are only ever in memory."""
        self.edition = 0
        """Counts the changes to pages that are no entry in the journal, such as a revoked link."""
        self.closing = False
        self.backup_trouble = ""
        self.jobs: dict[Caller, dict[str, object]] = {}
        """How far each caller's import or restore has come."""
        if campaign:
            self.open(campaign)

    def open(self, campaign: Campaign) -> None:
        with campaign.session(write=False):
            self.home.remember(campaign.path)
        self.campaign, self.shown_links = campaign, {}
        self.edition += 1
        self.back_up()

    def back_up(self) -> None:
        """Take the day's backup, if it is due. Trouble with that is shown, and stops nothing."""
        trouble = ""
        try:
            if self.campaign:
                keep_daily(self.campaign.path)
        except Refusal as refusal:
            trouble = f"Today's backup was not taken. {refusal}"
        if trouble != self.backup_trouble:
            self.backup_trouble = trouble
            self.edition += 1

    @contextmanager
    def watching(self, caller: Caller) -> Iterator[None]:
        job: dict[str, object] = {}

        def note(stage: str, done: int, total: int) -> None:
            self.jobs[caller] = job
            job.update(stage=stage, done=done, total=total)

        try:
            with watched(note):
                yield
        finally:
            if job:
                self.jobs.pop(caller, None)

    def owned_by(self, caller: Caller) -> bool:
        return self.home.knows(caller.key)

    @contextmanager
    def session(self, caller: Caller, *, write: bool = False) -> Iterator[Session]:
        """One transaction, as whoever is calling."""
        admitted = owner = self.owned_by(caller)
        if not owner and not caller.links:
            raise SignedOut
        if self.campaign is None:
            raise NoCampaign if owner else Unavailable
        try:
            with self.campaign.session(write=write) as session:
                admitted = owner or links.sign_in(session, list(caller.links))
                if not admitted:
                    raise SignedOut
                yield session
        except Refusal as refusal:
            if admitted or isinstance(refusal, SignedOut):
                raise
            # Trouble with the file names its path, which is not for a stranger.
            raise Unavailable from None


def host_of(request: AnyRequest) -> Host:
    host: Host = request.app.state.host
    return host


def owned_host(request: AnyRequest) -> Host:
    """The host, for a request that only the computer's owner may make."""
    if not host_of(request).owned_by(Caller.of(request)):
        raise Forbidden("That can be done only on the game master's own computer.")
    return host_of(request)
