"""On the game master's screen, whatever is off-panel stays covered until it is clicked."""

import re

import pytest
from playwright.sync_api import expect

from offpanel import systems
from offpanel.commands import catalog
from offpanel.core.records import Character
from offpanel.demo import make_demo
from offpanel.web.pages import views

VILLAIN = 'add Undertow --abilities "Gd Gd Gd Gd Gd Gd Gd" --role villain'
CONTROLS = re.compile(r'(?s)<select.*?</select>|<datalist.*?</datalist>|<fieldset class="chips.*?</fieldset>')
FOLDS = re.compile(r"(<details[^>]*>|</details>)")


def uncovered(html):
    """What is left of a page without its covers, which can have other folds inside them."""
    kept, secret = [], []
    for piece in FOLDS.split(re.sub("data-covers='.*?'", "", html)):
        if piece.startswith("<details"):
            secret.append('class="secret"' in piece)
        elif piece == "</details>":
            secret.pop()
        elif not any(secret):
            kept.append(piece)
    return "".join(kept)


@pytest.mark.parametrize("system", systems.NAMES)
def test_no_form_names_anyone_hidden(tmp_path, site, system):
    campaign = make_demo(tmp_path / "demo.offpanel", system)
    with campaign.session(write=False) as session:
        hidden = [character.name for character in session.books.all(Character) if character.hidden]
    judge, paths = site(campaign), [f"/{view.name}" for view in views(system) if view.icon]
    for path in [*paths, *(f"/do/{name}" for name in catalog.commands(system))]:
        in_sight = "".join(CONTROLS.findall(uncovered(judge.get(path).text)))
        assert not [name for name in hidden if name in in_sight], path
    assert hidden and all(name in judge.get("/do/rename").text for name in hidden)


def test_a_villains_things_are_covered_too_and_never_chosen_unasked(table, site):
    table(VILLAIN, "invent Undertow Tidecaller range=Pr damage=Pr --size pocket")
    judge = site(table)
    page = judge.get("/do/abandon").text
    assert "Tidecaller" in page and "Tidecaller" not in uncovered(page)
    assert "Tidecaller" in uncovered(judge.get("/hero", params={"hero": "Undertow"}).text)


def test_a_receipt_covers_a_villains_lines_and_not_those_of_a_hero_with_a_like_name(table, site):
    table(VILLAIN, 'rename Volt "Undertow Junior"')
    receipt = site(table).post("/do/wait", data={"span": "1w"}).text
    assert "Payday for Undertow<" in receipt
    assert re.findall("Payday for (Under[^<]*)", uncovered(receipt)) == ["Undertow Junior"]


def test_a_villains_roll_and_a_retcon_of_their_books_are_covered(table, site):
    table(VILLAIN)
    judge, entry = site(table), table("wait 1w").entry
    rolled = judge.post("/do/roll", data={"hero": "Undertow", "ability": "agility", "dice": "99"}).text
    retold = judge.post("/do/retcon", data={"entry": entry}).text
    for answer in (rolled, retold):
        assert "Undertow" in answer and "Undertow" not in uncovered(answer)
    assert "Red: success" in rolled and "20 → 10" in uncovered(retold)


def test_the_journal_covers_a_note_that_players_cannot_read(table, site):
    table(VILLAIN, "award Undertow --karma 5 --note Lair", "award Volt --karma 5 --note Hooray")
    table("wait 1w --note Holiday")
    journal = site(table).get("/journal").text
    assert "Lair" in journal
    assert re.findall('class="note">(\\w+)', uncovered(journal)) == ["Holiday", "Hooray"]


def test_a_menu_uncovers_on_request_until_its_form_is_posted(table, browse):
    table(VILLAIN)
    judge = browse(table)
    judge.goto("/do/spend")
    menu = judge.get_by_role("combobox", name="Hero")
    expect(menu).not_to_contain_text("Undertow")
    menu.select_option(label="Off-panel…")
    menu.select_option("Undertow")
    table("wait 1d")
    expect(judge.locator(".issue")).to_contain_text("7 January")
    expect(menu).to_have_value("Undertow")
    judge.get_by_role("textbox", name="RP").first.fill("2")
    judge.get_by_role("button", name="Spend").click()
    expect(judge.locator("#toast")).to_contain_text("Posted")
    assert table("show Undertow").rp == 4
    expect(menu).not_to_contain_text("Undertow")


def test_a_teams_page_does_not_name_its_hidden_members_and_its_menus_offer_teams(table, site):
    table(VILLAIN, "team Watch Volt Sage Undertow")
    judge = site(table)
    page = judge.get("/hero", params={"hero": "Watch"}).text
    assert "Volt and Sage" in page and "Undertow" not in re.sub(
        r"(?s)<select.*?</select>", "", uncovered(page)
    )
    (menu,) = re.findall(r'(?s)<select[^>]* name="team".*?</select>', judge.get("/do/join").text)
    assert "Watch" in menu and "Volt" not in menu
