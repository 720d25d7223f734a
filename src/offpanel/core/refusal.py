"""Saying no, and saying what would work."""

from collections.abc import Iterable

from offpanel.core.text import listed, shortened, squashed

MOST_LISTED = 12


class Refusal(Exception):
    """The request cannot be met and nothing has changed. The message is written for the user."""


def unknown(what: str, word: str, choices: Iterable[str]) -> Refusal:
    """The refusal for a word that is none of the choices, with the nearest one."""
    from rapidfuzz import fuzz, process, utils

    known = list(choices)
    message = f'There is no {what} called "{shortened(word)}".'
    # A slip of the fingers first, then part of a longer name.
    for scorer, cutoff in ((fuzz.ratio, 66), (fuzz.WRatio, 86)):
        nearest = process.extractOne(
            word, known, scorer=scorer, processor=utils.default_process, score_cutoff=cutoff
        )
        if nearest:
            return Refusal(f'{message} Did you mean "{nearest[0]}"?')
    if len(known) > MOST_LISTED:
        known = [*known[:MOST_LISTED], f"one of {len(known) - MOST_LISTED:,} more"]
    return Refusal(f"{message} Choose {listed(known, 'or')}." if known else f"{message} There are none yet.")


def choose(what: str, word: str, choices: Iterable[str]) -> str:
    """The choice that a word spells, whatever its letter case, spaces and hyphens."""
    known = list(choices)
    if word in known:
        return word
    wanted = squashed(word)
    for choice in known:
        if squashed(choice) == wanted:
            return choice
    raise unknown(what, word, known)
