"""Who may see and do what, and the guards on every request."""

import re
from base64 import b64encode

import pytest
from msgspec.structs import replace

from offpanel import Upload, systems
from offpanel.campaign.session import writes
from offpanel.commands import catalog, words
from offpanel.core.codec import to_plain
from offpanel.core.params import params
from offpanel.core.records import Character
from offpanel.demo import make_demo
from offpanel.web import forms, guard, sharing
from offpanel.web.openapi import keys_of
from offpanel.web.pages import views


def example(kind, books, owner):
    """A command's first example, with the owner and their things in place of its names."""
    line = catalog.explanation(kind)[1][0]
    command = words.parse(words.split(line), books.system.name, lambda name: Upload(name, b"due")).command
    for param in params(type(command)):
        if param.names and (param.own or getattr(command, param.field)):
            theirs = [owner] if param.names is Character else books.all(param.names, owner)
            name = theirs[0].name if theirs else "Nothing of theirs"
            command = replace(command, **{param.field: (name,) if param.many else name})
    return command


def as_form(command):
    values = {p.field: getattr(command, p.field) for p in params(type(command)) if not p.nested}
    return {
        name: "due" if isinstance(value, Upload) else forms.texts(value) for name, value in values.items()
    }


def as_json(command):
    return {key: value for key, value in to_plain(command).items() if key in keys_of(type(command))}


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_command_as_game_master_owner_other_player_and_visitor(tmp_path, site, system):
    campaign = make_demo(tmp_path / "demo.offpanel", system)
    with campaign.session(write=False) as session:
        *_, other, owner = (c for c in session.books.in_play() if not c.hidden and not c.is_team)
        commands = [example(kind, session.books, owner) for kind in catalog.commands(system).values()]
    judge, mine, theirs = site(campaign), site(campaign, owner.name), site(campaign, other.name)
    visitor, before, done = site(campaign, visitor=True), campaign.path.read_bytes(), 0

    def status(client, command, *, api=False):
        name = command.command_name()
        sent = {"json": as_json(command)} if api else {"data": as_form(command)}
        code = client.post(f"/{'api' if api else 'do'}/{name}", **sent).status_code
        if campaign.path.read_bytes() != before:
            assert code == 200 and writes(command), name
            campaign.path.write_bytes(before)
        return code

    for command in commands:
        given = [p for p in params(type(command)) if getattr(command, p.field) != p.default]
        for_judge = command.who == "judge" or any(param.judge for param in given)
        owned = [param for param in given if param.own]
        assert status(visitor, command) == status(visitor, command, api=True) == 401, command
        assert status(judge, command) in (200, 202, 422), command
        done += (own := status(mine, command)) == 200
        assert own in ((403,) if for_judge else (200, 422)) or command.command_name() == "undo", command
        if for_judge or owned:
            surely = for_judge or owned[0].names is Character
            for api in (False, True):
                assert status(theirs, command, api=api) in ((403,) if surely else (403, 422)), command
    assert done > 10


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_page_draws_and_none_shows_a_visitor_anything(tmp_path, site, system):
    campaign = make_demo(tmp_path / "Thursdays.offpanel", system)
    with campaign.session(write=False) as session:
        cast = session.books.all(Character)
    hero = next(c for c in cast if not c.hidden and not c.is_team and c.status == "active")
    judge, player, visitor = site(campaign), site(campaign, hero.name), site(campaign, visitor=True)
    hidden = [c.name for c in cast if c.hidden]
    pages = {
        f"/{v.name}": v.who for v in views(system) if v.kind == "page" and v.name not in ("do", "retcon")
    }
    for path in ["/", "/sheet", "/api/table", *pages]:
        assert judge.get(path).status_code == 200, path
        seen, shut = player.get(path), visitor.get(path)
        assert seen.status_code == (404 if pages.get(path) == "judge" else 200), path
        assert not any(name in seen.text for name in hidden), path
        assert shut.status_code == 401 and hero.name not in shut.text and "Thursdays" not in shut.text, path
    for name in catalog.commands(system):
        assert judge.get(f"/do/{name}").status_code == 200, name
    for character in cast:
        assert judge.get("/hero", params={"hero": character.name}).status_code == 200


def test_a_link_becomes_a_cookie_that_scripts_cannot_read_and_only_its_hash_is_kept(table, site, hosts):
    judge = site(table)
    judge.post("/links/players")
    token = re.search(r'/link/([\w-]+)" aria-label="Link for Volt', judge.get("/players").text)[1]
    phone = site(table, visitor=True)
    cookie = phone.get(f"/link/{token}", follow_redirects=False).headers["set-cookie"].lower()
    assert "httponly" in cookie and "samesite=lax" in cookie
    assert len(token) >= 32 and token.encode() not in table.campaign.path.read_bytes()
    assert judge.cookies["offpanel_key"] not in (hosts(table).home.data / "keys.txt").read_text()
    assert token not in judge.post("/do/export", data={"format": "json"}).text

    table("rename Volt Livewire")
    assert '<p class="reader">Livewire</p>' in phone.get("/").text
    judge.get(f"/link/{token}")
    assert '<p class="reader">Judge</p>' in judge.get("/").text
    assert phone.post("/links/revoke", data={"hero": "Sage"}).status_code == 403
    judge.post("/links/revoke", data={"hero": "Livewire"})
    assert phone.get("/").status_code == phone.get(f"/link/{token}").status_code == 401


def test_a_spare_game_master_link_outlasts_a_players_and_opens_no_other_campaign(table, site):
    judge, tablet = site(table), site(table, visitor=True)
    judge.post("/links/make")
    judge.post("/links/players")
    *players, spare = re.findall(r'value="http://[^/]+(/link/[\w-]+)"', judge.get("/players").text)
    for link in (spare, *players):
        tablet.get(link)
    assert '<p class="reader">Judge</p>' in tablet.get("/").text
    assert tablet.get("/start").status_code == 401
    assert tablet.post("/start/sample", data={"system": "faserip"}).status_code == 403


def test_a_hero_who_is_hidden_shuts_their_player_out(table, site):
    volt = site(table, "Volt")
    table("mark Volt villain")
    assert volt.get("/").status_code == 401


def test_sharing_shows_a_code_for_the_network_of_the_moment(table, site, hosts, monkeypatch):
    hosts(table).share, judge = True, site(table)
    judge.post("/links/players")
    for address in ("192.0.2.7", "198.51.100.9"):
        monkeypatch.setattr(sharing, "addresses", lambda address=address: [address])
        page = judge.get("/players").text
        assert page.count(f'value="http://{address}:') == page.count('class="qr"') == 3


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:81", "null", None])
def test_a_post_from_another_site_is_refused(table, site, origin):
    judge = site(table)
    del judge.headers["Origin"]
    for path in ("/do/wait", "/api/wait", "/links/revoke", "/start/sample"):
        assert (
            judge.post(path, data={"span": "1w"}, headers={"Origin": origin} if origin else {}).status_code
            == 403
        )
    assert judge.post("/do/wait", data={"span": "1w"}, headers={"Authorization": "x"}).status_code == 401
    assert str(table("show").date) == "1986-01-06"


@pytest.mark.parametrize(
    ("host", "alone", "shared"),
    [
        ("localhost:8616", True, True),
        ("[::1]:8616", True, True),
        ("192.0.2.7:8616", False, True),
        ("rebound.example", False, False),
        ("127.0.0.1.rebound.example:8616", False, False),
        ("[", False, False),
    ],
)
def test_only_this_computers_own_addresses_are_hosts(host, alone, shared):
    assert (guard.known_host(host, share=False), guard.known_host(host, share=True)) == (alone, shared)


def test_every_response_has_the_policy_and_a_strange_host_gets_nothing(table, site):
    judge = site(table)
    strange = judge.get("/", headers={"Host": "rebound.example"})
    assert strange.status_code == 400 and "Volt" not in strange.text
    for response in (strange, *map(judge.get, ["/", "/no/such/page", "/static/app.js", "/api/due"])):
        assert response.headers["content-security-policy"] == guard.POLICY
    assert "unsafe" not in guard.POLICY and judge.get("/").headers["cache-control"] == "no-store"


def test_an_upload_past_the_limit_is_refused_before_it_is_read(table, site):
    refused = site(table).post("/do/import", content=b"x", headers={"Content-Length": str(2**30)})
    assert refused.status_code == 413 and "32 MB" in refused.text


def test_a_batch_cannot_open_the_servers_files(table, site, tmp_path):
    (tmp_path / "rules.toml").write_text("[karma]\nper-life = 25")
    line = b64encode(f'adopt-rules --file "{tmp_path / "rules.toml"}"'.encode()).decode()
    refused = site(table).post("/api/batch", json={"file": {"name": "lines", "data": line}})
    assert refused.status_code == 422 and "cannot open other files" in refused.json()["error"]


def test_users_text_stays_text(table, site):
    name = "<img src=x onerror=f()>'{{7*7}}</textarea>&#"
    judge = site(table)
    judge.post("/do/rename", data={"character": "Volt", "name": name})
    answers = [
        judge.post("/do/annotate", data={"character": name, "topic": name, "text": name, "_note": name}),
        judge.post("/do/buy", data={"buyer": name, "item": name, "dollars": "5"}),
        judge.post("/do/buy", data={"buyer": "Sage", "item": f"`{name}` --{name}"}),
    ]
    paths = [f"/{view.name}" for view in views("faserip") if view.kind == "page" and view.icon]
    answers += [
        judge.get(path, params={"hero": name, "find": name}) for path in [*paths, "/sheet", "/do/give"]
    ]
    assert "&lt;img src=x" in answers[0].text
    assert not any("<img src=x" in answer.text or answer.status_code >= 500 for answer in answers)
