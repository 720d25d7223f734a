"""An actor of Foundry's msh-faserip system."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from offpanel.core.refusal import Refusal
from offpanel.core.text import figure, squashed
from offpanel.mechanics.importing.actors import at, list_at, prose_at, text_at
from offpanel.mechanics.importing.arrivals import Past
from offpanel.mechanics.importing.cells import whole_in
from offpanel.mechanics.importing.harvest import Found, as_name
from offpanel.mechanics.importing.history import past_of
from offpanel.mechanics.importing.importer import Foundry
from offpanel.mechanics.importing.old_dates import old_date
from offpanel.systems.faserip.fund import GAINS
from offpanel.systems.faserip.importing.printed import Printed
from offpanel.systems.faserip.importing.roster import read_values
from offpanel.systems.faserip.importing.values import is_rank, rank_number
from offpanel.systems.faserip.rules import Rules
from offpanel.systems.faserip.sheet import ABILITIES, KARMA, SCORES, check_power_name, titled

TOPICS = ("identity", "player", "group", "base", "origin", "description", "history")
PURPOSES = {
    "poweradd": "new-power",
    "poweraddition": "new-power",
    "newpower": "new-power",
    "resource": "resources",
}


def read_actor(actor: Any, found: Found, rules: Rules) -> None:
    system = at(actor, "system")
    cells = {titled(ability): _ranked(at(system, f"abilities.{ability}"), rules) for ability in ABILITIES} | {
        "Resources": _ranked(at(system, "attributes.resources"), rules),
        "RP": text_at(system, "attributes.resources.points"),
        "Popularity": text_at(system, "attributes.popularity.hero.value"),
        "Karma": text_at(system, "attributes.karma.value"),
        "Fund": text_at(system, "karma.advancement"),
    }
    read_values({title: text for title, text in cells.items() if text}, found, rules, printed_totals=False)
    sheet: Printed = found.sheet
    found.sheet = replace(_with_items(sheet, list_at(actor, "items"), found, rules), purpose=_purpose(system))
    for topic in TOPICS:
        found.note(topic.capitalize(), prose_at(system, topic))
    found.history = list(_history(list_at(system, "karma.history"), found))
    total = sum(past.amount for past in found.history)
    if found.history and sheet.karma is None:
        found.sheet = replace(found.sheet, karma=max(0, int(total) - (sheet.fund or 0)))
    elif found.history and sheet.karma not in (total, total - (sheet.fund or 0)):
        found.warnings.append(
            f"Karma is stored as {sheet.karma}, and its history comes to {figure(total)}. The stored value is used."
        )


def _ranked(score: Any, rules: Rules) -> str:
    rank, value = text_at(score, "rank"), text_at(score, "value")
    return f"{rank} ({value})" if value and is_rank(f"{rank} ({value})", rules.ladder) else value or rank


def _purpose(system: Any) -> str:
    """What the fund is for. Where Foundry says only "an ability", it is left free for any advancement."""
    words = (squashed(text_at(system, f"karma.{key}")) for key in ("advancementPurpose", "advancementDetail"))
    return next((w for w in (PURPOSES.get(word, word) for word in words) if w in (*SCORES, *GAINS)), "")


def _with_items(sheet: Printed, items: list[Any], found: Found, rules: Rules) -> Printed:
    powers: dict[str, int] = {}
    names: dict[str, list[str]] = {"talent": [], "contact": []}
    for item in items:
        kind, name = text_at(item, "type"), as_name(text_at(item, "name"))
        if kind == "power" and name:
            try:
                check_power_name(name)
                ranked = _ranked(at(item, "system"), rules)
                powers[name] = rank_number(ranked, name, rules.ladder, found.warnings)
            except Refusal:
                found.note("Powers", f"{name}: {_ranked(at(item, 'system'), rules)}".rstrip(": "))
        elif kind in names and name:
            names[kind].append(name)
        else:
            found.note(kind.capitalize() or "Items", name)
    return replace(sheet, powers=powers, talents=tuple(names["talent"]), contacts=tuple(names["contact"]))


def _history(events: list[Any], found: Found) -> Iterator[Past]:
    for place, event in enumerate(events, 1):
        try:
            amount = whole_in(text_at(event, "amount") or "0", "Its amount", least=-(10**12), most=10**12)
            day = old_date(text, "month-first") if (text := text_at(event, "gameDate")) else None
        except Refusal as refusal:
            found.warnings.append(f"Event {place} of the Karma history is left out. {refusal}")
            continue
        words = (text_at(event, key) for key in ("type", "description", "realDate"))
        yield past_of(place, KARMA, amount, day, *words)


FOUNDRY = Foundry(("msh-faserip",), "fighting", read_actor)
