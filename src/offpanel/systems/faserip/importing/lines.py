"""One line of a stat block: the abilities and totals that it gives, in whichever layout."""

import re
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from offpanel.core.text import shortened, tidied
from offpanel.mechanics.importing.harvest import printable
from offpanel.systems.faserip.importing.roster import COLUMNS
from offpanel.systems.faserip.importing.values import is_rank
from offpanel.systems.faserip.ranks import Ladder

SEVEN = [column.title for column in COLUMNS if column.required]
TOTALS = ("Health", "Karma", "Resources", "Popularity", "RP")
TITLES = {
    word.lower(): column.title
    for column in COLUMNS
    if column.title in (*SEVEN, *TOTALS)
    for word in (column.title, *column.also)
}
LONGEST = 300
FEWEST_RANKS = 5
"""So many in a row are meant as abilities, even if there are not seven."""
LABEL = re.compile(
    rf"(?i)(?<![^\s,;(])\(?({'|'.join(sorted(TITLES, key=len, reverse=True))})( ?[:=)]|\.* |\.+)"
)
VALUE = re.compile(r"(?i)(?:(?:shift|class|sh|cl) (?=[xyz0]\b|\d{4}))?[^\s,;/(]+(?: ?\([^()]*\))?")
EMPHASIS = re.compile(r"\*\*|__|`|(?<!\w)[*_](?=\w)|(?<=\w)[*_](?=:)|(?<=[\w:])_(?!\w)")


class Line(Struct):
    number: int
    text: str
    heading: bool
    values: dict[str, str] = {}
    """By the title of a roster's column."""
    name: str = ""
    """What stands before seven ranks on one line."""
    fault: str = ""

    @property
    def abilities(self) -> list[str]:
        return [title for title in self.values if title in SEVEN]


def lines_of(text: str, ladder: Ladder) -> Iterator[Line]:
    """Each line without its Markdown. A grid's header and its ranks come as one."""
    header: list[str] = []
    grid: Line | None = None
    for number, raw in enumerate(text.splitlines(), 1):
        plain = printable(raw)
        bare = plain if plain.endswith(("}", "]")) and "'" in plain else plain.replace("|", " ")
        label, colon, rest = bare.lstrip("#>•-=~ ").removeprefix("* ").partition(": {")
        line = Line(number, tidied(EMPHASIS.sub("", label + colon) + rest), plain.startswith("#"))
        if not any(map(str.isalnum, line.text)):
            if not header:
                yield Line(number, "", heading=False)
            continue
        if len(line.text) <= LONGEST:
            words = re.findall(r"[^\s,;:/]+", line.text.lower().replace("faserip", "f a s e r i p"))
            titles = [TITLES.get(word, "") for word in words[words[:1] == ["name"] :]]
            if len(titles) > 1 and all(titles) and len(set(titles)) == len(titles):
                header = titles
                continue
            line.values = _labelled(line.text, ladder)
            if not line.values and grid and _pairs_with(line, grid):
                grid = None
                continue
            if not line.values:
                _read_ranks(line, header, ladder)
        grid, header = line if header and line.values else None, []
        yield line


def _pairs_with(line: Line, codes: Line) -> bool:
    """Some grids have a row of numbers under their row of codes, or over it."""
    cells, above = VALUE.findall(line.text), list(codes.values.values())
    if len(cells) != len(above) or {all(map(str.isdigit, row)) for row in (cells, above)} != {True, False}:
        return False
    for title, one, other in zip(list(codes.values), above, cells, strict=True):
        codes.values[title] = f"{other} ({one})" if one.isdigit() else f"{one} ({other})"
    return True


def _read_ranks(line: Line, header: list[str], ladder: Ladder) -> None:
    """A line of unlabelled values: those of the header above it, or else the seven abilities."""
    titles, spans = header or SEVEN, list(VALUE.finditer(line.text))
    cells = [span[0] for span in spans]
    if len(cells) == 2 * len(titles) and all(c.isdigit() == bool(i % 2) for i, c in enumerate(cells)):
        cells = [f"{code} ({number})" for code, number in zip(cells[::2], cells[1::2], strict=True)]
    if header and len(cells) == len(header):
        line.values = dict(zip(header, cells, strict=True))
        return
    if len(cells) < FEWEST_RANKS and header[:7] != SEVEN:
        return
    before, last = cells[: -len(titles)], cells[-len(titles) :]
    ranks = [is_rank(cell, ladder) for cell in cells]
    # A name may end in a number, as long as the ranks after it are codes.
    runs_on = before and ranks[len(before) - 1] and not (before[-1].isdigit() and not last[0].isdigit())
    if sum(ranks[-len(titles) :]) >= len(titles) - 1 and len(last) == len(titles) and not runs_on:
        line.values = dict(zip(titles, last, strict=True))
        name = line.text[: spans[len(before) - 1].end()].rstrip(":- ") if before else ""
        line.name = "" if name.lower() in ("faserip", "abilities", "stats") else name
    elif (
        len(cells) > 7
        and sum(ranks[:7]) >= 6
        and (totals := _labelled(line.text[spans[7].start() :], ladder))
    ):
        line.values = totals | dict(zip(SEVEN, cells, strict=False))
    elif header[:7] == SEVEN or any(sum(run) >= FEWEST_RANKS for _, run in groupby(ranks)):
        line.values = dict.fromkeys(SEVEN, "")
        line.fault = f'"{shortened(line.text)}" is not seven ranks.'


def _labelled(text: str, ladder: Ladder) -> dict[str, str]:
    """The values in a line such as "F 20 Ex   Health = 106". One that only starts like that is prose."""
    labels = list(LABEL.finditer(text))
    if not labels or labels[0].start():
        return {}
    values = {}
    for label, end in zip(labels, [*(label.start() for label in labels[1:]), len(text)], strict=True):
        title, value = TITLES[label[1].lower()], text[label.end() : end].strip(" ,;:=")
        marked = label[2].strip(". ")
        if title in values or not (
            marked or is_rank(value, ladder) or (title in TOTALS and " " not in value)
        ):
            return {}
        values[title] = value
    return values
