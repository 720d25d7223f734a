"""Identifying, and the secret of an item until then."""

from fractions import Fraction
from itertools import product

import pytest

from offpanel import Refusal
from offpanel.cli import render
from table import plain

FAILS = "--dice 6,6,6"


@pytest.fixture
def rod(table):
    table("adventure start", 'find Tamsin Rod --really "Rod of Cinders" --active 26 --real 13')
    return table


@pytest.mark.parametrize("target", [-5, 3, 10, 11, 17, 18, 30])
def test_the_odds_are_those_of_counting_every_roll(table, target):
    wins = sum(sum(dice) == 3 or sum(dice) <= min(target, 17) for dice in product(range(1, 7), repeat=3))
    assert table(f"odds 30 --active {10 * (30 - target)}").chance == Fraction(wins, 216)


def test_the_target_is_spellcraft_or_pre_less_three_with_a_penalty(rod):
    assert (rod("identify-odds Tamsin Rod").target, rod("identify-odds Bram Rod").target) == (10, 6)
    assert not rod("identify Tamsin Rod --dice 4,4,3").identified
    assert not rod("identify Bram Rod --dice 1,2,4").identified
    assert rod("identify Bram Rod --dice 1,2,3").identified
    (item,) = rod("show Tamsin", player="Tamsin").items
    assert (item.name, item.active, item.real, item.price) == ("Rod of Cinders", 26, 13, 3380)


def test_a_player_can_neither_type_in_the_dice_nor_take_a_try_back(rod):
    rod.refuses("identify Bram Rod --dice 1,2,4", "Only the game master", player="Bram")
    rod("identify Bram Rod", player="Bram")
    rod.refuses("undo", "revealed", player="Bram")


def test_several_powers_count_together_or_by_the_largest(table):
    table("find Tamsin Orb --unidentified --power active=20 --power active=30,dispel=2")
    assert table("identify-odds Tamsin Orb").target == 8
    assert table("set-rule identifying.active largest", "identify-odds Tamsin Orb").target == 10


def test_retries_go_down_the_time_chart_and_long_ones_take_calendar_time(rod):
    took = [rod(f"identify Tamsin Rod {FAILS}").took for _ in range(5)]
    assert took == ["a Phase", "a Turn", "1 minute", "5 minutes", "20 minutes"]
    rod.refuses(f"identify Tamsin Rod {FAILS}", "1 hour of study")
    assert rod(f"identify Bram Rod {FAILS}").took == "a Phase"
    rod("give Tamsin Rod Bram", "wait 1h")
    tries = rod("identify-odds Tamsin Rod").tries
    assert [(one.takes, one.by_then) for one in tries[:2]] == [
        ("1 hour", Fraction(1, 2)),
        ("6 hours", Fraction(3, 4)),
    ]
    assert rod(f"identify Tamsin Rod {FAILS}").took == "1 hour"


def test_undoing_a_reveal_hides_it_again_and_the_past_never_shows_it(rod):
    rod("wait 1d", "reveal Tamsin Rod")
    assert rod("show Tamsin --date 1986-01-06", player="Tamsin").items[0].real is None
    rod("undo")
    assert rod("show Tamsin", player="Tamsin").items[0].real is None


SECRETS = [
    "--active 5 --real 1",
    '--really "Thing of Doom" --active 900 --real 800 --kind defense --dispel 3 --about Doom',
    "--power name=Doom,active=9 --power active=40,complex --price 5",
    "--form flask --active 66 --doses 4",
    "--form gear",
    "--form spell --real 3",
    "--pool vehicle --real 30",
]
POTIONS = ["--form potion --active 1", '--form potion --active 66 --really "Doom" --price 9']
SCROLLS = ["--form scroll --active 9 --arcana Fire", "--form scroll --active 130 --arcana Doom"]
PROBES = [
    *(
        f"{verb} Tamsin Thing"
        for verb in ("item", "identify-odds", "pack", "unpack", "keep", "internalize", "use")
    ),
    *(f"{verb} Tamsin Thing --dry-run" for verb in ("fill", "restock", "buy", "discard", "identify")),
    "buy Tamsin Thing --active 5 --real 1 --dry-run",
    "buy Tamsin Thing --form potion --active 1 --dry-run",
    'item Tamsin "Thing of Doom"',
    "item Tamsin Doom",
    "give Tamsin Thing Bram --count 1",
    "undo",
    "identify Tamsin Thing --dice 3,3,3",
    "save-kit Tamsin All",
    *("show", "show Tamsin", "show Bram", "treasure", "gauge", "allowance", "afford Tamsin", "due"),
    *("log --limit 200", "log --text doom", "log --text active", "log --text needing"),
]


def witnessed(table, secret):
    table("add Tamsin --xp 40 --gp 9000 --skill Spellcraft=13 --skill Arcana:Fire=12", "add Bram")
    table("acquire Bram Thing --active 5 --real 1", "adventure start")
    table(f"find Tamsin Thing --unidentified --count 9 {secret}")
    for stage in (
        "wait 1d",
        "adventure end",
        "edit-item Tamsin Thing --price 5",
        "sell Tamsin Thing --count 1 --price 9",
    ):
        table(stage, f"identify Tamsin Tamsin/Thing {FAILS}")
        for probe in PROBES:
            try:
                report = table(probe, player="Tamsin")
                yield plain(report), list(render.lines(report.blocks(), 100))
            except Refusal as refusal:
                yield str(refusal)


@pytest.mark.parametrize("secrets", [SECRETS, POTIONS, SCROLLS])
def test_nothing_that_a_player_can_do_tells_two_finds_apart(new_table, secrets):
    first, *others = (list(witnessed(new_table("hero"), secret)) for secret in secrets)
    for other in others:
        for here, there in zip(first, other, strict=True):
            assert here == there


def test_a_failed_roll_that_offpanel_makes_is_the_game_masters_alone(table):
    table("find Tamsin Orb --unidentified --active 900")
    (line,) = table("identify Tamsin Orb", player="Tamsin").lines
    assert (line.text, line.working) == ("Tamsin studies Orb for a Phase and learns nothing", [])
    assert "needing -77" in table("log --limit 1").entries[0].lines[0].secret


def test_a_sale_at_half_price_would_give_it_away(rod):
    rod.refuses("sell Tamsin Rod", "say what it fetches")
    rod.refuses("swap Tamsin Rod Orb --price 1", "say what it fetches")
    assert rod("treasure").finds[0].sells_for == 1690
    assert rod("gauge").characters[1].points == 6
    assert rod("gauge", player="Bram").characters[1].uncounted == 1
