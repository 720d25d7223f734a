"""What people write in a cell: numbers, yes and no, and lists."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from offpanel.core.amounts import MOST, exact, read_number
from offpanel.core.params import MOST_LETTERS
from offpanel.core.refusal import Refusal
from offpanel.core.text import figure, folded, listed, shortened
from offpanel.mechanics.importing.harvest import Found, printable
from offpanel.mechanics.importing.importer import Column

BLANKS = frozenset(["", "-", "--", "\u2013", "\u2014", "n/a", "na", "#n/a", "none", "null", "nan"])
YES, NO = ("yes", "y", "true", "x", "1"), ("no", "n", "false", "0")
MONEY = re.compile(r"(?i)[$€£]|(?<![a-z])(?:karma|rp|xp|gp|usd)$")
SPACED_THOUSANDS = re.compile(r"[+-]?\d{1,3}(?:[ '\u2019]\d{3})+(?:[.,]\d+)?")
DECIMAL_COMMA = re.compile(r"[+-]?(?:\d+,(?:\d{1,2}|\d{4,})|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,})")
DOTTED_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.\d{3}")
SCIENTIFIC = re.compile(r"[+-]?[0-9](?:\.[0-9]{1,15})?e[+-]0[0-9]")
ZERO = re.compile(r"0(?:[.,]0+)?")
LIST_MARK = re.compile(r"[()\[\]\n;]|, ")


def is_blank(text: str) -> bool:
    return text.lower() in BLANKS


def amount_in(text: str, what: str, *, least: int = 0, most: int = MOST) -> int | Fraction:
    """A number as a spreadsheet shows it: $1,200, 1 200, 12,5, or (40) for a negative one."""
    plain = MONEY.sub("", folded(text)).strip().replace("\u2212", "-")
    if debit := re.fullmatch(r"\((.+)\)|(.+)-", plain):
        plain = f"-{(debit[1] or debit[2]).strip()}"
    if DOTTED_THOUSANDS.fullmatch(plain):
        raise Refusal(f'{what} is "{text}", whose dot may mark thousands or decimals. Write it without one.')
    if SPACED_THOUSANDS.fullmatch(plain):
        plain = re.sub(r"[^\d.,+-]", "", plain)
    if DECIMAL_COMMA.fullmatch(plain):
        plain = plain.replace(".", "").replace(",", ".")
    try:
        number = exact(plain) if SCIENTIFIC.fullmatch(plain) else read_number(plain)
    except Refusal:
        raise Refusal(f'{what} is "{shortened(text)}", which is not a number.') from None
    if not least <= number <= most:
        limit = f"{figure(least)} or more" if number < least else f"at most {figure(most)}"
        raise Refusal(f"{what} must be {limit}, not {figure(number)}.")
    return number


def whole_in(text: str, what: str, *, least: int = 0, most: int = MOST) -> int:
    number = amount_in(text, what, least=least, most=most)
    # 180/60 is a pair of figures, and no fraction.
    if not isinstance(number, int) or "/" in text:
        raise Refusal(f'{what} is "{shortened(text)}", which is not one whole number.')
    return number


def ungrouped(text: str) -> str:
    """A whole number from a file whose dots mark thousands, as in 1.400. That in 5.000 could still be either."""
    return text.replace(".", "") if DOTTED_THOUSANDS.fullmatch(text) and not text.endswith(".000") else text


def yes_in(text: str, what: str) -> bool:
    if folded(text) not in (*YES, *NO):
        raise Refusal(f'{what} is "{shortened(text)}". Write yes or no.')
    return folded(text) in YES


def unpacked(text: str) -> str:
    """A cell as plain text, with a line for each item of the Python dicts and lists that scraped rosters hold."""
    if text[:1] + text[-1:] not in ("{}", "[]"):
        return text
    try:
        with warnings.catch_warnings(action="ignore"):
            return _written(ast.literal_eval(text), "\n") if len(text) > 2 else ""
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return text


def _written(value: Any, between: str) -> str:
    if isinstance(value, dict):
        pairs = ((str(key).strip(), _written(inner, ", ")) for key, inner in value.items())
        # Within an item, a key with nothing after it is an unused slot.
        kept = ((key, text) for key, text in pairs if text or between == "\n")
        return between.join(f"{key}: {text}" if text else key for key, text in kept)
    if isinstance(value, list | tuple | set):
        members = sorted(value, key=str) if isinstance(value, set) else value
        return between.join(filter(None, (_written(inner, ", ") for inner in members)))
    return "" if value is None else str(value).strip()


def needed(cells: Mapping[str, str], columns: Iterable[Column]) -> None:
    if missing := [column.title for column in columns if column.required and column.title not in cells]:
        raise Refusal(f"It has no {listed(missing, 'or')}.")


def names_in(cells: Mapping[str, str], title: str, found: Found) -> list[str]:
    """The names in a cell that lists them. Anything too long for a name is a note."""
    # Scraped rosters write a set of names as a dict of ones.
    names = items_in(re.sub(r"(?m): 1$", "", printable(unpacked(cells.get(title, "")))))
    found.note(title, "\n".join(name for name in names if len(name) > MOST_LETTERS))
    return [name for name in names if len(name) <= MOST_LETTERS]


def items_in(text: str) -> list[str]:
    """The members of a list, split at lines, semicolons and commas, but not within brackets."""
    items, start, depth = [], 0, 0
    for mark in LIST_MARK.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            items.append(text[start : mark.start()])
            start = mark.end()
    items.append(text[start:])
    # A big roster names the same few talents and powers over and over.
    return [sys.intern(item.replace("\n", ", ")) for item in map(str.strip, items) if not is_blank(item)]
