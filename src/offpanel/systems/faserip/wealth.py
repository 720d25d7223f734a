"""Resources week by week: income, the maximum, arrears, and rising and falling in rank."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dates import WEEK, next_weekly, spoken
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.system import Due
from offpanel.core.text import counted, figure
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip.karma import pay_karma
from offpanel.systems.faserip.ranks import Rank
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, Income, Rules
from offpanel.systems.faserip.sheet import ARREARS, RP, Sheet, sheet_of

PAYDAY, BILLS = 10, 20
"""The order of a day's chores."""
NO_INCOME = Income(weekly=0, maximum=0, least_cash=0, most_cash=0)


class Means(Struct, frozen=True):
    """What a Resources rank provides."""

    rank: Rank
    weekly: int
    maximum: int | None
    cash: tuple[int, int]

    def room(self, rp: int, wanted: int) -> int:
        """How much of a sum fits in a purse that holds `rp`."""
        return wanted if self.maximum is None else max(0, min(wanted, self.maximum - rp))


class Streak(Record, frozen=True, kw_only=True, tag="streak"):
    """A hero's run of weeks at the rank that it is named for. It has the hero's id."""

    full_since: datetime | None = None
    weeks_full: int = 0
    weeks_broke: int = 0
    can_rise: bool = False


def means_at(rank: Rank, rules: Rules) -> Means:
    at_or_below = reversed(rules.ladder.ranks[: rank.index + 1])
    row = next((rules.incomes[r.name] for r in at_or_below if r.name in rules.incomes), NO_INCOME)
    return Means(
        rank, row.weekly, None if row.maximum == "unlimited" else row.maximum, (row.least_cash, row.most_cash)
    )


def means_of(books: FaseripBooks, holder: Character) -> Means:
    sheet = books.get(Sheet, holder.id)
    if sheet is None:
        raise Refusal(f"{holder.name} has no Resources of its own. The Judge can give it some, with `edit`.")
    return means_at(books.rules.ladder.of(sheet.scores["resources"]), books.rules)


def streak_of(books: FaseripBooks, hero: Character) -> Streak:
    """A streak holds only for the rank at which it began."""
    rank, streak = means_of(books, hero).rank.name, books.get(Streak, hero.id)
    return streak if streak and streak.name == rank else Streak(id=hero.id, owner=hero.id, name=rank)


def higher_rank(rank: Rank, rules: Rules) -> Rank | None:
    """The rank to which saving can raise this one."""
    can_rise = 0 < rank.index < rules.ladder.rank(rules.resources.highest_by_saving).index
    return rules.ladder.ranks[rank.index + 1] if can_rise and _streaks_count(rules) else None


def lower_rank(rank: Rank, rules: Rules) -> Rank | None:
    can_fall = rank > rules.ladder.rank(rules.resources.lowest_by_spending)
    return rules.ladder.ranks[rank.index - 1] if can_fall and _streaks_count(rules) else None


def _streaks_count(rules: Rules) -> bool:
    return rules.resources.points and rules.resources.rise_and_fall


def watch_purse(books: FaseripDraft, hero: Character) -> None:
    """Note when a purse fills or dips, since a streak takes whole weeks at the maximum."""
    if hero.is_team:
        return
    streak = streak_of(books, hero)
    full = hero.status == "active" and _is_full(books, hero)
    _keep(books, replace(streak, full_since=(streak.full_since or books.now) if full else None))


def _is_full(books: FaseripBooks, hero: Character) -> bool:
    maximum = means_of(books, hero).maximum
    return maximum is not None and books.balance(hero, RP) >= maximum


def _keep(books: FaseripDraft, streak: Streak) -> None:
    if streak != books.get(Streak, streak.id):
        books.put(streak)


def paydays(books: FaseripBooks, holders: list[Character]) -> Iterator[Due]:
    closing = next_weekly(books.start, books.now)
    for holder in holders:
        if not holder.is_team or books.get(Sheet, holder.id):
            text = f"Payday: {figure(means_of(books, holder).weekly)} RP"
            yield Due(closing, PAYDAY, text, holder, partial(close_week, holder=holder))


def close_week(books: FaseripDraft, holder: Character) -> None:
    if not holder.is_team:
        _judge_streaks(books, holder)
    means = means_of(books, holder)
    if means.weekly:
        income = Working([Step(f"income at {means.rank}", means.weekly)])
        if capped := means.weekly - means.room(books.balance(holder, RP), means.weekly):
            income = income.then(Step(f"lost to the maximum of {means.maximum:,}", -capped))
        books.tell(f"Payday for {holder.name}", holder, working=income)
        books.post(holder, RP, income.total, "earned")
    if paid := min(books.balance(holder, ARREARS), books.balance(holder, RP)):
        books.tell(f"{holder.name} pays arrears", holder)
        books.post(holder, RP, -paid, "spent")
        books.post(holder, ARREARS, -paid, "spent")


def _judge_streaks(books: FaseripDraft, hero: Character) -> None:
    rules, old, rank = books.rules, streak_of(books, hero), means_of(books, hero).rank
    higher, lower, to_rise = higher_rank(rank, rules), lower_rank(rank, rules), rules.resources.weeks_to_rise
    whole_week = old.full_since is not None and old.full_since <= books.now - WEEK and _is_full(books, hero)
    weeks_full = min(old.weeks_full + 1, to_rise) if higher and whole_week else 0
    streak = replace(
        old,
        weeks_full=weeks_full,
        can_rise=weeks_full == to_rise or (old.can_rise and not rules.resources.rise_lapses),
        weeks_broke=old.weeks_broke + 1 if lower and not books.balance(hero, RP) else 0,
    )
    _keep(books, streak)
    if streak.can_rise and not old.can_rise:
        books.tell(f"{hero.name} has saved for {counted(to_rise, 'week')}, and can rise to {higher}", hero)
    if lower and streak.weeks_broke:
        broke = f"{hero.name} has been broke for {counted(streak.weeks_broke, 'week')}"
        if streak.weeks_broke >= rules.resources.weeks_to_fall:
            books.tell(f"{broke}, and falls to {lower} Resources", hero)
            books.put(sheet_of(books, hero).changed("resources", lower.standard))
        elif warning := fall_warning(books, hero):
            books.tell(f"{broke}. {warning}", hero)


def bill(books: FaseripDraft, payer: Character, amount: int) -> None:
    """Take what must be paid. What the purse cannot cover becomes arrears."""
    paid = min(amount, books.balance(payer, RP))
    books.post(payer, RP, -paid, "spent")
    books.post(payer, ARREARS, amount - paid, "lost")


def fall_warning(books: FaseripBooks, hero: Character) -> str:
    """What to tell a hero who is one empty week from losing a rank."""
    lower = None if hero.is_team else lower_rank(means_of(books, hero).rank, books.rules)
    if not lower or streak_of(books, hero).weeks_broke + 1 < books.rules.resources.weeks_to_fall:
        return ""
    closing = spoken(next_weekly(books.start, books.now))
    return (
        f"With 0 RP when the week closes on {closing}, Resources fall to {lower}. Keeping 1 RP prevents it."
    )


class Promote(Action[Receipt], frozen=True, tag="promote"):
    """Rise to the next Resources rank, after three whole weeks at the maximum.

    It costs Karma equal to the present Resources number.

    Example: promote Volt
    """

    who: ClassVar[Who] = "player"
    hero: Actor

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, rules = books.character(self.hero), books.rules
        sheet, means = sheet_of(books, hero), means_of(books, hero)
        higher, streak = higher_rank(means.rank, rules), streak_of(books, hero)
        if higher is None:
            why = (
                f"raise {means.rank} Resources"
                if _streaks_count(rules)
                else "raise Resources under these house rules"
            )
            raise Refusal(f"Saving cannot {why}. Karma can, with `advance`.")
        if not streak.can_rise:
            raise Refusal(
                f"Rising takes {counted(rules.resources.weeks_to_rise, 'whole week')} in a row at the maximum "
                f"of {figure(means.maximum or 0)} RP, and {hero.name} has {streak.weeks_full}."
            )
        cost = Working([Step("the present Resources number", sheet.scores["resources"])])
        books.tell(f"{hero.name} rises to {higher} Resources", hero, working=cost)
        pay_karma(books, hero, cost.whole, "rising")
        books.put(sheet.changed("resources", higher.standard))
        return DONE
