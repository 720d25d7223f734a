import pytest

from offpanel import Refusal, Upload, systems


def test_a_house_rule_applies_from_then_on_and_can_be_undone(table):
    table("award Volt --lives 1", "set-rule Karma.Per_Life 30", "award Volt --lives 1")
    assert table("show Volt").karma == 150
    assert [(s.name, s.value, s.default) for s in table("rules --changed").settings] == [
        ("karma.per-life", 30, 20)
    ]
    assert table("undo", "undo", "rules --changed").settings == []


def test_a_file_of_house_rules_as_windows_saves_it(new_table):
    text = '[shop]\r\n"Café Racer" = { price = 3, list = "vehicles" }\r\n[housing]\r\nutilities = 0.2\r\n'
    table = new_table(rules=Upload("rules.toml", text.encode("utf-16")))
    table(
        'add Volt --abilities "Gd Gd Gd Gd Gd Gd Gd" --rp 15',
        'buy Volt "café racer"',
        'rent Volt "one-story house"',
    )
    assert table("show Volt").rp == 0


@pytest.mark.parametrize(
    ("words", "because"),
    [
        ("karma.per-lfe 30", 'Did you mean "karma.per-life"'),
        ("crimes.robery.stop 30", 'Did you mean "crimes.robbery'),
        ("shop.Bicycel.price 5", 'Did you mean "shop.Bicycle'),
        ("karma.per-life many", "karma.per-life"),
        ("karma.per-life -1", "karma.per-life"),
        ("karma.per-life 1.5", "karma.per-life"),
        ("karma 5", "karma"),
        ("resources.dollars 0", "above 0"),
        ("resources.usual Wealthy", "not a rank"),
        ("ranks.good.low 99", "must rise"),
        ("ranks.good.green 99", "must rise"),
        ("karma.per-life 20", "already say that"),
    ],
)
def test_a_bad_setting(table, words, because):
    table.refuses(f"set-rule {words}", because)


@pytest.mark.parametrize(
    "text", ["karma = [", "a = " + "[" * 5000, "a" + ".a" * 5000 + " = 1", "#" * 300_000], ids=len
)
def test_bad_rules_leave_no_campaign_behind(new_table, tmp_path, text):
    with pytest.raises(Refusal, match="ouse rules"):
        new_table(rules=Upload("rules.toml", text.encode()))
    assert list(tmp_path.iterdir()) == []


def test_resetting(table):
    assert table("adopt-rules players-book", "adopt-rules --reset", "rules --changed").settings == []
    table.refuses("adopt-rules player-book", 'Did you mean "players-book"')


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_setting_is_explained(new_table, system):
    listing = new_table(system)("rules")
    assert [s.name for s in listing.settings if not s.about and not listing.sections[s.section]] == []


def test_two_spellings_of_a_table_both_count(new_table):
    table = new_table(rules=Upload("r", b"[Crimes.other]\nstop = 1\n[crimes.misdemeanor]\nstop = 3"))
    assert sorted(setting.value for setting in table("rules --changed").settings) == [1, 3]


def test_a_file_that_spells_out_the_usual_rules_starts_a_campaign(new_table):
    table = new_table(rules=Upload("r", "[karma]\nper-life =\xa020".encode()))
    assert table("rules --changed").settings == []


def test_a_bad_value_is_not_blamed_on_a_new_row(new_table):
    rules = b'[karma]\nper-life = "x"\n[shop]\nYacht = { price = 45, list = "vehicles" }'
    with pytest.raises(Refusal, match=r"^That house rule does not fit at karma\.per-life"):
        new_table(rules=Upload("r", rules))
