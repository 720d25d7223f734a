"""A hero's page: FEATs, advancement, money and possessions."""

from msgspec import Struct

from offpanel.core.records import Character
from offpanel.core.text import figure
from offpanel.core.working import Working
from offpanel.systems.faserip import costs, rolls
from offpanel.systems.faserip.advancement import lately_charitable
from offpanel.systems.faserip.feats import stunt_cost, stunt_id, stunt_need
from offpanel.systems.faserip.fund import GAINS, Purpose
from offpanel.systems.faserip.odds import Odds
from offpanel.systems.faserip.planner.karma import PlanKarma
from offpanel.systems.faserip.prices import spare_cash
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import ABILITIES, FUND, KARMA, RP, SCORES, SOCIAL, sheet_of, titled
from offpanel.systems.faserip.showing import profile
from offpanel.systems.faserip.workshop.gear import devices_at_hand, equipped
from offpanel.web.pages import Context, hero_page, part
from offpanel.web.posted import command_from
from offpanel.web.visit import Visit


class Score(Struct, frozen=True):
    key: str
    name: str
    number: int
    rank: str


class Raise(Struct, frozen=True):
    score: Score
    cost: Working
    lack: str
    """Why it cannot be bought now."""


def _scores(books: FaseripBooks, numbers: dict[str, int]) -> list[Score]:
    """Abilities, then powers, then Resources and Popularity."""
    keys = [*ABILITIES, *(key for key in numbers if key not in SCORES), *SOCIAL]
    ladder = books.rules.ladder
    return [
        Score(key, titled(key), numbers[key], ladder.of(numbers[key]).name) for key in keys if key in numbers
    ]


def _raise(books: FaseripBooks, hero: Character, score: Score) -> Raise:
    rules, purpose = books.rules, books.get(Purpose, hero.id)
    rates = rules.advancement[costs.track(score.key)]
    cost = costs.raise_cost(score.number, score.number + 1, rates, rules.ladder)
    if purpose and purpose.name != score.key:
        return Raise(score, cost, "the fund is held")
    if (short := cost.whole - books.balance(hero, KARMA) - books.balance(hero, FUND)) > 0:
        return Raise(score, cost, f"{figure(short)} short")
    uncharitable = score.key == "popularity" and not lately_charitable(books, hero)
    return Raise(score, cost, "takes an act of charity" * uncharitable)


@hero_page
def hero(visit: Visit) -> Context:
    books, chosen = visit.books, visit.chosen
    sheet = profile(books, chosen)
    money = {
        "profile": sheet,
        "hidden_lenders": [c.name for name in sheet.debts for c in books.named(Character, name) if c.hidden],
        "cash": spare_cash(sheet.cash),
        "history": visit.history(chosen, KARMA, *[RP] * bool(sheet.points and sheet.resources)),
    }
    if chosen.is_team:
        return money | {"scores": [], "raises": []}
    return money | _rolling(books, chosen, visit.query.get("using", "")) | _advancing(books, chosen)


def _rolling(books: FaseripBooks, hero: Character, device: str) -> Context:
    devices, feat = devices_at_hand(books, hero), books.get(rolls.Feat, hero.id)
    using = device if device in devices else ""
    sheet = equipped(books, hero, using).sheet
    scores = _scores(books, sheet.numbers)
    return {
        "devices": devices,
        "using": using,
        "scores": scores,
        "powers": list(sheet.powers),
        "open_to_karma": {score.key: score.name for score in scores if score.key not in SOCIAL},
        "first_try": stunt_cost(rolls.KnownStunt(id="", power=""), books.rules.stunts),
        "rolled": feat and rolls.standing(books, feat),
    }


def _advancing(books: FaseripBooks, hero: Character) -> Context:
    scores = _scores(books, sheet_of(books, hero).numbers)
    advances = {score.key: score.name for score in scores}
    gains = {key: gain.capitalize() for key, gain in GAINS.items()}
    return {
        "raises": [_raise(books, hero, score) for score in scores],
        "advances": advances,
        "gains": gains,
        "purposes": advances | gains,
    }


@part
def feat_odds(visit: Visit) -> Context:
    """For any form that rolls. A stunt has its own power, and a suggested colour."""
    values, query = dict(visit.values), visit.query
    if "stunt" in query:
        untried = rolls.KnownStunt(id="", power=query.get("power", ""))
        stunt = visit.books.get(rolls.KnownStunt, stunt_id(visit.chosen, query.get("name", ""))) or untried
        values["ability"] = [stunt.power] if stunt.power else []
        values["need"] = values.get("need") or [stunt_need(stunt, visit.rules.stunts)]
    if not values.get("ability"):
        return {"report": None}
    plan = command_from(PlanKarma, values, visit.system.name)
    assert isinstance(plan, PlanKarma)
    aim = rolls.take_aim(visit.books, visit.chosen, plan.ability, plan.shift, plan.using)
    unaided = Odds(aim.column.name, need=plan.need, intensity=plan.intensity)
    return {"report": visit.ask(unaided if aim.what in SOCIAL else plan)}
