"""One reader's work within one transaction: the way from a command to its report."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, cast

from msgspec import UNSET, Raw
from msgspec.structs import replace

from offpanel import systems
from offpanel.campaign.access import admitted
from offpanel.campaign.pages import Page
from offpanel.campaign.store import Store
from offpanel.campaign.view import Reader
from offpanel.core.books import AnyBooks, Books
from offpanel.core.codec import encode
from offpanel.core.commands import (
    Action,
    AnyAction,
    AnyCommand,
    Calculator,
    Command,
    Query,
    ReceiptT,
    ReportT,
)
from offpanel.core.dates import night_of
from offpanel.core.dice import Dice, Roller, no_roller
from offpanel.core.draft import Draft
from offpanel.core.entry import Entry, Event, Outcome, Tally
from offpanel.core.params import checked, checked_text
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.upload import Upload
from offpanel.mechanics import shared
from offpanel.mechanics.turn import carry_out

ANY_PLAYER = Character(id="")
"""A stand-in, since every hero's player sees the same."""
AMENDMENTS = ("undo", "retcon")
OWN_KINDS = ("new", *AMENDMENTS)
"""The entries that are no action."""


class Errand(Command[ReportT], frozen=True):
    """A command that needs the journal or a file, and not only the books."""

    writes: ClassVar[bool] = False

    def run(self, session: "Session") -> ReportT:
        raise NotImplementedError

    def offer(self, report: ReportT) -> tuple[str, AnyCommand] | None:
        """If this only showed what it would do: the question to ask, and the command that a yes gives."""
        return None


def writes(command: AnyCommand | type[AnyCommand]) -> bool:
    kind = command if isinstance(command, type) else type(command)
    return issubclass(kind, Action) or (issubclass(kind, Errand) and kind.writes)


@cache
def actions_of(system: str) -> dict[str, type[AnyAction]]:
    """Every action that a system's journal can hold, by name."""
    game = systems.load(system)
    commands = [
        command for topics in (shared.COMMANDS, game.commands) for c in topics.values() for command in c
    ]
    return {c.command_name(): c for c in [*commands, *shared.INNER_ACTIONS] if issubclass(c, Action)}


def _no_files(path: str) -> Upload:
    raise Refusal(f"A batch cannot open other files from here. Give {path} to its command directly.")


class Session:
    def __init__(
        self,
        store: Store,
        roller: Roller,
        clock: Callable[[], datetime],
        player: str | None = None,
        read_file: Callable[[str], Upload] | None = None,
    ) -> None:
        self.store = store
        self.system = systems.load(store.system)
        self.books: AnyBooks = Books(store, self.system)
        """The whole truth. What goes to the reader comes from `reader.books`."""
        self.clock = clock
        self.read_file = read_file or _no_files
        self.previewing = False
        self.batching = False
        self.note = ""
        self._roller = roller
        self._discarded = 0
        self.reader = Reader(self.books, None)
        if player is not None:
            self.play(self._hero_called(player))

    @property
    def wrote(self) -> bool:
        """Whether anything but previews has changed the file."""
        return self.store.db.total_changes > self._discarded

    def play(self, hero: Character | None) -> None:
        """Read and act as this hero's player from now on."""
        self.reader = Reader(self.books, hero)

    @contextmanager
    def as_a_player(self) -> Iterator[None]:
        """For what is made to be passed round: even the game master sees only what the players see."""
        hero = self.reader.hero
        self.play(hero or ANY_PLAYER)
        try:
            yield
        finally:
            self.play(hero)

    def do(self, command: Command[ReportT], *, note: str = "") -> ReportT:
        """Check a command, see that this reader may give it, and carry it out."""
        self._check_system(command)
        self.note = checked_text("The note", note, prose=True)
        command = admitted(checked(command), self.reader.books, self.reader.hero)
        if isinstance(command, Action):
            return cast("ReportT", self.act(command))
        if isinstance(command, Query):
            return cast("ReportT", command.answer(self.reader.books))
        if isinstance(command, Calculator):
            return cast("ReportT", command.calculate(self.books.rules))
        return cast("Errand[ReportT]", command).run(self)

    def preview(self, command: Command[ReportT], *, note: str = "") -> ReportT:
        """What `do` would report. Nothing is kept."""
        outer, self.previewing = self.previewing, True
        self.store.db.execute("SAVEPOINT preview")
        kept = self.store.db.total_changes - self._discarded
        try:
            return self.do(command, note=note)
        finally:
            if self.store.db.in_transaction:
                self.store.db.execute("ROLLBACK TO preview")
                self.store.db.execute("RELEASE preview")
            self._discarded = self.store.db.total_changes - kept
            self.store.forget()
            self.previewing = outer
            self.play(self.reader.hero)

    def act(self, action: Action[ReceiptT]) -> ReceiptT:
        """Decide an admitted action, and make it an entry."""
        # A preview keeps nothing, and nor does a batch that a player has built to fail on a bad roll.
        unsure = self.previewing or (self.batching and self.reader.hero is not None)
        if unsure and action.reveals:
            raise Refusal(
                f"{action.command_name()} can reveal a secret, so it has no preview. Do it on its own."
            )
        action = action.prepare(self.books)
        dice = Dice(no_roller if unsure else self._roller)
        draft = Draft(self.books, dice, self.store.journal.length + 1)
        receipt = carry_out(action, draft)
        page = self.append(action, draft.outcome)
        receipt = replace(receipt, warnings=[*receipt.warnings, *draft.warnings])
        return self.receipt(receipt, page.entry, page.opening)

    def append(self, command: AnyCommand, outcome: Outcome) -> Page:
        entry = self.entry(command, outcome)
        page = self.store.story.append(entry, self.store.tally)
        self.store.write(entry)
        return page

    def entry(self, command: AnyCommand, outcome: Outcome, **more: Any) -> Entry:
        """The next entry of the journal, not yet written."""
        real, hero = self.clock(), self.reader.hero
        usual: dict[str, Any] = {
            "number": self.store.journal.length + 1,
            "kind": command.command_name(),
            "action": Raw(encode(command)),
            "at": outcome.events[0].at if outcome.events else self.books.now,
            "real": real,
            "night": night_of(real),
            "actor": hero.id if hero else "",
            "note": self.note,
        }
        return Entry(**(usual | more), outcome=outcome)

    def receipt(self, receipt: ReceiptT, entry: Entry, opening: dict[str, Tally]) -> ReceiptT:
        """A receipt for an entry just written, as this reader may see it."""
        self.play(self.reader.hero)
        return replace(
            receipt,
            entry=UNSET if self.reader.hero or self.previewing else entry.number,
            date=self.books.now.date(),
            lines=[line for _, line in self.reader.lines(entry.outcome.events, opening)],
        )

    def openings(self, events: Iterable[Event]) -> dict[str, Tally]:
        return {p.account: self.store.tally(p.account) for event in events for p in event.postings}

    def _hero_called(self, name: str) -> Character:
        hero = Reader(self.books, ANY_PLAYER).books.find(Character, name)
        if hero.is_team:
            raise Refusal(f"{hero.name} is a team. Play as one of its members.")
        return hero

    def _check_system(self, command: AnyCommand) -> None:
        home = systems.home_of(command)
        if home and home != self.system.name:
            raise Refusal(
                f"{command.command_name()} is a {home} command, and this campaign plays {self.system.name}."
            )
