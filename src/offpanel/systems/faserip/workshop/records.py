"""A project from its first payment to its last use, and the Judge's secret about it."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from functools import partial
from typing import Annotated, Literal

from offpanel.core.books import AnyBooks
from offpanel.core.dice import Typed
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft, Rules
from offpanel.systems.faserip.workshop.parts import Part

FUNDING, BUILDING, CHECKING, REPAIRING = "funding", "building", "checking", "repairing"
STATES = {
    FUNDING: "is not paid for yet",
    "queued": "is waiting for its turn on the bench",
    "paused": "is paused",
    BUILDING: "is still being built",
    CHECKING: "is being double-checked",
    REPAIRING: "is being repaired",
    "ready": "is finished",
    "broken": "is broken",
    "spent": "was good for one use, and is spent",
    "abandoned": "was abandoned",
}


class Project(Record, frozen=True, kw_only=True, tag="project"):
    """All that the players know of an invention. While there is work to do, it has a `Job` too."""

    parts: tuple[Part, ...]
    costs: tuple[int, ...]
    columns: tuple[str, ...]
    """For each part, the column of its secret FEAT; empty if it made none."""
    does: str = ""
    kitbash: bool = False
    workers: int = 1
    state: Literal["unbuilt", "ready", "broken", "spent", "abandoned"] = "unbuilt"
    price: int = 0
    """Of the work in hand, be it the building or a repair."""
    owed: int = 0
    doubtful: tuple[int, ...] = ()
    """The parts, from 0, that may have a flaw for all that anyone has seen."""
    found: tuple[int, ...] = ()
    """The parts that are known to have one."""
    checks: int = 0
    used: datetime | None = None
    """When it was last put to real use and worked."""

    @property
    def over(self) -> bool:
        return self.state in ("spent", "abandoned")

    def is_a(self, kind: str) -> bool:
        return any(kind in part.kinds for part in self.parts)

    def successes(self, rules: Rules) -> list[Fraction]:
        """The chance of each secret FEAT that is still in doubt."""
        return [rules.ladder.rank(self.columns[i]).chance(rules.inventions.need) for i in self.doubtful]

    def label(self, indexes: Sequence[int]) -> str:
        """Which parts these are, such as " in its weapon", if it has several."""
        return f" in its {' and its '.join(self.parts[i].kind for i in indexes)}" * (len(self.parts) > 1)


class Truth(Record, frozen=True, kw_only=True, tag="secret rolls"):
    """What only the Judge knows of a project, whose id it has."""

    flaws: tuple[int, ...] = ()
    checks: tuple[tuple[int, ...], ...] = ()
    """The dice of the double-checks to come: for each, one for every doubtful part."""

    def masked(self, books: AnyBooks) -> None:
        return None


class InHand(Record, frozen=True, kw_only=True, tag="project in hand"):
    """Marks a project that is not over, so that a sheet need not read all that a hero ever made."""


OwnProject = Annotated[str, Arg("The invention", names=Project, own=True)]
SecretRoll = Annotated[
    Typed, Opt("The Judge's own d100 for each secret FEAT, with commas between", judge=True)
]


def _lingers(books: FaseripBooks, project: Project) -> bool:
    """A spent kit-bash stays in hand for the fight that it was used in, until time passes."""
    return not project.over or (project.state == "spent" and project.used == books.now)


def keep(books: FaseripDraft, project: Project) -> None:
    books.put(project)
    books.chore(partial(_mark, books, project))


def _mark(books: FaseripDraft, project: Project) -> None:
    """Mark this project as in hand, and unmark those of its owner's that no longer are."""
    books.put(InHand(id=project.id, owner=project.owner))
    for marker in books.all(InHand, books.character(project.owner)):
        if not _lingers(books, books.need(Project, marker.id)):
            books.remove(marker)


def forget(books: FaseripDraft, project: Project) -> None:
    for record in (project, books.get(Truth, project.id), books.get(InHand, project.id)):
        if record:
            books.remove(record)


def claim_name(books: FaseripDraft, hero: Character, name: str) -> None:
    """Make way for a project. One that is over gives up its name, and stays in the log."""
    for old in (project for project in books.named(Project, name) if project.owner == hero.id):
        if not old.over:
            raise Refusal(f"{hero.name} already has an invention called {old.name}. Choose another name.")
        forget(books, old)


def in_hand(books: FaseripBooks, owner: Character | None = None) -> list[Project]:
    marked = (books.need(Project, marker.id) for marker in books.all(InHand, owner))
    projects = (project for project in marked if _lingers(books, project))
    return sorted(
        projects, key=lambda project: (books.name(project.owner).casefold(), project.name.casefold())
    )


def truth_of(books: FaseripBooks, project: Project) -> Truth:
    """A forecast on a player's view of the books finds nothing here."""
    return books.get(Truth, project.id) or Truth(id=project.id, owner=project.owner)


def status_of(books: FaseripBooks, project: Project) -> str:
    job = books.get(Job, project.id)
    return job.status if job else project.state


def title(books: FaseripBooks, project: Project) -> str:
    return f"{books.name(project.owner)}'s {project.name}"


def not_now(books: FaseripBooks, project: Project, so: str) -> Refusal:
    return Refusal(f"{project.name} {STATES[status_of(books, project)]}, so {so}.")


def job_of(books: FaseripBooks, project: Project) -> Job:
    if job := books.get(Job, project.id):
        return job
    raise not_now(books, project, "there is no work on it")
