"""What is read from one file: its characters, and each row that could not be read."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec import Struct

from offpanel.core.params import MOST_LETTERS, MOST_PROSE, UNPRINTABLE
from offpanel.core.records import Role, Status
from offpanel.core.refusal import Refusal
from offpanel.core.text import folded, shortened, tidied
from offpanel.mechanics.importing.arrivals import Past, Skipped

MOST_CHARACTERS = 30_000
UNNAMED = "Unnamed"
LONGEST_NAME = MOST_LETTERS - len(f" {MOST_CHARACTERS}")
INVISIBLE = re.compile(r"[\xad\u200b\u2060\ufeff]|\x1b\[[0-9;]*m")


def printable(text: str) -> str:
    """Text from a file, without its control characters and with plain spaces."""
    if text.isascii() and text.isprintable():
        return text.strip()
    lines = "\n".join(INVISIBLE.sub("", text).splitlines())
    return "\n".join(map(tidied, UNPRINTABLE.sub(" ", lines).split("\n"))).strip()


def as_name(text: str) -> str:
    """Text from a file, made fit to be the name of a thing."""
    return shortened(tidied(printable(text)), MOST_LETTERS)


class Found(Struct):
    """One character, as a game's reader fills them in."""

    row: int
    name: str
    sheet: Any = None
    role: Role | None = None
    status: Status | None = None
    notes: dict[str, str] = {}
    history: list[Past] = []
    warnings: list[str] = []
    """Sentences without the character's name, so that those that many share are said once."""
    fault: str = ""

    def unreadable(self, title: str, text: str) -> None:
        """Keep a value that is left to the rules, because it cannot be read."""
        self.note(f"Printed {title}", text)
        self.warnings.append(f'{title} is "{shortened(text)}", which is not one value. It is kept as a note.')

    def note(self, topic: str, text: str) -> None:
        """Keep text that no rule uses."""
        if text := printable(text):
            topic = as_name(topic) or "Notes"
            whole = f"{self.notes[topic]}\n{text}" if topic in self.notes else text
            warning = f"The note on {topic} is cut short at {MOST_PROSE:,} characters."
            if len(whole) > MOST_PROSE and warning not in self.warnings:
                self.warnings.append(warning)
            self.notes[topic] = whole[:MOST_PROSE]


class Harvest:
    """A reader opens a `character` block for each one that it comes upon."""

    def __init__(self, rules: Any, file: str = "") -> None:
        self.rules = rules
        self.file = file
        self.found: list[Found] = []
        self.skipped: list[Skipped] = []
        """What could not be read, apart from whole characters."""
        self.warnings: list[str] = []
        """About the file as a whole."""

    @contextmanager
    def character(self, row: int, name: str) -> Iterator[Found]:
        """A Refusal within the block skips this character, and the rest of the file is still read."""
        if len(self.found) >= MOST_CHARACTERS:
            raise Refusal(f"One import takes at most {MOST_CHARACTERS:,} characters. Split the file.")
        found = Found(row, tidied(printable(name)))
        self.found.append(found)
        try:
            yield found
        except Refusal as refusal:
            found.fault = str(refusal)
        if len(found.name) > LONGEST_NAME:
            found.name = shortened(found.name)
            found.fault = f"A name takes at most {LONGEST_NAME} characters."

    def number_names(self) -> None:
        """Number blank and repeated names. Skipped rows count, so that mending one renames no other."""
        printed = {folded(found.name) for found in self.found}
        seen: Counter[str] = Counter()
        for found in self.found:
            stem = found.name or UNNAMED
            key = folded(stem)
            seen[key] += 1
            if found.name and seen[key] == 1:
                continue
            while f"{key} {seen[key]}" in printed:
                seen[key] += 1
            fault = "repeats an earlier one" if found.name else "is blank"
            found.warnings.append(f"The name {fault}, so it gets a number.")
            found.name = f"{stem} {seen[key]}"
