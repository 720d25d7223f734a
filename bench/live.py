"""How soon a change shows on open pages: 19 event streams, and a real browser that joins last."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median
from threading import Barrier
from time import sleep, time

from campaigns import HEROES
from measure import ms, player_token, served, table
from playwright.sync_api import sync_playwright

STREAMS = 19
PAGES = ("/", "/hero?hero=Volt", "/journal")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# What is queued from within a frame runs once that frame is painted.
NOTE_PAINTS = """window.paints = [];
    const note = () => setTimeout(() => paints.push(Date.now()));
    document.addEventListener("redrawn", () => requestAnimationFrame(note));"""


@contextmanager
def phone(address, headers):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = chromium.new_page(viewport={"width": 360, "height": 740}, extra_http_headers=headers)
        page.add_init_script(NOTE_PAINTS)
        page.goto(str(address))
        page.wait_for_selector("html[data-live=on]")
        yield page


def watch(client, page, headers, ready, changes):
    """When each change reached one stream."""
    arrivals = []
    with client.stream("GET", "/live", params={"page": page}, headers=headers) as stream:
        for line in stream.iter_lines():
            if line == "event: page":
                arrivals.append(time())
                ready.wait()
                if len(arrivals) > changes:
                    return arrivals[1:]
    raise RuntimeError("the stream ended")


def time_changes(path, changes=10):
    readers = [{}, *(player_token(path, hero) for hero in HEROES)]
    ready, starts, painted = Barrier(STREAMS + 1, timeout=60), [], []
    with served(path) as client, ThreadPoolExecutor(STREAMS) as pool:
        watchers = [
            pool.submit(watch, client, PAGES[n % len(PAGES)], readers[n % len(readers)], ready, changes)
            for n in range(STREAMS)
        ]
        ready.wait()
        with phone(client.base_url, player_token(path, "Wren")) as page:
            for _ in range(changes):
                sleep(0.5)
                starts.append(time())
                client.post("/api/award", json={"heroes": HEROES, "karma": 60}).raise_for_status()
                ready.wait()
                sleep(0.5)
                painted.append(page.evaluate("paints.pop()") / 1000 - starts[-1])
        arrivals = list(zip(*(watcher.result() for watcher in watchers), strict=True))
    waits = [[end - start for end in ends] for start, ends in zip(starts, arrivals, strict=True)]
    picks = {"First stream": min, "Middle stream": median, "Last stream": max}
    rows = [[name, ms(median(map(pick, waits)))] for name, pick in picks.items()]
    rows.append(["Painted in Chromium, which joined last", ms(median(painted))])
    table(f"A change reaching {STREAMS + 1} pages", ["Page", "Time"], rows)
