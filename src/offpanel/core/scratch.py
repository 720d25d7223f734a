"""A scratch copy of the books, which costs only as much as is written on it."""

from collections import defaultdict
from datetime import datetime

from msgspec import Raw, Struct

from offpanel.core.books import R, Source
from offpanel.core.codec import decode
from offpanel.core.entry import NOTHING, Event, Posting, Tally, posted
from offpanel.core.piles import Pile
from offpanel.core.records import Character
from offpanel.core.text import folded


class Label(Struct, frozen=True):
    """The fields by which a record of any kind is looked up."""

    owner: str = ""
    name: str = ""


class Scratch(Source):
    """Changes laid over a source, which stays as it was."""

    def __init__(self, base: Source) -> None:
        self.base = base
        self.tallies: dict[str, Tally] = {}
        self.records: defaultdict[str, dict[str, Raw]] = defaultdict(dict)
        self.newcomers: set[str] = set()
        """The ids that were made here. The source need not be asked about them, or about what they own."""
        self._by_owner: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
        self._by_name: defaultdict[tuple[str, str], set[str]] = defaultdict(set)

    def post(self, posting: Posting, sign: int = 1) -> None:
        self.tallies[posting.account] = posted(self.tally(posting.account), posting, sign)

    def write(self, kind: str, id: str, body: Raw) -> None:
        self.records[kind][id] = body
        if body != NOTHING:
            label = decode(body, Label)
            self._by_owner[kind, label.owner].add(id)
            if label.name:
                self._by_name[kind, folded(label.name)].add(id)

    def apply(self, event: Event) -> None:
        for posting in event.postings:
            self.post(posting)
        for change in event.changes:
            self.write(change.kind, change.id, change.after)

    def revert(self, event: Event) -> None:
        for posting in event.postings:
            self.post(posting, -1)
        for change in reversed(event.changes):
            self.write(change.kind, change.id, change.before)

    def tally(self, account: str) -> Tally:
        if account in self.tallies:
            return self.tallies[account]
        return {} if account.partition(":")[0] in self.newcomers else self.base.tally(account)

    def get(self, kind: type[R], id: str) -> R | None:
        body = self.records[kind.kind()].get(id)
        if body is None:
            return None if id in self.newcomers else self.base.get(kind, id)
        return None if body == NOTHING else decode(body, kind)

    def all(self, kind: type[R], owner: str | None) -> list[R]:
        ids = set(self.records[kind.kind()]) if owner is None else self._by_owner[kind.kind(), owner]
        below = [] if owner in self.newcomers else self.base.all(kind, owner)
        return [r for r in self._merged(kind, below, ids) if owner in (None, r.owner)]

    def named(self, kind: type[R], folded_name: str) -> list[R]:
        ids = self._by_name[kind.kind(), folded_name]
        merged = self._merged(kind, self.base.named(kind, folded_name), ids)
        return [record for record in merged if folded(record.name) == folded_name]

    def pile(self, pile: Pile[R], owner: str, rows: slice) -> tuple[list[R], int]:
        below, _ = self.base.pile(pile, owner, slice(None))
        merged = self._merged(pile.kind, below, self._by_owner[pile.kind.kind(), owner])
        return pile.among((record for record in merged if record.owner == owner), rows)

    def cast(self) -> list[Character]:
        merged = self._merged(Character, self.base.cast(), set(self.records[Character.kind()]))
        return [character for character in merged if character.in_cast]

    def as_of(self, moment: datetime) -> Source:
        return self.base.as_of(moment)

    def _merged(self, kind: type[R], below: list[R], ids: set[str]) -> list[R]:
        written = self.records[kind.kind()]
        return [
            *(record for record in below if record.id not in written),
            *(decode(written[id], kind) for id in ids if written[id] != NOTHING),
        ]
