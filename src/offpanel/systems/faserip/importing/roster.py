"""A character's labelled values, whether they come from a roster's row or from a stat block."""

import re
from collections.abc import Callable, Mapping
from functools import partial

from offpanel.core.refusal import Refusal
from offpanel.mechanics.importing.cells import is_blank, names_in, needed, unpacked, whole_in, yes_in
from offpanel.mechanics.importing.harvest import Found
from offpanel.mechanics.importing.importer import Column, Roster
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


def read_values(cells: Mapping[str, str], found: Found, rules: Rules, *, printed_totals: bool = True) -> None:
    rank = partial(rank_number, ladder=rules.ladder, warnings=found.warnings)

    def optional(title: str, read: Callable[[str, str], int]) -> int | None:
        """What cannot be read here is left to the rules' usual value, and kept as it was printed."""
        text = cells.get(title, "")
        try:
            return None if is_blank(text) else read(text.rstrip("* ") or text, title)
        except Refusal:
            found.unreadable(title, text)
            return None

    def popularity(text: str, what: str) -> int:
        if re.match(r"[-\u2212(] ?\d", text):
            return whole_in(text, what, least=-HIGHEST_NUMBER, most=HIGHEST_NUMBER)
        return rank(text, what)

    needed(cells, COLUMNS)
    scores = {ability: rank(cells[titled(ability)], titled(ability)) for ability in ABILITIES}
    others = {"resources": optional("Resources", rank), "popularity": optional("Popularity", popularity)}
    health, karma, robot = (
        optional("Health", whole_in),
        optional("Karma", whole_in),
        optional("Robot", yes_in),
    )
    for title, printed, parts in (("Health", health, PHYSICAL), ("Karma", karma, MENTAL)):
        if printed_totals and printed not in (None, total := sum(scores[ability] for ability in parts)):
            found.warnings.append(
                f"{title} is printed as {printed}, and the abilities' sum is {total}. The printed value is used."
            )
    powers, prose = powers_in(unpacked(cells.get("Powers", "")), rules.ladder, found.warnings)
    found.note("Powers", prose)
    found.sheet = Printed(
        scores=scores | {what: number for what, number in others.items() if number is not None},
        powers=powers,
        talents=tuple(names_in(cells, "Talents", found)),
        contacts=tuple(names_in(cells, "Contacts", found)),
        health=health,
        robot=None if robot is None else bool(robot),
        karma=karma,
        fund=optional("Fund", whole_in),
        rp=optional("RP", whole_in),
    )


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


ROSTER = Roster(COLUMNS, read_values, _cells, derived=("Owns", "Homes"))
