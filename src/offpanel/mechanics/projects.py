"""Work that takes game time: it queues for a worker, advances with the calendar and comes due.

A system keeps its own record of what is being made, and a `Job` with the same id while there is work to
do. Actions add, edit or remove jobs. The system's `tidy` calls `keep_queues`, and its `due` yields
`jobs_due`; those two do all the timekeeping.
"""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from fractions import Fraction
from functools import partial
from math import ceil
from typing import Self

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from offpanel.core.amounts import Amount, exact
from offpanel.core.books import AnyBooks
from offpanel.core.dates import spoken
from offpanel.core.draft import AnyDraft
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.system import Due
from offpanel.core.text import counted

MINUTE = timedelta(minutes=1)
MINUTES_A_DAY = 24 * 60
FRONT, BACK = -1, 0
WORK_ORDER = 5
"""Where finished work comes among the chores of one moment."""


class Job(Record, frozen=True, kw_only=True, tag="unfinished project"):
    """The work in hand on a project. It has the project's id, owner and name, and goes when it is done."""

    task: str
    """The project's status while this runs, such as "building"."""
    work: int
    """How much there is, for one worker alone."""
    later: int = 0
    """The work in any stages to follow, which those behind it in the queue must also wait for."""
    unit: str = "hour"
    workers: int = 1
    bench: str = ""
    """Whose queue it is in: a hired worker's name, or empty for the owner's own."""
    hold: str = ""
    """The status while it cannot start, such as "funding"."""
    paused: bool = False
    # The rest is the business of `keep_queues`.
    place: int = BACK
    done: Amount = 0
    """The work done before `since`."""
    since: datetime | None = None
    """None unless it is running."""
    pace: int = 0
    """The work that its whole crew does in a day."""

    def __post_init__(self) -> None:
        force_setattr(self, "done", exact(self.done))

    @property
    def status(self) -> str:
        return "paused" if self.paused else self.hold or (self.task if self.since else "queued")

    def done_by(self, now: datetime) -> Amount:
        minutes = (now - self.since) // MINUTE if self.since else 0
        done = self.done + Fraction(minutes * self.pace, MINUTES_A_DAY)
        return exact(done) if done < self.work else self.work

    def ends(self, start: datetime) -> datetime:
        """When it is done, if it runs from `start`. Each worker's share rounds up to a whole unit."""
        left = ceil(Fraction(self.work, self.workers)) * self.workers - self.done
        minutes = max(1, ceil(Fraction(left * MINUTES_A_DAY, self.pace)))
        return start + min(minutes, (datetime.max - start) // MINUTE) * MINUTE

    def then(self, task: str, work: int) -> Self:
        """The next stage of the same project, which keeps its place in the queue."""
        return replace(self, task=task, work=work, later=max(0, self.later - work), done=0, since=None)


def keep_queues(books: AnyDraft, owner: Character, a_day: int) -> None:
    """Run the first job at each of an owner's benches, and no other. A worker does `a_day` units a day."""
    lengths: dict[str, int] = {}
    for job in _in_turn(books.all(Job, owner)):
        place = BACK
        if not job.hold and not job.paused:
            place = lengths[job.bench] = lengths.get(job.bench, 0) + 1
        runs, pace = place == 1 and owner.status == "active", a_day * job.workers
        kept = replace(job, place=place, pace=pace)
        if (runs, pace) != (job.since is not None, job.pace):
            kept = replace(kept, done=job.done_by(books.now), since=books.now if runs else None)
            if runs:
                books.tell(f"{_title(books, job)}: {job.task} until {spoken(kept.ends(books.now))}", owner)
        if place > 1 and job.place <= 1:
            books.tell(f"{_title(books, job)} waits its turn", owner)
        if kept != job:
            books.put(kept)


def jobs_due(books: AnyBooks, finish: Callable[[AnyDraft, Job], None]) -> Iterator[Due]:
    """The end of each running job. It is removed, and then `finish` says what came of it."""
    for job in books.all(Job):
        if job.since:
            text, run = f"{job.name}: {job.task} ends", partial(_finish, job.id, finish)
            yield Due(job.ends(job.since), WORK_ORDER, text, books.character(job.owner), run)


def _finish(id: str, finish: Callable[[AnyDraft, Job], None], books: AnyDraft) -> None:
    if job := books.get(Job, id):
        books.remove(job)
        finish(books, job)


def pause(books: AnyDraft, job: Job) -> None:
    if job.paused:
        raise Refusal(f"{job.name} is already paused.")
    books.tell(f"{_title(books, job)} is paused")
    books.put(replace(job, paused=True))


def resume(books: AnyDraft, job: Job, *, first: bool = False) -> None:
    """Send paused work to the back of its queue, or any waiting work to the front."""
    if not job.paused and not (first and job.status == "queued"):
        raise Refusal(f"{job.name} is not paused: it is {job.status}.")
    books.tell(f"{_title(books, job)} {'goes first' if first else 'is taken up again'}")
    books.put(replace(job, paused=False, place=FRONT if first else BACK))


def set_crew(books: AnyDraft, job: Job, workers: int) -> None:
    """Change how many work on a job. What is done stays done."""
    if workers == job.workers:
        raise Refusal(f"{job.name} already has {counted(workers, 'worker')}.")
    books.tell(f"{_title(books, job)} now has {counted(workers, 'worker')}")
    books.put(replace(job, workers=workers))


class Progress(Struct, frozen=True, kw_only=True):
    """How far a job has come, in terms that suit any game."""

    name: str
    owner: str
    status: str
    done: int
    work: int
    unit: str
    workers: int
    ends: datetime | None
    """None while nobody can tell, as when it is paused."""

    @property
    def text(self) -> str:
        crew = f", shared by {self.workers:,}" * (self.workers > 1)
        return f"{self.done:,} of {counted(self.work, self.unit)}{crew}"


def progress(books: AnyBooks, owner: Character | None = None) -> dict[str, Progress]:
    """All unfinished work that the reader can see, or one owner's, by project id and in queue order."""
    found = {}
    free: dict[tuple[str, str], datetime] = {}
    for job in _in_turn(books.all(Job, owner)):
        bench = job.owner, job.bench
        start = job.since or (free.get(bench) if job.status == "queued" else None)
        if start:
            free[bench] = replace(job, work=job.work + job.later).ends(start)
        found[job.id] = Progress(
            name=job.name,
            owner=books.name(job.owner),
            status=job.status,
            done=int(job.done_by(books.now)),
            work=job.work,
            unit=job.unit,
            workers=job.workers,
            ends=job.ends(start) if start else None,
        )
    return dict(sorted(found.items(), key=lambda item: item[1].owner.casefold()))


def _in_turn(jobs: list[Job]) -> list[Job]:
    return sorted(jobs, key=lambda job: (job.place == BACK, job.place))


def _title(books: AnyBooks, job: Job) -> str:
    return f"{books.name(job.owner)}'s {job.name}"
