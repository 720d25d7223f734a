"""Batches, long jobs and a large reserve."""

import pytest

from offpanel import Batch, Upload
from offpanel.cli import render
from offpanel.mechanics.progress import watched


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_batch_takes_any_line_ending(table, end):
    table.campaign.do(Batch(Upload("b", f"# Thursday{end}award Volt --karma 5{end}wait 1w{end}".encode())))
    assert table("show Volt").karma == 105


def test_a_long_batch_still_shows_what_it_did_not_write(table):
    lines = "award Volt --karma 1\n" * 200 + "retcon 4"
    shown = "\n".join(render.lines(table.campaign.do(Batch(Upload("b", lines.encode()))).blocks(), 100))
    assert "This is a preview" in shown
    assert "earns" not in shown


@pytest.mark.parametrize("kind", ["json", "ledger", "xlsx", "csv --journal"])
def test_an_export_shows_its_progress(table, kind):
    told = []
    with watched(lambda *progress: told.append(progress)):
        table(f"export {kind}")
    assert told[-1] == ("Writing", 4, 4)


def test_the_reserve_is_off_the_table_and_counted(table):
    table("reserve Anvil", "retire Sage", 'rename Volt \'"status":"reserve"\'', "wait 1d", "bring-in Anvil")
    then = table("show --date 1986-01-06")
    assert ([hero.name for hero in then.characters], then.off_table) == (['"status":"reserve"'], 2)
    assert (len(table("show").characters), table("show").off_table) == (2, 1)


def test_a_sheet_holds_only_so_many_notes(table):
    table.campaign.do(Batch(Upload("b", "\n".join(f"annotate Volt t{n} x" for n in range(200)).encode())))
    table.refuses("annotate Volt more x", "at most 200")
    assert table("annotate Volt T7 y", "show Volt").notes["t7"] == "y"
