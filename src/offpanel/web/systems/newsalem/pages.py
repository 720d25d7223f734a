"""The hero's page, and the proposals that wait for the game master."""

from typing import cast

from offpanel.core.records import Character
from offpanel.core.refusal import choose
from offpanel.systems.newsalem.inventions import KINDS
from offpanel.systems.newsalem.odds import Need, need
from offpanel.systems.newsalem.proposals import Proposed, proposed
from offpanel.systems.newsalem.rules import DIFFICULTIES, Difficulty
from offpanel.systems.newsalem.sheet import RESOURCES, sheet_of
from offpanel.web.pages import Context, card, hero_page, part
from offpanel.web.visit import Visit

MOST_PROPOSALS = 30


def _gear_tests(visit: Visit, hero: Character) -> tuple[Need, Need]:
    """The usual test for new gear, and the hard one."""
    intelligence, rules = sheet_of(visit.books, hero).intelligence, visit.rules
    return need(intelligence, rules.inventing.test, rules), need(intelligence, "hard", rules)


def _decision(visit: Visit, proposal: Proposed) -> Context:
    hero = visit.books.find(Character, proposal.hero)
    return {
        "proposal": proposal,
        "resources": visit.books.balance(hero, RESOURCES),
        "tests": _gear_tests(visit, hero),
        "mine": visit.acts_for(hero),
    }


@hero_page
def hero(visit: Visit) -> Context:
    character, kind = visit.chosen, visit.query.get("invent")
    return {
        "profile": visit.system.profile(visit.books, character),
        "mine": visit.may("test", {"hero": character.name}),
        "waiting": [_decision(visit, proposal) for proposal in proposed(visit.books, character)],
        "kind": kind if kind in KINDS else "one-shot",
        "gear_tests": _gear_tests(visit, character),
    }


@card("table", who="judge", order=5)
def approvals(visit: Visit) -> Context:
    return {"waiting": [_decision(visit, proposal) for proposal in proposed(visit.books)[:MOST_PROPOSALS]]}


@part
def chance(visit: Visit) -> Context:
    """What the test in the form would need."""
    sheet, asked = sheet_of(visit.books, visit.chosen), visit.query
    score = sheet.charisma if asked.get("characteristic") == "charisma" else sheet.intelligence
    difficulty = cast("Difficulty", choose("difficulty", asked.get("difficulty", "moderate"), DIFFICULTIES))
    return {"need": need(score, difficulty, visit.rules, len(set(visit.values.get("knowledge", ()))))}
