"""Crashes, races, full disks and damaged files."""

import datetime as dt
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from random import Random

import pytest

from offpanel import Campaign, Forbidden, Rebuild, Refusal, Verify
from offpanel.campaign import backups, database, links, migrations
from offpanel.campaign.once import once
from offpanel.core.codec import encode
from offpanel.systems.faserip import Award, Show
from table import plain

WRITER = """
import sys
from offpanel import Campaign
from offpanel.systems.faserip import Award

for _ in range(2000):
    print(Campaign(sys.argv[1]).do(Award(["Volt", "Sage"], karma=2)).entry, flush=True)
"""


def tamper(table, *statements):
    with closing(sqlite3.connect(table.campaign.path)) as db, db:
        for statement in statements:
            db.execute(statement)


def connecting_with(monkeypatch, pragma):
    connect = sqlite3.connect

    def limited(*args, **kwargs):
        db = connect(*args, **kwargs)
        db.execute(pragma)
        return db

    monkeypatch.setattr(sqlite3, "connect", limited)


def test_a_killed_writer_loses_no_confirmed_entry_and_leaves_no_half_one(table):
    rng = Random(0)
    for _ in range(8):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, table.campaign.path], stdout=subprocess.PIPE
        ) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.kill()
            confirmed = max(map(int, (first + writer.stdout.read()).split()))
        entries = table("verify").entries
        assert confirmed <= entries <= confirmed + 1
        assert table("show Volt").karma == table("show Sage").karma == 100 + entries - 4


def test_of_several_processes_after_the_last_ten_rp_one_wins(table):
    command = [sys.executable, "-m", "offpanel", "-c", table.campaign.path, "spend", "Volt", "10"]
    with ThreadPoolExecutor(5) as pool:
        runs = list(pool.map(lambda _: subprocess.run(command, capture_output=True, text=True), range(5)))
    assert sorted(run.returncode for run in runs) == [0, 1, 1, 1, 1]
    assert all("Volt has 0 RP" in run.stderr for run in runs if run.returncode)
    assert table("verify").entries == 5


def test_a_full_disk(table, monkeypatch):
    connecting_with(monkeypatch, "PRAGMA max_page_count = 1")
    table.refuses("wait 5y", "is full")
    assert table("verify").entries == 4


def test_a_read_only_file_can_be_read_and_not_changed(table, monkeypatch):
    connecting_with(monkeypatch, "PRAGMA query_only = ON")
    table.refuses("award Volt --karma 5", "is read-only")
    assert table("show Volt").karma == 100


def test_a_file_that_another_program_has_locked(table, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with table.campaign.session(), pytest.raises(Refusal, match="locked"):
        table("award Volt --karma 5")


def test_a_file_from_a_newer_release(table):
    tamper(table, f"PRAGMA user_version = {database.FORMAT + 1}")
    table.refuses("show", "newer Offpanel")
    table.refuses("award Volt --karma 5", "newer Offpanel")


@pytest.mark.parametrize("share", [0.001, 0.3, 0.9])
def test_a_truncated_file(table, share):
    whole = table.campaign.path.read_bytes()
    table.campaign.path.write_bytes(whole[: int(len(whole) * share)])
    for line in ("show", "verify", "award Volt --karma 5"):
        table.refuses(line, "is damaged")


@pytest.mark.parametrize(
    ("damage", "because"),
    [
        (
            """UPDATE balances SET tally = '{"earned":999}' WHERE account = '2.1:karma'""",
            "Volt's karma balance",
        ),
        ("UPDATE balances SET tally = 'junk' WHERE account = '2.1:rp'", "Volt's rp balance"),
        ("DELETE FROM balances WHERE account = '3.1:rp'", "Sage's rp balance"),
        (
            "UPDATE records SET body = replace(body, '20', '99') WHERE kind = 'sheet' AND id = '2.1'",
            "sheet of Volt",
        ),
        ("UPDATE records SET name = 'x' WHERE name = 'sage'", "character Sage"),
        ("DELETE FROM records WHERE kind = 'clock'", "clock"),
        ("UPDATE story SET opening = replace(opening, '100', '900')", "index"),
        ("UPDATE story SET amended = ''", "index"),
        ("UPDATE story SET entry = entry + 10 WHERE place = 5", "index"),
        ("UPDATE story SET at = '1999-01-01T00:00:00' WHERE place = 5", "index"),
        ("INSERT INTO words (words) VALUES ('delete-all')", "index"),
        ("INSERT INTO words (words, rowid, text) VALUES ('delete', 5, 'karma')", "index"),
        ("UPDATE words_data SET block = zeroblob(40) WHERE id > 10", "rebuild"),
        ("UPDATE words_data SET block = x'ffffffffffffffffff'", "rebuild"),
        ("UPDATE seal SET checksum = checksum + 1", "seal"),
        ("UPDATE seal SET entries = 2", "seal"),
        ("UPDATE seal SET entries = 12", "seal"),
        ("DELETE FROM seal", "rebuild"),
        ("UPDATE campaign SET system = 'faserhp'", "names the file's game"),
        ("DROP TABLE campaign", "names the file's game"),
        ("DROP TABLE requests", "rebuild"),
        ("DELETE FROM story WHERE place = 3", "index"),
        ("DELETE FROM marks WHERE place = 5", "index"),
        ("UPDATE marks SET mark = '@9.1' WHERE mark = '@2.1' AND place = 5", "index"),
    ],
)
def test_verify_names_damage_to_the_books_and_rebuild_mends_it(table, damage, because):
    table("award Volt --karma 5", "wait 2w", "award Sage --karma 7", "undo")
    lines = ("table", "log Volt", "log --text karma")
    before = [plain(table(line)) for line in lines]
    tamper(table, damage)
    table.refuses("verify", because)
    assert table("rebuild", "verify").entries == 8
    assert [plain(table(line)) for line in lines] == before


@pytest.mark.parametrize(
    ("damage", "because"),
    [
        (
            "UPDATE journal SET entry = CAST(replace(entry, 'Sage', 'Page') AS BLOB)",
            "Entry 3 has been altered",
        ),
        ("UPDATE journal SET entry = 7 WHERE number = 2", "Entry 2 has been altered"),
        ("UPDATE journal SET checksum = 'x' WHERE number = 2", "Entry 2 has been altered"),
        ("UPDATE journal SET number = 9 WHERE number = 4", "Entry 4 is missing"),
        ("DELETE FROM journal", "Entry 1 is missing"),
        ("DELETE FROM journal WHERE number = 2", "Entry 2 is missing"),
        ("DELETE FROM journal WHERE number = 4", "Entry 4 is missing"),
    ],
)
def test_a_damaged_journal_is_named_and_never_built_on(table, damage, because):
    tamper(table, damage)
    table.refuses("verify", because)
    table.refuses("rebuild", because)


def test_nothing_is_written_over_the_place_of_a_lost_entry(table):
    tamper(table, "DELETE FROM journal WHERE number = 4", "UPDATE story SET entry = 9 WHERE place = 4")
    table.refuses("award Volt --karma 5", "3 of its 4 entries")


def test_rebuild_mends_any_wiped_block_of_the_file_that_holds_none_of_the_journal(table):
    table("award Volt --karma 5", "wait 2w", "buy Volt camera", "undo")
    lines, whole = ("table", "log --text karma"), table.campaign.path.read_bytes()
    expected = [table(line) for line in lines]
    with closing(sqlite3.connect(table.campaign.path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        blocks = db.execute("SELECT rootpage FROM sqlite_master WHERE rootpage AND tbl_name != 'journal'")
        starts = [(number - 1) * size for (number,) in blocks]
    assert len(starts) > 10
    for start in starts:
        table.campaign.path.write_bytes(whole[:start] + bytes(size) + whole[start + size :])
        assert table("rebuild", "verify").entries == 8
        assert [table(line) for line in lines] == expected
        assert table("award Volt --karma 5").entry == 9


def journals_root(table):
    """Where in the file the block starts that leads to each entry, and its size."""
    with closing(sqlite3.connect(table.campaign.path)) as db:
        (size,) = db.execute("PRAGMA page_size").fetchone()
        (number,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'journal'").fetchone()
    return (number - 1) * size, size


def test_a_wiped_block_of_the_journal_calls_for_a_backup_and_not_a_rebuild(table):
    (start, size), whole = journals_root(table), table.campaign.path.read_bytes()
    table.campaign.path.write_bytes(whole[:start] + bytes(size) + whole[start + size :])
    for line in ("verify", "rebuild"):
        assert "rebuild`" not in table.refuses(line, "Entry 1 and those after it cannot be read")


def test_an_entry_that_only_its_key_has_lost_is_not_called_missing(table):
    table.campaign.batch([Award(["Volt"], karma=1)] * 100)
    expected, (start, _) = table("log --limit 200"), journals_root(table)
    whole = bytearray(table.campaign.path.read_bytes())
    first_cell = int.from_bytes(whole[start + 12 : start + 14])
    whole[start + first_cell + 4] -= 3  # The last entry that the first branch is said to hold.
    table.campaign.path.write_bytes(whole)
    table.refuses("log --limit 200", "rebuild")
    assert table("rebuild", "log --limit 200") == expected


def test_a_rebuild_gives_up_on_a_reader_that_never_leaves(table, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with ThreadPoolExecutor(1) as pool, table.campaign.session(write=False):
        assert "locked" in str(pool.submit(table.campaign.do, Rebuild()).exception(timeout=20))
    assert table("verify").entries == 4


def test_a_rebuild_names_the_temporary_folder_when_that_is_what_is_full(table, monkeypatch):
    table("wait 2y")
    temporary = database.temporary

    @contextmanager
    def cramped(system):
        with temporary(system) as db:
            db.execute("PRAGMA max_page_count = 1")
            yield db

    monkeypatch.setattr(database, "temporary", cramped)
    table.refuses("rebuild", "temporary folder")


def test_a_rebuild_from_the_web_mends_the_remembered_answers(table):
    tamper(table, "DROP TABLE requests")
    with table.campaign.session() as session:
        once(session, "key", Rebuild(), lambda: encode(session.do(Rebuild())))
    assert table("verify").entries == 4


def test_no_entry_is_lost_to_a_rebuild(table):
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [table.campaign.do(Award(["Volt"], karma=1)) for _ in range(60)])
        for _ in range(15):
            table.campaign.do(Rebuild())
        writing.result()
    assert (table("verify").entries, table("show Volt").karma) == (64, 160)


def test_a_rebuild_keeps_the_links_and_is_no_part_of_a_batch_or_a_preview(table):
    with table.campaign.session() as session:
        links.issue(session, "2.1")
    whole = table.campaign.path.read_bytes()
    with pytest.raises(Refusal, match="on its own"):
        table.campaign.batch([Award(["Volt"], karma=1), Rebuild()])
    preview = table.campaign.preview(Rebuild())
    assert (preview.entries, preview.repaired) == (4, False)
    assert "can be rebuilt" in next(preview.blocks()).text
    assert table.campaign.path.read_bytes() == whole
    table("rebuild")
    with table.campaign.session() as session:
        assert session.store.db.execute("SELECT hero FROM links").fetchall() == [("2.1",)]


def test_a_flipped_bit_that_verify_misses_changes_no_answer(table):
    table("award Volt --karma 5", "wait 2w", "buy Volt camera", "undo")
    lines, rng, whole = (
        ("table", "log --limit 99", "show Volt --date 1986-01-08"),
        Random(0),
        table.campaign.path.read_bytes(),
    )
    expected, caught = [table(line) for line in lines], 0
    used = [place for place, byte in enumerate(whole) if byte]
    for place in rng.sample(used, 150):
        table.campaign.path.write_bytes(
            whole[:place] + bytes([whole[place] ^ 1 << rng.randrange(8)]) + whole[place + 1 :]
        )
        try:
            table("verify")
        except Refusal:
            caught += 1
        else:
            with suppress(Refusal):
                assert [table(line) for line in lines] == expected, place
    assert caught > 75


def test_a_backup_taken_during_writes_is_whole(table, tmp_path):
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(lambda: [table.campaign.do(Award(["Volt"], karma=1)) for _ in range(60)])
        copies = [Campaign(table.campaign.backup(tmp_path / f"copy {n}.offpanel")) for n in range(10)]
        writing.result()
    assert all(copy.do(Show("Volt")).karma == 96 + copy.do(Verify()).entries for copy in copies)


def test_a_backup_overwrites_nothing_and_is_not_for_players(table, data_folder):
    with pytest.raises(Refusal, match="already exists"):
        table.campaign.backup(table.campaign.path)
    with pytest.raises(Refusal, match="cannot be written"):
        table.campaign.backup(table.campaign.path / "inside a file")
    with pytest.raises(Forbidden):
        table.campaign.as_player("Volt").backup()
    assert table.campaign.backup().is_relative_to(data_folder)


def test_daily_backups_keep_the_last_seven_days_with_play(table):
    for day in range(1, 21):
        if day <= 10:
            table("award Volt --karma 1")
        backups.keep_daily(table.campaign.path, dt.date(2026, 10, day))
    kept = sorted(backups.backup_folder(table.campaign.path).iterdir())
    assert [Campaign(path).do(Show("Volt")).karma for path in kept] == list(range(104, 111))


def test_daily_backups_are_found_whatever_name_the_campaign_goes_by(table, tmp_path):
    real, link = table.campaign.backup(tmp_path / "thursdays.db"), tmp_path / "shortcut"
    link.symlink_to(real)
    backups.keep_daily(link, dt.date(2026, 10, 1))
    assert [path.name for path in backups.backup_folder(real).iterdir()] == ["daily-2026-10-01.offpanel"]


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_backs_up_first_and_is_all_or_nothing(table, monkeypatch, fails):
    def step(db):
        db.execute("CREATE TABLE later (x)")
        db.execute("SELECT * FROM missing" if fails else "SELECT 1")

    monkeypatch.setitem(migrations.STEPS, database.FORMAT, step)
    monkeypatch.setattr(database, "FORMAT", database.FORMAT + 1)
    if fails:
        table.refuses("show Volt")
    else:
        assert table("award Volt --karma 5", "show Volt").karma == 105
    monkeypatch.setattr(database, "FORMAT", database.FORMAT - 1)
    (copy,) = backups.backup_folder(table.campaign.path).iterdir()
    assert Campaign(copy).do(Show("Volt")).karma == 100


@pytest.mark.parametrize("size", [1, 2, 3, 4, 5])
def test_verify_sees_every_entry_wherever_its_stretches_end(table, monkeypatch, size):
    monkeypatch.setattr("offpanel.campaign.audit.STRETCH", size)
    monkeypatch.setattr("offpanel.campaign.audit.HELD_BACK", 1)
    assert table("verify").entries == 4
    tamper(table, "UPDATE journal SET checksum = checksum + 1 WHERE number = 4")
    table.refuses("verify", "Entry 4 has been altered")


def test_a_half_read_query_holds_no_lock_once_its_session_ends(table, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with table.campaign.session(write=False) as session:
        pages = session.store.story.pages()
        assert next(pages).place == 1
    assert table("award Volt --karma 5").entry == 5
