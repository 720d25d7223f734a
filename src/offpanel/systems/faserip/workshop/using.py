"""Inventions in play: the first real use, suits, robots, and passing a device on."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, ReceiptT, Who
from offpanel.core.params import Arg
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.mechanics.characters import Actor
from offpanel.systems.faserip.feats import D100
from offpanel.systems.faserip.odds import NeedOption, Shift
from offpanel.systems.faserip.ranks import reaches
from offpanel.systems.faserip.rules import FaseripDraft
from offpanel.systems.faserip.sheet import sheet_of
from offpanel.systems.faserip.workshop import records
from offpanel.systems.faserip.workshop.gear import Worn, in_action, worn_suit
from offpanel.systems.faserip.workshop.parts import ROBOT, SUIT, kind_of, ratings
from offpanel.systems.faserip.workshop.records import OwnProject, Project, not_now, status_of, title, truth_of


class Tried(Receipt, frozen=True, kw_only=True):
    works: bool


def put_to_use(books: FaseripDraft, project: Project, verb: str) -> bool:
    """Use a device for real, which shows any flaw. True if it works."""
    if status_of(books, project) != "ready":
        raise not_now(books, project, "it cannot be used")
    flaws, user = truth_of(books, project).flaws, books.name(project.owner)
    outcome = f"a flaw shows{project.label(flaws)}, and it breaks" if flaws else "it works"
    books.tell(f"{user} {verb} {project.name}: {outcome}{'. That was its one use' * project.kitbash}")
    used = replace(project, doubtful=(), found=flaws, used=None if flaws else books.now)
    records.keep(books, replace(used, state="spent" if project.kitbash else "broken" if flaws else "ready"))
    return not flaws


class _RealUse(Action[ReceiptT], frozen=True):
    who: ClassVar[Who] = "player"
    reveals: ClassVar[bool] = True
    project: OwnProject

    def device(self, books: FaseripDraft, kind: str) -> Project:
        project = books.need(Project, self.project)
        if not project.is_a(kind):
            raise Refusal(f"{project.name} is no {kind}. Its kind is {kind_of(project.parts)}.")
        return project


class Use(_RealUse[Tried], frozen=True, tag="use"):
    """Use an invention for real, as in a fight. A flaw shows now, and a kit-bash is spent.

    After that, `roll --with` makes FEATs with its ranks.

    Example: use Blaster
    """

    def decide(self, books: FaseripDraft) -> Tried:
        project = books.need(Project, self.project)
        if works := put_to_use(books, project, "uses"):
            books.tell(", ".join(ratings(project.parts, books.rules)), books.character(project.owner))
        return Tried(works=works)


class Wear(_RealUse[Tried], frozen=True, tag="wear"):
    """Go into action in an armored suit, which is a real use. Its abilities replace the wearer's, in FEATs and Health.

    Example: wear "Storm suit"
    """

    def decide(self, books: FaseripDraft) -> Tried:
        suit = self.device(books, SUIT)
        hero = books.character(suit.owner)
        if worn := worn_suit(books, hero):
            raise Refusal(f"{hero.name} is already wearing {worn.name}. `take-off` takes it off.")
        if suit.kitbash and in_action(books, suit):  # Its one fight is still going on.
            books.tell(f"{hero.name} suits up in {suit.name}")
        elif not put_to_use(books, suit, "suits up in"):
            return Tried(works=False)
        books.put(Worn(id=hero.id, owner=hero.id, project=suit.id))
        return Tried(works=True)


class TakeOff(Action[Receipt], frozen=True, tag="take-off"):
    """Take off an armored suit.

    Example: take-off Volt
    """

    who: ClassVar[Who] = "player"
    hero: Actor

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = books.character(self.hero)
        suit = worn_suit(books, hero)
        if suit is None:
            raise Refusal(f"{hero.name} is wearing no suit.")
        books.tell(f"{hero.name} takes off {suit.name}")
        books.remove(books.need(Worn, hero.id))
        return DONE


class Puzzled(Tried, frozen=True, kw_only=True):
    copes: bool = False


class Confuse(_RealUse[Puzzled], frozen=True, tag="confuse"):
    """Make a robot's Reason FEAT, when it meets something that it was not programmed for.

    Example: confuse Sentry --dice 62
    """

    shift: Shift = 0
    need: NeedOption = None
    dice: D100 = None

    def decide(self, books: FaseripDraft) -> Puzzled:
        robot, ladder = self.device(books, ROBOT), books.rules.ladder
        # Read before the flaw is, so that a refusal of bad dice cannot tell of it.
        die = books.dice.d100("feat", typed=self.dice)
        if not (in_action(books, robot) or put_to_use(books, robot, "uses")):
            return Puzzled(works=False)
        column = ladder.shifted(ladder.of(max(p.abilities.get("reason", 0) for p in robot.parts)), self.shift)
        copes = reaches(column.colour(die), self.need or "green")
        outcome = "works something out" if copes else "is lost; the Judge says what it does"
        roll = f"{die} on {column} is {column.colour(die)}"
        books.tell(
            f"{title(books, robot)} is confused: {roll}, so it {outcome}", books.character(robot.owner)
        )
        return Puzzled(works=True, copes=copes)


class HandOver(Action[Receipt], frozen=True, tag="hand-over"):
    """Give a finished invention to another hero, along with any flaw that it hides.

    Example: hand-over "Storm suit" Anvil
    """

    who: ClassVar[Who] = "player"
    project: OwnProject
    taker: Annotated[str, Arg("Who gets it", names=Character)]

    def decide(self, books: FaseripDraft) -> Receipt:
        project, taker = books.need(Project, self.project), books.character(self.taker)
        sheet_of(books, taker)
        if status_of(books, project) not in ("ready", "broken"):
            raise not_now(books, project, "it cannot be handed over")
        books.tell(f"{books.name(project.owner)} hands {project.name} to {taker.name}")
        records.claim_name(books, taker, project.name)
        id, truth = books.new_id(), truth_of(books, project)
        records.forget(books, project)
        records.keep(books, replace(project, id=id, owner=taker.id))
        books.put(replace(truth, id=id, owner=taker.id))
        return DONE
