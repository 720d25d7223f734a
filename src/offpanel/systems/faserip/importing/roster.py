"""A character's labelled values, whether they come from a roster's row or from a stat block."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from offpanel.core.params import MOST_LETTERS
from offpanel.core.refusal import Refusal
from offpanel.core.text import listed, shortened
from offpanel.mechanics.cells import is_blank, items_in, unpacked, whole_in, yes_in
from offpanel.mechanics.harvest import Found, printable
from offpanel.mechanics.importer import Column, Roster
from offpanel.systems.faserip.importing.printed import Printed
from offpanel.systems.faserip.importing.values import powers_in, rank_number
from offpanel.systems.faserip.profile import Profile
from offpanel.systems.faserip.ranks import HIGHEST_NUMBER
from offpanel.systems.faserip.rules import Rules
from offpanel.systems.faserip.sheet import ABILITIES, MENTAL, PHYSICAL, titled

COLUMNS = (
    Column("Fighting", ("F", "Fight", "Fgt"), required=True, example="Gd"),
    Column("Agility", ("A", "Agi", "Agl"), required=True, example="Ex"),
    Column("Strength", ("S", "Str"), required=True, example="Ty"),
    Column("Endurance", ("E", "End"), required=True, example="Rm"),
    Column("Reason", ("R", "Reasoning", "Rea", "Rsn"), required=True, example="Ex"),
    Column("Intuition", ("I", "Int"), required=True, example="Gd(14)"),
    Column("Psyche", ("P", "Psy"), required=True, example="Ty"),
    Column("Health", ("H",), example="66"),
    Column("Karma", ("K",), example="40"),
    Column("Resources", ("Res", "Resource"), example="Gd"),
    Column("Popularity", ("Pop",), example="5"),
    Column("RP", ("Resource Points",)),
    Column("Fund", ("Advancement fund", "Karma set aside")),
    Column("Robot"),
    Column("Powers", ("Known Powers",), example="Lightning: Rm; Flight: Gd"),
    Column("Talents", example="Electronics; Pilot"),
    Column("Contacts", example="Captain Okafor"),
)


def read_values(cells: Mapping[str, str], found: Found, rules: Rules) -> None:
    rank = partial(rank_number, ladder=rules.ladder, warnings=found.warnings)

    def optional(title: str, read: Callable[[str, str], int]) -> int | None:
        """What cannot be read here is left to the rules' usual value, and kept as it was printed."""
        text = cells.get(title, "")
        try:
            return None if is_blank(text) else read(text.rstrip("* ") or text, title)
        except Refusal:
            found.note(f"Printed {title}", text)
            found.warnings.append(
                f'{title} is "{shortened(text)}", which is not one value. It is kept as a note.'
            )
            return None

    def popularity(text: str, what: str) -> int:
        if re.match(r"[-\u2212(] ?\d", text):
            return whole_in(text, what, least=-HIGHEST_NUMBER, most=HIGHEST_NUMBER)
        return rank(text, what)

    if missing := [titled(ability) for ability in ABILITIES if titled(ability) not in cells]:
        raise Refusal("It has no abilities." if len(missing) == 7 else f"It has no {listed(missing, 'or')}.")
    scores = {ability: rank(cells[titled(ability)], titled(ability)) for ability in ABILITIES}
    others = {"resources": optional("Resources", rank), "popularity": optional("Popularity", popularity)}
    health, karma, robot = (
        optional("Health", whole_in),
        optional("Karma", whole_in),
        optional("Robot", yes_in),
    )
    for title, printed, parts in (("Health", health, PHYSICAL), ("Karma", karma, MENTAL)):
        if printed not in (None, total := sum(scores[ability] for ability in parts)):
            found.warnings.append(
                f"{title} is printed as {printed}, and the abilities' sum is {total}. The printed value is used."
            )
    powers, prose = powers_in(unpacked(cells.get("Powers", "")), rules.ladder, found.warnings)
    found.note("Powers", prose)
    found.sheet = Printed(
        scores=scores | {what: number for what, number in others.items() if number is not None},
        powers=powers,
        talents=_names(cells, "Talents", found),
        contacts=_names(cells, "Contacts", found),
        health=health,
        robot=None if robot is None else bool(robot),
        karma=karma,
        fund=optional("Fund", whole_in),
        rp=optional("RP", whole_in),
    )


def _names(cells: Mapping[str, str], title: str, found: Found) -> tuple[str, ...]:
    # Scraped rosters write a set of names as a dict of ones.
    names = items_in(re.sub(r"(?m): 1$", "", printable(unpacked(cells.get(title, "")))))
    found.note(title, "\n".join(name for name in names if len(name) > MOST_LETTERS))
    return tuple(name for name in names if len(name) <= MOST_LETTERS)


def _cells(profile: Profile) -> dict[str, object]:
    return {
        **{titled(ability): number for ability, number in profile.abilities.items()},
        "Health": profile.health if profile.abilities else "",
        "Karma": profile.karma,
        "Resources": f"{profile.resources} ({profile.resources_number})" if profile.resources else "",
        "Popularity": profile.popularity,
        "RP": profile.rp,
        "Fund": profile.fund,
        "Robot": "yes" if profile.robot else "",
        "Powers": "\n".join(f"{power}: {profile.ranks[power]} ({n})" for power, n in profile.powers.items()),
        "Talents": "; ".join(profile.talents),
        "Contacts": "; ".join(profile.contacts),
        "Owns": "; ".join(map(str, profile.possessions)),
        "Homes": "\n".join(map(str, profile.homes)),
    }


ROSTER = Roster(COLUMNS, read_values, _cells)
