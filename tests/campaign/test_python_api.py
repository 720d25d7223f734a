import datetime as dt

import pytest

from offpanel import Batch, Campaign, Refusal, Upload, Verify
from offpanel.systems.faserip import Add, Award, Roll, Show, Spend


def test_a_seed_repeats_the_dice(table):
    def dice(seed):
        campaign = Campaign(table.campaign.path, seed=seed)
        return [campaign.do(Roll("Volt", "agility")).die for _ in range(8)]

    assert dice(7) == dice(7) != dice(8)
    assert dice(None) != dice(None)


@pytest.mark.parametrize(
    "command",
    [
        Award("Volt", karma=5),
        Award([], karma=5),
        Award(["Volt"], karma="5"),
        Award(["Volt"], karma=2.5),
        Award(["Volt"], karma=10**30),
        Add("", "Gd Gd Gd Gd Gd Gd Gd"),
        Add("\x1b[2J", "Gd Gd Gd Gd Gd Gd Gd"),
        Add("\ud800", "Gd Gd Gd Gd Gd Gd Gd"),
        Add("x" * 201, "Gd Gd Gd Gd Gd Gd Gd"),
        Show("Volt", date=dt.date(1, 1, 1)),
    ],
)
def test_a_bad_field_is_a_refusal(table, command):
    with pytest.raises(Refusal):
        table.campaign.do(command)


def test_a_batch_is_all_or_nothing_and_each_action_is_an_entry(table):
    campaign = table.campaign
    with pytest.raises(Refusal):
        campaign.batch([Award(["Volt"], karma=5), Spend("Volt", 99)])
    assert campaign.do(Show("Volt")).karma == 100
    assert [receipt.entry for receipt in campaign.batch([Award(["Volt"], karma=5), Spend("Volt", 9)])] == [
        5,
        6,
    ]


def test_a_preview_keeps_nothing(table):
    assert table.campaign.preview(Award(["Volt"], karma=5)).lines[0].movements[0].balance == 105
    assert table.campaign.do(Verify()).entries == 4


def test_a_batch_opens_no_other_file_unless_allowed(table, tmp_path):
    (tmp_path / "rules.toml").write_text("karma.weekly = 1")
    with pytest.raises(Refusal, match="cannot open other files"):
        table.campaign.do(Batch(Upload("b.txt", f'adopt-rules --file "{tmp_path / "rules.toml"}"'.encode())))


def test_an_entry_stores_ids_and_dice(table):
    number = table("roll Volt agility --dice 41").entry
    with table.campaign.session(write=False) as session:
        entry = session.store.journal.entry(number)
    assert b"Volt" not in bytes(entry.action)
    assert (entry.outcome.dice, str(entry.night)) == ({"feat": (41,)}, "2026-10-01")
