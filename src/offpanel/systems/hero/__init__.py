"""HERO System: Resource Points, and the prices and crafting of magic items."""

from collections.abc import Iterator

from offpanel.core.records import Character
from offpanel.core.system import Due, System
from offpanel.mechanics import show
from offpanel.mechanics.projects import jobs_due, keep_queues
from offpanel.systems import rulebook
from offpanel.systems.hero.acquiring import Acquire, Buy
from offpanel.systems.hero.adventures import Find, RunAdventure
from offpanel.systems.hero.consumables import Fill, Restock, Use, flasks_due
from offpanel.systems.hero.corrections import EditItem
from offpanel.systems.hero.costing import Points
from offpanel.systems.hero.crafting import Craft, Enchant, HireOut, finish
from offpanel.systems.hero.d20 import Convert
from offpanel.systems.hero.designs import Design
from offpanel.systems.hero.experience import AwardXp, Grow, SpendXp
from offpanel.systems.hero.forecasts import PlanCraft
from offpanel.systems.hero.gauge import Allowance, Gauge
from offpanel.systems.hero.heroes import Add, Edit
from offpanel.systems.hero.holdings import Inspect
from offpanel.systems.hero.identifying import Identify, IdentifyOdds, Reveal
from offpanel.systems.hero.items import PILES
from offpanel.systems.hero.kit import ForgetKit, LoadKit, Pack, SaveKit, Unpack
from offpanel.systems.hero.magic_points import keep_gauge
from offpanel.systems.hero.money import Earn, Party, Pay, Spend, Split
from offpanel.systems.hero.parting import Discard, Give, Sell, Swap
from offpanel.systems.hero.planner import Afford, Strongest
from offpanel.systems.hero.profile import Profile, glance, profile
from offpanel.systems.hero.quotes import Price
from offpanel.systems.hero.rolls import Odds
from offpanel.systems.hero.rules import HeroBooks, HeroDraft, Rules
from offpanel.systems.hero.sheet import PURSES
from offpanel.systems.hero.shop import PriceList
from offpanel.systems.hero.treasure import Internalize, Keep, Treasure
from offpanel.systems.hero.workbench import Abandon, Pause, Projects, Resume

__all__ = [
    "SYSTEM",
    "Abandon",
    "Acquire",
    "Add",
    "Afford",
    "Allowance",
    "AwardXp",
    "Buy",
    "Convert",
    "Craft",
    "Design",
    "Discard",
    "Earn",
    "Edit",
    "EditItem",
    "Enchant",
    "Fill",
    "Find",
    "ForgetKit",
    "Gauge",
    "Give",
    "Grow",
    "HireOut",
    "Identify",
    "IdentifyOdds",
    "Inspect",
    "Internalize",
    "Keep",
    "LoadKit",
    "Odds",
    "Pack",
    "Party",
    "Pause",
    "Pay",
    "PlanCraft",
    "Points",
    "Price",
    "PriceList",
    "Profile",
    "Projects",
    "Restock",
    "Resume",
    "Reveal",
    "Rules",
    "RunAdventure",
    "SaveKit",
    "Sell",
    "Show",
    "Spend",
    "SpendXp",
    "Split",
    "Strongest",
    "Swap",
    "Treasure",
    "Unpack",
    "Use",
]

Show = show.Show[Profile]


def _due(books: HeroBooks) -> Iterator[Due]:
    yield from flasks_due(books)
    yield from jobs_due(books, finish)


def _tidy(books: HeroDraft, character: Character) -> None:
    keep_queues(books, character, a_day=1)
    keep_gauge(books, character)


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
        "Points and prices": (Points, Price, PriceList, Strongest, Afford, Convert),
        "Armory": (Acquire, Buy, Sell, Swap, Give, Discard, Inspect, EditItem),
        "Kit": (Pack, Unpack, SaveKit, LoadKit, ForgetKit, Use, Restock, Fill),
        "Adventures": (RunAdventure, Find, Treasure, Keep, Internalize, Identify, IdentifyOdds, Reveal),
        "Crafting": (Odds, PlanCraft, Craft, Enchant, Projects, Pause, Resume, Abandon, HireOut),
        "Gold": (Earn, Spend, Pay, Party, Split),
        "Power gauge": (Gauge, Allowance),
    },
    profile=profile,
    glance=glance,
    piles=PILES,
    due=_due,
    tidy=_tidy,
)
