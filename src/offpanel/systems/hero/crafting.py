"""Making magic items, as projects on the calendar."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import counted
from offpanel.core.working import Step, Working
from offpanel.mechanics.projects import FRONT, Job
from offpanel.systems.hero import enchanting, prices, rolls
from offpanel.systems.hero.acquiring import ItemName, NewItem, pay_for
from offpanel.systems.hero.belongings import Holder, called, stow, titled
from offpanel.systems.hero.enchanting import MOST_DAYS, ROLL_DUE, SKILLS, Project, enchanter, wage
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import GP, sheet_of

TASK = "enchanting"
Work = Annotated[str, Arg("The project", names=Job, of="holder")]
Arms = Annotated[bool, Opt("A weapon or armor, and not a wondrous item")]


def _check_unused(books: HeroBooks, owner: Character, name: str) -> None:
    if called(books, Job, owner, name):
        raise Refusal(
            f"{owner.name} already has a project called {name}. Finish it first, or use another name."
        )


class Craft(NewItem, Action[Receipt], frozen=True, tag="craft"):
    """Start enchanting an item. Its price is paid now: half if it is self-made, or all if you hire.

    The work passes with the calendar, one power after another. When a power's days are done, `enchant`
    rolls for it.

    Example: craft Ysolde Healing --form potion --active 22 --count 3
    Example: craft Bram "Keen axe" --arms --hire 17 --power active=15,real=7 --power kind=skill,active=5,real=2
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    name: ItemName
    arms: Arms = False
    hire: Annotated[int | None, Opt("The roll of a hired enchanter", most=rolls.MOST_SKILL, judge=True)] = (
        None
    )
    days: Annotated[int | None, Opt("The days in all, if not those suggested", least=1, judge=True)] = None

    def decide(self, books: HeroDraft) -> Receipt:
        owner, rules = books.character(self.holder), books.rules
        item = self.made(self.name, rules)
        _check_unused(books, owner, self.name)
        skill = enchanting.skill_for(item.form, arms=self.arms)
        roll = enchanter(books, owner, skill, self.hire)
        days = enchanting.schedule(item, roll, self.days, rules)
        cost = prices.times(self.priced(item, rules, self_made=self.hire is None), item.count)
        starts = "starts on" if self.hire is None else "hires an enchanter for"
        told = f"{owner.name} {starts} {titled(item)}: {counted(sum(days), 'day')} at {skill} {roll}-"
        books.tell(told, owner, working=cost)
        pay_for(books, owner, titled(item), cost)
        id, bench = books.new_id(), "" if self.hire is None else f"the enchanter of {self.name}"
        books.put(
            Project(id=id, owner=owner.id, name=self.name, item=item, skill=skill, hired=self.hire, days=days)
        )
        books.put(
            Job(id=id, owner=owner.id, name=self.name, task=TASK, work=days[0], unit="day", bench=bench)
        )
        return DONE


def finish(books: HeroDraft, job: Job) -> None:
    """The end of a stretch of work: wages for a hero who was hired out, or else time for a roll."""
    owner, project = books.character(job.owner), books.get(Project, job.id)
    if project is None:
        daily = wage(_best_roll(books, owner) or 0, books.rules)
        working = Working([Step("daily wage", daily), Step("days", job.work, "x")])
        books.tell(
            f"{owner.name} is paid for {counted(job.work, 'day')} of enchanting", owner, working=working
        )
        books.post(owner, GP, working.whole, "earned")
    else:
        books.tell(f"{owner.name}'s {_stage(project)} is ready for its roll", owner)
        books.put(replace(job, hold=ROLL_DUE, done=job.work, since=None))


def _stage(project: Project) -> str:
    powers = project.item.powers
    return f"{project.name} ({prices.label(powers, project.enchanted)})" if len(powers) > 1 else project.name


class Enchanted(Receipt, frozen=True, kw_only=True):
    roll: int
    target: int
    success: bool
    finished: bool


class Enchant(Action[Enchanted], frozen=True, tag="enchant"):
    """Roll for a power whose days are done. A failure loses those days, and keeps the materials.

    The price covers a hired enchanter's first try at each power. The wages for any other are paid here.

    Example: enchant Ysolde Healing --dice 4,2,5
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    project: Work
    dice: rolls.TypedDice = None

    def decide(self, books: HeroDraft) -> Enchanted:
        owner, job = books.character(self.holder), books.need(Job, self.project)
        project = books.get(Project, job.id)
        if project is None:
            raise Refusal(f"{job.name} needs no roll. It pays when its days are done.")
        if job.hold != ROLL_DUE:
            left = counted(job.work - int(job.done_by(books.now)), "day")
            raise Refusal(f"{_stage(project)} has {left} of work to go before its roll.")
        skill = enchanter(books, owner, project.skill, project.hired)
        if project.again and project.hired is not None:
            wages = Working([Step("daily wage", wage(skill, books.rules)), Step("days", job.work, "x")])
            books.tell(f"{owner.name} pays the enchanter for another try", owner, working=wages)
            pay_for(books, owner, "The enchanter's extra work", wages)
        target = enchanting.target_for(
            project.item.powers[project.enchanted], project.skill, skill, books.rules
        )
        rolled = rolls.roll(books, "enchant", self.dice)
        success = rolls.succeeds(rolled, target.whole)
        result = (
            "the magic takes" if success else f"it fails, and {counted(job.work, 'day')} must be done again"
        )
        told = f"{owner.name}'s {_stage(project)}: {rolled} against {target.whole}, so {result}"
        books.tell(told, owner, working=target)
        project = replace(project, enchanted=project.enchanted + success, again=not success)
        finished = project.enchanted == len(project.days)
        if finished:
            books.tell(f"{titled(project.item)} is finished, for {owner.name}", owner)
            books.remove(project)
            books.remove(job)
            stow(books, owner, project.item)
        else:
            books.put(project)
            books.put(replace(job.then(TASK, project.days[project.enchanted]), hold="", place=FRONT))
        return Enchanted(roll=rolled, target=target.whole, success=success, finished=finished)


def _best_roll(books: HeroBooks, hero: Character) -> int | None:
    rolls = (sheet_of(books, hero).skill(words) for words in SKILLS.values())
    return max((roll for roll in rolls if roll is not None), default=None)


class HireOut(Action[Receipt], frozen=True, tag="hire-out"):
    """Set a hero to enchanting for others, at the wage for their best Enchant skill. It pays when it is done.

    Example: hire-out Ysolde 10
    """

    holder: Holder
    days: Annotated[int, Arg("For how many days", least=1, most=MOST_DAYS)]

    def decide(self, books: HeroDraft) -> Receipt:
        hero, name = books.character(self.holder), "Paid work"
        roll = _best_roll(books, hero)
        if roll is None:
            raise Refusal(f"{hero.name} has no Enchant skill to be paid for. Add one with `edit`.")
        _check_unused(books, hero, name)
        daily = wage(roll, books.rules)
        books.tell(
            f"{hero.name} takes on {counted(self.days, 'day')} of enchanting, at {daily:,} gp a day", hero
        )
        books.put(Job(id=books.new_id(), owner=hero.id, name=name, task=TASK, work=self.days, unit="day"))
        return DONE
