"""Checking the books against the journal. No game rule runs here."""

from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar

import msgspec

from offpanel.campaign.audit import Audit, same_json
from offpanel.campaign.database import stored
from offpanel.campaign.session import Errand, Session
from offpanel.campaign.store import Store
from offpanel.core.amounts import exact
from offpanel.core.blocks import Block, Text
from offpanel.core.commands import Who
from offpanel.core.entry import NOTHING
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.scratch import Label
from offpanel.core.text import counted, folded


class Verified(Report, frozen=True, kw_only=True):
    entries: int
    repaired: bool

    def blocks(self) -> Iterator[Block]:
        state = "were rebuilt from" if self.repaired else "agree with"
        yield Text(f"The books {state} the journal's {counted(self.entries, 'entry', 'entries')}.", "good")


class Verify(Errand[Verified], frozen=True, tag="verify"):
    """Replay the whole journal, and check every balance and record against it.

    Example: verify
    """

    who: ClassVar[Who] = "judge"

    def run(self, session: Session) -> Verified:
        store = session.store
        if fault := next(_faults(store, Audit(store)), None):
            raise Refusal(f"{fault} The journal itself is sound, so `offpanel rebuild` will mend this.")
        return Verified(entries=store.journal.length, repaired=False)


def _faults(store: Store, audit: Audit) -> Iterator[str]:
    sums, bodies = audit.sums, audit.bodies

    def name(id: str) -> str:
        return str((msgspec.json.decode(bodies.get(("character", id), NOTHING)) or {}).get("name", id))

    expected: defaultdict[str, dict[str, int | str]] = defaultdict(dict)
    for (account, flow), total in sums.items():
        if total := exact(total):
            expected[account][flow] = total if isinstance(total, int) else str(total)
    tallies = dict(store.db.execute("SELECT account, tally FROM balances"))
    for account in sorted(expected.keys() | tallies.keys(), key=str):
        if not same_json(msgspec.json.encode(expected[account]), tallies.get(account, b"{}")):
            owner, _, purse = str(account).partition(":")
            yield f"{name(owner)}'s {purse} balance is not what the journal adds up to."
    held = {
        (kind, id): row
        for kind, id, *row in store.db.execute("SELECT kind, id, owner, name, body FROM records")
    }
    for kind, id in sorted(held.keys() | {key for key, body in bodies.items() if body != NOTHING}, key=str):
        body = bodies.get((kind, id), NOTHING)
        label = Label() if body == NOTHING else stored(body, Label)
        if held.get((kind, id)) != [label.owner, folded(label.name), bytes(body)]:
            whose = f" of {name(label.owner)}" if label.owner else ""
            yield f"The {f'{kind} {label.name}'.strip()}{whose} is not what the journal says."
    if not store.label:
        yield "The label that names the file's game is lost."
    if not audit.sealed or not _intact(store, "records"):
        yield "A seal or the index behind the log is not as it was written."
    if not (_intact(store, "links") and _intact(store, "requests")):
        yield "What the web app keeps, such as players' links, is damaged."


def _intact(store: Store, table: str) -> bool:
    return bool(store.db.execute(f"PRAGMA integrity_check({table})").fetchone() == ("ok",))
