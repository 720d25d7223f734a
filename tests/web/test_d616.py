"""A d616 fight, between the Narrator's laptop and a player's phone."""

import pytest
from playwright.sync_api import expect

from offpanel.demo import make_demo


@pytest.fixture
def table(new_table):
    table = new_table("d616")
    table(
        'add Spark --rank 4 --abilities "5 7 3 3 0 4" --power "Mighty 1" --trait "Situational Awareness"',
        'add Rustjaw --rank 4 --abilities "6 2 7 2 1 1" --power "Sturdy 1" --role villain',
    )
    return table


def test_a_player_attacks_and_rerolls_and_the_narrator_aims(table, browse):
    narrator, spark = browse(table), browse(table, "Spark")
    narrator.goto("/fight")
    spark.goto("/hero")
    form = spark.locator("form[hx-post='/do/attack']")
    form.get_by_label("Target number").fill("19")
    form.get_by_role("button", name="More: Edges").click()
    expect(form).to_contain_text("599/1296")
    expect(form.get_by_role("img", name="A chart")).to_be_visible()
    form.get_by_label("Your dice").fill("325")
    form.get_by_role("button", name="Roll").click()

    spark.get_by_role("link", name="Go to the dice").click()
    roll = spark.locator("#open-roll")
    expect(roll.get_by_role("radio", name="Marvel die 2 33.3%")).to_be_checked()
    roll.get_by_label("New face").fill("M")
    roll.get_by_role("button", name="Use an edge").click()
    expect(roll).to_contain_text("70 damage, before any reduction")

    expect(narrator.locator(".verdict")).to_have_text("Fantastic success")
    narrator.get_by_label("Foe").select_option(label="Off-panel…")
    narrator.get_by_label("Foe").select_option("Rustjaw")
    expect(narrator.locator(".preview")).to_contain_text("Rustjaw takes 58 damage")
    narrator.get_by_role("button", name="Aim").click()
    expect(narrator.locator("#toast")).to_contain_text("Posted")
    assert table("show Rustjaw").current_health == 210 - 58

    table("attack Rustjaw melee --against Spark --dice 5,M,2")
    expect(spark.locator(".meter").first).to_contain_text("30 of 90")
    spark.get_by_text("Trouble for an attacker").click()
    hinder = spark.locator("form[hx-post='/do/hinder']")
    hinder.get_by_label("New face").fill("2")
    hinder.get_by_role("button").click()
    expect(spark.locator(".meter").first).to_contain_text("76 of 90")
    assert "Rustjaw" not in spark.content()
    assert spark.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_advised_die_follows_each_reroll(table, browse):
    spark = browse(table, "Spark")
    table("fight Spark Rustjaw --dice 1,2,6 --dice 4,4,4", "initiative Spark --edges 1 --dice 1,2,6")
    spark.goto("/fight")
    spark.get_by_role("radio", name="first die").check()
    spark.get_by_label("New face").fill("5")
    spark.get_by_role("button", name="Use an edge").click()
    expect(spark.locator(".lineup li")).to_have_count(1)
    expect(spark.locator(".lineup b")).to_have_text("16")
    expect(spark.get_by_role("radio", name="Marvel die")).to_be_checked()
    table("reroll Spark 2 --dice M", "check Spark ego --target 18 --edges 2 --dice 1,M,5")
    expect(spark.get_by_role("radio", name="first die")).to_be_checked()
    table("reroll Spark 1 --dice 6")
    expect(spark.get_by_role("radio", name="last die")).to_be_checked()


@pytest.mark.parametrize(
    "line",
    [
        "check Spark ego --target 12 --troubles 2 --dice 6,4,2",
        "attack Spark melee --against Rustjaw --edges 2 --dice 1,M,2",
        "attack Spark melee --dice 6,M,6",
        "attack Moth agility --against Spark --dice 5,5,5",
        "recover Spark health --dice 4,4,4",
        "hurt Spark 500",
        "retire Spark",
    ],
)
def test_every_page_draws_for_everyone_and_names_no_villain(tmp_path, table, site, line):
    table.campaign = make_demo(tmp_path / "demo.offpanel", "d616")
    table(line)
    for reader in (None, "Spark", "Moth"):
        client = site(table, reader)
        for path in ("/table", "/fight", "/odds", "/hero?hero=Spark", "/hero?hero=Moth&roll=check"):
            page = client.get(path)
            assert page.status_code == 200
            assert reader is None or "Rustjaw" not in page.text


def test_the_narrators_table_keeps_a_villain_out_of_the_initiative(table, site):
    table("fight")
    narrator = site(table)

    def lineup(path):
        return narrator.get(path).text.partition('class="list lineup"')[2].partition("</ol>")[0]

    assert "Spark" in lineup("/table")
    assert "Rustjaw" not in lineup("/table")
    assert "Rustjaw" in lineup("/fight")


def test_a_character_is_added_with_a_box_for_each_ability(table, browse):
    page = browse(table, phone=True)
    page.goto("/do/add")
    page.locator("main [name=name]").fill("Kestrel")
    page.locator("[name=rank]").fill("3")
    scores = {"melee": 3, "agility": 5, "resilience": 2, "vigilance": 4, "ego": -1, "logic": 0}
    for ability, score in scores.items():
        page.get_by_label(ability.title(), exact=True).fill(str(score))
    page.get_by_role("button", name="Add to the cast").click()
    expect(page.locator("#toast")).to_contain_text("Kestrel joins")
    assert table("show Kestrel").derived.abilities == scores


def test_the_advice_on_a_reroll_fits_a_phone(table, browse):
    page = browse(table, "Spark")
    page.goto("/odds")
    expect(page.locator(".pick", has_text="Best")).to_contain_text("33.3%")
    last = page.locator(".pick").last.bounding_box()
    assert last["x"] + last["width"] <= 360
