"""An idea's way from a player's phone to the game master's laptop, and back."""

import pytest
from playwright.sync_api import expect

from offpanel.demo import make_demo
from offpanel.systems.newsalem.inventions import KINDS


@pytest.fixture
def table(new_table):
    table = new_table("newsalem")
    table(
        "add Vera --intelligence 15 --charisma 11 --level 2 --resources 500 --knowledge Chemistry --power Smoke"
    )
    return table


def test_a_player_proposes_gear_and_the_game_master_approves(table, browse):
    master, vera = browse(table), browse(table, "Vera")
    master.goto("/table")
    vera.goto("/hero")
    vera.get_by_role("radio", name="Gear").check()
    expect(vera.get_by_text("It takes one test")).to_contain_text("45%")
    vera.get_by_label("Call it").fill("Grapnel")
    vera.get_by_role("button", name="Propose it").click()
    expect(vera.get_by_role("button", name="Withdraw")).to_be_visible()
    assert table("show Vera").inventing_points == 3

    master.get_by_label("Cost in dollars").fill("900")
    master.get_by_role("button", name="Approve and roll").click()
    expect(master.get_by_role("alert")).to_contain_text("$500")
    master.get_by_label("Cost in dollars").fill("200")
    master.get_by_label("Their d100").fill("45")
    master.get_by_role("button", name="Approve and roll").click()
    expect(vera.locator(".inventions")).to_contain_text("1/4 of a super-ability")
    expect(vera.locator(".stats.pairs")).to_contain_text("$300")
    assert vera.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_failed_test_gives_a_one_shot_its_point_back(table, browse):
    table('invent Vera one-shot "Net gun"')
    vera = browse(table, "Vera")
    vera.goto("/hero")
    form = vera.locator("form[hx-post='/do/test']")
    for choice in ("Charisma", "Hard", "Chemistry"):
        form.get_by_label(choice).check()
    expect(form).to_contain_text("moderate: 33 or less on d100")
    form.get_by_label("Using").select_option("Net gun")
    form.get_by_label("Your die").fill("34")
    form.get_by_role("button", name="Roll the test").click()
    expect(vera.locator("#toast")).to_contain_text("the point comes back")
    assert table("show Vera").inventing_points == 3


def test_every_page_draws_for_everyone_and_names_no_villain(tmp_path, table, site):
    table.campaign = make_demo(tmp_path / "demo.offpanel", "newsalem")
    table('invent "The Alderman" one-shot Bribe --propose')
    paths = [f"/hero?hero={name}&invent={kind}" for name in ("Vesper", "Tinsel", "Rivet") for kind in KINDS]
    for reader in (None, "Tinsel"):
        client = site(table, reader)
        for path in ("/table", *paths):
            page = client.get(path)
            assert page.status_code == 200
            assert reader is None or "Bribe" not in page.text
