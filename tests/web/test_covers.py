"""On the game master's screen, whatever is off-panel stays covered until it is clicked."""

import re

from playwright.sync_api import expect

VILLAIN = 'add Undertow --abilities "Gd Gd Gd Gd Gd Gd Gd" --role villain'
COVERS = re.compile(r"(?s)data-covers='.*?'|<details class=\"secret\".*?</details>")


def test_a_villains_things_are_covered_too_and_never_chosen_unasked(table, site):
    table(VILLAIN, "invent Undertow Tidecaller range=Pr damage=Pr --size pocket")
    judge = site(table)
    page = judge.get("/do/abandon").text
    assert "Tidecaller" in page and "Tidecaller" not in COVERS.sub("", page)
    assert "Tidecaller" in COVERS.sub("", judge.get("/hero", params={"hero": "Undertow"}).text)


def test_a_receipt_covers_a_villains_lines_and_not_those_of_a_hero_with_a_like_name(table, site):
    table(VILLAIN, 'rename Volt "Undertow Junior"')
    receipt = site(table).post("/do/wait", data={"span": "1w"}).text
    assert "Payday for Undertow<" in receipt
    assert re.findall("Payday for (Under[^<]*)", COVERS.sub("", receipt)) == ["Undertow Junior"]


def test_a_villains_roll_and_a_retcon_of_their_books_are_covered(table, site):
    table(VILLAIN)
    judge, entry = site(table), table("wait 1w").entry
    rolled = judge.post("/do/roll", data={"hero": "Undertow", "ability": "agility", "dice": "99"}).text
    retold = judge.post("/do/retcon", data={"entry": entry}).text
    for answer in (rolled, retold):
        assert "Undertow" in answer and "Undertow" not in COVERS.sub("", answer)
    assert "Red: success" in rolled and "20 → 10" in COVERS.sub("", retold)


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
