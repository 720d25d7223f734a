"""d616: derived sheets, checks with edges and troubles, Health, Focus and Karma."""

from offpanel.core.system import System
from offpanel.mechanics import show
from offpanel.systems import rulebook
from offpanel.systems.d616.advice import Advise
from offpanel.systems.d616.checks import Attack, Check, HeroOdds, Recover
from offpanel.systems.d616.damage import Damage
from offpanel.systems.d616.follow_ups import AimRoll, Hinder, Reroll, Stand
from offpanel.systems.d616.heroes import Add, Edit, WorkOut
from offpanel.systems.d616.initiative import EndFight, Fight, Initiative, Order
from offpanel.systems.d616.maxima import follow_house_rules
from offpanel.systems.d616.odds import Odds
from offpanel.systems.d616.profile import Profile, profile
from offpanel.systems.d616.rest import ChangeKarma, Rest, Sleep
from offpanel.systems.d616.rolls import Roll
from offpanel.systems.d616.rules import Rules
from offpanel.systems.d616.sheet import PURSES
from offpanel.systems.d616.standing import LastRoll
from offpanel.systems.d616.vitals import Heal, Hurt

__all__ = [
    "SYSTEM",
    "Add",
    "Advise",
    "AimRoll",
    "Attack",
    "ChangeKarma",
    "Check",
    "Damage",
    "Edit",
    "EndFight",
    "Fight",
    "Heal",
    "HeroOdds",
    "Hinder",
    "Hurt",
    "Initiative",
    "LastRoll",
    "Odds",
    "Order",
    "Profile",
    "Recover",
    "Reroll",
    "Rest",
    "Rules",
    "Show",
    "Sleep",
    "Stand",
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
        "Rolls": (Check, Attack, Reroll, Stand, AimRoll, Hinder, LastRoll),
        "Odds": (Odds, HeroOdds, Advise, Damage),
        "Initiative": (Fight, Initiative, Order, EndFight),
        "Health, Focus and Karma": (Hurt, Heal, Recover, ChangeKarma, Rest, Sleep),
    },
    profile=profile,
    tidy=follow_house_rules,
    open_roll=Roll,
)
