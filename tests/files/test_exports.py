"""Taking a campaign out, and restoring it."""

import csv
import datetime as dt
import json
import os
import shutil
import subprocess
from contextlib import suppress
from fractions import Fraction
from io import BytesIO, StringIO
from random import Random

import pytest
from python_calamine import CalamineWorkbook

from offpanel import (
    Adjust,
    Campaign,
    Export,
    Import,
    Log,
    Overview,
    Refusal,
    Rename,
    Undo,
    Upload,
    Verify,
    restore,
    systems,
)
from offpanel.campaign import links
from offpanel.cli.main import main
from offpanel.commands.words import split
from offpanel.core.records import Character
from offpanel.files.backup import checksum
from offpanel.systems.newsalem import Add
from playbook import Playbook, pick
from table import plain

EXPORTS = [
    "export json",
    "export csv",
    "export csv --journal",
    "export xlsx",
    "export ledger",
    "export recap",
]
ODD_NAMES = [
    "=Zero",
    "A:B",
    "A-B",
    "A;B",
    "(Paren",
    "[Box]",
    "* Star",
    '"Q" @ 5 = 6',
    "Zoë 雷",
    "雷" * 190,
    "雷" * 191,
    "<r>&</r>",
]


def played(table, seed=0, secret_seed=0):
    """Random play, with undos and with a hidden side that depends on the second seed."""
    playbook, rng, secret_rng = Playbook(table.system), Random(seed), Random(secret_seed)
    table(*(pick([line], rng, secret_rng) for line in playbook.opening))
    for _ in range(25):
        hidden = [pick(playbook.hidden, secret_rng) for _ in range(secret_rng.randrange(3))]
        for line in [*hidden, pick(playbook.discreet_moves, rng, secret_rng)]:
            with suppress(Refusal):
                table(line)
    table(f"annotate {playbook.player} Hat Red", "undo")
    return playbook.player


def rows_of(download):
    return list(csv.DictReader(StringIO(download.data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("system", systems.NAMES)
def test_json_restores_the_same_campaign_with_undo_intact(new_table, tmp_path, system):
    table = new_table(system)
    player = played(table)
    table(f"retcon {table(f'rename {player} Zoë').entry} --yes -- rename {player} 雷")
    export = table("export json").data
    assert export.isascii()
    copy = restore(Upload("all.json", export), tmp_path / "copy")
    assert copy.do(Export("json")).data == export
    for campaign in (copy, table.campaign):
        campaign.clock = table.campaign.clock
        campaign.do(Undo())
    for command in (Verify(), Overview(all=True), Log(limit=1000)):
        assert plain(copy.do(command)) == plain(table.campaign.do(command))


def test_json_restores_after_an_editor_has_laid_it_out_afresh(table, tmp_path, bring):
    bring(table, "Date,Who,Karma\n1985-01-01,Volt,5", balances="add")
    table("rename Volt Zoë")
    resaved = json.dumps(json.loads(table("export json").data), indent=2, sort_keys=True, ensure_ascii=False)
    copy = restore(Upload("all.json", resaved.encode("utf-16")), tmp_path / "copy")
    copy.do(Undo(5))
    assert [c.karma for c in copy.do(Overview()).characters] == [100, 100, 100]
    assert copy.do(Verify()).entries == 7


@pytest.mark.parametrize(
    ("old", "new", "resealed", "because"),
    [
        ('",100,"', '",900,"', False, "Entry 2 has been altered"),
        ('"entry_count": 4', '"entry_count": 5', False, "4 of its 5"),
        ('"version": ', '"version": 9', False, "newer Offpanel"),
        ('"format": "offpanel"', '"format": "other"', False, "not what `export json` writes"),
        ('"system": "faserip"', '"system": "d616"', False, "cannot be restored"),
        (':karma"', ':luck"', True, "no balance called"),
        ('"2.1:karma"', '"9.9:karma"', True, "no entry made"),
        ('"fighting":10', '"fighting":"ten"', True, "not sound"),
        ('"resources":10', '"wealth":10', True, "do not make a campaign"),
        ('"kind":"add"', '"kind":"dance"', True, "no command called"),
        ('"number":3', '"number":2', True, "Entry 3"),
        ('"number":3', '"number":3,"before":77', True, "do not make a campaign"),
    ],
)
def test_a_damaged_export_is_refused_and_leaves_no_file(table, tmp_path, old, new, resealed, because):
    text = table("export json").data.decode().replace(old.replace(": ", ":"), new)
    document = json.loads(text)
    for entry in document["entries"] if resealed else ():
        del entry["checksum"]
        entry["checksum"] = checksum(entry)
    with pytest.raises(Refusal, match=because):
        restore(Upload("all.json", json.dumps(document).encode()), tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_json_holds_no_trace_of_a_players_link(table):
    before = table("export json")
    with table.campaign.session() as session:
        links.issue(session, session.books.find(Character, "Volt").id)
    assert table("export json") == before


def test_only_a_whole_export_restores_and_only_into_a_new_file(table, tmp_path):
    whole, view = table("export json").data, table("export json", player="Volt").data
    for data, path, because in [
        (whole[:-50], tmp_path / "copy", "not a whole export"),
        (view, tmp_path / "copy", "one player's view"),
        (whole, table.campaign.path, "already exists"),
    ]:
        with pytest.raises(Refusal, match=because):
            restore(Upload("all.json", data), path)
    with pytest.raises(Refusal, match="offpanel restore"):
        table.campaign.do(Import(Upload("all.json", whole)))


@pytest.mark.parametrize("system", systems.NAMES)
def test_secrets_change_no_byte_of_a_players_export_or_of_any_recap(new_table, system):
    one, other = new_table(system), new_table(system)
    player = played(one, secret_seed=1)
    played(other, secret_seed=2)
    for line in EXPORTS:
        assert one(line, player=player) == other(line, player=player)
    assert one("export recap") == other("export recap")
    assert one("export csv --journal") != other("export csv --journal")


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@pytest.mark.parametrize("system", systems.NAMES)
def test_exported_sheets_import_into_a_new_campaign(new_table, bring, system, format):
    table, fresh = new_table(system), new_table(system)
    table(f"rename {played(table)} =Zero", "annotate =Zero Powers +1")
    bring(fresh, table(f"export {format}").data)
    titles = [title for title in rows_of(table("template"))[0] if title != "Powers"]
    before, after = (
        {row["Name"]: row for row in rows_of(t("export csv")) if not row.get("Members")}
        for t in (table, fresh)
    )
    assert before.keys() == after.keys()
    for name, row in after.items():
        assert {title: row[title] for title in titles} == {title: before[name][title] for title in titles}
    assert fresh("show =Zero").notes["Powers"] == "+1"


def test_text_stays_text_and_numbers_stay_numbers(table):
    table("rename Volt =Zero", "rename Sage <r>&</r>", "penalty =Zero --defeat public --note @SUM(A1)")
    last = rows_of(table("export csv --journal"))[-1]
    assert [last[key] for key in ("Who", "Change", "Balance", "Note")] == ["'=Zero", "-40", "60", "'@SUM(A1)"]
    book = CalamineWorkbook.from_filelike(BytesIO(table("export xlsx").data))
    assert [
        row[0].strip() for row in book.get_sheet_by_name("Sheets", load_merged_cells=False).to_python()
    ] == [
        "Name",
        "<r>&</r>",
        "=Zero",
        "Anvil",
    ]
    assert book.get_sheet_by_name("Journal", load_merged_cells=False).to_python()[-1][:6] == [
        dt.date(1986, 1, 6),
        "00:00",
        "=Zero",
        "Karma",
        -40,
        60,
    ]


def test_the_journal_leaves_out_what_was_undone_so_that_it_adds_up(table):
    table("award Volt --karma 7", "undo", "wait 1w", "award Volt --karma 5")
    rows = rows_of(table("export csv --journal --name Volt"))
    assert sum(int(row["Change"]) for row in rows if row["Balance of"] == "Karma") == 105
    assert {row["Date"] for row in rows_of(table("export csv --since 1986-01-13"))} == {"1986-01-13"}
    table.refuses("export ledger --name Volt", "whole campaign")


def test_a_recap_tells_the_last_night_with_its_totals(table):
    table.real += dt.timedelta(weeks=1)
    table(
        "mark Anvil villain",
        "reserve Sage",
        "rename Volt *Star*",
        "award *Star* --karma 5 --note @everyone",
        "wait 2w",
    )
    assert table("export recap").data.decode().splitlines() == [
        "# Recap: 6 January 1986 to 20 January 1986",
        "",
        "## Monday 6 January 1986",
        "",
        r"- Volt is now called \*Star\*",
        r"- \*Star\* earns Karma (**+5 Karma**)",
        "  - *@\u200beveryone*",
        "- Time passes, to 20 January 1986",
        r"- Payday for \*Star\*, 2 times (**+20 RP**)",
        "",
        "## In all",
        "",
        r"- **\*Star\***: +5 Karma, to 105; +20 RP, to 30",
    ]
    assert b"earns" not in table("export recap --since 1986-01-07").data
    table.refuses("export recap --name Anvil", "saw nothing")


@pytest.fixture(params=["ledger", "hledger"])
def balances(request, tmp_path):
    """The balances that a real accounting program finds in a campaign's export."""
    program = request.param
    if not shutil.which(program):
        message = f"{program} is not installed, so the ledger export is not checked against it"
        (pytest.fail if os.environ.get("OFFPANEL_NEED_LEDGER") else pytest.skip)(message)

    def balances(campaign):
        path = tmp_path / "books.ledger"
        path.write_bytes(campaign.do(Export("ledger")).data)
        form = {
            "ledger": ["--args-only", "--format", "%(quantity(scrub(display_total)))\n"],
            "hledger": ["--format", "%(total)"],
        }
        command = [program, "-f", path, "balance", "--flat", "--no-total", *form[program], "^Assets:"]
        done = subprocess.run(
            command, capture_output=True, encoding="utf-8", env=os.environ | {"LC_ALL": "C.UTF-8"}
        )
        assert not done.returncode, done.stderr
        return sorted(round(Fraction(line.split()[0]), 6) for line in done.stdout.splitlines())

    return balances


def own_balances(campaign):
    with campaign.session(write=False) as session:
        books = session.reader.books
        amounts = (
            books.exact_balance(c, purse) for c in books.all(Character) for purse in books.system.purses
        )
        return sorted(round(Fraction(amount), 6) for amount in amounts if amount)


@pytest.mark.parametrize("system", systems.NAMES)
def test_ledger_programs_agree_with_our_balances(new_table, balances, system):
    table = new_table(system)
    player = played(table)
    for campaign in (table.campaign, table.campaign.as_player(player)):
        assert balances(campaign) == own_balances(campaign) != []


def test_ledger_programs_agree_for_any_name_fraction_and_year(tmp_path, balances):
    campaign = Campaign.create(tmp_path / "old", "newsalem", date=dt.date(1372, 2, 29))
    for number, name in enumerate(ODD_NAMES, 1):
        campaign.do(Add("New", intelligence=15, charisma=9, resources=number * 1000))
        campaign.do(Rename("New", name))
        for _ in range(number):
            campaign.do(Adjust(name, "inventing-points", Fraction(1, 3), "a; date:x [1/99] b:: ("))
    assert balances(campaign) == own_balances(campaign)


def test_the_command_line_saves_prints_and_never_replaces_a_campaign(
    table, tmp_path, monkeypatch, capsysbinary
):
    monkeypatch.chdir(tmp_path)

    def run(line, code=0):
        with pytest.raises(SystemExit) as stopped:
            main(["-c", str(table.campaign.path), *split(line)])
        assert stopped.value.code == code
        return b"".join(capsysbinary.readouterr())

    assert run("export csv") == table("export csv").data
    assert json.loads(run("--json export recap"))["text"].startswith("# Recap")
    assert not json.loads(run("--json export json -o all.json"))["replaced"]
    run("restore all.json copy")
    shutil.copy("copy.offpanel", "copy.bak")
    for name in ("copy.offpanel", "copy.bak"):
        assert b"never replaces" in run(f"export json -o {name}", 1)
    assert b"cannot be written" in run("export json -o nowhere/all.json", 1)
    assert b"faserip-roster.xlsx" in run("template xlsx")
    assert b"already exists" in run("template xlsx", 1)
    assert not list(tmp_path.glob("*.part"))
