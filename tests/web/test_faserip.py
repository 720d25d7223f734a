"""Teams, stunts, devices and advancement on the FASERIP pages."""

import re

import pytest
from playwright.sync_api import expect


def tap(scope, name):
    scope.get_by_role("button", name=name).click()


def unfold(page, summary):
    """Open a fold, and give its contents."""
    heading = page.locator("summary", has_text=summary)
    heading.click()
    return heading.locator("..")


def test_a_team_is_formed_pools_its_karma_and_pays_for_a_stunt(table, browse):
    judge, volt = browse(table), browse(table, "Volt")
    judge.goto("/hero?hero=Volt")
    judge.get_by_role("link", name="Form a team").click()
    judge.locator("[name=name]").fill("Shift")
    judge.get_by_role("checkbox", name="Sage").check()
    judge.get_by_label("They share a Karma pool").check()
    tap(judge, "Form the team")
    expect(volt.get_by_role("link", name="Shift", exact=True)).to_be_visible()
    table("award Shift --karma 300 --pool")

    stunt = unfold(volt, "Try a new stunt (100 Karma)")
    stunt.locator("[name=name]").fill("Grip")
    stunt.locator("[name=power]").select_option("Lightning")
    expect(stunt).to_contain_text("6% for red on Remarkable")
    stunt.get_by_label("Pool pays").check()
    tap(stunt, "Try it")
    again = unfold(volt, "Try Grip again")
    expect(again).to_contain_text("35% for yellow")
    assert (table("show Shift").karma, table("show Volt").karma) == (200, 100)

    table("adjust Volt karma 12 --exactly --reason test")
    again.get_by_label("Declare Karma").check()
    again.get_by_label("Your own d100").fill("20")
    tap(again, "Try it")
    tap(volt, "yellow for 36 from the pool")
    expect(volt.locator("#result")).to_contain_text("Success")

    table("stunt Volt Grip")
    again.get_by_label("Your own d100").fill("1")
    tap(again, "Try it")
    expect(again).to_contain_text("65% for green")

    judge.goto("/hero?hero=Shift")
    tap(judge, "Leave Sage")
    tap(judge, "Confirm")
    expect(judge.get_by_role("button", name="Open a Karma pool")).to_be_visible()
    assert table("show Sage").karma == 100 + 164 // 2


def test_an_alien_device_is_figured_out_and_rolled_with(table, browse):
    volt = browse(table, "Volt")
    alien = unfold(volt, "Figure out alien technology")
    alien.locator("[name=device]").fill("Orb")
    alien.get_by_label("Your own d100").fill("41")
    tap(alien, "Roll Reason")
    volt.get_by_role("link", name="Roll with Orb").click()
    volt.wait_for_url(re.compile("using=Orb"))
    feats = volt.locator("#feats")
    feats.get_by_role("radio", name="Agility").check()
    expect(feats).to_contain_text("55% for green or better on Good")
    tap(feats, "Roll")
    expect(volt.locator("#result")).to_contain_text("Agility with Orb, shifted -1 from Excellent")


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ({}, "Volt pays 10 RP now. Work starts when the other 50 is paid."),
        ({"weekly": "on"}, "Volt pays 9 RP now."),
        ({"kitbash": "on"}, "It takes 10 RP and 50 Karma for the RP that Volt lacks."),
        ({"kitbash": "on", "size": "house"}, "It takes 250 more Karma."),
    ],
)
def test_the_drawing_board_says_what_building_takes_at_once(table, site, more, said):
    form = {"hero": "Volt", "abilities": "armor=Ty", **more}
    assert said in site(table, "Volt").post("/part/estimate", data=form).text


def test_only_advancement_that_can_be_bought_is_offered(table, site):
    def offered():
        return re.findall(r"to raise (\w+)", site(table, "Volt").get("/hero").text)

    assert offered() == ["Fighting", "Strength", "Intuition", "Psyche", "Resources"]
    table("award Volt --charity 0")
    assert "Popularity" in offered()
    table("fund Volt 20 --for strength")
    assert offered() == ["Strength"]


def test_a_spent_kitbash_offers_only_what_its_one_fight_allows(table, site):
    table("invent Volt Plate armor=Ty --kitbash --secret-roll 99", "wear Plate", "take-off Volt")
    page = site(table, "Volt").get("/workshop").text
    assert "Suit up" in page
    assert "Scrap" not in page


@pytest.mark.parametrize("path", ["/shop", "/workshop"])
def test_a_hero_is_warned_before_the_spending_that_would_cost_a_rank(table, site, path):
    table("spend Volt 10", "wait 1w", "spend Volt 10", "wait 1w")
    assert "Resources fall to Typical" in site(table, "Volt").get(path).text


def test_the_pages_draw_without_resource_points(table, site):
    table(
        "set-rule resources.points off", "team Shift Volt Sage --pool --resources Ex", "team Pair Volt Anvil"
    )
    judge = site(table)
    for path in ("/hero", "/shop", "/workshop"):
        assert {judge.get(path, params={"hero": name}).status_code for name in ("Volt", "Shift", "Pair")} == {
            200
        }
    assert "$40,000 to $60,000 to spare" in judge.get("/hero?hero=Volt").text


def test_a_villain_stays_covered_on_the_judges_pages_for_a_hero(table, browse):
    table(
        'add Undertow --abilities "Ex Gd Rm In In Ex Rm" --resources Rm --role villain',
        "lend Undertow Volt 5",
        "invent Undertow Siphon armor=Gd",
        "team Shift Volt Undertow",
        "team Undercover Volt Undertow --role villain",
    )
    judge = browse(table)
    for path in ("/hero?hero=Volt", "/workshop"):
        judge.goto(path)
        assert "Undertow" in judge.content()
        assert "under" not in judge.locator("main").inner_text().lower().replace("understand", "")
