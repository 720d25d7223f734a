"""The commands that every system has."""

from offpanel.core.commands import AnyAction
from offpanel.core.system import Topics
from offpanel.mechanics.calendar import Wait, WhatIsDue
from offpanel.mechanics.characters import Annotate, BringIn, Mark, Rename, Reserve, Retire
from offpanel.mechanics.earnings import Earnings
from offpanel.mechanics.house_rules import AdoptRules, ListRules, SetRule
from offpanel.mechanics.importing.arrivals import Arrive
from offpanel.mechanics.purses import Adjust
from offpanel.mechanics.show import Overview, Show

COMMANDS: Topics = {
    "Characters": (Show, Overview, Rename, Mark, BringIn, Reserve, Retire, Annotate, Adjust),
    "Calendar": (Wait, WhatIsDue),
    "Planner": (Earnings,),
    "House rules": (ListRules, SetRule, AdoptRules),
}
INNER_ACTIONS: tuple[type[AnyAction], ...] = (Arrive,)
"""Actions that nobody types, such as the one that an import comes to."""
