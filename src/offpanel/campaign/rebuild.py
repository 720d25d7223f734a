"""Making the books and the story afresh from the journal. No game rule runs here."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import ClassVar

from offpanel.campaign import database
from offpanel.campaign.audit import Audit
from offpanel.campaign.pages import Standing, amend
from offpanel.campaign.session import Errand, Session
from offpanel.campaign.store import Store
from offpanel.campaign.verify import Verified
from offpanel.core.commands import Who
from offpanel.core.refusal import Refusal
from offpanel.mechanics.progress import tracked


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
        # A damaged table may be past emptying, so the work is done in a temporary file.
        with database.temporary(session.system) as fresh:
            for table in ("links", "requests"):
                with suppress(sqlite3.DatabaseError):  # Links that are lost can be handed out again.
                    _copy(table, store.db, fresh)
            fill(Store(fresh), store.journal.bodies(), store.journal.length)
            fresh.commit()
            if not session.previewing:
                database.overwrite(store.db, fresh)
        store.forget()
        return Verified(entries=store.journal.length, repaired=True)


def _copy(table: str, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    rows = source.execute(f"SELECT * FROM {table}")
    target.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows.description))})", rows)


def fill(store: Store, bodies: Iterable[bytes], count: int) -> None:
    """Write these entries into an empty file, with all that follows from them."""
    journal = store.journal
    for body in tracked(bodies, "Checking", count):
        journal.append(body)
    store.apply(
        event for entry in tracked(journal.entries(), "Adding up", count) for event in entry.outcome.events
    )
    story: list[Standing] = []
    amend(story, journal.entries())
    store.story.retell(1, tracked(story, "Indexing"), journal.entry(1).at, {})
    Audit(store)
