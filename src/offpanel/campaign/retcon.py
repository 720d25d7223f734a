"""Changing the past, and letting all that came after it follow."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Annotated, Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from offpanel.campaign.access import admitted
from offpanel.campaign.replay import Replay, same_choice
from offpanel.campaign.session import Errand, Session, actions_of
from offpanel.campaign.undo import described, standing_page
from offpanel.core.amounts import Amount
from offpanel.core.blocks import Block, Table, Text
from offpanel.core.books import AnyBooks
from offpanel.core.codec import convert
from offpanel.core.commands import AnyAction, AnyCommand, Who
from offpanel.core.dice import Roller
from offpanel.core.entry import balance_of
from offpanel.core.params import Arg, Opt, checked, records_named
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Receipt
from offpanel.core.text import figure, signed
from offpanel.mechanics.shared import INNER_ACTIONS


class Difference(Struct, frozen=True):
    name: str
    purse: str
    label: str
    before: Amount
    after: Amount


class Consequence(Struct, frozen=True):
    entry: int
    text: str


class Retold(Receipt, frozen=True, kw_only=True):
    written: bool
    balances: list[Difference]
    different: list[Consequence]
    """Later actions that come out another way."""
    impossible: list[Consequence]
    """Later actions that can no longer happen."""

    def blocks(self) -> Iterator[Block]:
        yield from (Text(line.text) for line in self.lines if not line.movements)
        rows = [
            [d.name, d.label, figure(d.before), figure(d.after), signed(d.after - d.before)]
            for d in self.balances
        ]
        yield (
            Table(["Who", "Balance", "Was", "Becomes", "Change"], rows, figures=[2, 3, 4])
            if rows
            else Text("No balance changes.")
        )
        yield from (Text(consequence.text) for consequence in self.different)
        yield from (Text(consequence.text, "warning") for consequence in self.impossible)
        if not self.written:
            yield Text("This is a preview: nothing is written until it is confirmed.", "faint")


class Retcon(Errand[Retold], frozen=True, tag="retcon"):
    """Replace, remove or insert an entry in the past. Later entries are decided again.

    They keep their dice and the house rules of their own day. Without --yes this only shows what
    would change. With no command after the number, the entry is removed.

    Example: retcon 12 -- wait 2w
    Example: retcon 12 --insert --yes -- retire Anvil
    """

    who: ClassVar[Who] = "judge"
    writes: ClassVar[bool] = True
    entry: Annotated[int, Arg("Its number in the log", least=1)]
    action: Annotated[Any, Arg("What happened instead", nested=True)] = None
    insert: Annotated[bool, Opt("Put the action before that entry, and keep the entry")] = False
    drop_impossible: Annotated[bool, Opt("Also remove later entries that can no longer happen")] = False
    yes: Annotated[bool, Opt("Write it")] = False

    def run(self, session: Session) -> Retold:
        if not self.yes and not session.previewing:
            return session.preview(self, note=session.note)
        target = standing_page(session, self.entry)
        if target.entry.amends and not self.insert:
            raise Refusal(f"Entry {self.entry} is itself a correction. To take it back, undo it.")
        if self.insert and self.action is None:
            raise Refusal("Say what to insert: retcon N --insert -- COMMAND.")
        replay = Replay(session, target.place, _steady_roller(session))
        if not self.insert:
            replay.strike(target, "Written out")
        if self.action is not None:
            replay.insert(self._action(replay.books, session.books), target, replacing=not self.insert)
        different, impossible = self._play_on(replay)
        if impossible and self.yes and not self.drop_impossible:
            raise Refusal(f"{impossible[0].text} Add --drop-impossible to remove it too.")
        retold = Retold(
            written=not session.previewing,
            balances=sorted(_differences(replay), key=lambda difference: (difference.name, difference.purse)),
            different=different,
            impossible=impossible,
        )
        return session.receipt(retold, *replay.write(replace(self, action=None)))

    def offer(self, report: Retold) -> tuple[str, AnyCommand] | None:
        if self.yes:
            return None
        question = "Write it, and drop what is impossible?" if report.impossible else "Write it?"
        return question, replace(self, yes=True, drop_impossible=bool(report.impossible))

    def _action(self, then: AnyBooks, now: AnyBooks) -> AnyAction:
        name = self.action.get("command") if isinstance(self.action, dict) else None
        kind = actions_of(now.system.name).get(str(name))
        if kind is None or kind in INNER_ACTIONS:
            raise Refusal("A retcon takes a command that changes the books, such as adjust or wait.")
        try:
            action = checked(convert(self.action, kind))
        except msgspec.ValidationError as error:
            raise Refusal(f"{name} cannot take that: {error}.") from None
        # Today's names come first, since two characters may have had one name in turn.
        with suppress(Refusal):
            named = admitted(action, now, None)
            if all(then.get(kind, id) for _, kind, id in records_named(named)):
                return named.prepare(then)
        try:
            action = admitted(action, then, None)
        except Refusal as refusal:
            raise Refusal(f"As things stood before entry {self.entry}: {refusal}") from None
        return action.prepare(then)

    def _play_on(self, replay: Replay) -> tuple[list[Consequence], list[Consequence]]:
        different, impossible = [], []
        for page in replay.pages():
            number = page.entry.number
            if not page.counts or (number == self.entry and not self.insert):
                continue
            try:
                if not same_choice(page.outcome, replay.again(page)):
                    different.append(Consequence(number, f"Then {described(page)} comes out differently."))
            except Refusal as refusal:
                replay.strike(page, "Dropped")
                impossible.append(Consequence(number, f"Then {described(page)} is impossible: {refusal}"))
        return different, impossible


def _steady_roller(session: Session) -> Roller:
    """Dice for rolls that the new past needs, which fall the same way in a preview and in the writing."""
    last = session.store.journal.entry(session.store.journal.length)
    rng = Random(f"{last.number} {last.real.isoformat()}")
    return lambda sides: rng.randint(1, sides)


def _differences(replay: Replay) -> Iterator[Difference]:
    store, purses = replay.session.store, replay.session.system.purses
    for account, tally in replay.scratch.tallies.items():
        before, after = balance_of(store.tally(account)), balance_of(tally)
        if before != after:
            owner, _, purse = account.partition(":")
            yield Difference(replay.name(owner), purse, purses[purse].label, before, after)
