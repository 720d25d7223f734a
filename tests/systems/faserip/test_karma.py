import pytest

SEVEN = '--abilities "Ty Ty Ty Ty Ty Ty Ty"'
CRIMES = {
    "violent": (30, 15),
    "destructive": (20, 10),
    "theft": (10, 5),
    "robbery": (20, 10),
    "misdemeanor": (5, 2),
    "national-offense": (50, 25),
    "local-conspiracy": (30, 15),
    "national-conspiracy": (50, 25),
    "global-conspiracy": (75, 40),
    "other": (15, 8),
}
PLAYERS_BOOK = {
    "misdemeanor": (5, 5),
    "national-offense": (20, 10),
    "national-conspiracy": (40, 20),
    "global-conspiracy": (50, 25),
    "other": (15, 5),
}


def change(table, line, hero="Volt"):
    before = table(f"show {hero}").karma
    return table(line, f"show {hero}").karma - before


def test_starting_scores(table):
    hero = table('add Spark --abilities "Gd Ex Ty Rm Ex Gd Ty"', "show spark")
    assert (hero.health, hero.karma, hero.resources, hero.rp) == (66, 36, "Typical", 6)


@pytest.mark.parametrize(("preset", "crimes"), [(None, CRIMES), ("players-book", CRIMES | PLAYERS_BOOK)])
def test_each_crime_stopped_arrested_committed_and_permitted(new_table, preset, crimes):
    table = new_table(rules=preset)
    table(f"add Volt {SEVEN} --karma 1000")
    for crime, (stop, arrest) in crimes.items():
        lines = ["award Volt --stop", "award Volt --arrest", "penalty Volt --commit", "penalty Volt --permit"]
        assert [change(table, f"{line} {crime}") for line in lines] == [stop, arrest, -2 * stop, -arrest]


def test_five_heroes_split_the_monster(table):
    table(f"add Four {SEVEN}", f"add Five {SEVEN}")
    assert change(table, "award Volt Sage Anvil Four Five --stop destructive --lives 40") == 24


def test_a_split_is_added_up_first_and_shows_its_remainder(table):
    line = table("award Volt Sage Anvil --stop robbery --arrest robbery --foe In --lives 6").lines[0]
    assert (line.working[-1].label, line.movements[0].amount) == ("170 split 3 ways, 2 dropped", 56)


@pytest.mark.parametrize(
    ("words", "karma"),
    [
        ("--lives 1", 20),
        ("--lives 6", 100),
        ("--lives 6 --lives 2", 140),
        ("--foe 25", 0),
        ("--foe 26", 26),
        ("--foe Am --foe Rm", 80),
        ("--defeated Anvil", 50),
        ("--weekly --commitments 1", 15),
        ("--charity-act none", 10),
        ("--charity-act green", 20),
        ("--charity-act yellow", 30),
        ("--charity-act red", 40),
        ("--role-play 8 --stump 15 --humour", 28),
        ('--stop "Violent Crime" --arrest "national offence"', 55),
    ],
)
def test_awards(table, words, karma):
    assert change(table, f"award Volt {words}") == karma


def test_an_appearance_earns_popularity_up_to_twenty(table):
    assert change(table, "award Sage --appearance", "Sage") == 10
    table("edit Sage --popularity 45")
    assert change(table, "award Sage --appearance", "Sage") == 20


def test_personal_awards_are_not_split(table):
    assert change(table, "award Volt Sage --weekly --karma 7") == 13
    assert change(table, "award Volt Sage --each --karma 7") == 7


def test_the_weekly_award_comes_once_a_week(table):
    table("award Volt --weekly", "wait 6d")
    table.refuses("award Sage Volt --weekly", "13 January 1986")
    table("wait 1d")
    assert change(table, "award Volt --weekly") == 10


@pytest.mark.parametrize(
    ("words", "karma"),
    [
        ("--defeat private", 20),
        ("--defeat public", 40),
        ("--areas 3", 15),
        ("--death noble", 50),
        ("--death mysterious", 50),
        ("--death self-destruction", 50),
        ("--missed 1", 10),
        ("--left-early 1", 5),
        ("--karma 999", 100),
        ("--kill", 100),
    ],
)
def test_each_hero_takes_a_whole_penalty_and_stops_at_zero(table, words, karma):
    table(f"penalty Volt Sage {words}")
    assert [table(f"show {hero}").karma for hero in ("Volt", "Sage")] == [100 - karma] * 2


def test_a_kill_spares_the_fund_unless_a_setting_says_otherwise(table):
    assert table("fund Volt 60 --for reason", "penalty Volt --kill", "show Volt").fund == 60
    hero = table("set-rule penalties.kill-wipes-fund on", "penalty Volt --kill", "show Volt")
    assert (hero.fund, hero.fund_for) == (0, None)


def test_earned_spent_and_lost_leave_out_what_was_undone(table):
    table("award Volt --karma 300", "award Volt --karma 999", "undo", "penalty Volt --areas 1")
    hero = table("fund Volt 150 --for reason", "advance Volt reason", "show Volt")
    assert (hero.karma_earned, hero.karma_spent, hero.karma_lost, hero.karma) == (300, 200, 5, 195)
    assert hero.karma_working.total == hero.karma


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("award Volt", "Say what the award is for"),
        ("award Volt --karma -5", "Karma must be 0 or more"),
        ("award Volt --karma 1.5", "whole number"),
        ("award Vlot --karma 5", 'Did you mean "Volt"'),
        ("award Volt volt --karma 5", "named twice"),
        ("award Volt --stop robery", 'Did you mean "robbery"'),
        ("award Volt --karma 5 --karma 6", "only once"),
        ("penalty Volt", "Say what the penalty is for"),
        (f"add VOLT {SEVEN}", "already someone called Volt"),
        ('add Spark --abilities "Gd Gd"', "seven ranks"),
    ],
)
def test_refusals(table, line, because):
    table.refuses(line, because)


def test_editing_a_sheet(table):
    table('edit Volt --set a=Rm --set "lightning=Rm(33)" --talent Law --contact Police')
    hero = table("edit Volt --remove police", "show Volt")
    assert (hero.health, hero.powers, list(hero.talents), list(hero.contacts)) == (
        76,
        {"Lightning": 33},
        ["Law"],
        [],
    )
    assert hero.karma == 100


def test_a_talent_is_listed_once_however_it_is_spelled(table):
    assert table("edit Volt --talent Pilot --talent pilot", "show Volt").talents == ("Pilot",)
