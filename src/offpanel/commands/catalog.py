"""Every command, for the command line, the web app and the reference pages."""

import inspect
from functools import cache
from typing import get_args

from offpanel import systems
from offpanel.campaign.log import Log, Nights
from offpanel.campaign.rebuild import Rebuild
from offpanel.campaign.retcon import Retcon
from offpanel.campaign.undo import Undo
from offpanel.campaign.verify import Verify
from offpanel.commands.batch import Batch
from offpanel.core.commands import AnyCommand, Calculator, ReportT
from offpanel.core.params import checked
from offpanel.core.reports import Download
from offpanel.core.system import Topics
from offpanel.files.exporting import Export, Template
from offpanel.files.importing import Import
from offpanel.mechanics import shared

SHARED: Topics = {
    **shared.COMMANDS,
    "Journal": (Log, Nights, Undo, Retcon, Batch, Verify, Rebuild),
    "Files": (Import, Template, Export),
}


@cache
def topics(system: str | None) -> Topics:
    """A system's own commands and the shared ones; with no system, the shared ones alone."""
    own = systems.load(system).commands if system else {}
    return {topic: (*own.get(topic, ()), *SHARED.get(topic, ())) for topic in {**own, **SHARED}}


@cache
def commands(system: str | None) -> dict[str, type[AnyCommand]]:
    return {command.command_name(): command for group in topics(system).values() for command in group}


def calculate(calculator: Calculator[ReportT]) -> ReportT:
    """Run a calculator under its system's usual rules, with no campaign."""
    rules = systems.load(str(systems.home_of(calculator))).rulebook.rules()
    return checked(calculator).calculate(rules)


def makes_file(command: type[AnyCommand]) -> bool:
    bases = getattr(command, "__orig_bases__", ())
    return any(Download in get_args(base) for base in bases)


def explanation(command: type[AnyCommand]) -> tuple[list[str], list[str]]:
    """The paragraphs of a command's docstring, summary first, and its examples."""
    text, *examples = inspect.cleandoc(command.__doc__ or "").split("\nExample: ")
    return [" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n")], [
        e.strip() for e in examples
    ]
