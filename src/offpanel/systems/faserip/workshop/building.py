"""Starting an invention, and managing the work on it."""

from math import floor
from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import counted, listed
from offpanel.mechanics import projects
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.karma import FromPool
from offpanel.systems.faserip.paying import Payer, PriceRank, ResourceRoll, payer_for
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import RP, sheet_of
from offpanel.systems.faserip.wealth import means_of
from offpanel.systems.faserip.workshop import costing, records
from offpanel.systems.faserip.workshop.blueprints import Drawing
from offpanel.systems.faserip.workshop.checking import secret_feats
from offpanel.systems.faserip.workshop.costing import KitBash, RandomFactor, Workers
from offpanel.systems.faserip.workshop.funding import cancel_orders
from offpanel.systems.faserip.workshop.records import OwnProject, Project, SecretRoll, Truth, job_of, title
from offpanel.systems.faserip.workshop.terms import FirstPayment, Terms, Weekly


class Invent(Drawing, frozen=True, tag="invent"):
    """Start building an invention, or kit-bash one on the spot. `design` shows the cost and odds first.

    The inventor pays what they have, and work starts when it is all paid for. Any secret FEAT is rolled
    now, for the Judge's eyes only. Karma cannot touch it.

    Example: invent Volt Blaster range=Ex damage=Rm --size pocket --weekly
    Example: invent Volt "Spare blaster" --like Blaster --kitbash
    """

    workers: Workers = 1
    kitbash: KitBash = False
    pay: FirstPayment = None
    weekly: Weekly = False
    payer: Payer = field(default="", name="from")
    pool: FromPool = False
    dice: RandomFactor = None
    secret_roll: SecretRoll = None
    rank: PriceRank = ""
    resource_roll: ResourceRoll = None

    def terms(self, books: FaseripBooks) -> Terms:
        hero = books.character(self.hero)
        payer = payer_for(books, hero, self.payer)
        return Terms(hero, payer, self.pay, self.weekly, self.pool, self.rank, self.resource_roll)

    def decide(self, books: FaseripDraft) -> Receipt:
        hero, rules, kitbash = books.character(self.hero), books.rules, self.kitbash
        reason = rules.ladder.of(sheet_of(books, hero).scores["reason"])
        terms, design = self.terms(books), self.drawn(books)
        parts, count = design.parts, costing.dice_needed(design.parts, self.dice)
        faces = books.dice.roll("random factor", costing.SIDES, count, typed=self.dice) if count else ()
        # A refusal that hung on Offpanel's own dice would be a free reroll.
        worst = (costing.SIDES,) * count if self.dice is None else faces
        terms.check(books, costing.total_cost(parts, worst, rules, kitbash=kitbash).whole, kitbash=kitbash)
        records.claim_name(books, hero, self.name)
        columns = [costing.secret_column(part, reason, rules, kitbash=kitbash) for part in parts]
        project = Project(
            id=design.id,
            owner=hero.id,
            name=self.name,
            parts=parts,
            costs=tuple(cost.whole for cost in costing.part_costs(parts, faces, rules, kitbash=kitbash)),
            columns=tuple(column.name if column else "" for column in columns),
            does=design.does,
            kitbash=kitbash,
            workers=self.workers,
            doubtful=tuple(index for index, column in enumerate(columns) if column),
        )
        cost = costing.total_cost(parts, faces, rules, kitbash=kitbash)
        time = costing.time_for(cost.whole, self.workers, rules, kitbash=kitbash)
        if kitbash:
            books.tell(f"{hero.name} kit-bashes {self.name} in {counted(time, 'round')}", hero, working=cost)
            terms.pay_kitbash(books, cost.whole)
            records.keep(books, replace(project, state="ready"))
        else:
            size = f"{counted(cost.whole, 'RP', 'RP')} and {counted(time, 'hour')}"
            books.tell(f"{hero.name} sets out to build {self.name}, for {size}", hero, working=cost)
            terms.commission(
                books, project, records.BUILDING, cost.whole, costing.work_for(cost.whole, rules)
            )
        _roll_in_secret(books, project, self.secret_roll)
        return DONE


def _roll_in_secret(books: FaseripDraft, project: Project, typed: Typed) -> None:
    flaws: tuple[int, ...] = ()
    if project.doubtful:
        dice = books.dice.roll("secret feat", 100, len(project.doubtful), typed=typed)
        made, rolls = secret_feats(project, dice, books.rules)
        flaws = tuple(index for index in project.doubtful if index not in made)
        verdict = f"There is a flaw{project.label(flaws)}." if flaws else "It is sound."
        columns = listed(project.columns[index] for index in project.doubtful)
        books.tell(f"The Judge rolls in secret for {project.name}, on {columns}", secret=f"{rolls} {verdict}")
    elif typed is not None:
        books.warn(
            f"No rank of {project.name} is above the inventor's Reason, so the secret roll is not used."
        )
    books.put(Truth(id=project.id, owner=project.owner, flaws=flaws))


class _OnProject(Action[Receipt], frozen=True):
    who: ClassVar[Who] = "player"
    project: OwnProject

    def job(self, books: FaseripDraft) -> Job:
        return job_of(books, books.need(Project, self.project))


class Pause(_OnProject, frozen=True, tag="pause"):
    """Put work aside, so that the inventor's next project can start. What is done stays done.

    Example: pause Blaster
    """

    def decide(self, books: FaseripDraft) -> Receipt:
        projects.pause(books, self.job(books))
        return DONE


class Resume(_OnProject, frozen=True, tag="resume"):
    """Take up paused work again, after whatever the inventor is doing now.

    Example: resume Blaster --first
    """

    first: Annotated[bool, Opt("Move it to the front of the queue")] = False

    def decide(self, books: FaseripDraft) -> Receipt:
        projects.resume(books, self.job(books), first=self.first)
        return DONE


class Crew(_OnProject, frozen=True, tag="crew"):
    """Take helpers on or off. The hours that are left are shared among all who work.

    Example: crew Blaster 4
    """

    workers: Annotated[
        int, Arg("How many work on it, the inventor included", least=1, most=costing.MOST_WORKERS)
    ]

    def decide(self, books: FaseripDraft) -> Receipt:
        job = self.job(books)
        if job.task == records.CHECKING:
            raise Refusal("A double-check is one person's work, so helpers do not shorten it.")
        projects.set_crew(books, job, self.workers)
        books.put(replace(books.need(Project, job.id), workers=self.workers))
        return DONE


class Abandon(_OnProject, frozen=True, tag="abandon"):
    """Give up a project, or scrap a finished invention. What was paid is not returned.

    Example: abandon Blaster
    """

    def decide(self, books: FaseripDraft) -> Receipt:
        project = books.need(Project, self.project)
        if project.over:
            raise records.not_now(books, project, "there is nothing left to give up")
        books.tell(f"{title(books, project)} is {'abandoned' if project.state == 'unbuilt' else 'scrapped'}")
        records.keep(books, replace(project, state="abandoned", price=0, owed=0))
        if job := books.get(Job, project.id):
            books.remove(job)
        if books.rules.resources.points:
            owner = books.character(project.owner)
            refund = floor((project.price - project.owed) * books.rules.inventions.refund)
            if refund := means_of(books, owner).room(books.balance(owner, RP), refund):
                books.tell(f"{owner.name} sells the parts of {project.name}")
                books.post(owner, RP, refund, "adjusted")
        cancel_orders(books, project)
        return DONE
