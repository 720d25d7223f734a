"""Carrying out one action on a draft."""

from collections.abc import Iterator
from functools import partial

from offpanel.core.commands import Action, AnyAction, ReceiptT
from offpanel.core.draft import AnyDraft
from offpanel.core.params import records_named
from offpanel.core.records import Character


def carry_out(action: Action[ReceiptT], books: AnyDraft) -> ReceiptT:
    """Decide an action whose names are already ids, along with all that follows from any action."""
    since = len(books.events)
    if not action.follows_roll:
        for actor in _actors(action, books):
            books.chore(partial(let_roll_stand, books, actor))
    receipt = action.decide(books)
    books.tidy(since)
    return receipt


def let_roll_stand(books: AnyDraft, roller: str) -> None:
    if books.system.open_roll and (roll := books.get(books.system.open_roll, roller)):
        books.remove(roll)


def let_rolls_stand(books: AnyDraft) -> None:
    for roll in books.all(books.system.open_roll) if books.system.open_roll else ():
        books.remove(roll)


def _actors(action: AnyAction, books: AnyDraft) -> Iterator[str]:
    for param, kind, id in records_named(action):
        if param.own:
            yield id if kind is Character else books.need(kind, id).owner
