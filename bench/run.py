"""`make bench`: speed against ledger, and how it holds up as campaigns grow. Name parts to run only those."""

import os
import platform
import re
import shutil
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from campaigns import HEROES, build
from features import Playbook, features, played
from live import time_changes
from measure import OFFPANEL, calls, ms, player_token, process, processes, served, table, timed

from offpanel import Campaign, Overview, systems

SIZES = (1_000, 10_000, 100_000)
RESTORED = "restored.offpanel"


def campaign(folder, entries):
    """A fresh copy of the seeded campaign of this size."""
    original, copy = folder / f"{entries}.original", folder / f"{entries}.offpanel"
    if not original.exists():
        build(original, entries)
    return shutil.copyfile(original, copy)


def against_ledger(folder):
    lines = {
        "show": "show",
        "show Volt": "show Volt",
        "award": "award Volt --stop robbery",
        "verify": "verify",
    }
    rows = []
    for entries in SIZES:
        path, journal = campaign(folder, entries), folder / "books.ledger"
        process(OFFPANEL, "-c", path, "export", "ledger", "-o", journal)
        ours = [[OFFPANEL, "-c", path, *line.split()] for line in lines.values()]
        results = processes([["ledger", "--args-only", "-f", journal, "balance"], *ours], runs=7)
        for name, (seconds, memory) in zip(["ledger balance", *lines], results, strict=True):
            rows.append(
                [
                    f"{entries:,}",
                    f"`{name}`",
                    ms(seconds),
                    f"{results[0][0] / seconds:.1f}x",
                    f"{memory:.0f} MiB",
                ]
            )
    table("Against ledger", ["Entries", "Command", "Time", "As fast as ledger", "Peak memory"], rows)


def fetch(client, url, headers=None):
    client.get(url, headers=headers).raise_for_status()


def pages_of(client, headers=None):
    menus = "".join(client.get(page, headers=headers).text for page in ("/", "/more"))
    return list(dict.fromkeys(re.findall(r'href="(/[a-z]*)"', menus)))


def requests_of(client, path):
    """Each page in the menus, and the everyday API calls, as functions."""

    def get(url, headers=None):
        return partial(fetch, client, url, headers)

    def award_and_undo():
        client.post("/api/award", json={"heroes": ["Volt"], "karma": 5}).raise_for_status()
        client.post("/api/undo").raise_for_status()

    player = player_token(path, "Volt")
    midway = Campaign(path).do(Overview()).date.replace(year=1986, month=3, day=1)
    return {
        **{f"Page `{page}`": get(page) for page in pages_of(client)},
        **{f"A player's `{page}`": get(page, player) for page in ("/", "/hero", "/journal")},
        "API `show`": get("/api/show?name=Volt"),
        "API `show`, at an early date": get(f"/api/show?name=Volt&date={midway}"),
        "API `log`": get("/api/log"),
        "API `log`, page 3 of one hero": get("/api/log?name=Volt&page=3"),
        "API `log`, page 30": get("/api/log?page=30"),
        "API `log`, by text": get("/api/log?text=robbery"),
        "API `log`, by text in most entries": get("/api/log?text=karma"),
        "API `log`, by text that is rare": get("/api/log?text=begins"),
        "API `plan-advance`": get("/api/plan-advance?hero=Volt&what=agility&to=In"),
        "API `award`, then `undo`": award_and_undo,
    }


def growth(folder):
    with ExitStack() as servers:
        paths = [campaign(folder, entries) for entries in (SIZES[0], SIZES[-1])]
        small, large = (requests_of(servers.enter_context(served(path)), path) for path in paths)
        times = {name: calls([small[name], large[name]], runs=21) for name in small}
    rows = [[name, ms(few), ms(many), f"{many / few:.2f}x"] for name, (few, many) in times.items()]
    table(
        "As a campaign grows", ["Request", f"{SIZES[0]:,} entries", f"{SIZES[-1]:,} entries", "Ratio"], rows
    )


def games(folder):
    """The other games' pages, for the game master and a player."""
    rows = []
    for system in (name for name in systems.NAMES if name != "faserip"):
        paths = [folder / f"{system}-long-{entries}.offpanel" for entries in (SIZES[0], SIZES[-1])]
        for path, entries in zip(paths, (SIZES[0], SIZES[-1]), strict=True):
            played(path, system, entries, piling=SIZES[0])
        players = [player_token(path, Playbook(system).player) for path in paths]
        with ExitStack() as servers:
            clients, times = [servers.enter_context(served(path)) for path in paths], {}
            for reader, tokens in (("", [None, None]), (", as a player", players)):
                for page in [*pages_of(clients[0], tokens[0]), "/api/table", "/api/log"]:
                    pair = [partial(fetch, c, page, token) for c, token in zip(clients, tokens, strict=True)]
                    times[f"`{page}`{reader}"] = calls(pair, runs=21)
        ratios = {name: many / few for name, (few, many) in times.items()}
        worst = max(ratios, key=ratios.get)
        typical = f"{median(ratios.values()):.2f}x"
        rows.append(
            [system, str(len(ratios)), typical, worst, *map(ms, times[worst]), f"{ratios[worst]:.2f}x"]
        )
    head = ["System", "Requests", "Median", "Worst", f"{SIZES[0]:,} entries", f"{SIZES[-1]:,}", "Ratio"]
    table("The other games", head, rows)


def live(folder):
    time_changes(campaign(folder, SIZES[-1]))


def _bulk_jobs(folder, scale):
    rng, entries = Random(0), 10_000 * scale
    batch, roster = folder / f"batch{scale}.txt", folder / f"roster{scale}.csv"
    batch.write_text(
        "".join(f"award {rng.choice(HEROES)} --karma {rng.randint(1, 50)}\n" for _ in range(2000 * scale))
    )
    ranks = ["Pr", "Ty", "Gd", "Ex", "Rm", "In"]
    rows = [
        f"Extra {n},{','.join(rng.choices(ranks, k=8))},{'Some talent; ' * 60}" for n in range(2600 * scale)
    ]
    roster.write_text("\n".join(["Name,F,A,S,E,R,I,P,Res,Talents", *rows]))
    yield "`batch`, 2,000 lines", SIZES[0], ["batch", batch]
    yield "`import`, 2,600 rows", SIZES[0], ["import", roster]
    yield "`wait`, one year", SIZES[0], ["wait", f"{scale}y"]
    for format, *options in map(str.split, ("json", "ledger", "csv --journal", "xlsx")):
        words = ["export", format, *options]
        yield f"`{' '.join(words)}`, 10,000 entries", entries, [*words, "-o", folder / f"out{scale}.{format}"]
    yield (
        "`restore`, 10,000 entries",
        SIZES[0],
        ["restore", folder / f"out{scale}.json", folder / RESTORED],
    )
    retcon = [
        "retcon",
        SIZES[-1] - 1000 * scale,
        "--insert",
        "--yes",
        "--drop-impossible",
        "--",
        "award",
        "Volt",
        "--karma",
        9,
    ]
    yield "`retcon`, 1,000 entries back", SIZES[-1], retcon


def _job(folder, size, words):
    path = campaign(folder, size)
    (folder / RESTORED).unlink(missing_ok=True)
    os.sync()  # Or the job would be timed for writing that copy to the disk.
    return process(OFFPANEL, "-c", path, *words)


def bulk(folder, runs=5):
    rows = []
    for pair in zip(_bulk_jobs(folder, 1), _bulk_jobs(folder, 10), strict=True):
        jobs = [(folder, size, words) for _, size, words in pair]
        (t1, m1), (t10, m10) = processes(jobs, runs, _job)
        rows.append([pair[0][0], ms(t1), ms(t10), f"{t10 / t1:.1f}x", f"{m1:.0f} MiB", f"{m10:.0f} MiB"])
    table("Ten times the input", ["Job, at 1x", "1x", "10x", "Ratio", "Memory at 1x", "At 10x"], rows)


PARTS = {part.__name__: part for part in (against_ledger, growth, games, live, bulk, features)}

if __name__ == "__main__":
    if not (shutil.which("ledger") and shutil.which("chromium")):
        sys.exit("The benchmark needs ledger and Chromium. On Debian: apt-get install ledger chromium")
    print(
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    )
    with TemporaryDirectory() as scratch:
        os.environ["OFFPANEL_DATA"] = scratch
        # An installed package has its bytecode, so the checkout may write its own.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        folder = Path(scratch)
        for name in sys.argv[1:] or PARTS:
            print(f"\n({name} took {timed(partial(PARTS[name], folder)):.0f} s)", file=sys.stderr)
