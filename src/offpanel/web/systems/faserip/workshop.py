"""The Workshop page, and the devices on a hero's sheet."""

from offpanel.campaign.access import admitted
from offpanel.core.draft import Draft
from offpanel.core.params import checked
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.systems.faserip import Design, Designs, Invent, Projects, Rules
from offpanel.systems.faserip.karma import pool_of
from offpanel.systems.faserip.sheet import ABILITIES, RP, sheet_of
from offpanel.systems.faserip.wealth import fall_warning
from offpanel.systems.faserip.workshop.gear import MEANINGS, Alien, devices_at_hand
from offpanel.systems.faserip.workshop.parts import NEEDS, VEHICLE, WEAPON, reach
from offpanel.systems.faserip.workshop.records import in_hand
from offpanel.systems.faserip.workshop.status import inventions
from offpanel.web.pages import Context, card, page, part
from offpanel.web.posted import command_from
from offpanel.web.visit import Visit

GROUPS = {"Weapon": NEEDS[WEAPON], "Vehicle": NEEDS[VEHICLE], "Suit or robot": ("armor", *ABILITIES)}
DESIGN_FIELDS = ("abilities", "power", "complexity", "design")


def _menus(rules: Rules) -> dict[str, dict[str, dict[str, str]]]:
    """For each group of abilities, each one's choices: what it sends, and its label."""
    ranks = [rank for rank in rules.ladder.numbered if rank.index and rules.ladder.shifted(rank, -1) != rank]
    return {
        group: {
            ability: {
                f"{ability}={rank}": f"{rank} · {reach(rank.standard, rules) if ability == 'range' else rank.standard}"
                for rank in ranks
            }
            for ability in abilities
        }
        for group, abilities in GROUPS.items()
    }


def _reason(visit: Visit, hero: Character) -> str:
    return str(visit.rules.ladder.of(sheet_of(visit.books, hero).scores["reason"]))


@page("Workshop", icon="wrench", order=40)
def workshop(visit: Visit) -> Context:
    inventors = [character for character in visit.playable if not character.is_team]
    hero = visit.chosen if visit.chosen in inventors else next(iter(inventors), None)
    if hero is None:
        raise Refusal("Only a hero who is in play can invent.")
    projects, designs = visit.ask(Projects()).projects, visit.ask(Designs(hero.name)).designs
    hidden = {name for name in {p.owner for p in projects} if visit.books.find(Character, name).hidden}
    others = [project for project in projects if project.owner != hero.name]
    return {
        "hero": hero,
        "inventors": inventors,
        "reason": _reason(visit, hero),
        "rp": visit.books.balance(hero, RP),
        "warning": fall_warning(visit.books, hero),
        "pool": pool_of(visit.books, hero),
        "teams": [team.name for team in visit.cast if hero.id in (team.members or ())],
        "menus": _menus(visit.rules),
        "sizes": {name: next(iter(size.also), name) for name, size in visit.rules.sizes.items()},
        "designs": designs,
        "models": {f"{hero.name}/{design.name}": design.name for design in designs},
        "own": [project for project in projects if project.owner == hero.name],
        "others": [project for project in others if project.owner not in hidden],
        "covered": [project for project in others if project.owner in hidden],
    }


@part
def estimate(visit: Visit) -> Context:
    """The cost, time and risk of what the drawing board would build."""
    if not any(visit.values.get(field) for field in DESIGN_FIELDS):
        return {"estimate": None}
    typed = command_from(Invent, {**visit.values, "name": ["Draft"]}, visit.system.name)
    invent = admitted(checked(typed), visit.books, visit.hero)
    assert isinstance(invent, Invent)
    reason = _reason(visit, visit.books.character(invent.hero))
    design = Design(reason=reason, workers=invent.workers, kitbash=invent.kitbash, dice=invent.dice)
    estimate = design.estimate(invent.drawn(Draft(visit.books)).parts, visit.rules)
    try:
        outlay = invent.terms(visit.books).outlay(visit.books, estimate.cost_range[1], kitbash=invent.kitbash)
    except Refusal as refusal:
        return {"estimate": estimate, "outlay": "", "obstacle": str(refusal)}
    return {"estimate": estimate, "outlay": outlay, "obstacle": ""}


@card("hero")
def devices(visit: Visit) -> Context:
    books, hero = visit.books, visit.chosen
    if hero.is_team:
        return {"hero": None}
    return {
        "hero": hero,
        "inventions": inventions(books, in_hand(books, hero), hero),
        "aliens": [(alien.name, alien.grasp, MEANINGS[alien.grasp]) for alien in books.all(Alien, hero)],
        "at_hand": devices_at_hand(books, hero),
        "pool": pool_of(books, hero),
    }
