"""A hero's page: FEATs, advancement, money and possessions."""

from msgspec import Struct

from offpanel.core.records import Character
from offpanel.core.working import Working
from offpanel.systems.faserip import costs, rolls
from offpanel.systems.faserip.feats import column_of, rollable
from offpanel.systems.faserip.fund import GAINS
from offpanel.systems.faserip.odds import Odds
from offpanel.systems.faserip.planner.karma import PlanKarma
from offpanel.systems.faserip.profile import profile
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import ABILITIES, KARMA, RP, SCORES, sheet_of, titled
from offpanel.systems.faserip.workshop.gear import equipped
from offpanel.web.pages import Context, hero_page, part
from offpanel.web.posted import command_from
from offpanel.web.visit import Visit

UNTOUCHED_BY_KARMA = ("resources", "popularity")


class Score(Struct, frozen=True):
    key: str
    name: str
    number: int
    rank: str


class Raise(Struct, frozen=True):
    score: Score
    cost: Working


def _scores(books: FaseripBooks, numbers: dict[str, int]) -> list[Score]:
    """Abilities, then powers, then Resources and Popularity."""
    keys = [*ABILITIES, *(key for key in numbers if key not in SCORES), *UNTOUCHED_BY_KARMA]
    ladder = books.rules.ladder
    return [
        Score(key, titled(key), numbers[key], ladder.of(numbers[key]).name) for key in keys if key in numbers
    ]


def _raises(books: FaseripBooks, hero: Character) -> list[Raise]:
    rules = books.rules
    return [
        Raise(
            s, costs.raise_cost(s.number, s.number + 1, rules.advancement[costs.track(s.key)], rules.ladder)
        )
        for s in _scores(books, sheet_of(books, hero).numbers)
    ]


@hero_page
def hero(visit: Visit) -> Context:
    books, chosen = visit.books, visit.chosen
    sheet, feat = profile(books, chosen), books.get(rolls.Feat, chosen.id)
    raises = [] if chosen.is_team else _raises(books, chosen)
    advances = {step.score.key: step.score.name for step in raises}
    return {
        "profile": sheet,
        "scores": [] if chosen.is_team else _scores(books, equipped(books, chosen)[0].numbers),
        "rolled": feat and rolls.standing(books, feat),
        "raises": raises,
        "at_hand": sheet.karma + (sheet.pool_karma if feat and feat.pool else 0),
        "advances": advances,
        "purposes": advances | {key: gain.capitalize() for key, gain in GAINS.items()},
        "history": visit.history(chosen, KARMA, *[RP] * bool(sheet.points and sheet.resources)),
    }


@part
def feat_odds(visit: Visit) -> Context:
    if "ability" not in visit.query:
        return {"report": None}
    plan = command_from(PlanKarma, visit.values, visit.system.name)
    assert isinstance(plan, PlanKarma)
    what = rollable(visit.books, visit.chosen, plan.ability, plan.using)
    if what not in UNTOUCHED_BY_KARMA:
        return {"report": visit.ask(plan), "karma": True}
    column = column_of(visit.books, visit.chosen, what, using=plan.using)
    return {"report": visit.ask(Odds(column.name, plan.shift, plan.need, plan.intensity)), "karma": False}
