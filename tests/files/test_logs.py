"""A group's old Karma and money logs, and Foundry actors, which carry one."""

import datetime as dt
import json

import pytest

from offpanel import Refusal

LOG = "Date,Who,Karma,Note\n1985-03-04,Moth,40,Stopped a robbery\n1985-04-20,moth,-15,Stunt\n"
FOUNDRY_LOG = """Real Date,Game Date,Amount,Event Type,Description
"9/1/2026","3/4/1985",40,"Robbery","The bank"
"9/8/2026","",-15,"Die Roll",""
"""


@pytest.fixture
def moth(table):
    """Moth has the 36 Karma and 6 RP that the rules start her with."""
    table('add Moth --abilities "Gd Ex Ty Rm Ex Gd Ty"')
    return table


def history(table, line="log Moth --kind import"):
    lines = (line for entry in table(line).entries for line in entry.lines)
    return [(str(line.at.date()), m.amount, m.balance) for line in lines for m in line.movements]


@pytest.mark.parametrize(
    ("separator", "other", "karma"), [(",", "5", 51), ("\t", "5", 51), (";", "7.5", 46), (";", "5", 12_176)]
)
def test_a_dot_marks_thousands_only_where_it_cannot_be_a_decimal_point(moth, bring, separator, other, karma):
    text = f"Date,Who,Karma\n1985-03-04,Moth,12.125\n1985-03-05,Moth,{other}\n1985-03-06,Moth,10"
    report = bring(moth, text.replace(",", separator))
    assert moth("show Moth").karma == karma
    assert any("thousands or decimals" in row.reason for row in report.skipped) == (karma < 100)


def test_a_log_becomes_dated_history_in_one_entry(moth, bring):
    bring(moth, LOG)
    assert history(moth) == [("1985-03-04", 40, 76), ("1985-04-20", -15, 61)]
    assert (moth("show Moth").karma_earned, moth("show Moth").karma_spent) == (40, 15)
    moth("wait 1w", "award Moth --karma 1", "rebuild", "verify")
    assert moth("show Moth --date 1986-01-07").karma == 61
    assert history(moth, "log --since 1985-04-01 --until 1985-12-31") == [("1985-04-20", -15, 61)]
    moth("undo", "undo", "undo")
    assert moth("show Moth").karma == 36


@pytest.mark.parametrize(
    ("balances", "last", "karma"),
    [
        ("add", 45, [170, 155, 200, 200, 120, 120]),
        ("keep", 45, [70, 55, 100, 100, 20, 20]),
        ("keep", 145, [70, 55, 200, 100, 20, 20]),
        ("keep", 5, [110, 95, 100, 100, 20, 20]),
    ],
)
def test_a_past_date_counts_the_rows_dated_by_then(table, bring, balances, last, karma):
    table("wait 1w", "penalty Volt --karma 80", "wait 1w")
    bring(
        table,
        f"Date,Who,Karma\n1985-03-04,Volt,70\n1985-04-20,Volt,-15\n1985-06-20,Volt,{last}",
        balances=balances,
    )
    days = ["1985-03-04", "1985-05-01", "1985-07-01", "1986-01-06", "1986-01-14", "1986-01-20"]
    assert [table(f"show Volt --date {day}").karma for day in days] == karma
    table.refuses("show Volt --date 1985-03-03", "The books run from")
    assert [hero.name for hero in table("show --date 1985-05-01", player="Sage").characters] == ["Volt"]
    table("mark Volt villain")
    table.refuses("show --date 1985-05-01", "The books run from", player="Sage")
    table("undo", "undo")
    table.refuses("show Volt --date 1985-05-01", "The books run from")


def test_before_their_first_entry_each_has_the_sheet_that_it_gave_them(table, bring):
    bring(table, "Name,F,A,S,E,R,I,P,Karma\nVolt,6,6,6,6,6,6,6,1\nMoth,6,6,6,6,6,6,6,0", overwrite=True)
    bring(table, "Date,Who,Karma\n1985-03-04,Volt,7\n1985-03-04,Moth,8", balances="add")
    then = table("show --date 1985-05-01").characters
    assert [(c.name, c.health, c.karma) for c in then] == [("Moth", 24, 8), ("Volt", 66, 107)]


def test_a_recap_has_old_rows_under_their_own_days_and_not_as_news(moth, bring):
    bring(moth, LOG)
    recap = moth("export recap --until 1985-12-31").data.decode()
    assert "## Saturday 20 April 1985\n\n- Moth: Stunt" in recap
    assert "Stunt" not in moth("export recap").data.decode()


def test_rows_within_and_after_the_calendar_leave_the_clock_alone(moth, bring):
    moth("wait 2w")
    report = bring(moth, "Date,Who,Karma\n1986-01-10,Moth,5\n2026-01-01,Moth,7")
    assert history(moth) == [("1986-01-10", 5, 41), ("1986-01-20", 7, 48)]
    assert "after the campaign's today" in report.warnings[0]
    assert "Moth: Karma from the old log (dated 1 January 2026)" in moth.told()
    assert str(moth("table").date) == "1986-01-20"


def test_a_log_imported_twice_or_grown_since_counts_each_row_once(moth, bring):
    bring(moth, LOG)
    assert "earlier import" in bring(moth, LOG.replace(",", ";")).warnings[0]
    assert moth("show Moth").karma == 61
    bring(moth, f"{LOG}1985-04-20,Moth,-15,Stunt")
    assert moth("show Moth").karma == 46


@pytest.mark.parametrize(("balances", "karma"), [("add", 125), ("keep", 100)])
def test_a_balance_that_may_already_count_the_log_is_asked_about(table, bring, balances, karma):
    with pytest.raises(Refusal, match="--balances to keep"):
        bring(table, LOG.replace("Moth", "Volt").replace("moth", "Volt"))
    (volt,) = bring(table, LOG.replace("Moth", "Volt").replace("moth", "Volt"), balances=balances).characters
    assert (volt.karma, volt.karma_earned) == (karma, 40)


def test_a_kept_balance_may_be_less_than_its_history(moth, bring):
    bring(moth, "Date,Who,Karma\n1985-01-01,Moth,-50\n1985-02-02,Moth,500", balances="keep")
    assert moth("show Moth").karma == 36
    assert min(balance for *_, balance in history(moth)) == 0


def test_a_logs_own_starting_balance_replaces_the_books(moth, bring):
    bring(moth, LOG + "1985-01-01,Moth,30,Starting Karma")
    assert (moth("show Moth").karma, moth("show Moth").karma_earned) == (55, 40)


def test_a_cost_waits_for_what_covers_it_and_one_never_covered_is_listed(moth, bring):
    report = bring(moth, "Date,Who,RP\n1985-01-01,Moth,-10\n1985-01-02,Moth,5\n1985-01-03,Moth,-99")
    assert report.characters[0].rp == 1
    assert [(skip.row, skip.reason) for skip in report.skipped] == [
        (4, "It takes 99 RP, and the log leaves only 1 RP.")
    ]


@pytest.mark.parametrize(
    ("first", "second", "dates"),
    [
        ("3/4/1985", "4/20/1985", None),
        ("4.3.1985", "20.4.1985", None),
        ("3/4/85 20:15", "4/20/85", None),
        ("4-Mar-85", "20 April 1985", None),
        ("04/03/1985", "1985-04-20T10:00:00", "day-first"),
    ],
)
def test_the_column_settles_how_dates_are_read(moth, bring, first, second, dates):
    bring(moth, f"Date,Who,Karma\n{second},Moth,2\n{first},Moth,1", dates=dates)
    assert history(moth) == [("1985-03-04", 1, 37), ("1985-04-20", 2, 39)]


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("Date,Who,Karma\n3/4/1985,Moth,5", 'row 2, "3/4/1985" could have the day or the month first'),
        ("Date,Who,Karma\n13/4/1985,Moth,5\n4/13/1985,Moth,5", "Row 2 .* has the day first, and row 3"),
        ("Date,Who,Amount\n1985-01-01,Moth,5", "--purse to karma or rp"),
        ("Date,Karma\n1985-01-01,5", "--name"),
    ],
)
def test_what_a_log_does_not_say_is_asked(moth, bring, text, because):
    with pytest.raises(Refusal, match=because):
        bring(moth, text)


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("1985-02-30,Moth,5", "not a whole date"),
        ("31418,Moth,5", "bare number"),
        ("1985-05-05,Mothe,5", 'Did you mean "Moth"'),
        ("1985-05-05,,5", "names nobody"),
        ("1985-05-05,Moth,", "no amount"),
        ("1985-05-05,Moth,lots", "not a number"),
        ("1985-05-05,Moth,2.5", "whole number"),
        ("1985-05-05,Moth,$5", "no amount of Karma or RP"),
        (",Total,25", "totals"),
    ],
)
def test_a_bad_row_is_listed(moth, bring, row, reason):
    report = bring(moth, LOG + row)
    assert report.characters[0].karma == 61
    assert [(skip.row, reason in skip.reason) for skip in report.skipped] == [(4, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Karma log\nDate,Hero,Amount\n1985-01-01,Moth,+40\n,Moth,(15)",
        "Date,Hero,Amount\n1985-01-01,Moth,40 Karma\n1985-01-01,Moth,\u221215 karma",
        "Karma\nDate,Hero,Earned,Spent,Balance\n1985-01-01,Moth,40,,76\n1985-01-01,Moth,0,15,61",
        "Date,Hero,Type,Karma\n1985-01-01,Moth,Lost child found,40\n1985-01-01,Moth,Karma spent,15",
        "Moth's Karma\nDate,Change,Karma\n1985-01-01,40,76\n1985-01-01,-15,61",
        "Karma\nDate,Moth,Sage,Note\n1985-01-01,40,,x\n1985-01-01,-15,,y",
    ],
)
def test_the_shapes_that_logs_take(moth, bring, text):
    assert not bring(moth, text).skipped
    assert history(moth) == [("1985-01-01", 40, 76), ("1985-01-01", -15, 61)]


def test_a_workbook_with_a_sheet_for_each_hero(moth, bring, workbook):
    rows = [["Date", "Karma", "RP"], [dt.date(1985, 3, 4), 40, 3]]
    report = bring(moth, workbook(Moth=rows, Anvil=rows), balances="add")
    assert [(c.name, c.karma, c.rp) for c in report.characters] == [("Moth", 76, 9), ("Anvil", 140, 9)]


def test_the_foundry_log_is_month_first_and_named_by_its_file(moth, bring):
    bring(moth, FOUNDRY_LOG, "karma-history-Moth.csv")
    assert history(moth) == [("1985-03-04", 40, 76), ("1986-01-06", -15, 61)]
    assert "Moth: Robbery: The bank (played 9/1/2026)" in moth.told()


def test_a_counted_xp_log_does_not_raise_what_was_ever_earned(new_table, bring):
    table = new_table("hero")
    table("add Tamsin --xp 10 --spent 4")
    text = "Date,Who,XP,Gold\n1985-01-01,Tamsin,10,\n1985-01-02,Tamsin,-4,"
    (tamsin,) = bring(table, text, balances="keep").characters
    assert (tamsin.xp, tamsin.unspent_xp) == (10, 6)
    with pytest.raises(Refusal, match="Karma log"):
        bring(table, FOUNDRY_LOG, name="Tamsin")


def faserip_actor(karma="5"):
    abilities = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
    events = [
        {
            "realDate": "9/1/2026",
            "gameDate": "3/4/1985",
            "amount": "40",
            "type": "Robbery",
            "description": "The bank",
        },
        {"realDate": "9/8/2026", "gameDate": "", "amount": -15, "type": "Die Roll"},
    ]
    system = {
        "abilities": {ability: {"value": "22", "rank": "Excellent"} for ability in abilities},
        "attributes": {
            "karma": {"value": karma, "max": 2},
            "resources": {"rank": "Good", "value": 10, "points": 33},
            "popularity": {"hero": {"value": -3}},
        },
        "karma": {"advancement": 20, "advancementPurpose": "talent", "history": events},
        "history": "<p>Bitten &amp; changed.</p>",
    }
    items = [
        {"type": "power", "name": "Flight", "system": {"rank": "Shift-X", "value": 150}},
        *({"type": kind, "name": "Pilot"} for kind in ("talent", "contact", "equipment")),
    ]
    return json.dumps({"name": "Wasp", "type": "villain", "system": system, "items": items})


def test_a_faserip_actor_brings_its_sheet_and_a_history_that_is_counted_once(table, bring):
    report = bring(table, faserip_actor())
    (wasp,) = report.characters
    assert (wasp.role, wasp.health, wasp.karma, wasp.karma_earned, wasp.rp, wasp.popularity) == (
        "villain",
        88,
        5,
        40,
        33,
        -3,
    )
    assert (wasp.fund, wasp.fund_for, wasp.powers, wasp.talents) == (
        20,
        "a talent",
        {"Flight": 150},
        ("Pilot",),
    )
    assert (wasp.notes, report.warnings) == ({"Equipment": "Pilot", "History": "Bitten & changed."}, [])
    bring(table, FOUNDRY_LOG, name="Wasp")
    assert bring(table, faserip_actor()).characters == [wasp]


def test_stored_karma_that_disagrees_with_its_history_is_used_with_a_warning(table, bring):
    report = bring(table, faserip_actor(karma=90))
    assert report.characters[0].karma == 90
    assert "history comes to 25" in report.warnings[0]


def d616_actor(health, items=()):
    scores = dict(zip(["mle", "agl", "res", "vig", "ego", "log"], ["5", 7, 3, 3, 0, 4], strict=True))
    system = {
        "attributes": {"rank": {"value": "4"}},
        "abilities": {
            key: {"value": score, "defense": 99, "damageMultiplier": 9} for key, score in scores.items()
        },
        **{
            key: {"value": health and value, "max": 5}
            for key, value in (("health", health), ("focus", 120), ("karma", 2))
        },
        "size": "big",
    }
    return json.dumps({"name": "Spark", "type": "character", "system": system, "items": items})


def test_a_d616_actor_has_its_scores_worked_out_afresh(new_table, bring):
    items = [
        {"type": "power", "name": "Mighty 2"},
        {"type": "trait", "name": "Battle Ready"},
        {"type": "tag", "name": "Heroic"},
        {"type": "weapon", "name": "Ray gun", "system": {"kind": "ranged", "damageMultiplierBonus": "+1"}},
    ]
    (spark,) = bring(new_table("d616"), d616_actor(40, items)).characters
    assert (spark.health, spark.current_health, spark.focus, spark.karma, spark.derived.karma) == (
        90,
        40,
        120,
        2,
        4,
    )
    assert (spark.multipliers["melee"], spark.multipliers["agility"], spark.run) == (6, 5, 7)
    (blank,) = bring(new_table("d616"), d616_actor(0)).characters
    assert (blank.current_health, blank.current_focus, blank.derived.heroic) == (90, 90, False)


def test_an_actor_for_another_game_says_so(table, new_table, bring):
    with pytest.raises(Refusal, match="--system is d616"):
        bring(table, d616_actor(0))
    with pytest.raises(Refusal, match="--system is faserip"):
        bring(new_table("newsalem"), faserip_actor())
    with pytest.raises(Refusal, match=r"another game \(dragons\)"):
        bring(table, '{"system": {}, "_stats": {"systemId": "dragons"}}')
