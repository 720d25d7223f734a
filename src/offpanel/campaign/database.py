"""The SQLite file: its tables, and one transaction on it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

import msgspec

from offpanel.core.codec import decode
from offpanel.core.piles import Pile
from offpanel.core.refusal import Refusal
from offpanel.core.system import AnySystem

T = TypeVar("T")
SUFFIX = ".offpanel"
APPLICATION_ID = 0x4F66506E  # "OfPn"
FORMAT = 1
BUSY_SECONDS = 30
PAGE_SIZE = "PRAGMA page_size = 16384"
"""Quicker than the usual to read through. It counts only while a file is empty."""
IN_CAST = """+kind = 'character' AND NOT instr(body, '"status":"reserve"')"""
"""Picks those who are not in reserve. Without the +, SQLite would plan afresh every query by kind."""

TABLES = (
    "CREATE TABLE campaign (system TEXT NOT NULL)",
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, entry BLOB NOT NULL)",
    # Who may sign in to the web app, and its latest answers. Neither is part of the story.
    "CREATE TABLE links (hash TEXT PRIMARY KEY, hero TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE requests (number INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, answer BLOB NOT NULL)",
    # Each table from here on can be rebuilt from the journal.
    "CREATE TABLE seal (entries INTEGER NOT NULL, checksum INTEGER NOT NULL, total INTEGER NOT NULL)",
    "CREATE TABLE balances (account TEXT PRIMARY KEY, tally BLOB NOT NULL) WITHOUT ROWID",
    """CREATE TABLE records (
        kind TEXT, id TEXT, owner TEXT NOT NULL, name TEXT NOT NULL, body BLOB NOT NULL, PRIMARY KEY (kind, id))""",
    "CREATE INDEX records_by_owner ON records (kind, owner)",
    "CREATE INDEX records_by_name ON records (kind, name)",
    f"CREATE INDEX records_in_cast ON records (kind) WHERE {IN_CAST}",
    """CREATE TABLE story (
        place INTEGER PRIMARY KEY, entry INTEGER NOT NULL UNIQUE, at TEXT NOT NULL,
        amended TEXT NOT NULL, opening TEXT NOT NULL, seal INTEGER NOT NULL, weight INTEGER NOT NULL)""",
    "CREATE TABLE marks (mark TEXT, place INTEGER, PRIMARY KEY (mark, place)) WITHOUT ROWID",
    "CREATE VIRTUAL TABLE words USING fts5 (text, content = '', tokenize = 'ascii', detail = none, columnsize = 0)",
    "CREATE VIRTUAL TABLE word_counts USING fts5vocab (words, row)",
    "CREATE VIRTUAL TABLE word_places USING fts5vocab (words, instance)",
)

TROUBLE = {
    sqlite3.SQLITE_NOTADB: "{} is not an Offpanel campaign. Name a file that `offpanel new` made.",
    sqlite3.SQLITE_BUSY: "Another program has {} locked. Nothing was changed; try again in a moment.",
    sqlite3.SQLITE_READONLY: "{} is read-only. Nothing was changed; allow writing to it and its folder.",
    sqlite3.SQLITE_CANTOPEN: "{} cannot be opened. Check that you may read and write it and its folder.",
    sqlite3.SQLITE_FULL: "The disk that holds {} is full. Nothing was changed; free some space and try again.",
    sqlite3.SQLITE_IOERR: "The disk that holds {} failed or is full. Nothing was changed; check it and try again.",
}
DAMAGED = (
    "{} is damaged ({}). Nothing was changed. If `offpanel rebuild` cannot mend it, go back to a backup."
)


class Lost(sqlite3.DatabaseError):
    """Damage to the journal itself, which nothing else in the file can mend."""

    def __init__(self, number: int, fault: str) -> None:
        super().__init__(f"Entry {number} {fault}.")


class _Connection(sqlite3.Connection):
    """Closes its cursors too. One that is half read would keep the file locked until it was collected."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._cursors: WeakSet[sqlite3.Cursor] = WeakSet()

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        cursor = self.cursor()
        self._cursors.add(cursor)
        return cursor.execute(sql, parameters)

    def close(self) -> None:
        for cursor in list(self._cursors):
            cursor.close()
        super().close()


@contextmanager
def transaction(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    """Open a campaign for one request, since a sync folder may replace the file between two."""
    if not path.is_file():
        raise Refusal(f"There is no campaign at {path}. `offpanel new` starts one.")
    with connected(path, write=write) as db:
        if (format := format_of(db, path)) == FORMAT:
            yield db
            return
    from offpanel.campaign.migrations import migrate

    migrate(path, format)
    with transaction(path, write=write) as db:
        yield db


def latest(path: Path) -> object:
    """The last entry's number and checksum, which tell one state of a campaign from another."""
    with transaction(path, write=False) as db:
        return db.execute("SELECT number, checksum FROM journal ORDER BY number DESC LIMIT 1").fetchone()


def format_of(db: sqlite3.Connection, path: Path) -> int:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (format,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or format < 1:
        raise Refusal(TROUBLE[sqlite3.SQLITE_NOTADB].format(path))
    if format > FORMAT:
        raise Refusal(f"{path} was saved by a newer Offpanel, and is untouched. Upgrade to open it.")
    return int(format)


@contextmanager
def creation(path: Path, system: AnySystem) -> Iterator[sqlite3.Connection]:
    """Make a campaign's file. If the block fails, there is no file."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise Refusal(f"{path} already exists, and is untouched. Choose another name.") from None
    except OSError as error:
        raise Refusal(
            f"{path} cannot be made: {error.strerror}. Choose a folder that you can write to."
        ) from None
    try:
        with connected(path, write=True) as db:
            _lay_out(db, system)
            yield db
    except BaseException:
        path.unlink()
        raise


@contextmanager
def temporary(system: AnySystem) -> Iterator[sqlite3.Connection]:
    """An empty campaign, in a file that SQLite removes afterwards."""
    with closing(sqlite3.connect("", check_same_thread=False)) as db:
        db.execute(PAGE_SIZE)
        _lay_out(db, system)
        yield db


def _lay_out(db: sqlite3.Connection, system: AnySystem) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    for table in TABLES:
        db.execute(table)
    for number, pile in enumerate(system.piles):
        db.execute(f"CREATE INDEX pile_{number} ON records (owner, name) WHERE {in_pile(pile)}")
    db.execute("INSERT INTO campaign VALUES (?)", (system.name,))
    db.execute("INSERT INTO seal VALUES (0, 0, 0)")


def overwrite(db: sqlite3.Connection, fresh: sqlite3.Connection) -> None:
    """Replace all of a file that is open for writing, whole or not at all."""
    # SQLite copies only between transactions. This keeps the lock, so that no entry can slip in and be lost.
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    db.rollback()
    fresh.backup(db, progress=_give_up_if_busy)
    db.execute("BEGIN IMMEDIATE")


def _give_up_if_busy(status: int, remaining: int, total: int) -> None:
    """SQLite has already waited for the readers. Python would go on for ever, with everyone else shut out."""
    if status == sqlite3.SQLITE_BUSY:
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = status
        raise error


@contextmanager
def connected(path: Path, *, write: bool) -> Iterator[sqlite3.Connection]:
    # A URI, for mode=rw: SQLite must never make the file itself. Its host stays empty for Windows shares.
    address = path.absolute().as_uri()
    address = address if address.startswith("file:///") else address.replace("file://", "file:////", 1)
    try:
        # Only an audit shares a connection with a second thread.
        db = sqlite3.connect(
            f"{address}?mode=rw",
            factory=_Connection,
            timeout=BUSY_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        with closing(db):
            db.execute(PAGE_SIZE)
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA trusted_schema = OFF")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            yield db
            if db.in_transaction:
                db.execute("COMMIT")
    except Lost as error:
        raise Refusal(f"{path} is damaged. {error} Nothing was changed; go back to a backup.") from error
    except sqlite3.DatabaseError as error:
        raise Refusal(TROUBLE.get(code_of(error), DAMAGED).format(path, error)) from error
    except UnicodeDecodeError as error:
        # SQLite's complaint quoted the damaged bytes, and Python could not read it.
        raise Refusal(DAMAGED.format(path, "part of it is garbled")) from error


def code_of(error: sqlite3.DatabaseError) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def in_pile(pile: Pile[Any]) -> str:
    """Picks a pile's records. A field that has its default is not stored, and a quote in a text is escaped."""
    tests = [
        f"""{"NOT " * (field in pile.lacking)}instr(body, '"{field}":')"""
        for field in (*pile.having, *pile.lacking)
    ]
    return " AND ".join([f"+kind = '{pile.kind.kind()}'", *tests])


def stored(data: bytes | str | msgspec.Raw, kind: type[T]) -> T:
    """Decode a value from the file. One that cannot be read is damage, like any that SQLite finds."""
    try:
        return decode(data, kind)
    except (msgspec.DecodeError, TypeError, ValueError) as error:
        raise sqlite3.DatabaseError(error) from error
