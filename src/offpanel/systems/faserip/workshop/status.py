"""Looking at projects. These get the reader's view, so a player's figures use only what a player knows."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import UNSET, UnsetType

from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.commands import Query
from offpanel.core.dates import spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure, listed, percent
from offpanel.mechanics.projects import Job, Progress, progress
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.workshop import costing, records
from offpanel.systems.faserip.workshop.funding import AnyProject, orders_for
from offpanel.systems.faserip.workshop.gear import in_action, worn_suit
from offpanel.systems.faserip.workshop.parts import kind_of, ratings
from offpanel.systems.faserip.workshop.records import Project, Truth
from offpanel.systems.faserip.workshop.risk import (
    USUAL_CONFIDENCE,
    CheckPlan,
    Confidence,
    flaw_chance,
    plan_checks,
)


class Invention(Report, frozen=True, kw_only=True):
    name: str
    owner: str
    kind: str
    kinds: list[str]
    does: str
    ratings: list[str]
    kitbash: bool
    status: str
    task: str | None
    """The work in hand, even while it waits: building, checking or repairing."""
    worn: bool
    proven: bool
    """True once it has worked for real, so that FEATs can be made with it."""
    cost: int
    paid: int
    """Towards the work in hand."""
    owed: int
    instalments: list[str]
    """Who pays every week."""
    progress: Progress | None
    columns: list[str]
    checks: int
    risk: Fraction
    """The chance of a flaw, for all that the players know."""
    flaw_found: bool
    flawed: bool | UnsetType
    """For the Judge alone."""

    @property
    def standing(self) -> str:
        """The status, with what it is waiting for."""
        if self.owed:
            return f"{self.status}: {figure(self.paid)} of {figure(self.paid + self.owed)} RP paid"
        if not self.progress:
            return (
                self.status
                + ", worn" * self.worn
                + ", for one use" * (self.kitbash and self.status == "ready")
            )
        until = f", until {spoken(self.progress.ends)}" if self.progress.ends else ""
        return f"{self.status}: {self.progress.text}{until}"

    @property
    def doubt(self) -> str:
        if self.flaw_found:
            return "a flaw is known"
        if not self.risk:
            return "known to be sound" if self.columns else "sound, with no secret FEAT"
        after = f", after {counted(self.checks, 'double-check')}" if self.checks else ""
        return f"{percent(self.risk)} chance of a flaw{after}"

    @property
    def secret(self) -> str:
        """For the Judge, while the players are in doubt."""
        if self.flawed is UNSET or self.flaw_found or not self.risk:
            return ""
        return "It is flawed." if self.flawed else "It is sound."

    def doubts(self) -> list[Text]:
        secret = [Text(f"Judge only: {self.secret}", "secret")] if self.secret else []
        return [Text(self.doubt, "bad" if self.flaw_found else "plain"), *secret]

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.owner}'s {self.name} ({self.kind})")
        facts: dict[str, Cell] = {
            "Does": self.does,
            "Ranks": ", ".join(self.ratings),
            "Cost": f"{figure(self.cost)} RP",
            "Status": self.standing,
            "Instalments": listed(self.instalments),
            "Workers": figure(self.progress.workers) if self.progress else "",
            "Secret FEAT": listed(self.columns) or "none",
            "Flaws": self.doubts(),
        }
        yield Table((), [[label, cell] for label, cell in facts.items() if cell])


def inventions(
    books: FaseripBooks, projects: list[Project], owner: Character | None = None
) -> list[Invention]:
    work = progress(books, owner) if projects else {}
    return [_invention(books, project, work.get(project.id)) for project in projects]


def _invention(books: FaseripBooks, project: Project, work: Progress | None) -> Invention:
    truth, job = books.get(Truth, project.id), books.get(Job, project.id)
    return Invention(
        name=project.name,
        owner=books.name(project.owner),
        kind=kind_of(project.parts),
        kinds=sorted({kind for part in project.parts for kind in part.kinds}),
        does=project.does,
        ratings=ratings(project.parts, books.rules),
        kitbash=project.kitbash,
        status=records.status_of(books, project),
        task=job.task if job else None,
        worn=worn_suit(books, books.character(project.owner)) == project,
        proven=in_action(books, project),
        cost=sum(project.costs),
        paid=project.price - project.owed,
        owed=project.owed,
        instalments=sorted(books.name(order.owner) for order in orders_for(books, project)),
        progress=work,
        columns=[column for column in project.columns if column],
        checks=project.checks,
        risk=Fraction(1) if project.found else flaw_chance(project.successes(books.rules), project.checks),
        flaw_found=bool(project.found),
        flawed=bool(truth.flaws) if truth else UNSET,
    )


class ShowProject(Query[Invention], frozen=True, tag="project"):
    """Show an invention: its status, progress and chance of a flaw. Only the Judge sees if it has one.

    Example: project Blaster
    """

    project: AnyProject

    def answer(self, books: FaseripBooks) -> Invention:
        project = books.need(Project, self.project)
        return inventions(books, [project], books.character(project.owner))[0]


class Bench(Report, frozen=True, kw_only=True):
    projects: list[Invention]

    def blocks(self) -> Iterator[Block]:
        rows: list[list[Cell]] = [[p.owner, p.name, p.standing, p.doubts()] for p in self.projects]
        table = Table(["Whose", "Invention", "Status", "Flaws"], rows)
        yield table if rows else Text("Nothing is on the bench. `invent` starts something.", "faint")


class Projects(Query[Bench], frozen=True, tag="projects"):
    """List the inventions that are being built or are in use.

    Example: projects Volt
    """

    hero: Annotated[str, Arg("Only this hero's", names=Character)] = ""
    all: Annotated[bool, Opt("Include those that are spent or abandoned")] = False

    def answer(self, books: FaseripBooks) -> Bench:
        owner = books.character(self.hero) if self.hero else None
        projects = books.all(Project, owner) if self.all else records.in_hand(books, owner)
        return Bench(projects=inventions(books, projects, owner))


class Checks(Report, frozen=True, kw_only=True):
    name: str
    clean: int
    """The double-checks so far."""
    risk: Fraction
    fewest: int | None
    plan: CheckPlan

    def blocks(self) -> Iterator[Block]:
        so_far = counted(self.clean, "double-check") if self.clean else "no double-check"
        yield Text(f"After {so_far}, the chance that {self.name} hides a flaw is {percent(self.risk)}.")
        yield from self.plan.blocks()


class PlanChecks(Query[Checks], frozen=True, tag="plan-checks"):
    """How many double-checks? Hours against the risk that is left, by what the players know.

    Example: plan-checks Blaster --confidence 99
    """

    project: AnyProject
    confidence: Confidence = USUAL_CONFIDENCE

    def answer(self, books: FaseripBooks) -> Checks:
        project = books.need(Project, self.project)
        if project.over:
            raise records.not_now(books, project, "there is nothing to check")
        if project.found:
            raise Refusal(f"{project.name} is known to have a flaw. `repair` mends it.")
        each = costing.check_time(project.parts, books.rules, kitbash=project.kitbash)
        unit = "round" if project.kitbash else "hour"
        plan = plan_checks(project.successes(books.rules), each, unit, self.confidence, clean=project.checks)
        return Checks(
            name=project.name, clean=project.checks, risk=plan.rungs[0].risk, fewest=plan.fewest, plan=plan
        )
