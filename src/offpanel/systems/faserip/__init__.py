"""FASERIP: Karma, Resource Points and the Universal Table."""

from collections.abc import Iterator

from offpanel.core.records import Character
from offpanel.core.system import Due, System
from offpanel.mechanics import show
from offpanel.mechanics.projects import jobs_due, keep_queues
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
from offpanel.systems.faserip.planner.afford import Plan
from offpanel.systems.faserip.planner.karma import PlanAdvance, PlanKarma
from offpanel.systems.faserip.prices import Cash, Prices, Quote
from offpanel.systems.faserip.profile import Profile
from offpanel.systems.faserip.rolls import Feat
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, Rules
from offpanel.systems.faserip.sheet import PURSES
from offpanel.systems.faserip.shop import Buy, Discard, Return
from offpanel.systems.faserip.showing import profile
from offpanel.systems.faserip.teams import Contribute, DissolvePool, FormTeam, Join, Leave, OpenPool
from offpanel.systems.faserip.wealth import Promote, paydays, watch_purse
from offpanel.systems.faserip.workshop.alien import FigureOut, Reload, Study
from offpanel.systems.faserip.workshop.blueprints import Designs, DropDesign, SaveDesign
from offpanel.systems.faserip.workshop.building import Abandon, Crew, Invent, Pause, Resume
from offpanel.systems.faserip.workshop.checking import DoubleCheck, Repair, finish
from offpanel.systems.faserip.workshop.design import Design
from offpanel.systems.faserip.workshop.funding import Instalment, Pay, instalments_due
from offpanel.systems.faserip.workshop.status import PlanChecks, Projects, ShowProject
from offpanel.systems.faserip.workshop.using import Confuse, HandOver, TakeOff, Use, Wear

__all__ = [
    "SYSTEM",
    "Abandon",
    "Add",
    "Advance",
    "Award",
    "Boost",
    "BuildingFeat",
    "Buy",
    "Cash",
    "Confuse",
    "Construct",
    "Contribute",
    "Cost",
    "Crew",
    "Design",
    "Designs",
    "Discard",
    "DissolvePool",
    "DoubleCheck",
    "DropDesign",
    "Edit",
    "FigureOut",
    "FormTeam",
    "Fund",
    "Give",
    "HandOver",
    "Instalment",
    "Invent",
    "Join",
    "Leave",
    "Lend",
    "Loan",
    "NewContact",
    "NewPower",
    "NewTalent",
    "Odds",
    "OpenPool",
    "Pause",
    "Pay",
    "Penalty",
    "Plan",
    "PlanAdvance",
    "PlanChecks",
    "PlanKarma",
    "Prices",
    "Profile",
    "Projects",
    "Promote",
    "Pull",
    "Quote",
    "Reload",
    "Rent",
    "Repair",
    "Repay",
    "Resume",
    "Return",
    "Roll",
    "Rules",
    "SaveDesign",
    "Show",
    "ShowProject",
    "Spend",
    "Stand",
    "Study",
    "Stunt",
    "TakeOff",
    "Use",
    "Vacate",
    "Wear",
]

Show = show.Show[Profile]


def _due(books: FaseripBooks) -> Iterator[Due]:
    holders = books.in_play()
    if books.rules.resources.points:
        yield from paydays(books, holders)
        yield from instalments_due(books)
    yield from home_chores(books, holders)
    yield from jobs_due(books, finish)


def _tidy(books: FaseripDraft, character: Character) -> None:
    release_empty_fund(books, character)
    watch_purse(books, character)
    keep_queues(books, character, books.rules.inventions.hours_a_day)


SYSTEM = System(
    name="faserip",
    title="FASERIP",
    game_master="Judge",
    rulebook=rulebook("faserip", Rules, open_tables=("shop", "homes", "crimes", "sizes")),
    purses=PURSES,
    commands={
        "Characters": (Add, Edit),
        "Karma": (Award, Penalty),
        "FEATs": (Odds, Roll, Boost, Pull, Stand, Stunt, BuildingFeat),
        "Advancement": (Cost, Fund, Advance, NewPower, NewTalent, NewContact),
        "Money": (Prices, Quote, Cash, Buy, Return, Discard, Spend, Give, Lend, Loan, Repay, Promote),
        "Homes": (Rent, Construct, Vacate),
        "Teams": (FormTeam, Join, Leave, OpenPool, Contribute, DissolvePool),
        "Designs": (Design, SaveDesign, Designs, DropDesign),
        "Workshop": (
            Invent,
            Projects,
            ShowProject,
            Pay,
            Instalment,
            Crew,
            Pause,
            Resume,
            DoubleCheck,
            Repair,
            Abandon,
        ),
        "Devices": (Use, Wear, TakeOff, Confuse, HandOver, FigureOut, Study, Reload),
        "Planner": (Plan, PlanAdvance, PlanKarma, PlanChecks),
    },
    profile=profile,
    due=_due,
    tidy=_tidy,
    open_roll=Feat,
)
