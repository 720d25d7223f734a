"""What one reader may see. This is the only place where secrets are removed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import cast

from msgspec import UNSET

from offpanel.core.amounts import Amount, exact
from offpanel.core.books import SOMEONE, AnyBooks, Books, R, Source
from offpanel.core.entry import Event, Tally, balance_of
from offpanel.core.piles import Pile
from offpanel.core.records import Character
from offpanel.core.reports import Line, Movement
from offpanel.core.text import listed


class PlayerView:
    """The books without hidden characters, their things, or any record's secret fields."""

    def __init__(self, books: AnyBooks, present: "PlayerView | None" = None) -> None:
        self._books = books
        self._present = present
        self._seen: dict[str, bool] = {"": True}

    def sees(self, id: str) -> bool:
        if id not in self._seen:
            character = self._books.get(Character, id)
            # The past hides whoever is hidden now, as the log does.
            shown_now = self._present is None or self._present.sees(id)
            self._seen[id] = character is not None and not character.hidden and shown_now
        return self._seen[id]

    def tally(self, account: str) -> Tally:
        return self._books.source.tally(account) if self.sees(account.partition(":")[0]) else {}

    def get(self, kind: type[R], id: str) -> R | None:
        return next(iter(self._masked([self._books.get(kind, id)])), None)

    def all(self, kind: type[R], owner: str | None) -> list[R]:
        if kind is Character:
            return cast("list[R]", self.cast())
        return self._masked(self._books.source.all(kind, owner))

    def named(self, kind: type[R], folded_name: str) -> list[R]:
        return self._masked(self._books.source.named(kind, folded_name))

    def pile(self, pile: Pile[R], owner: str, rows: slice) -> tuple[list[R], int]:
        records, total = self._books.source.pile(pile, owner, rows) if self.sees(owner) else ([], 0)
        return self._masked(records), total

    def cast(self) -> list[Character]:
        return self._masked(self._books.source.cast())

    def headcount(self) -> int:
        return len(self.cast())

    def as_of(self, moment: datetime) -> Source:
        past = Books(self._books.source.as_of(moment), self._books.system, moment)
        return PlayerView(past, self._present or self)

    def _masked(self, records: Iterable[R | None]) -> list[R]:
        masked = (record.masked(self._books) for record in records if record and self.sees(record.owner))
        return [r for r in masked if r and (not isinstance(r, Character) or self.sees(r.id))]


class Reader:
    """The game master, or the player of one hero."""

    def __init__(self, books: AnyBooks, hero: Character | None) -> None:
        self.hero = hero
        self._player = PlayerView(books) if hero else None
        self.books: AnyBooks = Books(self._player, books.system) if self._player else books
        self._characters: dict[str, Character | None] = {}

    def sees(self, id: str) -> bool:
        return self._player is None or self._player.sees(id)

    def sees_all_of(self, events: Iterable[Event]) -> bool:
        """Whether an entry's own business, apart from its chores, involves nobody hidden."""
        return all(self.sees(id) for event in events if not event.chore for id in event.about)

    def lines(
        self, events: Iterable[Event], opening: dict[str, Tally], about: str = ""
    ) -> Iterator[tuple[Event, Line]]:
        """The events that this reader may know of, or those about one character.

        They have running balances for the accounts whose start `opening` gives.
        """
        moved: defaultdict[str, Amount] = defaultdict(int)
        purses = self.books.system.purses
        for event in events:
            wanted, movements = not about or about in event.about, []
            for posting in event.postings:
                moved[posting.account] += posting.amount
                if wanted and self.sees(posting.owner):
                    start = opening.get(posting.account)
                    balance = None if start is None else exact(balance_of(start) + moved[posting.account])
                    name, label = self._name(posting.owner), purses[posting.purse].label
                    movements.append(Movement(name, posting.purse, label, posting.amount, balance))
            if not wanted:
                continue
            if not all(map(self.sees, event.about)):
                if movements:
                    names = listed(dict.fromkeys(movement.name for movement in movements))
                    yield event, Line(event.at, f"{names}: dealings with {SOMEONE}", [], movements)
            elif event.text or movements:
                secret = event.secret if event.secret and not self.hero else UNSET
                off_panel = any(map(self._hidden, event.about)) or UNSET
                yield event, Line(event.at, event.text, event.working, movements, secret, off_panel)

    def _name(self, id: str) -> str:
        character = self._character(id)
        return character.name if character else ""

    def _hidden(self, id: str) -> bool:
        character = self._character(id)
        return character is None or character.hidden

    def _character(self, id: str) -> Character | None:
        if id not in self._characters:
            self._characters[id] = self.books.get(Character, id)
        return self._characters[id]
