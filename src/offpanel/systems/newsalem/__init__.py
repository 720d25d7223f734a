"""New Salem: Renaissance: tests, Inventing Points, and the five things that they buy."""

from offpanel.core.system import System
from offpanel.mechanics import show
from offpanel.systems import rulebook
from offpanel.systems.newsalem.heroes import Add, Edit, LevelUp, SetResources
from offpanel.systems.newsalem.profile import Profile, profile
from offpanel.systems.newsalem.rules import Rules
from offpanel.systems.newsalem.sheet import PURSES

__all__ = ["SYSTEM", "Add", "Edit", "LevelUp", "Profile", "Rules", "SetResources", "Show"]

Show = show.Show[Profile]

SYSTEM = System(
    name="newsalem",
    title="New Salem: Renaissance",
    game_master="game master",
    rulebook=rulebook("newsalem", Rules),
    purses=PURSES,
    commands={"Characters": (Add, Edit, LevelUp, SetResources)},
    profile=profile,
)
