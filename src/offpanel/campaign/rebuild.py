"""Making the books and the story afresh from the journal. No game rule runs here."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import ClassVar

from offpanel.campaign import database
from offpanel.campaign.audit import Audit
from offpanel.campaign.pages import Standing, amend
from offpanel.campaign.session import Errand, Session
from offpanel.campaign.store import Store
from offpanel.campaign.verify import Verified
from offpanel.core.blocks import Block, Text
from offpanel.core.commands import Who
from offpanel.core.refusal import Refusal
from offpanel.core.text import counted
from offpanel.mechanics.progress import tracked

NO_ROOM = (
    "A rebuild needs room for a copy of the campaign in this computer's temporary folder ({}). "
    "Nothing was changed; free some space there and try again."
)


class Mendable(Verified, frozen=True, kw_only=True):
    def blocks(self) -> Iterator[Block]:
        entries = counted(self.entries, "entry", "entries")
        yield Text(f"The journal is sound, so the books can be rebuilt from its {entries}.")


class Rebuild(Errand[Verified], frozen=True, tag="rebuild"):
    """Work out every balance and record afresh from the journal, after `verify` finds damage.

    Example: rebuild
    """

    who: ClassVar[Who] = "judge"
    writes: ClassVar[bool] = True

    def run(self, session: Session) -> Verified:
        store = session.store
        if session.batching or session.wrote:
            raise Refusal("rebuild rewrites the whole file, so run it on its own.")
        store.journal.check()
        if session.previewing:
            return Mendable(entries=store.journal.length, repaired=False)
        # A damaged table may be past emptying, so the work is done in a temporary file.
        with database.temporary(session.system) as fresh:
            _remake(store, fresh)
            database.overwrite(store.db, fresh)
        store.forget()
        return Verified(entries=store.journal.length, repaired=True)


def _remake(store: Store, fresh: sqlite3.Connection) -> None:
    try:
        for table in ("links", "requests"):
            _copy(table, store.db, fresh)
        fill(Store(fresh), store.journal.bodies(), store.journal.length)
        fresh.commit()
    except sqlite3.DatabaseError as error:
        if database.code_of(error) in database.TROUBLE:
            raise Refusal(NO_ROOM.format(error)) from error
        raise


def _copy(table: str, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Links that are lost to damage can be handed out again."""
    try:
        rows = source.execute(f"SELECT * FROM {table}")
        target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)
    except sqlite3.DatabaseError as error:
        if database.code_of(error) in database.TROUBLE:
            raise


def fill(store: Store, bodies: Iterable[bytes], count: int) -> None:
    """Write these entries into an empty file, with all that follows from them."""
    journal = store.journal
    journal.extend(tracked(bodies, "Checking", count))
    store.apply(
        event for entry in tracked(journal.entries(), "Adding up", count) for event in entry.outcome.events
    )
    story: list[Standing] = []
    amend(story, journal.entries())
    store.story.retell(1, tracked(story, "Indexing"), journal.entry(1).at, {})
    Audit(store)
