"""The whole campaign as JSON, with a line for each entry. docs/files.md describes it."""

from collections.abc import Iterable, Iterator
from typing import Any
from zlib import crc32

import msgspec

from offpanel.campaign import database
from offpanel.campaign.log import Log
from offpanel.campaign.session import Session
from offpanel.core.codec import encode, in_ascii
from offpanel.core.records import Character
from offpanel.mechanics.progress import tracked

WHOLE, VIEW = "offpanel", "offpanel player view"
_canonical = msgspec.json.Encoder(order="sorted").encode


def checksum(entry: Any) -> int:
    """Of what an entry says, however its JSON is laid out."""
    return crc32(_canonical(entry))


def written(session: Session) -> bytes:
    """A player gets the log as they see it, since the journal itself is full of secrets."""
    books, player = session.reader.books, session.reader.hero
    head = {
        "format": VIEW if player else WHOLE,
        "version": database.FORMAT,
        "system": books.system.name,
        "date": books.now.date(),
        **({} if player else {"entry_count": session.store.journal.length}),
    }
    characters = tracked(books.all(Character), "Adding up")
    profiles = (encode(books.system.profile(books, character)) for character in characters)
    entries = map(encode, Log().read(session)) if player else _entries(session)
    entries = tracked(entries, "Writing", session.store.journal.length)
    return b"".join(
        [encode(head)[:-1], *_listed("characters", profiles), *_listed("entries", entries), b"}\n"]
    )


def _entries(session: Session) -> Iterator[bytes]:
    for body in session.store.journal.bodies():
        yield b'%b,"checksum":%d}' % (body[:-1], checksum(msgspec.json.decode(body)))


def _listed(key: str, values: Iterable[bytes]) -> Iterator[bytes]:
    yield b',\n"%b":[' % key.encode()
    for index, value in enumerate(values):
        yield b",\n" if index else b"\n"
        yield in_ascii(value)
    yield b"\n]"
