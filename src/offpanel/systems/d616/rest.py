"""Karma earned and spent, and the rest and sleep that restore a character."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated, ClassVar

from offpanel.core.commands import Action, Who
from offpanel.core.dates import spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, counted, figure
from offpanel.core.working import Step, Working
from offpanel.mechanics.calendar import pass_time
from offpanel.mechanics.characters import Actor, distinct
from offpanel.systems.d616 import scores
from offpanel.systems.d616.rules import VITALS, D616Draft
from offpanel.systems.d616.sheet import KARMA, sheet_of
from offpanel.systems.d616.vitals import Reason, condition, missing, shift

MOST_HOURS = 1000
Resters = Annotated[Sequence[str], Arg("Who, if not everyone in play", names=Character)]


def spend_karma(books: D616Draft, hero: Character, points: int = 1) -> None:
    held = books.balance(hero, KARMA)
    if held < points:
        base = scores.base_karma(sheet_of(books, hero), books.rules).whole
        more = f"A night's sleep brings it to {base}." if base >= points else "The Narrator can award more."
        raise Refusal(f"{hero.name} has {figure(held)} Karma, and this takes {figure(points)}. {more}")
    books.post(hero, KARMA, -points, "spent")


class ChangeKarma(Action[Receipt], frozen=True, tag="karma"):
    """Award, spend or take away Karma. To spend it on a recorded roll, use `reroll`, `hinder` or `recover`.

    Example: karma Spark --gain 1 --reason "caught the bus, and everyone in it"
    Example: karma Spark --spend 1
    """

    who: ClassVar[Who] = "player"
    follows_roll: ClassVar[bool] = True  # Karma won in the middle of a roll can still be spent on it.
    hero: Actor
    gain: Annotated[int, Opt("Karma earned", judge=True)] = 0
    spend: Annotated[int, Opt("Karma spent")] = 0
    lose: Annotated[int, Opt("Karma taken away, down to 0", judge=True)] = 0
    reason: Reason = ""

    def decide(self, books: D616Draft) -> Receipt:
        hero, why = books.character(self.hero), because(self.reason)
        if not (self.gain or self.spend or self.lose):
            raise Refusal("Say how much Karma to gain, spend or lose: 1 or more.")
        if self.gain:
            books.tell(f"{hero.name} earns {figure(self.gain)} Karma{why}", hero)
            books.post(hero, KARMA, self.gain, "earned")
        if self.spend:
            books.tell(f"{hero.name} spends {figure(self.spend)} Karma{why}", hero)
            spend_karma(books, hero, self.spend)
        if self.lose:
            lost = min(self.lose, books.balance(hero, KARMA))
            books.tell(f"{hero.name} loses {figure(lost)} Karma{why}", hero)
            books.post(hero, KARMA, -lost, "lost")
        return DONE


def _take_time(books: D616Draft, ids: Sequence[str], hours: int, *, asleep: bool) -> None:
    resters = distinct(books, ids) if ids else books.in_play()
    until = books.now + dt.timedelta(hours=hours)
    books.tell(f"{counted(hours, 'hour')} of {'sleep' if asleep else 'rest'}, to {spoken(until)}")
    pass_time(books, until)

    def restore() -> None:
        for character in resters:
            if condition(books, character, "health") != "killed":
                _mend(books, character, hours, asleep=asleep)
                if asleep and hours >= books.rules.rest.night:
                    _reset_karma(books, character)

    # As a chore, so that a night's sleep does not stand in the way of undoing the day before.
    books.chore(restore)


def _mend(books: D616Draft, character: Character, hours: int, *, asleep: bool) -> None:
    rules, rank = books.rules.rest, sheet_of(books, character).rank
    rate, state = (rules.asleep, "asleep") if asleep else (rules.awake, "awake")
    earned = Working([Step(f"rank {rank} x {counted(hours, 'hour')}", rank * hours)])
    if rate != 1:
        earned = earned.then(Step(state, rate, "x"))
    for vital in VITALS:
        short = missing(books, character, vital)
        mends = rules.mends_shattered or condition(books, character, vital) != "shattered"
        if short and rate and mends:
            working = earned.then(Step("all that was lost", short, "=")) if short < earned.whole else earned
            books.tell(f"{character.name} regains {vital.title()}", character, working=working)
            shift(books, character, vital, working.whole)


def _reset_karma(books: D616Draft, character: Character) -> None:
    base = scores.base_karma(sheet_of(books, character), books.rules).whole
    change = base - books.balance(character, KARMA)
    if change > 0 or (change < 0 and not books.rules.karma.keep_surplus):
        books.tell(f"{character.name} wakes with {base} Karma", character)
        # Not "earned", or whoever spends most would lead in `earnings`.
        books.post(character, KARMA, change, "adjusted" if change > 0 else "lost")


class Rest(Action[Receipt], frozen=True, tag="rest"):
    """Let hours pass in rest. Each restores a character's rank in Health and in Focus.

    Example: rest 3
    Example: rest 1 Spark
    """

    hours: Annotated[int, Arg("How many hours", least=1, most=MOST_HOURS)]
    characters: Resters = ()

    def decide(self, books: D616Draft) -> Receipt:
        _take_time(books, self.characters, self.hours, asleep=False)
        return DONE


class Sleep(Action[Receipt], frozen=True, tag="sleep"):
    """Let a night pass in sleep. It restores twice as much as rest, and sets Karma back to its base.

    Example: sleep
    Example: sleep Spark --hours 3
    """

    characters: Resters = ()
    hours: Annotated[int | None, Opt("How long, if not a full night", least=1, most=MOST_HOURS)] = None

    def decide(self, books: D616Draft) -> Receipt:
        night = books.rules.rest.night
        _take_time(books, self.characters, self.hours or night, asleep=True)
        if self.hours and self.hours < night:
            books.warn(f"Karma stays as it was: it takes {counted(night, 'hour')} of sleep to reset.")
        return DONE
