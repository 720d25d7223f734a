"""The links that let a browser or a bot in. The file keeps only their hashes."""

from hashlib import sha256
from secrets import token_urlsafe

from offpanel.campaign.session import Session
from offpanel.core.records import Character

GAME_MASTER = ""
"""In place of a hero's id."""


def new_token() -> str:
    return token_urlsafe(24)


def hashed(token: str) -> str:
    # A token is 192 random bits, so it needs no salt and no slow hash.
    return sha256(token.encode(errors="replace")).hexdigest()


def issue(session: Session, hero: str) -> str:
    """One more token for the player of the hero with this id."""
    token = new_token()
    session.store.db.execute("INSERT INTO links VALUES (?, ?)", (hashed(token), hero))
    return token


def revoke(session: Session, hero: str) -> None:
    session.store.db.execute("DELETE FROM links WHERE hero = ?", (hero,))


def revoke_all(session: Session) -> None:
    session.store.db.execute("DELETE FROM links")


def holder(session: Session, token: str) -> str | None:
    """The id that a token was issued for, unless it has been revoked."""
    row = session.store.db.execute("SELECT hero FROM links WHERE hash = ?", (hashed(token),)).fetchone()
    return row[0] if row else None


def sign_in(session: Session, tokens: list[str]) -> bool:
    """Read and act as the first token that is good allows. A hidden hero's player is shut out."""
    for id in (holder(session, token) for token in tokens):
        hero = session.books.get(Character, id) if id else None
        if id == GAME_MASTER or (hero and not hero.hidden and not hero.is_team):
            session.play(hero)
            return True
    return False
