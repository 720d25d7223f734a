"""A group's old log, written into the books as dated lines, with nothing counted twice."""

import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from datetime import date
from hashlib import blake2b
from itertools import accumulate
from typing import cast

from offpanel.core.amounts import Amount
from offpanel.core.dates import DAY, midnight, spoken
from offpanel.core.entry import Flow
from offpanel.core.params import MOST_PROSE
from offpanel.core.records import Record
from offpanel.core.refusal import Refusal
from offpanel.core.text import counted, folded, shortened, tidied
from offpanel.mechanics.importing.arrivals import Balances, Merge, Past, Skipped
from offpanel.mechanics.importing.importer import Account

OPENING = re.compile(
    r"(?:starting|opening|initial)(?: (?:balance|total|karma|rp|xp|gp|gold|money|cash|funds|resources))?"
    r"|(?:balance )?(?:brought|carried) (?:forward|over)"
)
LOSS = re.compile(r"\b(?:loss|lost|penalty)\b")


class Remembered(Record, frozen=True, kw_only=True, tag="imported rows"):
    """The rows that one import wrote into the purse that it is named for."""

    rows: tuple[str, ...]

    def masked(self, books: object) -> None:
        return None


def past_of(
    row: int,
    purse: str,
    amount: Amount,
    day: date | None,
    kind: str,
    note: str,
    played: str,
    extras: Sequence[str] = (),
) -> Past:
    """A row, told the same way whether it comes from a spreadsheet or from within a Foundry actor."""
    words = tidied(": ".join(dict.fromkeys(filter(None, [kind, note]))))
    asides = "; ".join([*[f"played {played}"] * bool(played), *extras])
    opens = amount >= 0 and any(OPENING.fullmatch(folded(text)) for text in (kind, note))
    flow: Flow | None = "opening" if opens else "lost" if amount < 0 and LOSS.search(folded(kind)) else None
    text = tidied(f"{words} ({asides})") if asides else words
    return Past(row, purse, amount, day, shortened(text, MOST_PROSE), flow)


def _in_order(rows: Sequence[Past]) -> list[Past]:
    """Oldest first. Rows without a date stay where they are among the rest."""
    days = [past.day for past in rows if past.day]
    newest_first = len(set(days)) > 1 and days == sorted(days, reverse=True)
    ordered = list(reversed(rows) if newest_first else rows)
    return sorted(ordered, key=lambda past: past.day or date.min) if len(days) == len(rows) else ordered


def _fingerprint(past: Past) -> str:
    return blake2b(f"{past.day} {past.amount} {folded(past.text)}".encode(), digest_size=6).hexdigest()


class History:
    """One character's rows for one purse."""

    def __init__(self, merge: Merge, account: Account) -> None:
        self.merge, self.books, self.character = merge, merge.books, merge.character
        self.account = account
        self.purse = self.books.system.purses[account.purse]
        self.earlier = [r for r in self.books.all(Remembered, self.character) if r.name == account.purse]

    @property
    def balance(self) -> Amount:
        return self.books.exact_balance(self.character, self.account.purse)

    def write(self, logged: Sequence[Past], balances: Balances | None) -> None:
        rows = list(self._fresh(_in_order(logged)))
        if len(rows) < len(logged):
            self.merge.warnings.append(
                f"Left out, since an earlier import has them: {counted(len(logged) - len(rows), 'row')}."
            )
        if not rows:
            return
        before, name = self.balance, self.character.name
        if balances == "keep":
            self._write_counted(rows)
        else:
            rows = self._write_added(rows, confirmed=balances == "add")
        change = "which already counted them" if balances == "keep" else f"from {self.purse.say(before)}"
        # The entry must end on today's date, for the story to go on from.
        told = f"After {counted(len(rows), 'row')} of history, {name} has {self.purse.say(self.balance)}, {change}"
        self.books.tell(told, self.character)
        self.merge.summaries.append(f"{told}.")
        marks = tuple(map(_fingerprint, rows))
        self.books.put(
            Remembered(id=self.books.new_id(), owner=self.character.id, name=self.account.purse, rows=marks)
        )

    def _fresh(self, rows: Sequence[Past]) -> Iterator[Past]:
        seen = Counter(mark for record in self.earlier for mark in record.rows)
        for past in rows:
            seen[mark := _fingerprint(past)] -= 1
            if seen[mark] < 0:
                yield past

    def _write_added(self, rows: list[Past], *, confirmed: bool) -> list[Past]:
        opening = self.books.total(self.character, self.account.purse, "opening")
        if rows[0].flow == "opening" and not self.earlier:
            first, rest = rows[0], rows[1:]
            self._post(first, max(first.amount - opening, -self.balance), "opening")
            return [first, *self._post_covered(rest)]
        if not (confirmed or self.earlier or opening in (0, self.account.usual(self.books, self.character))):
            raise Refusal(
                f"{self.character.name} came into the books with {self.purse.say(opening)}, which may already "
                f"count this log's {self.purse.say(sum(past.amount for past in rows))}. If it does, "
                "set --balances to keep. To add the log to it, set --balances to add."
            )
        return self._post_covered(rows)

    def _post_covered(self, rows: list[Past]) -> list[Past]:
        """A spreadsheet can dip below 0 and a purse cannot, so a cost waits for the rows that cover it."""
        posted: list[Past] = []
        waiting: deque[Past] = deque()
        for past in rows:
            (waiting.append if self.balance + past.amount < 0 else waiting.appendleft)(past)
            while waiting and self.balance + waiting[0].amount >= 0:
                posted.append(waiting.popleft())
                self._post_row(posted[-1])
        for past in waiting:
            if self.balance + past.amount >= 0:
                posted.append(past)
                self._post_row(past)
            else:
                cost, left = self.purse.say(-past.amount), self.purse.say(self.balance)
                reason = f"It takes {cost}, and the log leaves only {left}."
                self.merge.skipped.append(Skipped(past.row, reason, self.character.name))
        return posted

    def _write_counted(self, rows: list[Past]) -> None:
        """The rows tell how the opening balance came about, so they take its place from their first day."""
        books, character, purse = self.books, self.character, self.account.purse
        name, label = character.name, self.purse.label
        totals = list(accumulate(past.amount for past in rows))
        spent = -sum(past.amount for past in rows if past.amount < 0) if self.account.lifetime else 0
        opening = books.total(character, purse, "opening")
        opening += books.total(character, purse, "spent") if self.account.lifetime else 0
        # No balance may dip below 0 on the way, so what the rows need beyond it is lent to them.
        needed = totals[-1] - min(0, *totals)
        short = max(0, needed - opening)
        played = max(0, needed - short - self.balance)
        days = [past.day for past in rows if past.day] or [books.now.date()]
        after = max(max(days) + DAY, books.start.date()) if all(past.day for past in rows) else None
        if played:
            self._line(f"What {name} has used since is set aside", None, adjusted=played)
        makes_way = f"{name}'s starting {label} makes way for its history"
        self._line(makes_way, min(days), spent=spent, opening=short - totals[-1] - spent)
        for past in rows:
            self._post_row(past)
        if short:
            self._line(f"{name} came into the books with less than that comes to", after, adjusted=-short)
        if played:
            self._line(f"What {name} has used since is counted again", None, adjusted=-played)

    def _post_row(self, past: Past) -> None:
        self._post(past, past.amount, past.flow or ("earned" if past.amount > 0 else "spent"))

    def _post(self, past: Past, amount: Amount, flow: Flow) -> None:
        text = f"{self.character.name}: {past.text or f'{self.purse.label} from the old log'}"
        if past.day and past.day > self.books.now.date():
            text += f" (dated {spoken(past.day)})"
            self.merge.warnings.append("Rows dated after the campaign's today are entered as of today.")
        self._line(text, past.day, **{flow: amount})

    def _line(self, text: str, day: date | None, **amounts: Amount) -> None:
        """A line with these flows, on its own day if that is past."""
        books, moment = self.books, self.books.moment
        if day and day < books.now.date():
            books.moment = midnight(day)
        books.tell(text, self.character)
        for flow, amount in amounts.items():
            books.post(self.character, self.account.purse, amount, cast("Flow", flow))
        books.moment = moment
