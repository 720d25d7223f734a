"""The item forge. Its fields are in the page's address, so a design can be bookmarked or sent to a friend."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any

from offpanel.core.refusal import Refusal, choose
from offpanel.systems.hero import Price, Projects
from offpanel.systems.hero.designs import FLAGS, MOST_POWERS
from offpanel.systems.hero.items import CONSUMABLES
from offpanel.systems.hero.prices import MAGIC
from offpanel.web.forms import texts
from offpanel.web.pages import Context, page
from offpanel.web.posted import command_from
from offpanel.web.visit import Visit

SIZES = ("active", "base")
ANY_POWER = (*SIZES, "kind", "adders", "advantages", "dispel", "duration", "complex")
POWER_FIELDS = {
    "item": (*ANY_POWER, "name", "real", "limitations", "constant"),
    "flask": (*ANY_POWER, "constant"),
}


def _power(query: Mapping[str, str], number: int, form: str) -> str:
    """One power's fields, as `--power` takes them. It is empty until the power has a size."""
    typed = {key: query.get(f"{key}{number}", "").strip() for key in POWER_FIELDS.get(form, ANY_POWER)}
    if not any(typed[size] for size in SIZES):
        return ""
    # A comma would start another key.
    commas = {"name": "", "advantages": "+", "limitations": "+"}
    return ",".join(
        key if key in FLAGS else f"{key}={text.replace(',', commas.get(key, ''))}"
        for key, text in typed.items()
        if text
    )


@page("Forge", icon="hammer", order=40)
def forge(visit: Visit) -> Context:
    query = visit.query or {"active1": "20"}
    form = choose("form", query.get("form", "item"), MAGIC)
    rows = [_power(query, number, form) for number in range(1, 1 + (MOST_POWERS if form == "item" else 1))]
    filled = len(rows) - len(list(takewhile(lambda row: not row, reversed(rows))))
    wanted = ["count", *["doses"] * (form == "flask"), *["dissimilar", "plain"] * (form not in CONSUMABLES)]
    design: dict[str, Any] = {"form": form, "power": [row for row in rows if row]}
    design |= {field: query[field] for field in wanted if field in query}
    quote, trouble = None, ""
    try:
        values = {field: texts(value) for field, value in design.items()}
        quote = visit.ask(command_from(Price, values, visit.system.name)) if design["power"] else None
    except Refusal as refusal:
        trouble = str(refusal)
    at_table = {character.name for character in visit.at_table}
    return {
        "typed": query,
        "forms": MAGIC,
        "design": design,
        "rows": range(1, 1 + min(filled + 1, len(rows))),
        "filled": filled,
        "quote": quote,
        "trouble": trouble,
        "holder": visit.chosen if visit.playable else None,
        "projects": [work for work in visit.ask(Projects()).projects if work.owner in at_table],
    }
