"""Checking the books against the journal, and rebuilding them from it. No game rule runs here."""

from collections import defaultdict
from collections.abc import Iterator
from typing import ClassVar
from zlib import crc32

import msgspec
from msgspec import Raw, Struct

from offpanel.campaign.database import stored
from offpanel.campaign.session import Errand, Session
from offpanel.campaign.store import Store
from offpanel.campaign.story import Standing, amend
from offpanel.core.amounts import Amount, exact
from offpanel.core.blocks import Block, Text
from offpanel.core.commands import Who
from offpanel.core.entry import NOTHING
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.scratch import Label
from offpanel.core.text import counted, folded


class _Event(Struct, gc=False):
    postings: tuple[tuple[str, int | str, str], ...] = ()
    changes: tuple[tuple[str, str, Raw, Raw], ...] = ()


class _Outcome(Struct, gc=False):
    events: tuple[_Event, ...] = ()


class _Entry(Struct, gc=False):
    """The part of an entry that the books are built from."""

    number: int
    outcome: _Outcome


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
        sums, bodies = replayed(store)
        if fault := next(_faults(store, sums, bodies), None):
            raise Refusal(f"{fault} The journal itself is sound, so `offpanel rebuild` will mend this.")
        return Verified(entries=store.last_number, repaired=False)


class Rebuild(Errand[Verified], frozen=True, tag="rebuild"):
    """Work out every balance and record afresh from the journal, after `verify` finds damage.

    Example: rebuild
    """

    who: ClassVar[Who] = "judge"
    writes: ClassVar[bool] = True

    def run(self, session: Session) -> Verified:
        replayed(session.store)
        rebuild(session.store)
        return Verified(entries=session.store.last_number, repaired=True)


def replayed(store: Store) -> tuple[dict[tuple[str, str], Amount], dict[tuple[str, str], Raw]]:
    """The sum of each account's flows and the body of each record, from a journal that is whole."""
    sums: defaultdict[tuple[str, str], Amount] = defaultdict(int)
    bodies: dict[tuple[str, str], Raw] = {}
    read = msgspec.json.Decoder(_Entry).decode
    number = 0
    for number, (checksum, body) in enumerate(store.db.execute("SELECT checksum, entry FROM journal"), 1):
        try:
            entry = read(body) if crc32(body) == checksum else None
        except (TypeError, ValueError):
            entry = None
        if entry is None:
            raise Refusal(f"Entry {number} has been altered or damaged. Go back to a backup.")
        if entry.number != number:
            raise Refusal(f"Entry {number} is missing from the journal. Go back to a backup.")
        for event in entry.outcome.events:
            for account, amount, flow in event.postings:
                sums[account, flow] += amount if isinstance(amount, int) else exact(amount)
            for kind, id, before, after in event.changes:
                known = bodies.get((kind, id), NOTHING)
                if before != known and not _same_json(before, known):
                    raise Refusal(f"Entry {number} changes a {kind} that no earlier entry left that way.")
                bodies[kind, id] = after.copy()
    (told,) = store.db.execute("SELECT coalesce(max(entry), 0) FROM story").fetchone()
    if not number or told > number:
        raise Refusal(f"Entry {number + 1} is missing from the journal. Go back to a backup.")
    return sums, bodies


def _faults(
    store: Store, sums: dict[tuple[str, str], Amount], bodies: dict[tuple[str, str], Raw]
) -> Iterator[str]:
    def name(id: str) -> str:
        return str((msgspec.json.decode(bodies.get(("character", id), NOTHING)) or {}).get("name", id))

    expected: defaultdict[str, dict[str, int | str]] = defaultdict(dict)
    for (account, flow), total in sums.items():
        if total := exact(total):
            expected[account][flow] = total if isinstance(total, int) else str(total)
    tallies = dict(store.db.execute("SELECT account, tally FROM balances"))
    for account in sorted(expected.keys() | tallies.keys(), key=str):
        if not _same_json(msgspec.json.encode(expected[account]), tallies.get(account, b"{}")):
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
    indexed = all(
        store.db.execute(f"PRAGMA integrity_check({t})").fetchone() == ("ok",) for t in ("records", "story")
    )
    if not indexed or not store.story.is_sound(store.last_number):
        yield "The index behind the log is not as it was written."


def _same_json(one: bytes | Raw, other: bytes | Raw) -> bool:
    try:
        return bool(msgspec.json.decode(one) == msgspec.json.decode(other))
    except (ValueError, TypeError):
        return False


def rebuild(store: Store) -> None:
    store.db.execute(
        "INSERT INTO words (words) VALUES ('rebuild')"
    )  # A damaged text index cannot be emptied.
    for table in ("balances", "records", "story", "marks", "words"):
        store.db.execute(f"DELETE FROM {table}")
    store.db.execute("REINDEX")
    store.forget()
    store.apply(event for entry in store.entries() for event in entry.outcome.events)
    story: list[Standing] = []
    amend(story, store.entries())
    store.story.retell(1, story, store.story.entry(1).at, {})
