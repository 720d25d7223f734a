"""Double-checks and repairs, and what comes of finished work."""

from collections.abc import Sequence
from math import ceil
from typing import Annotated, ClassVar

from msgspec import field
from msgspec.structs import replace

from offpanel.core.commands import Action, Who
from offpanel.core.params import Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import counted, figure, listed
from offpanel.core.working import Step, Working
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.karma import FromPool
from offpanel.systems.faserip.paying import Payer, PriceRank, ResourceRoll, payer_for
from offpanel.systems.faserip.ranks import reaches
from offpanel.systems.faserip.rules import FaseripDraft, Rules
from offpanel.systems.faserip.workshop import costing
from offpanel.systems.faserip.workshop.records import (
    BUILDING,
    CHECKING,
    REPAIRING,
    OwnProject,
    Project,
    SecretRoll,
    not_now,
    status_of,
    title,
    truth_of,
)
from offpanel.systems.faserip.workshop.risk import MOST_CHECKS
from offpanel.systems.faserip.workshop.terms import FirstPayment, Terms, Weekly


def secret_feats(project: Project, dice: Sequence[int], rules: Rules) -> tuple[list[int], str]:
    """The doubtful parts whose FEATs these dice make, and a sentence about them for the Judge."""
    made, rolls = [], []
    for index, die in zip(project.doubtful, dice, strict=False):
        colour = rules.ladder.rank(project.columns[index]).colour(die)
        rolls.append(f"{die} on {project.columns[index]} is {colour}")
        if reaches(colour, rules.inventions.need):
            made.append(index)
    return made, f"{listed(rolls)}." if rolls else "No roll was needed."


def finish(books: FaseripDraft, job: Job) -> None:
    project = books.need(Project, job.id)
    if job.task == BUILDING:
        books.tell(f"{title(books, project)} is finished")
        books.put(replace(project, state="ready", price=0))
    elif job.task == REPAIRING:
        _mend(books, project)
    elif not _report_check(books, project) and job.later:
        books.put(job.then(CHECKING, job.work))


def _report_check(books: FaseripDraft, project: Project) -> bool:
    """Read the next check's dice, and say whether it finds a flaw. A failed check sounds like a clean one."""
    truth = truth_of(books, project)
    made, rolls = secret_feats(project, next(iter(truth.checks), ()), books.rules)
    found = tuple(index for index in truth.flaws if index in made)
    missed = tuple(index for index in truth.flaws if index not in made)
    verdict = f" It misses the flaw{project.label(missed)}." if missed else "" if found else " It is sound."
    report = f"finds a flaw{project.label(found)}" if found else "finds nothing wrong"
    books.tell(f"A double-check of {title(books, project)} {report}", secret=rolls + verdict)
    doubtful = tuple(index for index in project.doubtful if index not in found)
    books.put(replace(project, found=found, doubtful=doubtful, checks=project.checks + 1))
    books.put(replace(truth, checks=() if found else truth.checks[1:]))
    return bool(found)


def _mend(books: FaseripDraft, project: Project) -> None:
    truth = truth_of(books, project)
    books.tell(f"{title(books, project)} is repaired")
    books.put(replace(project, state="ready", price=0, found=()))
    books.put(replace(truth, flaws=tuple(index for index in truth.flaws if index not in project.found)))


class DoubleCheck(Action[Receipt], frozen=True, tag="double-check"):
    """Go over a finished invention, with another secret FEAT. The report comes when the hours are up.

    A check that fails reads just like a check of a sound device. `plan-checks` weighs hours against risk.

    Example: double-check Blaster --times 2
    """

    who: ClassVar[Who] = "player"
    reveals: ClassVar[bool] = True
    project: OwnProject
    times: Annotated[int, Opt("How many in a row, until one finds a flaw", least=1, most=MOST_CHECKS)] = 1
    stop: Annotated[bool, Opt("Break off the checks that are under way")] = False
    secret_roll: SecretRoll = None

    def decide(self, books: FaseripDraft) -> Receipt:
        project = books.need(Project, self.project)
        if self.stop:
            return self._stop(books, project)
        if project.found and not project.over:
            raise Refusal(f"{project.name} is known to have a flaw. `repair` mends it.")
        if status_of(books, project) != "ready":
            raise not_now(books, project, "it cannot be double-checked now")
        if project.checks + self.times > MOST_CHECKS:
            raise Refusal(
                f"An invention takes at most {MOST_CHECKS} double-checks, and it has had {project.checks}."
            )
        each = costing.check_time(project.parts, books.rules, kitbash=project.kitbash)
        time = counted(each, "round" if project.kitbash else "hour")
        many = f"up to {self.times} times, for {time} each" if self.times > 1 else f"for {time}"
        books.tell(f"{books.name(project.owner)} sets out to double-check {project.name}, {many}")
        books.put(replace(truth_of(books, project), checks=self._roll(books, project)))
        if project.kitbash:
            for _ in range(self.times):
                if _report_check(books, books.need(Project, project.id)):
                    break
        else:
            job = Job(id=project.id, owner=project.owner, name=project.name, task=CHECKING, work=each)
            books.put(replace(job, later=each * (self.times - 1)))
        return DONE

    def _roll(self, books: FaseripDraft, project: Project) -> tuple[tuple[int, ...], ...]:
        if not (each := len(project.doubtful)):
            books.warn(f"{project.name} is known to be sound, so a check has nothing to find.")
            return ()
        dice = books.dice.roll("secret checks", 100, each * self.times, typed=self.secret_roll)
        return tuple(dice[start : start + each] for start in range(0, len(dice), each))

    def _stop(self, books: FaseripDraft, project: Project) -> Receipt:
        job = books.get(Job, project.id)
        if job is None or job.task != CHECKING:
            raise not_now(books, project, "there is no double-check to stop")
        books.tell(f"{books.name(project.owner)} breaks off the double-check of {project.name}")
        books.remove(job)
        return DONE


class Repair(Action[Receipt], frozen=True, tag="repair"):
    """Mend a flaw that is known, for half the cost and half the hours. It takes no new roll.

    Example: repair Blaster
    """

    who: ClassVar[Who] = "player"
    project: OwnProject
    workers: Annotated[
        int | None, Opt("How many work on it, if not as before", least=1, most=costing.MOST_WORKERS)
    ] = None
    pay: FirstPayment = None
    weekly: Weekly = False
    payer: Payer = field(default="", name="from")
    pool: FromPool = False
    rank: PriceRank = ""
    resource_roll: ResourceRoll = None

    def decide(self, books: FaseripDraft) -> Receipt:
        project, rules = books.need(Project, self.project), books.rules
        if status_of(books, project) not in ("ready", "broken"):
            raise not_now(books, project, "no repair can start")
        if not project.found:
            raise Refusal(f"No flaw is known in {project.name}. A double-check or real use may show one.")
        hero, rates = books.character(project.owner), rules.inventions
        payer = payer_for(books, hero, self.payer)
        terms = Terms(hero, payer, self.pay, self.weekly, self.pool, self.rank, self.resource_roll)
        project = replace(project, workers=self.workers or project.workers)
        built = sum(project.costs[i] for i in project.found) if rates.repair_by_part else sum(project.costs)
        price = ceil(built * rates.repair_cost)
        working = Working([Step(f"{figure(rates.repair_cost)} of {figure(built)} RP", price)])
        work = ceil((built if project.kitbash else costing.work_for(built, rules)) * rates.repair_time)
        terms.check(books, price, kitbash=project.kitbash)
        if project.kitbash:
            rounds = counted(costing.time_for(work, project.workers, rules, kitbash=True), "round")
            books.tell(f"{hero.name} patches {project.name} up in {rounds}", hero, working=working)
            terms.pay_kitbash(books, price)
            _mend(books, project)
        else:
            books.tell(f"{hero.name} sets out to repair {project.name}", hero, working=working)
            terms.commission(books, project, REPAIRING, price, work)
        return DONE
