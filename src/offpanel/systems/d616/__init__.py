"""d616: derived sheets, checks with edges and troubles, Health, Focus and Karma."""

from offpanel.core.system import System
from offpanel.mechanics import show
from offpanel.systems import rulebook
from offpanel.systems.d616.heroes import Add, Edit, WorkOut
from offpanel.systems.d616.profile import Profile, profile
from offpanel.systems.d616.rest import ChangeKarma, Rest, Sleep
from offpanel.systems.d616.rules import Rules
from offpanel.systems.d616.sheet import PURSES
from offpanel.systems.d616.vitals import Heal, Hurt

__all__ = [
    "SYSTEM",
    "Add",
    "ChangeKarma",
    "Edit",
    "Heal",
    "Hurt",
    "Profile",
    "Rest",
    "Rules",
    "Show",
    "Sleep",
    "WorkOut",
]

Show = show.Show[Profile]

SYSTEM = System(
    name="d616",
    title="d616",
    game_master="Narrator",
    rulebook=rulebook("d616", Rules, open_tables=("sizes", "powers", "traits", "weapons")),
    purses=PURSES,
    commands={
        "Characters": (Add, Edit, WorkOut),
        "Health, Focus and Karma": (Hurt, Heal, ChangeKarma, Rest, Sleep),
    },
    profile=profile,
)
