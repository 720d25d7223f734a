"""A request that arrives twice is carried out once."""

from collections.abc import Callable
from hashlib import sha256

from offpanel.campaign.rebuild import Rebuild
from offpanel.campaign.session import Session
from offpanel.core.codec import encode
from offpanel.core.commands import AnyCommand

REMEMBERED = 500


def once(session: Session, key: str, command: AnyCommand, do: Callable[[], bytes]) -> bytes:
    """Do it and keep the answer, in the entry's own transaction, or repeat the answer that this key had."""
    # A second rebuild does no harm, and the answers may be what it has to mend.
    if not key or isinstance(command, Rebuild):
        return do()
    hero, db = session.reader.hero, session.store.db
    mark = sha256(encode([hero and hero.id, ascii(key), command])).hexdigest()
    if row := db.execute("SELECT answer FROM requests WHERE key = ?", (mark,)).fetchone():
        return bytes(row[0])
    answer = do()
    db.execute("INSERT INTO requests (key, answer) VALUES (?, ?)", (mark, answer))
    db.execute("DELETE FROM requests WHERE number <= (SELECT max(number) FROM requests) - ?", (REMEMBERED,))
    return answer
