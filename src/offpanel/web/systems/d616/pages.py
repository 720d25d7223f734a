"""The hero's page, the fight, the odds, and what the Table adds."""

from offpanel.systems.d616.advice import advise
from offpanel.systems.d616.initiative import order_of
from offpanel.systems.d616.rolls import Roll
from offpanel.systems.d616.sheet import KARMA
from offpanel.systems.d616.standing import standing
from offpanel.web.pages import Context, card, hero_page, page
from offpanel.web.visit import Visit

MOST_ROLLS = 12


def _open_roll(visit: Visit, roll: Roll) -> Context:
    foe = visit.books.character(roll.aim.foe) if roll.aim else None
    rolled = standing(visit.books, roll)
    return {
        "roll": rolled,
        "bought": advise(roll.dice, roll.bonus, roll.needs, 1) if rolled.can_buy_edge else None,
        "mine": visit.acts_for(visit.books.character(roll.owner)),
        "foe_has_karma": foe is not None and visit.books.balance(foe, KARMA) > 0,
    }


@hero_page
def hero(visit: Visit) -> Context:
    character, roll = visit.chosen, visit.books.get(Roll, visit.chosen.id)
    return {
        "profile": visit.system.profile(visit.books, character),
        "mine": visit.may("check", {"hero": character.name}),
        "open": _open_roll(visit, roll) if roll else None,
        "foes": [other.name for other in visit.cast if other.id != character.id],
        "attacking": visit.query.get("roll") != "check",
    }


@page("Fight", icon="bolt", order=30)
def fight(visit: Visit) -> Context:
    rolls = (visit.books.get(Roll, character.id) for character in visit.playable)
    # Only the rolls that wait for someone: for a reroll, or for the Narrator to say whom they were against.
    waiting = [r for r in rolls if r and (r.edges or (r.purpose == "attack" and not r.aim and visit.judge))]
    return {"order": order_of(visit.books), "waiting": [_open_roll(visit, r) for r in waiting[:MOST_ROLLS]]}


@page("Odds", icon="chart", order=65)
def odds(visit: Visit) -> Context:
    return {}


@card("table", order=10)
def initiative(visit: Visit) -> Context:
    # The Table is often on a screen that everyone can see. The Fight page has the villains too.
    known = {hero.name for hero in visit.heroes}
    return {"order": [turn for turn in order_of(visit.books) if turn.name in known]}


@card("table", who="judge", order=20)
def rest(visit: Visit) -> Context:
    return {}
