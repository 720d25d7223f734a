"""FASERIP: Karma, Resource Points and the Universal Table."""

from collections.abc import Iterator

from offpanel.core.records import Character
from offpanel.core.system import Due, System
from offpanel.mechanics import show
from offpanel.systems import rulebook
from offpanel.systems.faserip.advancement import Advance, NewContact, NewPower, NewTalent
from offpanel.systems.faserip.awards import Award
from offpanel.systems.faserip.costs import Cost
from offpanel.systems.faserip.feats import BuildingFeat, Roll, Stunt
from offpanel.systems.faserip.follow_ups import Boost, Pull, Stand
from offpanel.systems.faserip.fund import Fund, release_empty_fund
from offpanel.systems.faserip.heroes import Add, Edit
from offpanel.systems.faserip.homes import Construct, Rent, Vacate, home_chores
from offpanel.systems.faserip.money import Give, Lend, Loan, Repay, Spend
from offpanel.systems.faserip.odds import Odds
from offpanel.systems.faserip.penalties import Penalty
from offpanel.systems.faserip.prices import Cash, Prices, Quote
from offpanel.systems.faserip.profile import Profile, profile
from offpanel.systems.faserip.rolls import Feat
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, Rules
from offpanel.systems.faserip.sheet import PURSES
from offpanel.systems.faserip.shop import Buy, Discard, Return
from offpanel.systems.faserip.teams import Contribute, DissolvePool, FormTeam, Join, Leave, OpenPool
from offpanel.systems.faserip.wealth import Promote, paydays, watch_purse

__all__ = [
    "SYSTEM",
    "Add",
    "Advance",
    "Award",
    "Boost",
    "BuildingFeat",
    "Buy",
    "Cash",
    "Construct",
    "Contribute",
    "Cost",
    "Discard",
    "DissolvePool",
    "Edit",
    "FormTeam",
    "Fund",
    "Give",
    "Join",
    "Leave",
    "Lend",
    "Loan",
    "NewContact",
    "NewPower",
    "NewTalent",
    "Odds",
    "OpenPool",
    "Penalty",
    "Prices",
    "Profile",
    "Promote",
    "Pull",
    "Quote",
    "Rent",
    "Repay",
    "Return",
    "Roll",
    "Rules",
    "Show",
    "Spend",
    "Stand",
    "Stunt",
    "Vacate",
]

Show = show.Show[Profile]


def _due(books: FaseripBooks) -> Iterator[Due]:
    holders = books.in_play()
    if books.rules.resources.points:
        yield from paydays(books, holders)
    yield from home_chores(books, holders)


def _tidy(books: FaseripDraft, character: Character) -> None:
    release_empty_fund(books, character)
    watch_purse(books, character)


SYSTEM = System(
    name="faserip",
    title="FASERIP",
    game_master="Judge",
    rulebook=rulebook("faserip", Rules, open_tables=("shop", "homes", "crimes")),
    purses=PURSES,
    commands={
        "Characters": (Add, Edit),
        "Karma": (Award, Penalty),
        "FEATs": (Odds, Roll, Boost, Pull, Stand, Stunt, BuildingFeat),
        "Advancement": (Cost, Fund, Advance, NewPower, NewTalent, NewContact),
        "Money": (Prices, Quote, Cash, Buy, Return, Discard, Spend, Give, Lend, Loan, Repay, Promote),
        "Homes": (Rent, Construct, Vacate),
        "Teams": (FormTeam, Join, Leave, OpenPool, Contribute, DissolvePool),
    },
    profile=profile,
    due=_due,
    tidy=_tidy,
    open_roll=Feat,
)
