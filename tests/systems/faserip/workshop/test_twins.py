"""A player cannot tell a flawed device from a sound one, however they try, until the flaw is revealed."""

import pytest

from offpanel import Batch, Refusal, Upload
from offpanel.cli import render
from offpanel.core.reports import Download
from table import plain

BUILD = "invent Volt Blaster range=Ex damage=Rm --size pocket --workers 550 --secret-roll {}"
TRIES = [
    *("project Blaster", "projects --all", "show Volt", "show", "due", "verify", "nights", "earnings"),
    *("log", "log --text flaw", "log --text sound", "log --text white", "log --kind double-check"),
    *(
        "plan-checks Blaster",
        "plan Volt --rp 9000",
        "plan Volt Blaster",
        "plan-karma Volt damage --with Blaster",
    ),
    *("export csv", "export ledger", "export json", "show Volt --date 1986-01-06"),
    *("use Blaster --dry-run", "wear Blaster", "confuse Blaster", "double-check Blaster --dry-run"),
    *("repair Blaster", "repair Blaster --dry-run", "roll Volt damage --with Blaster --dice 50 --dry-run"),
    *("hand-over Blaster Sage --dry-run", "abandon Blaster --dry-run", "wait 1w --dry-run", "undo --dry-run"),
]


def seen(table, line):
    try:
        report = table(line, player="Volt")
    except Refusal as refusal:
        return str(refusal)
    return (
        report.data
        if isinstance(report, Download)
        else (plain(report), list(render.lines(report.blocks(), 99)))
    )


@pytest.fixture
def twins(new_table):
    """Runs the Judge's lines in two campaigns. A pair of dice is the flawed one's, then the sound one's."""
    tables = new_table(), new_table()

    def both(*lines, dice=(), player=None):
        for index, table in enumerate(tables):
            table(*(line.format(*dice[index : index + 1]) for line in lines), player=player)
        for line in TRIES:
            assert seen(tables[0], line) == seen(tables[1], line), line
        return tables

    for table in tables:
        table(
            'add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --resources Mn --rp 5000',
            'add Sage --abilities "Gd Gd Gd Gd Gd Gd Gd"',
        )
    flawed, sound = both(BUILD, "wait 1d", dice=(45, 46))
    assert (flawed("project Blaster").flawed, sound("project Blaster").flawed) == (True, False)
    assert "flawed" not in plain(flawed("project Blaster", player="Volt"))
    return both


def test_a_failed_check_reads_like_a_check_of_a_sound_device(twins):
    twins("double-check Blaster --secret-roll {}", "wait 1w", dice=(45, 100))


def test_a_check_that_will_find_the_flaw_shows_nothing_until_it_ends(twins):
    flawed, sound = twins(
        "double-check Blaster --times 2 --secret-roll {}", "wait 89h", dice=("99,99", "1,1")
    )
    assert [table("wait 1h", "project Blaster").flaw_found for table in (flawed, sound)] == [True, False]


def test_undoing_a_pause_cannot_bring_a_checks_report_forward(twins):
    twins("double-check Blaster --secret-roll 99")
    twins("pause Blaster", player="Volt")
    for table in twins("wait 1w"):
        table.refuses("undo", "Something that happened later", player="Volt")


def test_undoing_a_resume_cannot_take_back_a_report_that_was_heard(twins):
    twins("double-check Blaster --secret-roll {}", "pause Blaster", dice=(1, 99))
    twins("resume Blaster", player="Volt")
    for table in twins("wait 1w"):
        table.refuses("undo", "Something that happened later", player="Volt")


def test_a_use_cannot_be_undone_or_tried_in_a_batch_that_then_fails(twins):
    script, refusals = Upload("try.txt", b"use Blaster\nrepair Blaster\nnonsense"), set()
    for table in twins("wait 1h"):
        with pytest.raises(Refusal) as refusal:
            table.campaign.as_player("Volt").do(Batch(script))
        refusals.add(str(refusal.value))
        table("use Blaster", player="Volt")
        table.refuses("undo", "revealed something", player="Volt")
    assert len(refusals) == 1


def test_a_villains_work_and_instalments_never_show(twins):
    flawed, _ = twins("wait 1h")
    flawed(
        'add Undertow --abilities "Ex Gd Rm In In Ex Rm" --resources Rm --rp 200 --role villain',
        "invent Undertow Siphon range=Am damage=Fe --weekly",
        "invent Undertow Pump --like Volt/Blaster --pay 0",
    )
    flawed.refuses("instalment Siphon --from Volt", "off-panel")
    twins("wait 3mo")
