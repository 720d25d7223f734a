"""One line of a stat block: the abilities and totals that it gives, in whichever layout."""

import re
from collections.abc import Iterator

from msgspec import Struct

from offpanel.core.text import tidied
from offpanel.mechanics.harvest import printable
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

    @property
    def abilities(self) -> list[str]:
        return [title for title in self.values if title in SEVEN]


def lines_of(text: str, ladder: Ladder) -> Iterator[Line]:
    """Each line without its Markdown. A grid's header and its ranks come as one."""
    header: list[str] = []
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
            _read(line, header, ladder)
        header = []
        yield line


def _read(line: Line, header: list[str], ladder: Ladder) -> None:
    if values := _labelled(line.text, ladder):
        line.values = values
        return
    titles, cells = header or SEVEN, list(VALUE.finditer(line.text))
    if len(cells) == 2 * len(titles) and all(cell[0].isdigit() for cell in cells[1::2]):
        pairs = zip(cells[::2], cells[1::2], strict=True)
        line.values = dict(zip(titles, (f"{code[0]} {number[0]}" for code, number in pairs), strict=True))
    elif len(cells) >= len(titles):
        before, last = cells[: -len(titles)], [cell[0] for cell in cells[-len(titles) :]]
        # One bad rank in seven is a slip to report. More, or an eighth rank, and it is no line of ranks.
        ranks = sum(is_rank(cell, ladder) for cell in last)
        runs_on = before and is_rank(before[-1][0], ladder) and not before[-1][0].isdigit()
        if (header and not before) or (ranks >= len(titles) - 1 and not runs_on):
            line.values = dict(zip(titles, last, strict=True))
            name = line.text[: before[-1].end()].rstrip(":- ") if before else ""
            line.name = "" if name.lower() in ("faserip", "abilities", "stats") else name
    if line.values and not header and not any(is_rank(cell, ladder) for cell in line.values.values()):
        line.values = {}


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
