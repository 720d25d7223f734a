"""A campaign, as a Python program uses it."""

import datetime as dt
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Self

from offpanel import systems
from offpanel.campaign import database
from offpanel.campaign.access import Forbidden
from offpanel.campaign.session import Session, writes
from offpanel.campaign.store import Store
from offpanel.core.commands import AnyCommand, Command, ReportT
from offpanel.core.dates import checked_date, midnight, spoken
from offpanel.core.draft import Draft
from offpanel.core.records import CAMPAIGN, Clock
from offpanel.core.reports import Receipt
from offpanel.core.system import AnySystem
from offpanel.core.upload import Upload
from offpanel.mechanics.house_rules import AdoptRules


def local_time() -> dt.datetime:
    return dt.datetime.now().astimezone()


class _Begin(Command[Receipt], frozen=True, tag="new"):
    system: str
    date: dt.date


class Campaign:
    """One campaign file. It is opened afresh for each call, so there is nothing to close.

    `seed` makes the dice repeatable. `clock` gives the real time, which decides the game night.
    `read_file` lets the lines of a batch name other files.
    """

    def __init__(
        self,
        path: str | PathLike[str],
        *,
        seed: int | None = None,
        clock: Callable[[], dt.datetime] = local_time,
        read_file: Callable[[str], Upload] | None = None,
    ) -> None:
        self.path = Path(path)
        self.clock = clock
        self.read_file = read_file
        self.player: str | None = None
        self._rng = SystemRandom() if seed is None else Random(seed)

    @classmethod
    def create(
        cls,
        path: str | PathLike[str],
        system: str,
        *,
        date: dt.date | None = None,
        rules: str | Upload | None = None,
        seed: int | None = None,
        clock: Callable[[], dt.datetime] = local_time,
    ) -> Self:
        """Start a campaign in a new file. `rules` is a preset's name or a file of house rules."""
        campaign, game = cls(path, seed=seed, clock=clock), systems.load(system)
        start = midnight(checked_date(date or clock().date()))
        with database.creation(campaign.path, game) as db:
            session = campaign._session(Store(db))
            draft = Draft(session.books)
            draft.moment = start
            draft.tell(f"A {game.title} campaign begins on {spoken(start)}")
            draft.put(Clock(id=CAMPAIGN, start=start, now=start))
            session.append(_Begin(game.name, start.date()), draft.outcome)
            if rules:
                session.do(AdoptRules(rules) if isinstance(rules, str) else AdoptRules(file=rules))
        return campaign

    @property
    def system(self) -> AnySystem:
        with database.transaction(self.path, write=False) as db:
            return systems.load(Store(db).system)

    def as_player(self, hero: str) -> Self:
        """The same campaign, showing and allowing only what that hero's player may see and do."""
        campaign = copy(self)
        campaign.player = hero
        return campaign

    def do(self, command: Command[ReportT], *, note: str = "") -> ReportT:
        """Carry out an action or answer a question. A Refusal means that nothing changed."""
        with self.session(write=writes(command)) as session:
            return session.do(command, note=note)

    def preview(self, command: Command[ReportT]) -> ReportT:
        """What `do` would report, with nothing kept. A roll has no preview unless its dice are given."""
        with self.session(write=writes(command)) as session:
            return session.preview(command)

    def batch(self, commands: Iterable[AnyCommand]) -> list[Any]:
        """Carry out all of these or none. Each action is an entry of its own."""
        with self.session() as session:
            session.batching = True
            return [session.do(command) for command in commands]

    def backup(self, target: str | PathLike[str] | None = None) -> Path:
        """Copy the campaign to a new file, even while it is in use. By default it goes in the user's data folder."""
        from offpanel.campaign import backups

        if self.player is not None:
            raise Forbidden(
                f"A backup holds every secret, so only the {self.system.game_master} can take one."
            )
        usual = f"{self.clock():%Y-%m-%d-%H%M%S}{database.SUFFIX}"
        path = Path(target) if target else backups.backup_folder(self.path) / usual
        path = path / f"{self.path.stem}-{usual}" if path.is_dir() else path
        backups.back_up(self.path, path)
        return path

    @contextmanager
    def session(self, *, write: bool = True) -> Iterator[Session]:
        """One transaction. What is done in it is kept only if the block finishes."""
        with database.transaction(self.path, write=write) as db:
            session = self._session(Store(db))
            yield session
            if not session.wrote:
                db.rollback()  # Even an empty commit would make a sync folder send the file again.

    def _session(self, store: Store) -> Session:
        return Session(
            store, lambda sides: self._rng.randint(1, sides), self.clock, self.player, self.read_file
        )
