"""Posting forms: previews, refusals, confirming, and doing it once."""

import json
import re
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from playwright.sync_api import expect

from offpanel import Campaign, Overview, systems
from offpanel.commands import catalog
from offpanel.core.commands import Calculator
from offpanel.core.refusal import Refusal


def seal(response):
    return re.search(r'name="_seen" value="(\w+)"', response.text)[1]


def test_a_preview_keeps_nothing_and_counters_repeat_a_choice(table, site):
    judge, before = site(table), table.campaign.path.read_bytes()
    award = {"heroes": ["Volt", "Sage"], "stop*robbery": "2", "lives": "1\n2", "karma": ""}
    preview = judge.post("/preview/award", data=award)
    assert "+50 Karma" in preview.text and table.campaign.path.read_bytes() == before
    assert judge.post("/do/award", data=award | {"_seen": seal(preview)}).headers["offpanel-done"]
    assert table("show Volt").karma == 150


def test_confirming_an_outdated_preview_shows_a_fresh_one(table, site):
    judge, wait = site(table), {"span": "1w"}
    old = seal(judge.post("/preview/wait", data=wait))
    table("wait 1d")
    fresh = judge.post("/do/wait", data=wait | {"_seen": old})
    assert fresh.status_code == 409 and "14 January 1986" in fresh.text
    assert str(table("show").date) == "1986-01-07"
    judge.post("/do/wait", data=wait | {"_seen": seal(fresh)})
    assert str(table("show").date) == "1986-01-14"


def test_a_roll_has_no_preview(table, site):
    preview = site(table, "Volt").post("/preview/roll", data={"hero": "Volt", "ability": "agility"})
    assert "rolls Agility" not in preview.text and "saved before it is shown" in preview.text


def test_a_retried_request_posts_once_and_gets_the_same_answer(table, site):
    volt, roll = site(table, "Volt"), {"hero": "Volt", "ability": "agility", "declare": "on", "_once": "k"}
    with ThreadPoolExecutor(4) as pool:
        answers = {answer.text for answer in pool.map(lambda _: volt.post("/do/roll", data=roll), range(4))}
    assert len(answers) == 1 and table("show Volt").karma == 90
    volt.post("/do/roll", data=roll | {"_once": "another"})
    assert table("show Volt").karma == 80


def test_a_refused_request_does_not_use_up_its_key(table, site):
    volt, buy = site(table, "Volt"), {"buyer": "Volt", "item": "used mini-car", "_once": "k"}
    refused = volt.post("/do/buy", data=buy)
    assert refused.status_code == 422 and "has 10 RP" in refused.text
    table("wait 3w")
    assert volt.post("/do/buy", data=buy).status_code == 200


def test_a_retcon_starts_from_the_entry_and_is_written_only_once_confirmed(table, site):
    entry, judge = table("award Volt Sage --karma 40").entry, site(table)
    page = judge.get("/retcon", params={"entry": entry}).text
    assert 'name="action.karma" value="40"' in page and 'name="action.heroes" value="Sage" checked' in page
    change = {"entry": entry, "action": "award", "action.heroes": "Volt", "action.karma": "10"}
    asked = judge.post("/do/retcon", data=change)
    assert asked.status_code == 202 and "Write it?" in asked.text and table("show Sage").karma == 120
    other = judge.post("/do/retcon", data=change | {"action.karma": "11", "_seen": seal(asked)})
    assert other.status_code == 202
    judge.post("/do/retcon", data=change | {"_seen": seal(asked)})
    assert (table("show Volt").karma, table("show Sage").karma) == (110, 100)


def test_a_retcon_folds_away_what_the_entry_did_not_give(table, site):
    page = site(table).get("/retcon", params={"entry": table("award Volt --karma 40").entry}).text
    in_sight, _, folded = page.partition("More options")
    assert set(re.findall(r'name="action\.(\w+)', in_sight)) == {"heroes", "karma"}
    assert 'name="action.stop"' in folded


def test_a_retcon_says_whose_thing_it_was_if_two_have_its_name(table, site):
    for hero in ("Volt", "Sage"):
        table(f"invent {hero} Blaster range=Pr damage=Pr --size pocket")
    page = site(table).get("/retcon", params={"entry": table("abandon Volt/Blaster").entry}).text
    assert 'value="Volt/Blaster" selected' in page


def test_a_retcon_starts_from_a_thing_that_has_since_gone(new_table, site):
    table = new_table("newsalem")
    table("add Vera --intelligence 15 --charisma 11 --resources 500")
    judge = site(table)
    site(table, "Vera").post("/do/invent", data={"hero": "Vera", "kind": "gear", "name": "Grapnel"})
    entry = table("approve Grapnel --cost 200 --dice 41").entry
    for command in ("approve", "decline"):
        page = judge.get("/retcon", params={"entry": entry, "command": command}).text
        assert 'value="Grapnel" selected' in page
    change = {"entry": entry, "action": "approve", "action.proposal": "Grapnel", "action.cost": "50"}
    judge.post("/do/retcon", data=change | {"_seen": seal(judge.post("/do/retcon", data=change))})
    assert table("show Vera").resources == 450


def test_a_players_journal_has_no_numbers_and_an_undo_only_for_their_last_action(table, site):
    volt = site(table, "Volt")
    assert "/do/undo" not in volt.get("/journal").text
    volt.post("/do/buy", data={"buyer": "Volt", "item": "camera"})
    page = volt.get("/journal").text
    assert page.count("/do/undo") == 1 and not re.search(r">#\d|entry-\d|/retcon", page)
    volt.post("/do/roll", data={"hero": "Volt", "ability": "agility"})
    assert "/do/undo" not in volt.get("/journal").text and volt.post("/do/undo").status_code == 403


def test_the_shop_marks_what_a_hero_can_afford(table, new_table, site):
    found = site(table, "Volt").get("/shop", params={"find": "cam", "afford": "on"}).text
    assert found.count('class="within"') == 1 and 'class="beyond"' not in found
    assert "30 short" in site(table, "Volt").get("/shop", params={"find": "used mini"}).text
    plain = new_table(rules="players-book")
    plain('add Volt --abilities "Gd Gd Gd Gd Gd Gd Gd"')
    assert all(site(plain).get(path).status_code == 200 for path in ("/shop", "/hero", "/table", "/awards"))


def test_a_sheet_stands_alone_and_holds_only_what_players_see(table, site):
    table('add Undertow --abilities "Gd Gd Gd Gd Gd Gd Gd" --role villain', "award Volt --karma 7", "wait 1w")
    judge = site(table)
    sheet = judge.get("/sheet", params={"hero": "Volt"})
    assert "Volt%201986-01-13.html" in sheet.headers["content-disposition"]
    assert "+7 Karma" in sheet.text and "Undertow" not in sheet.text + judge.get("/night").text
    assert not re.search(r"<script|<link|src=|href=|url\(", sheet.text)
    assert judge.get("/sheet", params={"hero": "Undertow"}).status_code == 422


def test_the_first_page_starts_reopens_and_restores(table, site, hosts):
    export = site(table).post("/do/export", data={"format": "json"}).content
    judge, host = site(None), hosts(None)
    assert judge.get("/").url.path == "/start"
    new = {"name": "../Thursdays: two", "system": "faserip", "date": "1990-05-01"}
    assert judge.post("/start/new", data=new).headers["hx-redirect"] == "/"
    assert host.campaign.path == host.home.campaigns / "Thursdays two.offpanel"
    for path in ("/", "/hero", "/shop", "/awards", "/night", "/players"):
        assert judge.get(path).status_code in (200, 422)
    assert "already exists" in judge.post("/start/new", data=new).text
    judge.post("/start/restore", files={"file": ("Again.json", export)})
    assert "Volt" in judge.get("/").text and host.campaign.path.stem == "Again"
    assert "Thursdays two" in judge.get("/start").text
    assert "no campaign at" in judge.post("/start/open", data={"path": "nowhere.offpanel"}).text
    judge.post("/start/open", data={"path": str(host.home.campaigns / "Thursdays two.offpanel")})
    assert "1 May 1990" in judge.get("/").text
    judge.post("/start/sample", data={"system": "faserip"})
    assert host.campaign.do(Overview()).characters


def test_an_import_that_starts_in_reserve_leads_on_to_bringing_in(new_table, site):
    judge = site(new_table())
    assert "/bench" not in judge.get("/").text
    rows = "".join(f"Extra {number},Gd,Gd,Gd,Gd,Gd,Gd,Gd\n" for number in range(21))
    roster = f"Name,Fighting,Agility,Strength,Endurance,Reason,Intuition,Psyche\n{rows}"
    receipt = judge.post("/do/import", data={"file": roster}).text
    assert receipt.index("21 characters added") < receipt.index('href="/bench"') < receipt.index("<table")
    assert 'name="characters" value="Extra 20"' in judge.get("/bench").text
    assert judge.get("/bench", params={"find": "extra 2"}).text.count('name="characters"') == 2
    judge.post("/do/bring-in", data={"characters": "Extra 20"})
    assert 'href="/bench"' in judge.get("/").text and "Extra 20" not in judge.get("/bench").text


def test_a_preview_of_time_passing_keeps_a_double_checks_result_covered(new_table, site):
    in_sight = []
    for die in (1, 99):
        table = new_table()
        table(
            'add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --resources Mn --rp 2000',
            f"invent Volt Blaster range=Ex damage=Rm --size pocket --workers 99 --secret-roll {die}",
            "wait 1d",
            "double-check Blaster --times 3 --secret-roll 99,99,99",
            "invent Volt Stinger range=Pr damage=Pr --size pocket --secret-roll 99",
        )
        preview = site(table).post("/preview/wait", data={"span": "2mo"}).text
        shown, _, covered = preview.partition('<p class="eyebrow">')[2].partition('<details class="secret"')
        assert ("finds a flaw" in covered) == (die == 1) and "Stinger" in covered
        in_sight.append(shown + re.sub(r"(?s).*</details>", "", covered))
    assert in_sight[0] == in_sight[1] and "Payday for Volt" in in_sight[0]


def test_opening_a_campaign_takes_the_days_backup(table, hosts, data_folder):
    hosts(table)
    (backup,) = data_folder.glob("backups/*/daily-*")
    assert len(Campaign(backup).do(Overview()).characters) == 3


def test_a_backup_opens_as_a_new_campaign_with_no_old_links(table, site, hosts):
    judge, volt, host = site(table), site(table, "Volt"), hosts(table)
    judge.post("/backup")
    table("award Volt --karma 5")
    table.campaign.path.unlink()
    backup = host.home.backups()[0].path
    before = backup.read_bytes()
    assert str(backup) in judge.get("/start").text
    assert judge.post("/start/backup", data={"path": "elsewhere"}).status_code == 422
    for _ in range(2):
        assert judge.post("/start/backup", data={"path": str(backup)}).is_success
    assert judge.get("/api/show", params={"name": "Volt"}).json()["karma"] == 100
    assert host.campaign.path.parent == host.home.campaigns and backup.read_bytes() == before
    assert volt.get("/").status_code == 401


def test_a_backup_whose_links_cannot_be_revoked_leaves_no_copy(table, site, hosts, monkeypatch):
    def refuse(session):
        raise Refusal("The disk is full.")

    judge, home = site(table), hosts(table).home
    monkeypatch.setattr("offpanel.campaign.links.revoke_all", refuse)
    assert "disk is full" in judge.post("/start/backup", data={"path": str(home.backups()[0].path)}).text
    assert not list(home.campaigns.iterdir())


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_roster_can_be_had_before_there_is_a_campaign(site, system):
    judge, address = site(None), f"/start/roster/{system}"
    assert address in judge.get("/start").text
    roster = judge.get(address).content
    judge.post("/start/new", data={"name": "Fridays", "system": system})
    assert "1 character added" in judge.post("/do/import", files={"file": ("roster.xlsx", roster)}).text


def test_trouble_with_the_file_is_explained_to_the_game_master_alone(table, site, tmp_path):
    judge, volt = site(table), site(table, "Volt")
    shutil.move(table.campaign.path, tmp_path / "away")
    assert table.campaign.path.name in judge.get("/").text
    assert volt.get("/").status_code == 503 and table.campaign.path.name not in volt.get("/").text
    shutil.move(tmp_path / "away", table.campaign.path)
    assert volt.get("/").status_code == 200


@pytest.mark.parametrize("system", systems.NAMES)
def test_calculators_need_no_campaign_and_no_link(site, system):
    visitor = site(None, visitor=True)
    for name, command in catalog.commands(system).items():
        if issubclass(command, Calculator):
            assert f"/calculators/{system}/{name}" in visitor.get(f"/calculators/{system}?name={name}").text
    assert "needs a campaign" in visitor.post(f"/calculators/{system}/due").text


def test_house_rules_reach_the_campaigns_calculators_only(table, site):
    table("set-rule resources.dollars 100")
    assert "9 RP" in site(table, "Volt").post("/preview/quote", data={"dollars": "900"}).text
    assert (
        "15 RP" in site(table, visitor=True).post("/calculators/faserip/quote", data={"dollars": "900"}).text
    )


def test_with_a_big_reserve_names_are_typed(table, site):
    judge = site(table)
    assert 'type="checkbox" name="characters"' in judge.get("/do/bring-in").text
    roster = "\n".join(["Name,F,A,S,E,R,I,P", *(f"Extra {n},2,2,2,2,2,2,2" for n in range(70))])
    judge.post("/do/import", data={"file": roster})
    assert '<textarea name="characters"' in judge.get("/do/bring-in").text
    judge.post("/do/bring-in", data={"characters": "extra 7\nExtra 8"})
    assert "Extra 8" in judge.get("/hero").text and "Extra 9" not in judge.get("/hero").text


def test_damaged_books_can_be_rebuilt_from_the_page_that_says_so(table, browse):
    judge = browse(table)
    with closing(sqlite3.connect(table.campaign.path)) as db, db:
        db.execute("UPDATE records SET body = 'junk'")
    judge.goto("/")
    judge.get_by_role("button", name="Rebuild the books").click()
    expect(judge.get_by_role("heading", name="Volt")).to_be_visible()


def test_an_emblem_has_letters_and_a_heros_line_has_their_hue(table, site):
    table(
        "rename Sage 'Doc (retired)'",
        "wait 1w",
        "award Volt --karma 5",
        "award 'Doc (retired)' --karma 50",
    )
    page = site(table).get("/").text
    assert 'class="emblem hue-1" aria-hidden="true">DR<' in page
    chart = json.loads(re.search("data-chart='(.*?)'", page)[1])
    assert {name: hue for name, _, hue in chart["series"]} == {
        "Volt": "0",
        "Doc (retired)": "1",
        "Anvil": "2",
    }


def test_a_player_is_not_offered_a_rebuild(table, site):
    player = site(table, "Volt")
    with closing(sqlite3.connect(table.campaign.path)) as db, db:
        db.execute("UPDATE records SET body = 'junk' WHERE kind = 'sheet'")
    page = player.get("/")
    assert page.status_code == 503 and "Rebuild the books" not in page.text
