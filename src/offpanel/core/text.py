"""Words and numbers as people type and read them."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache


def tidied(text: str) -> str:
    """On one line, with single plain spaces."""
    return " ".join(text.split())


def folded(name: str) -> str:
    """The form in which two spellings of a name are equal."""
    if name.isascii():
        return " ".join(name.lower().split())
    return tidied(unicodedata.normalize("NFKC", name).casefold().replace("\u2019", "'"))


@lru_cache(maxsize=1024)
def squashed(word: str) -> str:
    """Like `folded`, for the rules' own words, where "Shift-X" is "shift x"."""
    return folded(word).replace(" ", "").replace("_", "").replace("-", "")


def search_words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", folded(text))


def labelled(word: str) -> str:
    """A command or an option as a form shows it. Two letters with no vowel are initials, like XP."""
    label = word.replace("-", " ").capitalize()
    return re.sub(r"(?i)\b[b-df-hj-np-tv-xz]{2}\b", lambda initials: initials[0].upper(), label)


def shortened(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def listed(words: Iterable[str], last: str = "and") -> str:
    """Such as "Volt, Sage and Anvil"."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def because(reason: str) -> str:
    """The end of a line of the log, if a reason was given."""
    return f": {reason}" if reason else ""


def counted(count: int | Fraction, noun: str, plural: str = "") -> str:
    """Such as "1 week" or "3 weeks"."""
    return f"{figure(count)} {noun if count == 1 else plural or noun + 's'}"


def stacked(name: str, count: int) -> str:
    return f"{name} x {count:,}" if count > 1 else name


def figure(amount: int | Fraction) -> str:
    """Such as "1,200" or "1 1/2"."""
    whole, part = divmod(-amount if amount < 0 else amount, 1)
    digits = f"{whole:,}" if not part else f"{whole:,} {part}" if whole else str(part)
    return f"-{digits}" if amount < 0 else digits


def tenths(amount: int | Fraction) -> str:
    """An average, to one decimal."""
    whole, tenth = divmod(abs(rounded := round(amount * 10)), 10)
    return f"{'-' * (rounded < 0)}{whole:,}{f'.{tenth}' * bool(tenth)}"


def signed(amount: int | Fraction) -> str:
    return figure(amount) if amount < 0 else f"+{figure(amount)}"


def percent(chance: int | Fraction) -> str:
    """To one decimal, but never rounded to a certainty."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and 0 < chance < 1:
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths / 10:g}%"


def odds(chance: Fraction) -> str:
    """Such as "45% (9/20)"."""
    return percent(chance) if chance.denominator == 1 else f"{percent(chance)} ({chance})"
