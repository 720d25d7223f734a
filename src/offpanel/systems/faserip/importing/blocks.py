"""Stat blocks in plain text: finding each run of abilities, the name above it and the notes below."""

import re
from itertools import pairwise

from offpanel.core.refusal import Refusal
from offpanel.core.text import folded
from offpanel.mechanics.importing.cells import unpacked
from offpanel.mechanics.importing.harvest import Found, Harvest
from offpanel.mechanics.progress import tracked
from offpanel.systems.faserip.importing.lines import Line, lines_of
from offpanel.systems.faserip.importing.roster import read_values

MOST_LINES = 500_000
FEWEST_ABILITIES = 3
LONGEST_NAME = 80
LISTS = {"powers": "Powers", "known powers": "Powers", "talents": "Talents", "contacts": "Contacts"}
TOPICS = ("equipment", "weapons", "weakness", "weaknesses", "limitations", "history", "background", "notes")
SECTIONS = re.compile(r"(?:(?:primary|secondary|variable) )?(?:abilities|attributes|statistics|stats)|combat")
NAME_LABELS = ("name", "hero name", "character name", "codename", "code name", "character", "hero")
LABELLED = re.compile(r"([^:]{1,40}):(?: (.*))?")


def read_blocks(text: str, harvest: Harvest) -> None:
    if len(text.splitlines()) > MOST_LINES:
        raise Refusal(f"A text of stat blocks takes at most {MOST_LINES:,} lines. Split the file.")
    lines = list(lines_of(text, harvest.rules.ladder))
    runs = _runs(lines)
    floors = [0, *(run.stop for run in runs)]
    has_names = bool(runs) and any(map(_is_title, lines[: runs[0].start]))
    tops = [_top(lines, floor, run.start, has_names) for floor, run in zip(floors, runs, strict=False)]
    blocks = list(zip(runs, pairwise([*tops, len(lines)]), strict=True))
    for index, (run, (top, end)) in enumerate(tracked(blocks, "Reading")):
        title = _name_line(lines[top : run.start], lines[run.stop : end])
        name = lines[run.start].name or (_split(title)[1] if title else "")
        with harvest.character(lines[top].number, name) as found:
            if lines[run.start].fault:
                raise Refusal(lines[run.start].fault)
            block = [line for line in lines[top if index else 0 : end] if line is not title]
            read_values(_values(block, lines[run.start], found), found, harvest.rules)


def _runs(lines: list[Line]) -> list[range]:
    """Where each character's abilities are. A stray "Strength: Am" among the powers starts no character."""
    runs: list[tuple[range, set[str]]] = []
    broken = 2
    for index, line in enumerate(lines):
        if not line.abilities:
            broken += bool(line.text and not line.values)
            continue
        if broken > 1 or runs[-1][1].intersection(line.abilities):
            runs.append((range(index, index), set()))
        run, seen = runs[-1]
        runs[-1], broken = (range(run.start, index + 1), seen | set(line.abilities)), 0
    return [run for run, seen in runs if len(seen) >= FEWEST_ABILITIES]


def _split(line: Line) -> tuple[str, str]:
    """A line's label, if it has one, and the rest."""
    if labelled := LABELLED.fullmatch(line.text):
        return labelled[1].strip(), labelled[2] or ""
    word = folded(line.text[:LONGEST_NAME])
    return (line.text, "") if word in LISTS or word in TOPICS or SECTIONS.fullmatch(word) else ("", line.text)


def _is_title(line: Line) -> bool:
    prose = len(line.text) > LONGEST_NAME or (line.text.endswith(".") and line.text.count(" ") > 3)
    return bool(line.text) and not (line.values or prose or _split(line)[0])


def _is_named(line: Line) -> bool:
    return folded(_split(line)[0]) in NAME_LABELS


def _top(lines: list[Line], floor: int, start: int, has_names: bool) -> int:
    """Where the block begins whose abilities begin at `start`, no higher than the last one's end."""
    if lines[start].name:
        return start
    above = range(start - 1, floor - 1, -1)
    named = next((i for i in above if _is_named(lines[i])), None)
    heading = next((i for i in above if lines[i].heading and _is_title(lines[i])), None)
    if heading is not None and (named is None or not any(line.text for line in lines[heading + 1 : named])):
        return heading
    if named is not None:
        return named
    titles: list[int] = []
    for index in above:
        line, label = lines[index], folded(_split(lines[index])[0])
        if not line.text and titles:
            return titles[-1]
        if line.values or label in LISTS or (label in TOPICS and floor):
            # This paragraph is the last character's, but for a name that runs straight on from it.
            return titles[0] if titles and has_names else start
        if _is_title(line):
            titles.append(index)
    return start if not titles else titles[0] if floor else titles[-1]


def _name_line(above: list[Line], below: list[Line]) -> Line | None:
    named = (line for line in above if _is_named(line) and _split(line)[1])
    return next(named, None) or next(filter(_is_title, above), None) or next(filter(_is_named, below), None)


def _values(block: list[Line], first: Line, found: Found) -> dict[str, str]:
    """A block's values by title. All else in it becomes notes."""
    values: dict[str, str] = {}
    texts: dict[str, list[str]] = {}
    topic, is_open = "Notes", False
    for line in block:
        label, text = _split(line)
        word = folded(label)
        stray = line.abilities and line.number < first.number
        if line.values and not stray and not line.values.keys() & values.keys():
            values |= line.values
            topic, is_open = "Notes", False
        elif not line.text:
            if topic in texts and not (is_open and topic not in ("Talents", "Contacts")):
                topic, is_open = "Notes", False
        elif SECTIONS.fullmatch(word) and not text:
            topic, is_open = "Notes", False
        elif label and (word in LISTS or word in TOPICS or not is_open):
            # A label with nothing after it opens a section, whose own lines may have labels.
            topic, is_open = LISTS.get(word, label), not text and (word in LISTS or word in TOPICS)
            if text:
                texts.setdefault(topic, []).append(unpacked(text))
        elif folded(line.text) != folded(found.name):
            texts.setdefault(topic, []).append(line.text)
    for topic, parts in texts.items():
        if topic in LISTS.values():
            values[topic] = "\n".join(parts)
        else:
            found.note(topic, "\n".join(parts))
    return {title: text for title, text in values.items() if text}
