"""House rules, and the calculators that follow them."""

from offpanel.commands import catalog
from offpanel.core.commands import Calculator
from offpanel.core.text import folded
from offpanel.mechanics.house_rules import ListRules, Setting, written
from offpanel.web.guest import Guest
from offpanel.web.pages import Context, page

MOST_SETTINGS = 150


@page("House rules", icon="rules", order=80)
def rules(visit: Guest) -> Context:
    listing = visit.ask(ListRules())
    words, section = folded(visit.query.get("find", "")).split(), visit.query.get("section", "")

    def wanted(setting: Setting) -> bool:
        if words:
            text = folded(f"{setting.name} {setting.about} {listing.sections[setting.section]}")
            return all(word in text for word in words)
        return setting.section == section if section else setting.value != setting.default

    found = list(filter(wanted, listing.settings))
    groups: dict[str, list[Setting]] = {}
    for setting in found[:MOST_SETTINGS]:
        groups.setdefault(setting.section, []).append(setting)
    return {
        "listing": listing,
        "groups": groups,
        "left_out": len(found[MOST_SETTINGS:]),
        "browsing": bool(words or section),
        "written": written,
    }


@page("Calculators", icon="dice", order=70)
def calculate(visit: Guest) -> Context:
    known = {name: c for name, c in catalog.commands(visit.system.name).items() if issubclass(c, Calculator)}
    name = visit.query.get("name", "")
    return {"calculators": known, "name": name if name in known else next(iter(known), "")}
