"""A JSON export, checked and turned back into a campaign."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw, Struct

from offpanel import systems
from offpanel.campaign import database
from offpanel.campaign.campaign import Campaign
from offpanel.campaign.rebuild import fill
from offpanel.campaign.session import OWN_KINDS, actions_of
from offpanel.campaign.store import Store
from offpanel.core.books import Books
from offpanel.core.codec import decode, encode
from offpanel.core.entry import NOTHING, Entry
from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.system import AnySystem
from offpanel.core.text import shortened
from offpanel.core.upload import Upload
from offpanel.files import backup
from offpanel.files.disk import read_backup


class _Head(Struct):
    format: str = ""
    version: int = 0


class _Document(Struct):
    system: str
    entry_count: int
    entries: list[Raw]


def restore(file: Upload | str | PathLike[str], path: str | PathLike[str]) -> Campaign:
    """Make a new campaign file from what `export json` wrote, with its history and undo intact."""
    file = file if isinstance(file, Upload) else read_backup(file)
    document = _document(file)
    game = systems.load(document.system)
    with database.creation(Path(path), game) as db:
        try:
            if len(document.entries) != document.entry_count:
                raise Refusal(f"It has {len(document.entries):,} of its {document.entry_count:,} entries.")
            _make_books(Store(db), document, game)
        except (Refusal, database.Lost) as cause:
            raise Refusal(f"{file.name} cannot be restored. {cause} Use an export as it was saved.") from None
    return Campaign(path)


def _document(file: Upload) -> _Document:
    text = file.text().lstrip("\ufeff")
    try:
        head = decode(text, _Head)
        if head.format == backup.VIEW:
            raise Refusal(f"{file.name} is one player's view. Only the game master's export can be restored.")
        if head.format != backup.WHOLE:
            raise Refusal(f"{file.name} is not what `export json` writes. For characters, use `import`.")
        if head.version > database.FORMAT:
            raise Refusal(f"{file.name} was saved by a newer Offpanel. Upgrade to restore it.")
        return decode(text, _Document)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refusal(
            f"{file.name} is not a whole export ({error}). Use what `export json` writes."
        ) from None


def _bodies(document: _Document, game: AnySystem) -> Iterator[bytes]:
    vetting = _Vetting(game)
    for number, raw in enumerate(document.entries, 1):
        try:
            plain = decode(raw, dict[str, Any])
            if plain.pop("checksum", None) != backup.checksum(plain):
                raise Refusal(f"Entry {number} has been altered or damaged.")
            body = encode(plain)
            vetting.check(decode(body, Entry))
        except (msgspec.DecodeError, ValueError, ArithmeticError, RecursionError) as error:
            raise Refusal(f"Entry {number} is not sound ({shortened(str(error), 200)}).") from None
        yield body


class _Vetting:
    """Sees that all an entry names is something that this release knows, or that an earlier entry made."""

    def __init__(self, game: AnySystem) -> None:
        # An import's records are declared in modules that nothing else loads.
        from offpanel.mechanics.importing import history, importer  # noqa: F401

        importer.importer_of(game.name)
        self.purses = game.purses
        self.actions = actions_of(game.name)
        self.records = {kind.kind(): kind for kind in _record_kinds(Record, game.name)}
        self.characters = {""}

    def check(self, entry: Entry) -> None:
        if (entry.kind == "new") != (entry.number == 1):
            raise ValueError("only the first entry starts a campaign")
        if entry.kind not in OWN_KINDS:
            decode(entry.action, _known(self.actions, entry.kind, "command"))
        outcomes = [entry.outcome, *(entry.amends.revised.values() if entry.amends else ())]
        events = [event for outcome in outcomes for event in outcome.events]
        for change in (change for event in events for change in event.changes):
            for body in (change.before, change.after):
                if (
                    body != NOTHING
                    and decode(body, _known(self.records, change.kind, "record")).id != change.id
                ):
                    raise ValueError(f"a {change.kind} has two ids")
            if change.kind == Character.kind():
                self.characters.add(change.id)
        for event in events:
            for posting in event.postings:
                _known(self.purses, posting.purse, "balance")
            if not self.characters.issuperset([*event.about, *(p.owner for p in event.postings)]):
                raise ValueError("it names a character that no entry made")
            if event.at.tzinfo or entry.at.tzinfo:
                raise ValueError("a game time has a time zone")


def _known(table: Any, name: str, what: str) -> Any:
    if name not in table:
        raise ValueError(f'there is no {what} called "{name}"; a newer Offpanel may know it')
    return table[name]


def _record_kinds(parent: type[Record], system: str) -> Iterator[type[Record]]:
    for kind in parent.__subclasses__():
        module = f"{kind.__module__}."
        if not module.startswith(f"{systems.__name__}.") or f".{system}." in module:
            yield kind
            yield from _record_kinds(kind, system)


def _make_books(store: Store, document: _Document, game: AnySystem) -> None:
    """Rebuild the books and read every page of them, so that nothing unsound waits to be found in play."""
    books = Books(store, game)
    try:
        fill(store, _bodies(document, game), document.entry_count)
        for character in books.all(Character):
            game.profile(books, character)
        if books.start > books.now or any(due.at <= books.now for due in game.due(books)):
            raise Refusal("Its calendar runs backwards.")
    except (LookupError, ValueError, TypeError, ArithmeticError, AssertionError) as error:
        raise Refusal(f"Its entries do not make a campaign ({type(error).__name__}: {error}).") from None
