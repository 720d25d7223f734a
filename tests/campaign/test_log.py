import datetime as dt

import pytest


@pytest.fixture
def table(table):
    """Played on Thursday 1 October into the small hours, and again on the 8th."""
    table('award Volt Sage --stop robbery --note "First National"', "wait 1w")
    table.real += dt.timedelta(hours=5)
    table("buy Volt camera")
    table.real += dt.timedelta(days=7, hours=-5)
    table("wait 1w", "penalty Volt --areas 1")
    return table


def test_running_balances(table):
    movements = [m for entry in table("log Volt").entries for line in entry.lines for m in line.movements]
    assert [m.balance for m in movements if m.purse == "karma"] == [100, 110, 105]
    assert [m.balance for m in movements if m.purse == "rp"] == [10, 20, 13, 23]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("Sage --kind award", ["Sage earns Karma"]),
        ("Volt --since 1986-01-07 --until 1986-01-13", ["Payday for Volt", "Volt buys Camera"]),
        ('Volt --since "20 January 1986"', ["Payday for Volt", "Volt loses Karma"]),
        ("Volt --until 1985-01-01", []),
        ("Volt --text ROB", ["Volt earns Karma"]),
        ('--text "national sage"', ["Sage earns Karma"]),
        ("--text camera --kind wait", []),
        ("--text NOT", []),
        ("Volt --night tonight", ["Payday for Volt", "Volt loses Karma"]),
        ("Volt --night last", ["Payday for Volt", "Volt loses Karma"]),
        ('--night "last Thursday" --kind buy', ["Volt buys Camera"]),
        ("--night 2026-10-02", []),
    ],
)
def test_filters(table, words, told):
    assert table.told(f"log {words}") == told


@pytest.mark.parametrize("words", [3, 30])
def test_a_search_finds_every_word_that_starts_that_way_however_many_and_long(table, words):
    notes = [f"zeta{'x' * 50}", "zeta", "zetá", *(f"zeta{number}" for number in range(words))]
    table(*(f"award Volt --karma 1 --note {note}" for note in notes), "undo 10")
    for start in ("zet", "zeta", "zeta1", "zetá", f"zeta{'x' * 45}", f"zeta{'x' * 45}y", "zeus"):
        found = [entry.note for entry in table(f"log --text {start} --limit 99 --night tonight").entries]
        assert found == [note for note in notes if note.startswith(start)]


def test_pages_go_back_from_the_latest(table):
    pages = [table(f"log --limit 4 --page {page}") for page in (1, 2, 3)]
    assert [[entry.entry for entry in page.entries] for page in pages] == [[6, 7, 8, 9], [2, 3, 4, 5], [1]]
    assert [page.more for page in pages] == [True, True, False]


def test_a_night_and_its_recap_end_where_a_last_wait_does(table):
    table("wait 3d")
    assert table("nights").nights[0].last == dt.date(1986, 1, 23)
    assert table("export recap").data.startswith(b"# Recap: 13 January 1986 to 23 January 1986")
    assert b"to 21 January 1986\n" in table("export recap --since 1986-01-13 --until 1986-01-21").data


def test_nights(table):
    nights = [(str(night.night), night.first.day, night.last.day) for night in table("nights").nights]
    assert nights == [("2026-10-08", 13, 20), ("2026-10-01", 6, 13)]
