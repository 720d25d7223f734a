"""The HERO pages: an adventure from packing to settling the treasure, the forge, and secrets."""

import re

import pytest
from playwright.sync_api import expect

from offpanel.demo import make_demo

PAGES = ["/table", "/hero", "/kit", "/adventure", "/forge", "/do/item?holder=Tamsin&item=Rod"]


@pytest.fixture
def table(new_table):
    return cast(new_table("hero"))


def cast(table):
    table("add Tamsin --xp 12 --gp 5000 --skill Spellcraft=13", "add Bram --xp 9 --gp 500", "party Lanterns")
    return table


def press(scope, name):
    scope.get_by_role("button", name=name).click()


def test_an_adventure_from_packing_to_settling_the_treasure(table, browse):
    table("acquire Tamsin Ring --real 40", "acquire Tamsin Cloak --real 23")
    table("buy Tamsin Healing --form potion --active 22 --pack")
    judge, tamsin = browse(table), browse(table, "Tamsin")
    tamsin.goto("/kit")
    press(tamsin, "Pack Ring")
    expect(tamsin.locator("#pools")).to_contain_text("43 of 62")
    press(tamsin, "Pack Cloak")
    expect(tamsin.get_by_role("alert")).to_contain_text("4 points over: 66 of 62. Leave Ring (40) behind")

    judge.goto("/adventure")
    judge.locator("#steps").get_by_label("Name").fill("The Ember Stair")
    press(judge, "Start the adventure")
    expect(tamsin.get_by_text("Kits locked")).to_be_visible()
    expect(tamsin.get_by_role("button", name="Unpack")).to_have_count(0)
    press(tamsin, "Drink Healing")
    expect(tamsin.locator("#packed")).to_contain_text("0 of 1 left")

    find = judge.locator("#new-find")
    find.get_by_label("Finder").select_option("Tamsin")
    for field, text in (
        ("name", "Black rod"),
        ("active", "30"),
        ("real", "15"),
        ("really", "Rod of Cinders"),
    ):
        find.locator(f"[name={field}]").fill(text)
    press(find, "Hand it out")
    expect(tamsin.locator("main")).to_contain_text("Black rod")
    assert "Cinders" not in tamsin.content()
    table("find Lanterns Torc --real 4", "find Bram Dagger --real 6 --price 300", "find Tamsin Bell --real 1")
    table("earn Lanterns 101")

    tamsin.goto("/adventure")
    tamsin.get_by_text("Black rod · Tamsin").click()
    expect(tamsin.get_by_role("button", name="Roll to identify")).to_be_visible()
    expect(tamsin.get_by_label("Your dice")).to_have_count(0)
    judge.get_by_text("Black rod · Tamsin").click()
    judge.get_by_label("Your dice").fill("3,3,4")
    press(judge, "Roll to identify")
    expect(tamsin.locator("#found")).to_contain_text("Rod of Cinders")

    judge.get_by_label("XP for each hero", exact=True).fill("3")
    press(judge, "End the adventure")
    expect(tamsin.get_by_role("heading", name="Settle the treasure")).to_be_visible()
    press(tamsin, "Pack · 15 points Rod of Cinders")
    expect(tamsin.locator(".find")).to_have_count(3)
    press(tamsin, "Keep Bell")
    expect(judge.locator(".find")).to_have_count(2)
    press(judge, "Sell · 150 gp Dagger")
    expect(judge.locator(".find")).to_have_count(1)
    judge.locator(".find").get_by_role("combobox").select_option("Bram")
    press(judge.locator(".find"), "Give")
    press(judge, "Internalize · 4 CP Torc")
    expect(judge.locator(".find")).to_have_count(0)
    press(judge, "Split it evenly")
    press(judge, "Confirm")
    expect(judge.locator("#toast")).to_contain_text("50 each, and 1 left")

    hers, his = table("show Tamsin"), table("show Bram")
    assert (hers.pools["equipment"].used, hers.pools["equipment"].size, hers.gp) == (58, 65, 4980)
    assert ([item.place for item in his.items], his.unspent_xp, his.gp) == (["internalized"], 8, 700)
    assert not tamsin.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_the_forge_reprices_as_it_is_typed_in_and_buys_what_it_shows(table, browse):
    forge = browse(table, "Tamsin")
    forge.goto("/forge")
    forge.locator("[name=limitations1]").press_sequentially("-1/2, oaf")
    expect(forge.locator("#price")).to_contain_text("800")
    forge.get_by_text("Add a power").click()
    forge.locator("[name=active2]").press_sequentially("26", delay=200)
    forge.locator("[name=limitations2]").fill("1¼")
    expect(forge.locator("#price")).to_contain_text("4,460")
    forge.get_by_label("Called").fill("Wand")
    forge.get_by_text("Buy it for Tamsin").click()
    expect(forge.locator("#make [name=name]").first).to_have_value("Wand")
    press(forge, "Buy")
    expect(forge.locator("#toast")).to_contain_text("Tamsin buys Wand")
    assert table("show Tamsin").gp == 540
    forge.get_by_label("Potion").check()
    forge.locator("[name=active1]").fill("67")
    expect(forge.locator("#price")).to_contain_text("A potion holds at most 66")


def test_a_players_pages_are_the_same_whatever_a_find_really_is(new_table, site):
    def seen(secret):
        table = cast(new_table("hero"))
        table(
            "adventure start", f"find Tamsin Rod --unidentified {secret}", "identify Tamsin Rod --dice 6,6,6"
        )
        client, stem = site(table, "Tamsin"), f"<b>{table.campaign.path.stem}</b>"
        for step in ("wait 1d", "adventure end"):
            table(step)
            for path in PAGES:
                page = client.get(path)
                assert page.status_code == 200
                yield page.text.partition(stem)[2]

    one, other = list(seen("--real 1")), list(seen("--form flask --active 66 --doses 4 --really Doom"))
    assert all(one) and one == other


def test_the_game_masters_table_gives_no_find_away(table, site):
    table(
        "add Morwen --role villain",
        "adventure start",
        "find Morwen Skull",
        "find Bram Rod --unidentified --real 99",
    )
    page = site(table).get("/table").text
    assert "0 points and 1 unknown" in page
    assert "Skull" not in page
    table("earn Morwen 99", "craft Morwen Bane --form potion --active 5 --hire 12")
    assert "Skull" not in site(table).get("/adventure").text
    assert "Bane" not in site(table).get("/forge").text
    assert "<span>Magic</span> <b >0</b>" in site(table).get("/hero?hero=Bram").text
    assert site(table).get("/hero?hero=Morwen").status_code == 200


def test_every_page_of_the_demo_is_drawn_for_everyone(tmp_path, site, new_table):
    demo = make_demo(tmp_path / "demo.offpanel", "hero")
    for player in (None, "Ysolde"):
        client = site(demo, player)
        for name in ("Bram", "Ysolde", "Lantern Company"):
            for path in PAGES[:-1]:
                assert client.get(path, params={"hero": name}).status_code == 200
    empty = site(new_table("hero"))
    for path in (
        "/adventure",
        "/table",
        "/forge?active1=x&kind1=%3C&count=-1",
        "/forge?form=flask&base1=9&doses=5",
    ):
        assert empty.get(path).status_code == 200


@pytest.mark.parametrize(
    ("way", "used", "size"),
    [("Unpack Ring", 20, 50), ("Grow the pool", 60, 60), ("Allow a pool of 60", 60, 60)],
)
def test_an_overfull_kit_is_mended_from_the_page_that_it_blocks(table, browse, way, used, size):
    table("acquire Tamsin Ring --real 40 --pack", "acquire Tamsin Cloak --real 20 --pack")
    table("edit Tamsin --pool equipment=50")
    judge = browse(table)
    judge.goto("/adventure")
    expect(judge.locator(".overfull")).to_contain_text("10 points over")
    expect(judge.get_by_role("button", name="Unpack Cloak")).to_be_visible()
    press(judge, way)
    if size > 50:
        press(judge, "Confirm")
    expect(judge.locator(".overfull")).to_have_count(0)
    table("adventure start")
    pool = table("show Tamsin").pools["equipment"]
    assert (pool.used, pool.size) == (used, size)


def test_a_long_armory_is_paged_and_searched(table, site):
    table(*(f"acquire Tamsin Gem{number:02} --form gear" for number in range(35)))
    client = site(table, "Tamsin")

    def gems(**query):
        return sorted(set(re.findall(r'class="thing"[^>]*>Gem(\d+)', client.get("/kit", params=query).text)))

    assert len(gems()) == 30
    assert gems(stored=2) == gems(stored=99) == gems(find="gem3") == ["30", "31", "32", "33", "34"]
    assert gems(stored="x") == gems(stored="-1") == gems(stored="²") == gems()


def test_packing_from_a_long_armory_says_what_it_did_and_a_double_tap_packs_one_thing(table, browse):
    table(*(f"acquire Tamsin Gem{number:02} --real 1" for number in range(35)))
    tamsin = browse(table, "Tamsin")
    tamsin.goto("/kit?stored=2")
    top = tamsin.locator("#armory button").first

    def tap():
        top.evaluate("button => button.scrollIntoView({block: 'center'})")
        box = top.bounding_box()
        tamsin.touchscreen.tap(box["x"] + 9, box["y"] + 9)

    tamsin.clock.set_fixed_time(100)
    tap()
    expect(tamsin.locator("#toast")).to_contain_text("packs Gem30: Equipment 1 of 62")
    expect(top).to_contain_text("Gem31")
    tap()
    tamsin.clock.set_fixed_time(101)
    press(tamsin, "Pack Gem34")
    expect(tamsin.locator("#toast")).to_contain_text("packs Gem34: Equipment 2 of 62")


def test_no_refusal_is_left_beside_what_has_just_been_done(table, browse):
    table("acquire Tamsin Ring --real 60 --pack", "edit Tamsin --pool equipment=50", "earn Lanterns 100")
    judge = browse(table)
    judge.goto("/adventure")
    press(judge, "Start the adventure")
    expect(judge.locator(".refusal")).to_contain_text("10 points over")
    press(judge, "Unpack Ring")
    expect(judge.locator(".refusal")).to_have_count(0)

    judge.goto("/hero?hero=Lanterns")
    judge.get_by_text("Split the purse").click()
    expect(judge.locator(".preview")).to_contain_text("50 each")
    with judge.expect_response(lambda answer: "/preview/split" in answer.url and "0 gp is" in answer.text()):
        press(judge, "Split")
    expect(judge.locator("#toast")).to_contain_text("50 each")
    expect(judge.locator(".refusal")).to_have_count(0)


def test_a_players_own_finds_come_first(table, site):
    table("adventure start", *(f"find Bram Gem{number}" for number in range(12)), "find Tamsin Bell")
    table("adventure end")
    assert "Bell" not in site(table).get("/adventure").text
    assert "Bell" in site(table, "Tamsin").get("/adventure").text


def test_a_printed_sheet_lists_the_whole_kit_and_no_secret(table, browse):
    table(*(f"acquire Tamsin Gem{number:02} --form gear --pack" for number in range(35)))
    table("acquire Tamsin Anvil", "adventure start", "find Tamsin Rod --really Doom --real 77")
    judge = browse(table)
    judge.goto("/hero?hero=Tamsin&hand=2")
    judge.emulate_media(media="print")
    printed = judge.locator("main").inner_text()
    assert re.findall(r"Gem(\d+)", printed) == [f"{number:02}" for number in range(35)]
    assert ("Anvil" in printed, "Rod" in printed, "Doom" in printed) == (True, True, False)


@pytest.mark.parametrize("away", [[], ["reserve Tamsin"]])
def test_unsettled_treasure_is_in_the_armory_once_the_next_adventure_starts(table, site, away):
    table("adventure start", "find Tamsin Bell --real 1", "adventure end")
    assert "Treasure to settle" in site(table).get("/kit?hero=Tamsin").text
    table(*away, "adventure start")
    before, _, armory = site(table).get("/kit?hero=Tamsin").text.partition('id="armory"')
    assert ("Bell" in before, "Bell" in armory) == (False, True)
