"""Queues of work, tried through FASERIP's workshop."""

from contextlib import suppress
from random import Random

import pytest

from offpanel import Refusal
from playbook import pick

MOVES = [
    "invent Volt {A|B|C|D} armor={1..9} --workers {1..3}",
    "{pause|resume|resume --first} {A|B|C|D}",
    "crew {A|B|C|D} {1..7}",
    "double-check {A|B|C|D} --times {1..3}",
    "wait {1..50}h",
]


@pytest.mark.parametrize("seed", range(4))
def test_after_any_changes_one_job_runs_and_each_ends_when_foretold(table, seed):
    rng = Random(seed)
    table("edit Volt --resources Mn", "adjust Volt rp 999 --reason inheritance")
    for _ in range(30):
        with suppress(Refusal):
            table(pick(MOVES, rng))
    table("invent Volt E armor=3")
    work = [project.progress for project in table("projects").projects if project.progress]
    going = [job for job in work if job.status != "paused"]
    assert going
    assert sum(job.status != "queued" for job in going) == 1
    lines = [line for line in table("wait 3mo").lines if "finished" in line.text or "finds" in line.text]
    for job in going:
        assert next(line.at for line in lines if f"Volt's {job.name} " in line.text) == job.ends
    assert [p.progress for p in table("projects").projects if p.progress] == [
        j for j in work if j not in going
    ]
