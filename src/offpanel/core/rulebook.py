"""A system's numbers, and the house rules laid over them."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import Annotated, Any, Generic

import msgspec

from offpanel.core.amounts import MOST
from offpanel.core.books import RulesT
from offpanel.core.codec import convert, decode
from offpanel.core.refusal import Refusal, choose, unknown
from offpanel.core.text import shortened, squashed

Settings = dict[str, Any]
MOST_TOML = 200_000
MOST_DEPTH = 8
Count = Annotated[int, msgspec.Meta(ge=0, le=MOST)]
Positive = Annotated[int, msgspec.Meta(ge=1, le=MOST)]
Few = Annotated[int, msgspec.Meta(ge=1, le=1000)]
"""For a number of days, weeks or months, which must stay on the calendar."""


class Section(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A table of a rules file. Its `__post_init__` can `require` what types alone cannot."""


def require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)


class Rulebook(Generic[RulesT]):
    """A rules.toml, the type that checks it, and its presets.

    The comment above a key or a table explains it to users. House rules may add rows to `open_tables` only.
    """

    def __init__(
        self, kind: type[RulesT], toml: str, presets: Mapping[str, str], open_tables: tuple[str, ...] = ()
    ) -> None:
        self.kind = kind
        self.toml = toml
        self.presets = presets
        self.open_tables = open_tables
        self.rules = lru_cache(maxsize=32)(self._rules)

    @cached_property
    def defaults(self) -> Settings:
        return tomllib.loads(self.toml)

    def settings(self, overlay: str) -> Settings:
        return merged(self.defaults, decode(overlay, Settings))

    def _rules(self, overlay: str = "{}") -> RulesT:
        try:
            return convert(self.settings(overlay), self.kind)
        except msgspec.ValidationError as error:
            fault, _, place = str(error).partition(" - at `$.")
            where = f" at {place.rstrip('`').replace('[...]', '')}" if place else ""
            raise Refusal(f"That house rule does not fit{where}: {fault.rstrip('.')}.") from None

    def preset(self, name: str) -> str:
        return self.presets[choose("preset", name, self.presets)]

    def amend(self, overlay: str, changes: Settings) -> str:
        """An overlay with more house rules in it, once they are known to make sense."""
        known, strangers = self.settings(overlay), list[str]()
        amended = merged(decode(overlay, Settings), _spelled(changes, known, "", strangers))
        for name in strangers:
            if not name.startswith(tuple(f"{table}." for table in self.open_tables)):
                raise _no_setting(name, known)
        text = msgspec.json.encode(amended).decode()
        try:
            self.rules(text)
        except Refusal as refusal:
            for name in strangers:
                if f" at {name.partition('.')[0]}" in str(refusal):
                    raise Refusal(f"{_no_setting(name, known)} If it is a new row: {refusal}") from None
            raise
        return text

    @cached_property
    def tables(self) -> list[str]:
        """The dotted names of the tables that have a header in the rules file."""
        return re.findall(r"^\[(.+)\]$", self.toml, re.MULTILINE)

    @cached_property
    def explanations(self) -> dict[str, str]:
        """The comment above each table and key of the rules file, by dotted name."""
        found, table = {}, ""
        for comment, header, key in re.findall(
            r"^((?:#.*\n)*)(?:\[(.+)\]$|([\w\"][^=\n]*?) =)", self.toml, re.MULTILINE
        ):
            table = header or table
            name = (header or f"{table}.{key}").replace('"', "").lstrip(".")
            found[name] = " ".join(line.lstrip("# ") for line in comment.splitlines())
        return found


def _spelled(changes: Settings, known: Settings, prefix: str, strangers: list[str]) -> Settings:
    """The changes, with each key spelled as the rules spell it. Keys that they lack go in `strangers`."""
    spellings = {squashed(key): key for key in known}
    result: Settings = {}
    for typed, value in changes.items():
        key = spellings.get(squashed(typed))
        if key is None:
            strangers.append(prefix + typed)
        elif isinstance(value, dict) and isinstance(known[key], dict):
            value = _spelled(value, known[key], f"{prefix}{key}.", strangers)
        name = key or typed
        # Two spellings of one table, such as [Karma] and [karma], both count.
        result |= merged({name: result.get(name)}, {name: value})
    return result


def _no_setting(name: str, known: Settings) -> Refusal:
    return unknown("setting", name, (".".join(path) for path, _ in flattened(known)))


def merged(below: Settings, above: Settings) -> Settings:
    both = dict(below)
    for key, value in above.items():
        nested = isinstance(value, dict) and isinstance(below.get(key), dict)
        both[key] = merged(below[key], value) if nested else value
    return both


def flattened(settings: Settings, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from flattened(value, (*path, key))
        else:
            yield (*path, key), value


def read_toml(text: str) -> Settings:
    if len(text) > MOST_TOML:
        raise Refusal(f"House rules take at most {MOST_TOML:,} characters.")
    try:
        settings = tomllib.loads(text.replace("\xa0", " "))  # Text copied from a page has these.
        if any(len(path) > MOST_DEPTH for path, _ in flattened(settings)):
            raise RecursionError
    except RecursionError:
        raise Refusal(f"House rules nest at most {MOST_DEPTH} deep.") from None
    except ValueError as error:
        raise Refusal(f"Those house rules are not valid TOML: {shortened(str(error), 200)}.") from None
    return settings
