"""Whatever a file holds, each parser gives a result or a Refusal, and what it lets in can be shown and exported."""

import datetime as dt
import json
from contextlib import suppress
from fractions import Fraction
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from offpanel import Export, Import, Refusal, Upload, restore, systems
from offpanel.cli import render
from offpanel.files.backup import checksum
from offpanel.files.spreadsheets import as_csv
from offpanel.mechanics.importing.cells import amount_in, items_in, unpacked
from offpanel.mechanics.importing.old_dates import old_date
from offpanel.systems.faserip import SYSTEM
from offpanel.systems.faserip.importing.values import powers_in, rank_number

TRIES = 150
LADDER = SYSTEM.rulebook.rules().ladder
SCRAPS = [
    *"\"',;\t|\n\r:=()[]{}#*_-/.\\ $0²½٣\xa0\x1b\uffff",
    *(
        "",
        "Gd",
        "Sh",
        "F",
        "Health: ",
        "Name: ",
        "Powers:",
        "Karma",
        "9" * 20,
        "1e5",
        "-1",
        "1/0",
        "0001-01-01",
        "x" * 300,
    ),
]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    10**30,
    1.5,
    "",
    "x",
    "-7",
    "=",
    "\x1b",
    "x" * 300,
    [],
    [None],
    {},
    {"value": []},
]
LOG = (
    "Date,Who,Amount,Type,Note\n1/20/1985,Volt,40,Award,Robbery\n,Volt,-15,Spent,Stunt\n2/3/85,Sage,5 RP,,\n"
)
BLOCKS = """# Moth
F) Gd10  Health = 66
A) Ex20
S: Ty( 6)
E 30 Rm
_r_: In
I) Am
P) Pr
Known Powers:
Flight: Rm
Talents: ['Pilot', 'Law']

Wasp
F A S E R I P
Gd Ex Ty Rm In Am Pr
Ant: Gd Ex Ty Rm In Am Pr
"""
ITEMS = [
    {
        "type": kind,
        "name": "Mighty 2",
        "system": {"rank": "Good", "value": 10, "kind": "close", "damageMultiplierBonus": "1"},
    }
    for kind in ("power", "talent", "weapon", "tag")
]
ACTOR = {
    "name": "Moth",
    "type": "hero",
    "items": ITEMS,
    "system": {
        "abilities": {
            key: {"value": 3}
            for key in "fighting agility strength endurance reason intuition psyche mle agl res vig ego log".split()  # noqa: SIM905
        },
        "attributes": {
            "rank": {"value": 2},
            "karma": {"value": 9},
            "resources": {"rank": "Good", "points": 5},
        },
        "karma": {
            "value": 1,
            "advancement": 5,
            "history": [{"gameDate": "1/2/1985", "amount": 50, "type": "Award"}],
        },
        "health": {"value": 20},
        "size": "big",
    },
}


def mangled(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(SCRAPS) + text[at + rng.choice([0, 0, 1, 3, 12]) :]
    return text


def mutated(document, rng):
    """A copy with one value, anywhere in it, swapped for an odd one."""
    document = json.loads(json.dumps(document))
    slots, pending = [], [document]
    while pending:
        outer = pending.pop()
        for key in outer if isinstance(outer, dict) else range(len(outer)):
            slots.append((outer, key))
            pending += [outer[key]] * isinstance(outer[key], dict | list)
    outer, key = rng.choice(slots)
    outer[key] = rng.choice(ODD_VALUES)
    return document


def imported(table, files, **options):
    """How many of the files came in. They do so one after another, so later ones meet earlier ones."""
    count = 0
    for index, data in enumerate(files):
        with suppress(Refusal), table.campaign.session() as session:
            do = session.do if index % 10 == 0 else session.preview
            report = do(Import(Upload("karma.csv", data), overwrite=index % 20 == 0, **options))
            assert list(render.lines(report.blocks(), 80))
            count += 1
    table("verify", "export csv", "export xlsx", "export ledger")
    return count


@pytest.mark.parametrize("system", systems.NAMES)
def test_any_roster(new_table, system):
    table, rng = new_table(system), Random(1)
    roster = table("template").data.decode("utf-8-sig")
    assert 0 < imported(table, (mangled(roster, rng).encode() for _ in range(TRIES))) < TRIES


def test_any_stat_blocks(table):
    rng = Random(2)
    assert imported(table, (mangled(BLOCKS, rng).encode() for _ in range(TRIES)))


@pytest.mark.parametrize("balances", ["add", "keep"])
def test_any_log(table, balances):
    rng = Random(3)
    assert imported(table, (mangled(LOG, rng).encode() for _ in range(TRIES)), balances=balances)
    assert (table("show Volt").karma == 100) == (balances == "keep")


@pytest.mark.parametrize("system", ["faserip", "d616"])
def test_any_actor(new_table, system):
    rng = Random(4)
    assert imported(new_table(system), (json.dumps(mutated(ACTOR, rng)).encode() for _ in range(TRIES)))


def test_any_workbook(table):
    rng, whole = Random(5), table("template xlsx").data

    def damaged():
        if rng.random() < 0.3:
            at = rng.randrange(len(whole))
            return whole[:at] + rng.randbytes(2) + whole[at + 2 :]
        data = BytesIO()
        with ZipFile(BytesIO(whole)) as source, ZipFile(data, "w") as target:
            spoiled = rng.choice(["xl/workbook.xml", "xl/styles.xml", *["xl/worksheets/sheet1.xml"] * 3])
            for name in source.namelist():
                text = source.read(name).decode()
                target.writestr(name, mangled(text, rng) if name == spoiled else text)
        return data.getvalue()

    assert 0 < imported(table, (damaged() for _ in range(TRIES))) < TRIES


def test_any_export_is_refused_or_makes_a_campaign_that_works(table, tmp_path):
    table("award Volt --karma 5", "wait 1w", "undo 5")
    rng, document, restored = Random(6), json.loads(table("export json").data), 0
    for number in range(TRIES):
        entries = list(document["entries"])
        index = rng.randrange(len(entries))
        entry = mutated({key: value for key, value in entries[index].items() if key != "checksum"}, rng)
        entries[index] = entry | {"checksum": checksum(entry)}
        with suppress(Refusal):
            upload = Upload("all.json", json.dumps(document | {"entries": entries}).encode())
            table.campaign = restore(upload, tmp_path / str(number))
            restored += 1
            for line in (
                "log",
                "table --date 1986-01-07",
                "export ledger",
                "wait 1w",
                "undo 7",
                "undo 4",
                "verify",
            ):
                with suppress(Refusal):
                    table(line)
            assert table.campaign.do(Export("csv", journal=True)).data
    assert 0 < restored < TRIES


@given(st.lists(st.sampled_from(SCRAPS) | st.text("0123456789", max_size=4), max_size=6).map("".join))
def test_any_cell(text):
    assert all(item.strip() for item in items_in(unpacked(text)))
    assert all(number >= 0 for number in powers_in(text, LADDER, [])[0].values())
    with suppress(Refusal):
        assert amount_in(text, "It") >= 0
    with suppress(Refusal):
        assert rank_number(text, "It", LADDER, []) >= 0
    with suppress(Refusal):
        assert old_date(text, "day-first", dt.date(1986, 1, 6)).year >= 100


@given(st.fractions(-(10**6), 10**6, max_denominator=40))
def test_any_amount_that_is_written_is_read_back_exactly(amount):
    assert amount_in(as_csv(iter([[amount]])).decode("utf-8-sig"), "It", least=-(10**6)) == Fraction(amount)


@pytest.mark.parametrize("command", ["import", "batch"])
def test_a_blank_file_name_is_refused(table, command):
    table.refuses(f'{command} ""', "cannot be blank")
