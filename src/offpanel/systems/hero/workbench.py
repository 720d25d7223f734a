"""The projects in hand: listing them, setting them aside and giving them up."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, ClassVar

from msgspec import Struct

from offpanel.core.blocks import Block, Cell, Table, Text
from offpanel.core.commands import Action, Query, Who
from offpanel.core.dates import spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.text import counted
from offpanel.mechanics import projects
from offpanel.mechanics.projects import Job, progress
from offpanel.systems.hero import enchanting
from offpanel.systems.hero.belongings import Holder
from offpanel.systems.hero.crafting import Work
from offpanel.systems.hero.enchanting import Project
from offpanel.systems.hero.forecasts import Forecast, forecast, stages
from offpanel.systems.hero.rules import HeroBooks, HeroDraft
from offpanel.systems.hero.sheet import GP


class Underway(Struct, frozen=True, kw_only=True):
    name: str
    owner: str
    status: str
    done: int
    work: int
    """The days for the power in hand."""
    ends: dt.datetime | None
    enchanted: int
    powers: int
    hired: int | None
    forecast: Forecast | None
    """None for paid work, or if nobody has the skill to go on."""

    @property
    def roll_due(self) -> bool:
        return self.status == enchanting.ROLL_DUE

    @property
    def text(self) -> str:
        power = f"power {self.enchanted + 1} of {self.powers}, " * (self.powers > 1)
        until = f", until {spoken(self.ends)}" if self.ends else ""
        return f"{self.status}: {power}{self.done:,} of {counted(self.work, 'day')}{until}"


class Workbench(Report, frozen=True, kw_only=True):
    projects: list[Underway]

    def blocks(self) -> Iterator[Block]:
        rows: list[list[Cell]] = [
            [
                one.owner,
                one.name,
                [Text(one.text), *([Text(one.forecast.summary, "faint")] if one.forecast else [])],
            ]
            for one in self.projects
        ]
        yield Table(["Who", "Project", "Progress"], rows) if rows else Text("Nothing is being made.", "faint")


class Projects(Query[Workbench], frozen=True, tag="projects"):
    """List what is being enchanted, with the chance and the expected days of work to finish each.

    Example: projects Ysolde
    """

    holder: Annotated[str, Arg("Only this hero's or party's", names=Character)] = ""

    def answer(self, books: HeroBooks) -> Workbench:
        found = []
        for id, work in progress(books, books.character(self.holder) if self.holder else None).items():
            project = books.get(Project, id)
            found.append(
                Underway(
                    **{
                        field: getattr(work, field)
                        for field in ("name", "owner", "status", "done", "work", "ends")
                    },
                    enchanted=project.enchanted if project else 0,
                    powers=len(project.days) if project else 0,
                    hired=project.hired if project else None,
                    forecast=_rest_of(books, project, work.done) if project else None,
                )
            )
        return Workbench(projects=found)


def _rest_of(books: HeroBooks, project: Project, done: int) -> Forecast | None:
    roll = enchanting.roll_of(books, books.character(project.owner), project.skill, project.hired)
    if roll is None:
        return None
    left = stages(project.item.powers, project.days, roll, books.rules)[project.enchanted :]
    return forecast(left, 0 if project.hired is None else enchanting.wage(roll, books.rules), done=done)


class Pause(Action[Receipt], frozen=True, tag="pause"):
    """Set a project aside. The days that are done stay done.

    Example: pause Ysolde Healing
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    project: Work

    def decide(self, books: HeroDraft) -> Receipt:
        job = books.need(Job, self.project)
        if job.hold:
            raise Refusal(f"No work is being done on {job.name}: it is {job.hold}.")
        projects.pause(books, job)
        return DONE


class Resume(Action[Receipt], frozen=True, tag="resume"):
    """Take up a paused project again, or move one to the front of the queue.

    Example: resume Ysolde Healing --first
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    project: Work
    first: Annotated[bool, Opt("Do it before anything else")] = False

    def decide(self, books: HeroDraft) -> Receipt:
        projects.resume(books, books.need(Job, self.project), first=self.first)
        return DONE


class Abandon(Action[Receipt], frozen=True, tag="abandon"):
    """Give up a project. What was paid is lost, unless the game master refunds some.

    Example: abandon Ysolde Healing --refund 20
    """

    who: ClassVar[Who] = "player"
    holder: Holder
    project: Work
    refund: Annotated[int, Opt("The gp that the materials fetch", judge=True)] = 0

    def decide(self, books: HeroDraft) -> Receipt:
        owner, job = books.character(self.holder), books.need(Job, self.project)
        books.tell(f"{owner.name} abandons {job.name}", owner)
        books.post(owner, GP, self.refund, "earned")
        books.remove(job)
        if project := books.get(Project, job.id):
            books.remove(project)
        return DONE
