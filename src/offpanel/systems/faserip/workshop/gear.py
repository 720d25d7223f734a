"""What a worn suit, a device in hand or alien technology does to a hero's FEATs."""

from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.params import Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.text import folded
from offpanel.systems.faserip.ranks import Colour
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import ABILITIES, Sheet, sheet_of, spelling_in
from offpanel.systems.faserip.workshop.parts import SUIT, Part
from offpanel.systems.faserip.workshop.records import Project, in_hand, not_now, status_of

Using = Annotated[str, Opt("The invention or alien device that the FEAT depends on")]
Grasp = Literal["none", "partial", "full"]
GRASPS: dict[Colour, Grasp] = {"white": "none", "green": "partial", "yellow": "full", "red": "full"}
MEANINGS: dict[Grasp, str] = {
    "none": "has no idea how it works",
    "partial": "can use it, shifted left, but cannot fix or reload it",
    "full": "understands it fully",
}


class Worn(Record, frozen=True, kw_only=True, tag="worn suit"):
    """It has the wearer's id."""

    project: str


class Alien(Record, frozen=True, kw_only=True, tag="alien device"):
    """How well its owner understands the device that it is named for."""

    grasp: Grasp


def alien_id(hero: Character, name: str) -> str:
    return f"{hero.id} {folded(name)}"


def in_action(books: FaseripBooks, project: Project) -> bool:
    """Whether it has worked for real and is at hand. A kit-bash lasts until time passes."""
    status = status_of(books, project)
    return project.used == books.now if status == "spent" else status == "ready" and project.used is not None


def worn_suit(books: FaseripBooks, hero: Character) -> Project | None:
    worn = books.get(Worn, hero.id)
    suit = books.get(Project, worn.project) if worn else None
    return suit if suit and in_action(books, suit) else None


def with_suit(sheet: Sheet, suit: Project | None) -> Sheet:
    """A sheet with a suit's abilities in place of the wearer's, even where they are lower."""
    for part in suit.parts if suit else ():
        sheet = _with_part(sheet, part, replaces=SUIT in part.kinds)
    return sheet


class Gear(Struct, frozen=True):
    """What a hero rolls with."""

    sheet: Sheet
    device: str = ""
    shift: int = 0


def devices_at_hand(books: FaseripBooks, hero: Character) -> list[str]:
    """What a hero can make FEATs with now. A worn suit counts in every FEAT, so it is not among them."""
    suit = worn_suit(books, hero)
    names = [
        project.name for project in in_hand(books, hero) if project != suit and in_action(books, project)
    ]
    return names + [alien.name for alien in books.all(Alien, hero) if alien.grasp != "none"]


def equipped(books: FaseripBooks, hero: Character, using: str = "") -> Gear:
    sheet = with_suit(sheet_of(books, hero), worn_suit(books, hero))
    if not using:
        return Gear(sheet)
    if alien := books.get(Alien, alien_id(hero, using)):
        if alien.grasp == "none":
            raise Refusal(
                f"{hero.name} has no idea how {alien.name} works. The Judge says what its buttons do."
            )
        return Gear(sheet, alien.name, -books.rules.inventions.alien_shift if alien.grasp == "partial" else 0)
    device = _device(books, hero, using)
    for part in device.parts:
        sheet = _with_part(sheet, part, replaces=True)
    return Gear(sheet, device.name)


def _device(books: FaseripBooks, hero: Character, name: str) -> Project:
    device = next((project for project in books.named(Project, name) if project.owner == hero.id), None)
    if device is None:
        known = [record.name for record in (*books.all(Alien, hero), *in_hand(books, hero))]
        raise Refusal(
            f"{unknown(f'device that {hero.name} knows', name, known)} For alien ones, see `figure-out`."
        )
    if in_action(books, device):
        return device
    if status_of(books, device) == "ready":
        raise Refusal(
            f"{device.name} has yet to be used for real, which is when a flaw shows. `use` it first."
        )
    raise not_now(books, device, "no FEAT can be made with it")


def _with_part(sheet: Sheet, part: Part, *, replaces: bool) -> Sheet:
    scores = {name: number for name, number in part.abilities.items() if name in ABILITIES and replaces}
    others = {name.capitalize(): number for name, number in part.abilities.items() if name not in ABILITIES}
    powers = {
        spelling_in(sheet.powers, name) or name: number for name, number in (others | part.powers).items()
    }
    return replace(sheet, scores=sheet.scores | scores, powers=sheet.powers | powers)
