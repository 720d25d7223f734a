"""Deciding the past again, on a scratch copy. Undo and retcon are both this."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Raw

from offpanel.campaign.database import stored
from offpanel.campaign.pages import Page, Standing, amend
from offpanel.campaign.session import Session, actions_of
from offpanel.core.books import AnyBooks, Books
from offpanel.core.codec import encode
from offpanel.core.commands import AnyAction, AnyCommand
from offpanel.core.dice import Dice, Roller
from offpanel.core.draft import Draft
from offpanel.core.entry import Amendment, Change, Entry, Event, Outcome, Posting, Tally
from offpanel.core.records import Character
from offpanel.core.scratch import Scratch
from offpanel.mechanics.turn import carry_out


class Replay:
    """The books wound back to just before a page, to be played forward differently and then written."""

    def __init__(self, session: Session, first: int, roller: Roller) -> None:
        self.session = session
        self.story = session.store.story
        self.first = first
        self.scratch = Scratch(session.store)
        self.books: AnyBooks = Books(self.scratch, session.system)
        self.amendment = Amendment()
        self._roller = roller
        self._standings: list[Standing] = []
        self._told: list[Event] = []
        self._inserted: list[Entry] = []
        for page in self.story.pages(first=first, backwards=True):
            self._standings.append(page.standing)
            for event in reversed(page.happened):
                self.scratch.revert(event)
        self._standings.reverse()
        self._start = self.books.now
        self._opening = dict(self.scratch.tallies)

    def pages(self) -> Iterator[Page]:
        return self.story.pages(first=self.first)

    def strike(self, page: Page, verb: str) -> None:
        self.amendment.strikes.append(page.entry.number)
        if not page.entry.amends:
            self._mention(page.outcome, verb)

    def restore(self, page: Page) -> None:
        self.amendment.restores.append(page.entry.number)
        if not page.entry.amends:
            self._mention(page.outcome, "Restored")

    def _mention(self, outcome: Outcome, verb: str) -> None:
        """Say in the amendment's own entry what it did, line by line, so each reader sees only their part."""
        now = self.session.books.now
        self._told += [
            Event(now, f"{verb}: {e.text}", e.about) for e in outcome.events if e.text and not e.chore
        ]

    def again(self, page: Page) -> Outcome:
        """Decide an entry again with its recorded dice. If it is refused, the books stay as they were."""
        entry = page.entry
        action = stored(entry.action, actions_of(self.session.system.name)[entry.kind])
        outcome = self._decide(action, page, entry.stem or entry.number)
        if outcome != page.outcome:
            self.amendment.revised[entry.number] = outcome
        return outcome

    def insert(self, action: AnyAction, page: Page, *, replacing: bool) -> None:
        """Write a new action into the past, just before a page. A replacement inherits its ids and dice."""
        number = self.session.store.journal.length + 1
        stem = (page.entry.stem or page.entry.number) if replacing else 0
        outcome = self._decide(action, page if replacing else None, stem or number)
        # The journal's sums count each change once, and the amendment's difference will hold this one's.
        self._inserted.append(self.session.entry(action, Outcome(), before=page.entry.number, stem=stem))
        self.amendment.restores.append(number)
        self.amendment.revised[number] = outcome
        self._mention(outcome, "Written in")

    def write(self, command: AnyCommand) -> tuple[Entry, dict[str, Tally]]:
        """Append the difference, and return its entry with the accounts as they stood before."""
        session = self.session
        for entry in self._inserted:
            session.store.write(entry)
        events = [*self._told, *self._difference()]
        opening = session.openings(events)
        entry = session.entry(command, Outcome(events), amends=self.amendment)
        session.store.write(entry)
        amend(self._standings, [*self._inserted, entry])
        untouched = {
            account: opening.get(account, session.store.tally(account)) for account in self.scratch.tallies
        }
        self.story.retell(self.first, self._standings, self._start, untouched | self._opening)
        return entry, opening

    def _decide(self, action: AnyAction, old: Page | None, stem: int) -> Outcome:
        # The dice first rolled come first: an earlier retcon may have left no use for some of them.
        recorded = (old.entry.outcome.dice, old.outcome.dice) if old else ()
        draft = Draft(self.books, Dice(self._roller, *recorded), stem)
        carry_out(action, draft)
        outcome = draft.outcome
        for event in outcome.events:
            self.scratch.apply(event)
        return outcome

    def _difference(self) -> Iterator[Event]:
        store, now = self.session.store, self.session.books.now
        postings: dict[str, list[Posting]] = {}
        for account, new in sorted(self.scratch.tallies.items()):
            old = store.tally(account)
            for flow in sorted(old | new):
                if change := new.get(flow, 0) - old.get(flow, 0):
                    posting = Posting(account, change, flow)
                    postings.setdefault(posting.owner, []).append(posting)
        names = {owner: self.name(owner) for owner in postings}
        for owner in sorted(postings, key=names.__getitem__):
            # Gains first, so that no running balance dips below 0 on the way.
            ordered = sorted(postings[owner], key=lambda posting: (posting.account, posting.amount < 0))
            yield Event(now, f"{names[owner]}'s books are put right", [owner], postings=ordered, chore=True)
        changes = [
            Change(kind, id, store.body(kind, id), body)
            for kind, bodies in self.scratch.records.items()
            for id, body in bodies.items()
            if body != store.body(kind, id)
        ]
        yield Event(now, changes=changes, chore=True)

    def name(self, id: str) -> str:
        """A character's name in the new story or, if they are written out of it, in the old."""
        return (self.books.get(Character, id) or self.session.books.character(id)).name


def same_choice(old: Outcome, new: Outcome) -> bool:
    """Whether an action came out the same: its dice, its postings and each field that it set. Chores may differ."""
    if old == new:
        return True
    (old_postings, old_changes), (new_postings, new_changes) = _substance(old), _substance(new)
    if (old.dice, old_postings, old_changes.keys()) != (new.dice, new_postings, new_changes.keys()):
        return False
    return all(_same_edit(*old_changes[key], *new_changes[key]) for key in old_changes)


def _substance(outcome: Outcome) -> tuple[Sequence[Posting], dict[tuple[str, str], list[Any]]]:
    read: Callable[[Raw], Any] = msgspec.json.decode
    events = [event for event in outcome.events if not event.chore]
    edits: dict[tuple[str, str], list[Any]] = {}
    for change in (change for event in events for change in event.changes):
        edits.setdefault((change.kind, change.id), [read(change.before), None])[1] = read(change.after)
    return [posting for event in events for posting in event.postings], edits


def _same_edit(old_before: Any, old_after: Any, new_before: Any, new_after: Any) -> bool:
    if old_after == new_after or (old_before == old_after and new_before == new_after):
        return True
    sides = old_before, old_after, new_before, new_after
    if isinstance(old_after, dict) and isinstance(new_after, dict):
        tables = [side if isinstance(side, dict) else {} for side in sides]
        return all(_same_edit(*(table.get(key) for table in tables)) for key in set().union(*tables))
    # What is empty is not stored.
    if all(side is None or isinstance(side, list) for side in sides):
        return _added_and_removed(old_before, old_after) == _added_and_removed(new_before, new_after)
    if all(side is None or type(side) is int for side in sides):
        return bool((old_after or 0) - (old_before or 0) == (new_after or 0) - (new_before or 0))
    return False


def _added_and_removed(before: list[Any] | None, after: list[Any] | None) -> list[Counter[bytes]]:
    had, has = (Counter(map(encode, side or ())) for side in (before, after))
    return [has - had, had - has]
