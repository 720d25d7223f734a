"""Foundry VTT actors, as "Export Data" saves them: one to a file, or a list."""

from typing import Any

from offpanel.core.refusal import Refusal
from offpanel.core.text import shortened
from offpanel.files.documents import json_value
from offpanel.mechanics.importing.actors import at, text_at
from offpanel.mechanics.importing.harvest import Harvest
from offpanel.mechanics.importing.importer import Foundry


def actors_in(text: str, file: str) -> list[Any]:
    document = json_value(text, file)
    if text_at(document, "format").startswith("offpanel"):
        raise Refusal(f"{file} is a whole campaign. `offpanel restore` makes a campaign file of it.")
    actors = document if isinstance(document, list) else [document]
    for actor in actors:
        if isinstance(at(actor, "data"), dict):
            actor.setdefault("system", actor["data"])  # Its name before Foundry 10.
    if not any(isinstance(at(actor, "system"), dict) for actor in actors):
        raise Refusal(f"{file} is JSON, but no Foundry actor. In Foundry, right-click one and Export Data.")
    return actors


def system_of(actor: Any) -> str:
    return text_at(actor, "_stats.systemId") or text_at(actor, "flags.exportSource.system")


def plays(actor: Any, foundry: Foundry) -> bool:
    return system_of(actor) in foundry.systems or at(actor, f"system.abilities.{foundry.ability}") is not None


def read(actors: list[Any], foundry: Foundry, harvest: Harvest) -> None:
    for place, actor in enumerate(actors, 1):
        with harvest.character(place, text_at(actor, "name")) as found:
            kind = text_at(actor, "type").lower()
            if at(actor, f"system.abilities.{foundry.ability}") is None:
                raise Refusal(f"This {shortened(kind) or 'entry'} has no abilities, so it is no character.")
            found.role = "villain" if kind == "villain" else "npc" if kind == "npc" else None
            foundry.read(actor, found, harvest.rules)
