import pytest

from offpanel.campaign.journal import Journal
from table import plain


@pytest.fixture
def table(table):
    table('add Undertow --abilities "Ex Gd Rm In In Ex Rm" --resources Rm --role villain')
    return table


@pytest.mark.parametrize("hide", ["mark Anvil villain", "mark Anvil npc", "reserve Anvil"])
def test_a_hidden_character_is_nowhere(table, hide):
    table("wait 1w", hide)
    for line in ("table --all", "table --date 1986-01-07", "log", "due"):
        assert "Anvil" not in str(plain(table(line, player="Volt")))
    assert "Anvil" not in table.refuses("show Anvl", "no character", player="Volt")
    table.refuses("table", "no character", player="Anvil")


def test_dealings_with_a_hidden_character_show_only_the_players_side(table):
    table('lend Undertow Volt 5 --note "Undertow wants a favour"')
    (entry,) = table("log --kind lend", player="Volt").entries
    assert "Undertow" not in str(plain(entry))
    assert [(m.name, m.amount, m.balance) for m in entry.lines[0].movements] == [("Volt", 5, 15)]
    assert table("show Volt", player="Volt").debts == {"someone off-panel": 5}
    assert "Undertow" not in table.refuses("repay Volt", player="Volt")
    assert table("log --text undertow", player="Volt").entries == []


def test_players_see_no_journal_numbers(table):
    assert "entry" not in plain(table("buy Volt knife", player="Volt"))
    assert "entry" not in plain(table("undo", player="Volt"))
    assert not any(
        {"entry", "undone_by"} & entry.keys() for entry in plain(table("log", player="Volt"))["entries"]
    )


@pytest.mark.parametrize(
    ("line", "because"),
    [
        ("award Volt --karma 5", "Only the Judge"),
        ("wait 1d", "Only the Judge"),
        ("set-rule karma.weekly 99", "Only the Judge"),
        ("adjust Volt rp 5 --reason mine", "Only the Judge"),
        ("undo 2", "Only the Judge"),
        ("log --entry 5", "Only the Judge"),
        ("verify", "Only the Judge"),
        ("spend Sage 1", "cannot act for Sage"),
        ("give Sage Volt 1", "cannot act for Sage"),
        ("roll Volt agility --dry-run", "saved before it is shown"),
    ],
)
def test_what_a_player_may_not_do(table, line, because):
    table.refuses(line, because, player="Volt")


def test_a_player_undoes_only_their_own_last_action(table):
    table("buy Volt knife", player="Volt")
    table("buy Sage knife", player="Sage")
    table("award Volt --karma 5")
    table("undo", player="Volt")
    assert [(table(f"show {hero}").rp, table(f"show {hero}").karma) for hero in ("Volt", "Sage")] == [
        (10, 105),
        (19, 100),
    ]
    table.refuses("undo", "nothing that could be undone", player="Volt")


@pytest.mark.parametrize("dice", ["", "--dice 3"])
def test_a_player_cannot_undo_a_roll(table, dice):
    table(f"roll Volt agility {dice}", player="Volt")
    table.refuses("undo", "rolled dice", player="Volt")


def test_a_retired_hero_can_look_but_not_act(table):
    table("retire Volt")
    assert table("show Volt", player="Volt").status == "retired"
    table.refuses("spend Volt 1", "retired", player="Volt")


def test_a_batch_gives_a_player_no_free_reroll(table, tmp_path):
    (tmp_path / "cheat.txt").write_text("roll Volt agility --declare\nboost Volt red\n")
    table.refuses(
        f'batch "{tmp_path / "cheat.txt"}"', "Line 1 of cheat.txt: This would roll dice", player="Volt"
    )


def test_a_search_does_not_spell_out_a_hidden_name(table):
    table("rename Undertow Deluge", "give Deluge Volt 5")
    assert table.told(player="Volt")[-1] == "Volt: dealings with someone off-panel"
    assert table.told("log --text de", player="Volt") == []


def test_a_players_log_reads_no_hidden_entry(table, monkeypatch):
    hidden = {table("award Undertow --karma 1").entry for _ in range(3)}
    table("wait 1d", "set-rule karma.per-life 25")
    read, entry = set(), Journal.entry
    monkeypatch.setattr(Journal, "entry", lambda story, number: read.add(number) or entry(story, number))
    kinds = [logged.kind for logged in table("log", player="Volt").entries]
    assert kinds == ["new", "add", "add", "add", "wait", "set-rule"]
    assert not read & hidden


def test_a_retired_heros_player_undoes_nothing(table):
    table("annotate Volt Home Queens", player="Volt")
    table("retire Volt")
    table.refuses("undo", "retired", player="Volt")
