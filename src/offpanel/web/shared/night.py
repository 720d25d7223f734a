"""The end of a game night: its recap, and a sheet for each player to take home."""

import datetime as dt
from collections import Counter
from itertools import islice

from msgspec import Struct

from offpanel.campaign.log import Log, nights
from offpanel.campaign.logged import Logged
from offpanel.campaign.session import Session
from offpanel.core.dates import night_of, read_night
from offpanel.files.recap import as_markdown
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit

MOST_ENTRIES = 300


class Recap(Struct, frozen=True):
    night: dt.date
    entries: list[Logged]
    gains: dict[str, dict[str, int]]
    """How each of a character's balances changed, by its label. Part of a night has none."""
    whole: bool
    """False if the night had more entries than a recap holds."""


def recap(session: Session, asked: str) -> Recap:
    """What stands of a night, by default the latest, as the session's reader saw it."""
    tonight = night_of(session.clock())
    night = read_night(asked, tonight) if asked else next((n.night for n in nights(session)), tonight)
    standing = (logged for logged in Log(night=str(night)).read(session) if logged.stands)
    entries = list(islice(standing, MOST_ENTRIES + 1))
    if len(entries) > MOST_ENTRIES:
        return Recap(night, entries[:MOST_ENTRIES], {}, whole=False)
    gains: dict[str, Counter[str]] = {}
    for movement in (m for logged in entries for line in logged.lines for m in line.movements):
        gains.setdefault(movement.name, Counter()).update({movement.label: movement.amount})
    changed = {name: {label: net for label, net in nets.items() if net} for name, nets in gains.items()}
    return Recap(night, entries, changed, whole=True)


@page("Recap", icon="moon", order=65)
def night(visit: Visit) -> Context:
    session = visit.session
    with session.as_a_player():
        found = recap(session, visit.query.get("night", ""))
        earlier = [night.night for night in islice(nights(session), 6)]
    for_chat = found.entries and found.whole and as_markdown(found.entries, of_a_night=True)
    return {"recap": found, "earlier": earlier, "for_chat": for_chat}
