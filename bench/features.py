"""Every command in each system's playbook, through Python, HTTP and the command line, at two sizes."""

import datetime as dt
import runpy
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from measure import OFFPANEL, calls, ms, processes, served, table

from offpanel import Campaign, Refusal, systems
from offpanel.campaign.session import writes
from offpanel.commands import catalog, words
from offpanel.core.codec import to_plain

PLAYBOOKS = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "playbook.py"))
Playbook, pick = PLAYBOOKS["Playbook"], PLAYBOOKS["pick"]
SIZES = (300, 3_000)
SLOWEST = 4


def command_of(line, system):
    return words.parse(words.split(line), system, None).command


def played(path, system, entries):
    """Random play, which piles up far more homes, projects and items than a real group does."""
    rng, playbook = Random(7), Playbook(system)
    campaign = Campaign.create(path, system, date=dt.date(1986, 1, 6), seed=7)
    with campaign.session() as session:
        for line in playbook.opening:
            session.do(command_of(pick([line], rng), system))
        while session.store.last_number < entries:
            with suppress(Refusal):
                session.do(command_of(pick(playbook.moves, rng), system))
    return campaign


def lines_for(campaign, system):
    """A line for each command that the campaign would accept now: from the playbook, or the command's examples."""
    rng, playbook, found = Random(8), Playbook(system), {}
    examples = [line for c in catalog.commands(system).values() for line in catalog.explanation(c)[1]]
    for template in [*(playbook.moves + playbook.looks) * 10, *examples]:
        line = pick([template], rng)
        name = line.split()[0]
        if name not in found and name not in ("batch", "import", "export", "verify", "rebuild", "retcon"):
            with suppress(Refusal):
                campaign.preview(words.parse(words.split(line), system, _no_file).command)
                found[name] = line
    return found


def _no_file(path):
    raise Refusal(path)


def timings(campaign, system, client):
    """Seconds through Python, HTTP and the command line. Actions are previews, so that each can be repeated."""
    for name, line in lines_for(campaign, system).items():
        command = command_of(line, system)
        body = {key: value for key, value in to_plain(command).items() if key != "command"}
        url = f"/api/{command.command_name()}?preview=true"
        python, http = calls(
            [
                lambda c=command: campaign.preview(c),
                lambda u=url, b=body: client.post(u, json=b).raise_for_status(),
            ],
            runs=5,
        )
        dry = ["--dry-run"] * writes(command)
        ((cli, _),) = processes([[OFFPANEL, "-c", campaign.path, *words.split(line), *dry]], runs=3)
        yield name, (python, http, cli)


def features(folder):
    rows, counts = [], Counter()
    for system in systems.NAMES:
        times = []
        for entries in SIZES:
            original = folder / f"{system}-{entries}.original"
            if not original.exists():
                played(original, system, entries)
            campaign = Campaign(shutil.copyfile(original, original.with_suffix(".offpanel")))
            with served(campaign.path) as client:
                times.append(dict(timings(campaign, system, client)))
        small, large = times
        counts[system] = len(small.keys() | large.keys())
        ranked = sorted(large, key=lambda name: large[name][0], reverse=True)
        for name in [*ranked[:SLOWEST], ranked[len(ranked) // 2]]:
            label = f"`{name}`" + " (the median)" * (name not in ranked[:SLOWEST])
            rows.append([system, label, ms(small[name][0]) if name in small else "", *map(ms, large[name])])
    timed = ", ".join(
        f"{count} of {len(catalog.commands(system))} in {system}" for system, count in counts.items()
    )
    head = [
        "System",
        "Command",
        f"Python, {SIZES[0]} entries",
        f"Python, {SIZES[1]:,}",
        "HTTP",
        "Command line",
    ]
    table(f"The slowest commands ({timed})", head, rows)
