"""d616 characters from rosters and Foundry."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.text import squashed
from offpanel.mechanics.importing.actors import at, list_at, prose_at, text_at
from offpanel.mechanics.importing.arrivals import Merge
from offpanel.mechanics.importing.cells import ZERO, is_blank, names_in, needed, whole_in, yes_in
from offpanel.mechanics.importing.harvest import Found, as_name
from offpanel.mechanics.importing.importer import Account, Column, Foundry, Importer, Roster
from offpanel.systems.d616 import scores
from offpanel.systems.d616.maxima import enrol, full_values, revise
from offpanel.systems.d616.profile import Profile
from offpanel.systems.d616.rules import ABILITIES, AVERAGE, MOST_SCORE, VITALS, D616Draft, Rules
from offpanel.systems.d616.sheet import (
    HIGHEST_RANK,
    KARMA,
    MOST_LISTED,
    Sheet,
    equipped,
    name_and_level,
    oddities,
    sheet_of,
    stem,
)

SHORT = dict(zip(ABILITIES, ("mle", "agl", "res", "vig", "ego", "log"), strict=True))
COLUMNS = (
    Column("Rank", required=True, example="4"),
    *(
        Column(ability.title(), (ability[0], SHORT[ability]), required=True, example=score)
        for ability, score in zip(ABILITIES, "573304", strict=True)
    ),
    *(Column(title, (f"Current {title}",)) for title in ("Health", "Focus", "Karma")),
    Column("Size", example=AVERAGE),
    Column("Heroic", example="yes"),
    Column("Powers", example="Mighty 1; Speed Run"),
    Column("Traits", example="Battle Ready"),
    Column("Weapons", ("Weapon",), example="knife; Ray gun=agility+1"),
)
TOPICS = {
    "codename": "Codename",
    "realname": "Real name",
    "teams": "Teams",
    "base": "Base",
    "history": "History",
}


class Written(Struct, frozen=True, omit_defaults=True):
    sheet: Sheet
    current: dict[str, int] = {}
    """Health, Focus and Karma, where the file gives them."""
    unsaid: tuple[str, ...] = ()
    """Of size and heroic, those that the file does not give."""


def _read(cells: Mapping[str, str], lists: Mapping[str, list[str]], found: Found, rules: Rules) -> None:
    needed(cells, COLUMNS)
    if len(lists["Weapons"]) > MOST_LISTED:
        raise Refusal(f"A sheet lists at most {MOST_LISTED} weapons.")
    sheet = Sheet(
        id="",
        rank=whole_in(cells["Rank"], "Rank", least=1, most=HIGHEST_RANK),
        abilities={
            a: whole_in(cells[a.title()], a.title(), least=-MOST_SCORE, most=MOST_SCORE) for a in ABILITIES
        },
        heroic=yes_in(cells.get("Heroic", "yes"), "Heroic"),
    )
    found.warnings += oddities(sheet, rules)
    sheet = equipped(sheet, rules, found.warnings, powers=lists["Powers"], traits=lists["Traits"])
    extras = [("Size", cells.get("Size", "")), *(("Weapons", weapon) for weapon in lists["Weapons"])]
    for title, text in extras:
        try:
            size, weapons = (text, []) if title == "Size" else ("", [text])
            if squashed(size) != AVERAGE:
                sheet = equipped(sheet, rules, found.warnings, size=size, weapons=weapons)
        except Refusal as refusal:
            found.note(title, text)
            found.warnings.append(f"{refusal} It is kept as a note, and changes no score.")
    unsaid = ["size"] * ("Size" not in cells and sheet.size == AVERAGE) + ["heroic"] * ("Heroic" not in cells)
    found.sheet = Written(sheet, _current(cells, sheet, found, rules), tuple(unsaid))


def _current(cells: Mapping[str, str], sheet: Sheet, found: Found, rules: Rules) -> dict[str, int]:
    current = {}
    for purse, usual in full_values(sheet, rules).items():
        title, text = purse.title(), cells.get(purse.title(), "")
        if is_blank(text):
            continue
        try:
            least = 0 if purse == KARMA else -usual
            number = whole_in(re.sub(rf" ?/ ?{usual}$|\*$", "", text), title, least=least, most=10**6)
        except Refusal:
            found.unreadable(title, text)
            continue
        if number > usual and purse != KARMA:
            found.note(f"Printed {title}", text)
            found.warnings.append(
                f"{title} is given as {number}, above the rules' {usual}. It is kept as a note."
            )
            continue
        if number != usual:
            found.warnings.append(
                f"{title} is given as {number} and the rules give {usual}, so it is taken as current."
            )
        current[purse] = number
    return current


def read_row(cells: Mapping[str, str], found: Found, rules: Rules) -> None:
    _read(
        cells,
        {title: names_in(cells, title, found) for title in ("Powers", "Traits", "Weapons")},
        found,
        rules,
    )


def read_actor(actor: Any, found: Found, rules: Rules) -> None:
    system = at(actor, "system")
    lists: dict[str, list[str]] = {"Powers": [], "Traits": [], "Weapons": []}
    cells = {ability.title(): text_at(system, f"abilities.{SHORT[ability]}.value") for ability in ABILITIES}
    cells |= {
        "Rank": text_at(system, "attributes.rank.value"),
        "Size": text_at(system, "size"),
        "Heroic": "no",
    }
    # A sheet on which nobody has filled these in has 0 for them all.
    if not all(ZERO.fullmatch(text_at(system, f"{vital}.value") or "0") for vital in VITALS):
        cells |= {purse.title(): text_at(system, f"{purse}.value") for purse in (*VITALS, KARMA)}
    for item in list_at(actor, "items"):
        title, name = f"{text_at(item, 'type').capitalize() or 'Item'}s", as_name(text_at(item, "name"))
        if title == "Tags" and squashed(name) == "heroic":
            cells["Heroic"] = "yes"
        elif title in lists and name:
            lists[title].append(_weapon(name, at(item, "system")) if title == "Weapons" else name)
        else:
            found.note(title, name)
    for key, topic in TOPICS.items():
        found.note(topic, prose_at(system, key))
    _read({title: text for title, text in cells.items() if text}, lists, found, rules)


def _weapon(name: str, system: Any) -> str:
    """With its own bonus, if it states one. Otherwise the rules may know it by name."""
    bonus = re.fullmatch(r"\+?([1-9]\d?)", text_at(system, "damageMultiplierBonus"))
    attacks = {"close": "melee", "ranged": "agility"}
    ability = attacks.get(text_at(system, "attackKind") or text_at(system, "kind"))
    if text_at(system, "attackTarget") == "agl":
        ability = "agility"
    return f"{name.replace('=', ' ')}={ability}+{bonus[1]}" if bonus and ability else name


def settle(books: D616Draft, character: Character, written: Written, merge: Merge) -> None:
    if merge.new:
        enrol(books, character, written.sheet, written.current)
        return
    old, offered = sheet_of(books, character), written.sheet
    powers = {stem(power): power for power in old.powers}
    for power in offered.powers:
        name, level = name_and_level(power)
        held = name_and_level(powers.get(stem(power), power))[1]
        if merge.raised(name, held or 0, level or 0) == (level or 0):
            powers[stem(power)] = power
    new = replace(
        old,
        rank=merge.raised("Rank", old.rank, offered.rank),
        abilities={a: merge.raised(a.title(), old.abilities[a], offered.abilities[a]) for a in ABILITIES},
        powers=tuple(powers.values()),
        traits=tuple({stem(trait): trait for trait in (*old.traits, *offered.traits)}.values()),
        weapons=tuple({squashed(w.name): w for w in (*old.weapons, *offered.weapons)}.values()),
        size=old.size if "size" in written.unsaid else offered.size,
        heroic=old.heroic if "heroic" in written.unsaid else offered.heroic,
    )
    if new != old:
        revise(books, character, new)
    for purse, amount in written.current.items():
        merge.balance(purse, amount)


def _cells(profile: Profile) -> dict[str, object]:
    sheet = profile.derived
    return {
        "Rank": profile.rank,
        **{ability.title(): score for ability, score in sheet.abilities.items()},
        "Health": profile.current_health,
        "Focus": profile.current_focus,
        "Karma": profile.karma,
        "Size": sheet.size,
        "Heroic": "yes" if sheet.heroic else "no",
        "Powers": "; ".join(sheet.powers),
        "Traits": "; ".join(sheet.traits),
        "Weapons": "; ".join(f"{w.name}={w.ability}+{w.bonus}" for w in sheet.weapons),
        "Full Health": profile.health,
        "Full Focus": profile.focus,
    }


IMPORTER = Importer(
    sheet=Written,
    settle=settle,
    roster=Roster(COLUMNS, read_row, _cells, derived=("Full Health", "Full Focus")),
    foundry=Foundry(("marvel-multiverse", "multiverse-d616"), "mle", read_actor),
    accounts=[
        Account(KARMA, usual=lambda books, hero: scores.base_karma(sheet_of(books, hero), books.rules).total)
    ],
)
