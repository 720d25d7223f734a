"""HERO System: Resource Points, and the prices and crafting of magic items."""

from offpanel.core.system import System
from offpanel.mechanics import show
from offpanel.systems import rulebook
from offpanel.systems.hero.heroes import Add, AwardXp, Edit, Grow, SpendXp
from offpanel.systems.hero.money import Earn, Party, Pay, Spend, Split
from offpanel.systems.hero.profile import Profile, profile
from offpanel.systems.hero.rules import Rules
from offpanel.systems.hero.sheet import PURSES

__all__ = [
    "SYSTEM",
    "Add",
    "AwardXp",
    "Earn",
    "Edit",
    "Grow",
    "Party",
    "Pay",
    "Profile",
    "Rules",
    "Show",
    "Spend",
    "SpendXp",
    "Split",
]

Show = show.Show[Profile]

SYSTEM = System(
    name="hero",
    title="HERO System",
    game_master="game master",
    rulebook=rulebook(
        "hero", Rules, open_tables=("advantages", "limitations", "cost-factors", "charges", "wages")
    ),
    purses=PURSES,
    commands={
        "Characters": (Add, Edit, AwardXp, SpendXp, Grow),
        "Gold": (Earn, Spend, Pay, Party, Split),
    },
    profile=profile,
)
