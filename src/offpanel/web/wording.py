"""Messages that were written for the terminal, as they should read on a page."""

import re
from functools import cache

from markupsafe import Markup, escape

from offpanel import systems
from offpanel.commands import catalog
from offpanel.core.commands import AnyCommand
from offpanel.core.params import params
from offpanel.core.system import AnySystem
from offpanel.core.text import labelled
from offpanel.web.guest import Guest
from offpanel.web.visit import Visit

COMMAND = re.compile(r"`(?:offpanel )?([a-z][a-z-]*)(?: NAME)?( [^`]+)?`")
OPTION = re.compile(r"(?<![\w-])--([a-z][a-z-]*)")
ONLY_IN_A_TERMINAL = ", or - for standard input"
ON_THE_FIRST_PAGE = {"new": "Start a campaign", "restore": "Restore a JSON export"}
OWN_PAGES = {
    "bring-in": "/bench",
    "import": "/files",
    "log": "/journal",
    "retcon": "/journal",
    "rules": "/rules",
    "template": "/files",
}


def summary_of(command: type[AnyCommand]) -> str:
    return catalog.explanation(command)[0][0]


def presets(system: AnySystem) -> dict[str, str]:
    """Each preset of house rules, with what the first line of its file says of it."""
    return {name: toml.partition("\n")[0].strip("# .") for name, toml in system.rulebook.presets.items()}


def page_for(name: str) -> str:
    """Where a command is best given."""
    return OWN_PAGES.get(name, f"/do/{name}")


@cache
def _vocabulary() -> tuple[set[str], dict[str, str]]:
    """Every command, and each option's label. Whatever only looks like one is someone's own text."""
    commands = [command for name in systems.NAMES for command in catalog.commands(name).values()]
    labels = {param.word: param.label for command in commands for param in params(command)}
    return {command.command_name() for command in commands}, labels | {"system": "Game"}


def plainly(message: str, visit: Guest | None = None) -> Markup:
    """Commands and options as the forms label them. With a visit, commands link to their forms."""

    def command(found: re.Match[str]) -> str:
        name, rest = found[1], OPTION.sub(r"with \g<0>", found[2] or "", count=1)
        if name not in _vocabulary()[0]:
            return f"<b>{ON_THE_FIRST_PAGE[name]}</b>" if name in ON_THE_FIRST_PAGE else found[0]
        if isinstance(visit, Visit) and name in catalog.commands(visit.system.name) and visit.may(name):
            return f'<a href="{page_for(name)}">{labelled(name)}</a>{rest}'
        return f"<b>{labelled(name)}</b>{rest}"

    def option(found: re.Match[str]) -> str:
        label = _vocabulary()[1].get(found[1])
        return f"<b>{label}</b>" if label else found[0]

    text = str(escape(message)).replace(ONLY_IN_A_TERMINAL, "")
    return Markup(OPTION.sub(option, COMMAND.sub(command, text)))
