"""`offpanel serve`, and listening on a port."""

import re
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace
from unittest.mock import Mock

import httpx
import ifaddr
import pytest
from playwright.sync_api import expect

from offpanel import Refusal
from offpanel.web import server, sharing


@contextmanager
def running(folder, *words):
    line = [sys.executable, "-m", "offpanel", *words, "--port", "0", "--no-browser"]
    with subprocess.Popen(line, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"(http://127\.0\.0\.1:\d+)(/link/\S+)", process.stdout.readline()).groups()
        finally:
            process.terminate()


def test_the_demo_lands_in_the_app_and_access_survives_a_restart(tmp_path):
    with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as judge:
        with running(tmp_path, "demo") as (origin, link):
            assert "Let time pass" in judge.get(origin + link).text
            judge.post(f"{origin}/links/players", headers={"Origin": origin})
            token = re.search(r"/link/([\w-]+)", judge.get(f"{origin}/players").text)[1]
        with running(tmp_path, "serve") as (origin, _):
            assert "Let time pass" in judge.get(origin).text
            assert judge.get(f"{origin}/api/due", headers={"Authorization": f"Bearer {token}"}).is_success


def test_a_port_in_use_gets_a_clear_message():
    with server.listen(0, share=False) as taken, pytest.raises(Refusal, match=r"is in use.*--port"):
        server.listen(taken.getsockname()[1], share=False)


@pytest.mark.parametrize(("share", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_sharing(monkeypatch, share, address):
    monkeypatch.setattr(socket, "create_server", bind := Mock())
    server.listen(None, share=share)
    bind.assert_called_once_with((address, server.USUAL_PORT))


@pytest.fixture
def listens(monkeypatch):
    """Whether each new socket was asked for as a shared one. All of them are on loopback."""
    asked, listen = [], server.listen
    monkeypatch.setattr(
        server, "listen", lambda port, share: asked.append(share) or listen(port, share=False)
    )
    monkeypatch.setattr(sharing, "addresses", lambda: ["192.0.2.7"])
    return asked


def test_sharing_is_turned_on_and_off_from_the_players_page(table, browse, listens):
    judge, volt = browse(table), browse(table, "Volt")
    judge.goto("/players")
    expect(judge.get_by_label("Link for Volt")).to_have_value(re.compile("http://127.0.0.1:"))
    assert not listens and not judge.locator(".qr").count()
    judge.get_by_role("button", name="Let phones in").click()
    expect(judge.locator(".qr")).to_have_count(3)
    expect(judge.get_by_label("Link for Volt")).to_have_value(re.compile("http://192.0.2.7:"))
    judge.get_by_role("button", name="Stop sharing").click()
    expect(judge.locator(".qr")).to_have_count(0)
    assert listens == [True, False]
    table("wait 1d")
    expect(volt.locator(".issue")).to_contain_text("7 January 1986")


def test_sharing_that_cannot_start_says_so_and_stays_off(table, browse, listens, monkeypatch):
    judge, listen = browse(table), server.listen

    def only_alone(port, share):
        if share:
            raise Refusal("It is in use.")
        return listen(port, share=False)

    monkeypatch.setattr(server, "listen", only_alone)
    judge.goto("/players")
    judge.get_by_role("button", name="Let phones in").click()
    expect(judge.get_by_text("Sharing did not start")).to_be_visible()
    assert not judge.locator(".qr").count()


def test_only_the_computers_owner_turns_sharing_on(table, site, hosts):
    judge, tablet = site(table), site(table, visitor=True)
    judge.post("/links/make")
    tablet.get(re.search(r'value="http://[^/]+(/link/[\w-]+)"', judge.get("/players").text)[1])
    for other in (tablet, site(table, "Volt"), site(table, visitor=True)):
        assert other.post("/share/on").status_code == 403
    assert not hosts(table).share


def test_a_homes_wifi_comes_first_among_addresses(monkeypatch):
    known = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "192.168.1.20", "10.8.0.2", ("fe80::1", 0, 0)]
    adapter = SimpleNamespace(ips=[ifaddr.IP(address, 24, "") for address in known])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [adapter])
    assert sharing.addresses() == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_of_the_command_line_and_several_browsers_after_the_last_ten_rp_one_wins(table, serve):
    served = serve(table)
    origin = f"http://127.0.0.1:{served.host.port}"
    line = [sys.executable, "-m", "offpanel", "-c", table.campaign.path, "spend", "Volt", "10"]

    def spend(browser):
        reply = browser.post("/do/spend", data={"hero": "Volt", "rp": "10"})
        return reply.is_success, reply.text

    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        options = {"base_url": origin, "headers": {"Origin": origin}, "trust_env": False, "timeout": 60}
        browsers = [stack.enter_context(httpx.Client(**options)) for _ in range(4)]
        for browser in browsers:
            browser.get(served.link(served.host.home.new_key()))
        # Holding the file lines them all up, so that the browsers are not done before the program starts.
        with table.campaign.session():
            program = stack.enter_context(subprocess.Popen(line, stderr=subprocess.PIPE, text=True))
            posts = pool.map(spend, browsers)
            time.sleep(1)
        said = program.communicate()[1]
        results = [(program.returncode == 0, said), *posts]
    assert sum(won for won, _ in results) == 1
    assert all("Volt has 0 RP" in told for won, told in results if not won)
    assert table("show Volt").rp == 0 and table("verify").entries == 5


def test_a_file_replaced_under_the_server_is_read_and_written(table, new_table, site):
    judge, other = site(table), new_table()
    other('add Wren --abilities "Gd Gd Gd Gd Gd Gd Gd" --karma 7')
    assert "Volt" in judge.get("/").text
    other.campaign.path.replace(table.campaign.path)
    assert "Volt" not in judge.get("/").text
    judge.post("/do/award", data={"heroes": "Wren", "karma": "3"})
    assert table("show Wren").karma == 10
