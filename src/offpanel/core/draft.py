"""Writing on the books. A rule works on a draft, and nothing is kept unless it finishes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Raw

from offpanel.core.amounts import MOST, Amount
from offpanel.core.books import Books, RulesT
from offpanel.core.codec import encode
from offpanel.core.dice import Dice, no_roller
from offpanel.core.entry import NOTHING, Change, Event, Flow, Outcome, Posting, account
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.scratch import Scratch
from offpanel.core.working import Working

MOST_EVENTS = 200_000


class Draft(Books[RulesT]):
    """A scratch copy of the books that notes what is done to it.

    `tell` opens a line of the log; the postings and changes that follow belong to that line.
    """

    def __init__(self, books: Books[RulesT], dice: Dice | None = None, stem: int = 0) -> None:
        self.scratch = Scratch(books.source)
        super().__init__(self.scratch, books.system, books.moment)
        self.dice = dice or Dice(no_roller)
        self.events: list[Event] = []
        self.warnings: list[str] = []
        self._stem = stem
        self._in_chore = False

    @property
    def outcome(self) -> Outcome:
        return Outcome([e for e in self.events if e.text or e.postings or e.changes], self.dice.rolled)

    def new_id(self) -> str:
        """A permanent id, the same each time this entry is decided."""
        assert not self._in_chore, "chores are recomputed, so they make ids from those they were given"
        id = f"{self._stem}.{len(self.scratch.newcomers) + 1}"
        self.scratch.newcomers.add(id)
        return id

    def tell(self, text: str, *about: Character, working: Working | None = None, secret: str = "") -> None:
        """Open a line of the log. Pass every character that it names; only the game master sees `secret`."""
        if len(self.events) >= MOST_EVENTS:
            raise Refusal(f"One entry holds at most {MOST_EVENTS:,} events. Do this in smaller steps.")
        ids = list(dict.fromkeys(character.id for character in about))
        steps = working.steps if working else []
        self.events.append(Event(self.now, text, ids, steps, secret, chore=self._in_chore))

    def warn(self, text: str) -> None:
        """Tell whoever is acting something that they would want to know. It may hold no secret."""
        self.warnings.append(text)

    def post(self, holder: Character, purse: str, amount: Amount, flow: Flow) -> None:
        if not amount:
            return
        rules = self.system.purses[purse]
        before = self.exact_balance(holder, purse)
        if not rules.fractions and amount % 1:
            raise Refusal(f"{holder.name}'s {rules.label} is counted in whole numbers.")
        if before + amount < 0 and not rules.overdraws:
            raise Refusal(f"{holder.name} has {rules.say(before)}, and this takes {rules.say(-amount)}.")
        if not -MOST <= before + amount <= MOST:
            raise Refusal(f"A balance stops at {MOST:,}, and {holder.name}'s {rules.label} would pass that.")
        posting = Posting(account(holder.id, purse), amount, flow)
        self._event(holder.id).postings.append(posting)
        self.scratch.post(posting)

    def move(self, giver: Character, taker: Character, purse: str, amount: Amount, to: str = "") -> None:
        """Transfer between holders, or to another of a holder's purses."""
        self.post(giver, purse, -amount, "moved")
        self.post(taker, to or purse, amount, "moved")

    def put(self, record: Record) -> None:
        """Add a record, or replace the one with its id."""
        self._change(record, Raw(encode(record)))

    def remove(self, record: Record) -> None:
        self._change(record, NOTHING)

    def chore(self, run: Callable[[], object]) -> None:
        """Do something that is nobody's choice. An undo may silently change how it comes out."""
        outer, self._in_chore = self._in_chore, True
        self.tell("")
        run()
        self._in_chore = outer
        self.tell("")

    def tidy(self, since: int = 0) -> None:
        """Let the system bring its running records up to date for everyone in the events from `since`."""
        for id in dict.fromkeys(id for event in self.events[since:] for id in event.about):
            self.chore(partial(self.system.tidy, self, self.character(id)))

    def _change(self, record: Record, after: Raw) -> None:
        old = self.get(type(record), record.id)
        assert old is None or old.owner == record.owner, "to change an owner, remove it and make another"
        before = Raw(encode(old)) if old else NOTHING
        owner = record.id if isinstance(record, Character) else record.owner
        self._event(owner).changes.append(Change(record.kind(), record.id, before, after))
        self.scratch.write(record.kind(), record.id, after)

    def _event(self, owner: str) -> Event:
        if not self.events:
            self.tell("")
        event = self.events[-1]
        if owner and owner not in event.about:
            event.about.append(owner)
        return event


AnyDraft = Draft[Any]
