"""Fixtures for the web app. `site` needs no browser; `browse` drives a real one on loopback."""

import os
import shutil
from contextlib import ExitStack
from threading import Thread

import pytest
from litestar.testing import TestClient

from offpanel.campaign import links
from offpanel.core.records import Character
from offpanel.web.app import make_app
from offpanel.web.home import Home
from offpanel.web.host import Host
from offpanel.web.server import Server, listen

ORIGIN = "http://127.0.0.1"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def token_for(host, player):
    if player is None:
        return host.home.new_key()
    with host.campaign.session() as session:
        return links.issue(session, session.books.find(Character, player).id)


@pytest.fixture
def hosts(tmp_path):
    """The one Host for a Table, a Campaign or None, with its user folders in tmp_path."""
    made = {}

    def host_for(table):
        campaign = getattr(table, "campaign", table)
        if campaign not in made:
            made[campaign] = Host(Home(tmp_path / "data", tmp_path / "campaigns"), campaign)
        return made[campaign]

    return host_for


@pytest.fixture
def site(hosts):
    """Makes in-process clients: site(table) for the game master, site(table, "Volt"), site(table, visitor=True)."""
    apps = {}

    def client(table, player=None, *, visitor=False, origin=True):
        host = hosts(table)
        if host not in apps:
            apps[host] = make_app(host)
        client = TestClient(apps[host], base_url=ORIGIN)
        client.headers.update({"Origin": ORIGIN} if origin else {})
        if not visitor:
            client.get(f"/link/{token_for(host, player)}", follow_redirects=False)
        return client

    return client


@pytest.fixture
def serve(hosts, monkeypatch):
    """Starts a real server on loopback for a table, or gives the one that is running."""
    monkeypatch.setattr("offpanel.web.server.EVERYWHERE", "127.0.0.1")  # Even if a test turns sharing on.
    running = {}

    def server_for(table, wrap=lambda app: app):
        host = hosts(table)
        if host not in running:
            server = Server(host, listen(0, share=False))
            server.config.app = wrap(server.config.app)
            running[host] = server, Thread(target=server.serve_forever)
            running[host][1].start()
        return running[host][0]

    yield server_for
    for server, thread in running.values():
        server.stop()
        thread.join()


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        absent = pytest.fail if os.environ.get("OFFPANEL_NEED_BROWSER") else pytest.skip
        absent("Browser tests need Chromium on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def browse(chromium, serve):
    """Makes signed-in Playwright pages: browse(table) on a laptop, browse(table, "Volt") on a phone.

    The test fails if any of them has a script error or breaks the content security policy.
    """
    faults = []

    def note(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    with ExitStack() as contexts:

        def open_page(table, player=None, *, phone=None, dark=False):
            server = serve(table)
            context = chromium.new_context(
                base_url=f"{ORIGIN}:{server.host.port}",
                viewport=PHONE if phone or (phone is None and player) else LAPTOP,
                has_touch=bool(player),
                color_scheme="dark" if dark else "light",
                reduced_motion="reduce",
            )
            page = contexts.enter_context(context).new_page()
            page.set_default_timeout(15_000)
            page.on("pageerror", faults.append)
            page.on("console", note)
            page.goto(server.link(token_for(server.host, player)))
            return page

        yield open_page
    assert not faults
