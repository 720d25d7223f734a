"""Timing calls, whole processes and a live server."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx

from offpanel import Campaign
from offpanel.campaign import links
from offpanel.core.records import Character

OFFPANEL = Path(sys.executable).with_name("offpanel")
# A child starts with its parent's peak memory, so a small parent starts each one.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(os.waitstatus_to_exitcode(status))
"""


def process(*command):
    """The seconds and peak MiB of one whole process."""
    done = subprocess.run(
        [sys.executable, "-S", "-c", LAUNCHER, *map(str, command)], capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{command}: {done.stderr}")
    seconds, mebibytes = map(float, done.stdout.split())
    return seconds, mebibytes


def processes(commands, runs, run=process):
    """The median seconds and peak MiB of each command. They take turns, so that noise falls on all alike."""
    rounds = [[run(*command) for command in commands] for _ in range(runs)]
    return [(median(s for s, _ in tries), max(m for _, m in tries)) for tries in zip(*rounds, strict=True)]


def timed(call):
    start = perf_counter()
    call()
    return perf_counter() - start


def calls(functions, runs):
    """The median seconds of each function, taking turns."""
    rounds = [[timed(function) for function in functions] for _ in range(runs)]
    return [median(tries) for tries in zip(*rounds, strict=True)]


@contextmanager
def served(path):
    """The game master's client for `offpanel serve`, on loopback."""
    command = [OFFPANEL, "-c", path, "--json", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address, _, token = json.loads(server.stdout.readline())["link"].partition("/link/")
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=address, headers=headers, timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def player_token(path, hero):
    with Campaign(path).session() as session:
        return {"Authorization": f"Bearer {links.issue(session, session.books.find(Character, hero).id)}"}


def table(title, head, rows):
    print(f"\n## {title}\n")
    for row in [head, ["---"] * len(head), *rows]:
        print(f"| {' | '.join(row)} |", flush=True)


def ms(seconds):
    return f"{seconds * 1000:,.{1 if seconds < 0.1 else 0}f} ms"
