"""New Salem: Renaissance: tests, Inventing Points, and the five things that they buy."""

from offpanel.core.system import System
from offpanel.mechanics import show
from offpanel.systems import rulebook
from offpanel.systems.newsalem.field import Gear, Outcome, Use
from offpanel.systems.newsalem.heroes import Add, Edit, LevelUp, SetResources
from offpanel.systems.newsalem.odds import Odds, SpecialOdds
from offpanel.systems.newsalem.profile import Profile, profile
from offpanel.systems.newsalem.proposals import Approve, Decline, Invent, Proposals, Withdraw
from offpanel.systems.newsalem.rolls import MakeTest, SpecialAttack
from offpanel.systems.newsalem.rules import Rules
from offpanel.systems.newsalem.sheet import PURSES

__all__ = [
    "SYSTEM",
    "Add",
    "Approve",
    "Decline",
    "Edit",
    "Gear",
    "Invent",
    "LevelUp",
    "MakeTest",
    "Odds",
    "Outcome",
    "Profile",
    "Proposals",
    "Rules",
    "SetResources",
    "Show",
    "SpecialAttack",
    "SpecialOdds",
    "Use",
    "Withdraw",
]

Show = show.Show[Profile]

SYSTEM = System(
    name="newsalem",
    title="New Salem: Renaissance",
    game_master="game master",
    rulebook=rulebook("newsalem", Rules),
    purses=PURSES,
    commands={
        "Characters": (Add, Edit, LevelUp, SetResources),
        "Tests": (MakeTest, SpecialAttack, Odds, SpecialOdds),
        "Inventing": (Invent, Proposals, Approve, Decline, Withdraw, Outcome, Use, Gear),
    },
    profile=profile,
)
