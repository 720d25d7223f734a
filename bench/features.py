"""Every command in each system's playbook, through Python, HTTP and the command line, at two sizes."""

import datetime as dt
import os
import runpy
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from random import Random

from measure import OFFPANEL, ms, process, served, table, timed

from offpanel import Campaign, Overview, Refusal, systems
from offpanel.commands import catalog, words
from offpanel.core.codec import to_plain

PLAYBOOKS = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "playbook.py"))
Playbook, pick = PLAYBOOKS["Playbook"], PLAYBOOKS["pick"]
EPILOGUES = tomllib.loads((Path(__file__).parent / "epilogues.toml").read_text("utf-8"))
SIZES = (300, 3_000)
SLOWEST = 3
SKIPPED = ("batch", "import", "export", "rebuild", "retcon")
"""They have figures of their own."""


def command_of(line, system):
    return words.parse(words.split(line), system, _no_file).command


def _no_file(path):
    raise Refusal(path)


def played(path, system, entries, piling=None):
    """Random play, which piles up far more homes, projects and items than a real group does.

    After `piling` entries, a move that adds to the pile is not made again, so only the journal grows.
    """
    rng, playbook = Random(7), Playbook(system)
    moves, most = list(playbook.moves), 0
    campaign = Campaign.create(path, system, date=dt.date(1986, 1, 6), seed=7)
    with campaign.session() as session:
        for line in playbook.opening:
            session.do(command_of(pick([line], rng), system))
        while (done := session.store.journal.length) < entries:
            move = rng.choice(moves)
            with suppress(Refusal):
                session.do(command_of(pick([move], rng), system))
            (held,) = session.store.db.execute("SELECT count(*) FROM records").fetchone()
            if piling and done > piling and held > most:
                moves.remove(move)
            most = max(most, held)
    return campaign


def three_ways(campaign, client, line, system):
    """Seconds through Python, HTTP and the command line, each from the same books. Then it stays done."""
    command, before = command_of(line, system), campaign.path.read_bytes()
    body = {key: value for key, value in to_plain(command).items() if key != "command"}

    def best(call, runs):
        times = []
        for _ in range(runs):
            campaign.path.write_bytes(before)
            os.sync()  # Or the command would be timed for writing all of that to the disk.
            times.append(call())
        return min(times)

    campaign.do(command)
    return (
        best(lambda: timed(lambda: campaign.do(command)), 3),
        best(
            lambda: timed(
                lambda: client.post(f"/api/{command.command_name()}", json=body).raise_for_status()
            ),
            3,
        ),
        best(lambda: process(OFFPANEL, "-c", campaign.path, *words.split(line))[0], 1),
    )


def attempt(campaign, client, line, system, times):
    """Play a line, and time its command if this is the first time that the rules allow it."""
    name = line.split()[0]
    with suppress(Refusal):
        if name in times:
            campaign.do(command_of(line, system))
        elif name not in SKIPPED:
            times[name] = three_ways(campaign, client, line, system)


def the_rest(folder, system, examples, times):
    """Reach what random play does not: play the demo, trying the untimed examples on the way."""
    script = (systems.FOLDER / system / "demo.txt").read_text("utf-8").splitlines()
    start = dt.date.fromisoformat(script[0].split()[-1])
    campaign = Campaign.create(folder / f"{system}-demo.offpanel", system, date=start, seed=1986)
    with served(campaign.path) as client:
        for line in (line for line in script if line and not line.startswith("#")):
            attempt(campaign, client, line, system, times)
            before = campaign.path.read_bytes()
            for example in examples:
                if example.split()[0] not in times:
                    attempt(campaign, client, example, system, times)
                    campaign.path.write_bytes(before)
        everyone = EPILOGUES["everyone"].format(
            hero=campaign.do(Overview()).characters[0].name, purse=next(iter(campaign.system.purses))
        )
        for line in filter(None, [*EPILOGUES[system].splitlines(), *everyone.splitlines()]):
            attempt(campaign, client, line, system, times)


def features(folder):
    rows, counts = [], []
    for system in systems.NAMES:
        playbook, known = Playbook(system), catalog.commands(system)
        examples = [line for command in known.values() for line in catalog.explanation(command)[1]]
        small, large = {}, {}
        for entries, times in zip(SIZES, (small, large), strict=True):
            rng, path = Random(8), folder / f"{system}-{entries}.offpanel"
            lines = [pick(playbook.moves + playbook.looks, rng) for _ in range(400)]
            campaign = played(path, system, entries)
            with served(path) as client:
                for line in lines:
                    attempt(campaign, client, line, system, times)
        sample = dict(large)
        the_rest(folder, system, examples, sample)
        untimed = sorted(known.keys() - sample.keys() - set(SKIPPED))
        print(f"Not timed in {system}: {', '.join(untimed) or 'none'}", file=sys.stderr)
        counts.append(f"{len(sample)} of {len(known) - len(SKIPPED)} in {system}")
        ranked = sorted(sample, key=sample.get, reverse=True)
        for name in [*ranked[:SLOWEST], ranked[len(ranked) // 2]]:
            label = (
                f"`{name}`" + " (median)" * (name not in ranked[:SLOWEST]) + " (demo)" * (name not in large)
            )
            rows.append([system, label, ms(small[name][0]) if name in small else "", *map(ms, sample[name])])
    head = [
        "System",
        "Command",
        f"Python, {SIZES[0]} entries",
        f"Python, {SIZES[1]:,}",
        "HTTP",
        "Command line",
    ]
    table(f"The slowest commands ({', '.join(counts)})", head, rows)
