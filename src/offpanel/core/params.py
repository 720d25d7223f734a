"""A command's fields: how they are declared, read from text and checked."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypedDict, Union, Unpack, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from offpanel.core.amounts import MOST, read_number
from offpanel.core.codec import convert, to_plain
from offpanel.core.commands import AnyCommand, CommandT
from offpanel.core.dates import checked_date, read_date
from offpanel.core.records import Record
from offpanel.core.refusal import Refusal, choose
from offpanel.core.text import figure, labelled, tidied

MOST_LETTERS = 200
MOST_PROSE = 20_000
MOST_VALUES = 10_000
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Traits(TypedDict, total=False):
    names: type[Record]
    own: bool
    mine: bool
    team: bool
    of: str
    judge: bool
    least: int
    most: int
    prose: bool
    nested: bool
    choices: Callable[[Any], Iterable[str]]


class Param(Struct, frozen=True, kw_only=True):
    field: str
    word: str
    """Its name on the command line and in a form."""
    help: str
    kind: Any
    """The type of one value: str, int, bool, Fraction, date, Upload, or a struct with `read(text)`."""
    many: bool
    positional: bool
    required: bool
    default: Any
    literals: tuple[str, ...]
    names: type[Record] | None = None
    """The value is the name of such a record. The rule gets its id."""
    own: bool = False
    """That record is who acts, or theirs. A player may name only their hero, its things and its teams."""
    mine: bool = False
    """If a player leaves it out, it is their hero."""
    team: bool = False
    """A menu offers teams alone. The rule does the checking."""
    of: str = ""
    """That record belongs to the character in this earlier field."""
    judge: bool = False
    """Only the game master may give it."""
    least: int = 0
    most: int = MOST
    prose: bool = False
    """The text may be long, and keeps its lines."""
    nested: bool = False
    """The value is another command."""
    choices: Callable[[Any], Iterable[str]] | None = None
    """Given the rules, the usual values: for menus and completion. The rule does the checking."""

    @property
    def label(self) -> str:
        return labelled(self.word)

    def options(self, rules: Any) -> list[str]:
        return list(self.choices(rules) if self.choices else self.literals)


def Arg(help: str, **traits: Unpack[Traits]) -> Meta:
    """Declares a field that is typed by position."""
    return Meta(description=help, extra={"positional": True, **traits})


def Opt(help: str, **traits: Unpack[Traits]) -> Meta:
    """Declares a field that is typed as --name."""
    return Meta(description=help, extra={"positional": False, **traits})


@cache
def params(command: type[AnyCommand]) -> tuple[Param, ...]:
    """The fields that a user can give. Those without `Arg` or `Opt` are filled in by `prepare`."""
    found = []
    for field in fields(command):
        if get_origin(field.type) is not Annotated:
            continue
        kind, meta = get_args(field.type)
        if get_origin(kind) in (Union, UnionType):
            members = [member for member in get_args(kind) if member is not NoneType]
            kind = members[0] if len(members) == 1 else str
        many = get_origin(kind) is Sequence
        kind = get_args(kind)[0] if many else kind
        literals = get_args(kind) if get_origin(kind) is Literal else ()
        found.append(
            Param(
                field=field.name,
                word=field.encode_name.replace("_", "-"),
                help=meta.description,
                kind=str if literals else kind,
                many=many,
                required=field.required,
                default=field.default,
                literals=literals,
                **meta.extra,
            )
        )
    return tuple(found)


def records_named(command: AnyCommand) -> Iterator[tuple[Param, type[Record], str]]:
    """The field, kind and id of each record that an admitted command names."""
    for param in params(type(command)):
        if param.names and (value := getattr(command, param.field)):
            yield from ((param, param.names, id) for id in (value if param.many else [value]))


def fill(command: type[AnyCommand], typed: Mapping[str, Any]) -> AnyCommand:
    """Build a command from what was typed for each field. Values that are not text pass as they are."""
    values: dict[str, Any] = {}
    for param in params(command):
        value = typed.get(param.field)
        if value is None or (param.many and not value):
            if param.required:
                raise Refusal(f"{param.label} is missing. {param.help}.")
        elif param.many:
            values[param.field] = tuple(_read(param, one) for one in value)
        else:
            values[param.field] = _read(param, value)
    return command.from_values(values)


def _read(param: Param, text: Any) -> Any:
    if not isinstance(text, str):
        return text
    if param.literals:
        return choose(param.label.lower(), text, param.literals)
    if param.kind is str:
        return text
    if param.kind is date:
        return read_date(text)
    if param.kind not in (int, Fraction):
        return param.kind.read(text)
    number = read_number(text)
    if param.kind is int and not isinstance(number, int):
        raise Refusal(f"{param.label} must be a whole number, not {text}.")
    return param.kind(number)


def checked(command: CommandT) -> CommandT:
    """The command with its text tidied, once every field is of its type and within its limits."""
    kind = type(command)
    try:
        command = convert(to_plain(command), kind)
    except (msgspec.ValidationError, TypeError) as error:
        raise Refusal(f"{kind.command_name()} cannot take that: {error}.") from None
    values: dict[str, Any] = {}
    for param in params(kind):
        value = getattr(command, param.field)
        if not param.many:
            values[param.field] = value if value == param.default else _checked(param, value)
        elif len(value) > MOST_VALUES:
            raise Refusal(f"{param.label} takes at most {MOST_VALUES:,} values.")
        elif param.required and not value:
            raise Refusal(f"{param.label} is missing. {param.help}.")
        else:
            values[param.field] = tuple(_checked(param, one) for one in value)
    return replace(command, **values)


def _checked(param: Param, value: Any) -> Any:
    if isinstance(value, str):
        text = checked_text(param.label, value, prose=param.prose)
        if param.required and not text:
            raise Refusal(f"{param.label} cannot be blank. {param.help}.")
        return text
    if isinstance(value, date):
        return checked_date(value)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        if value < param.least:
            raise Refusal(f"{param.label} must be {figure(param.least)} or more, not {figure(value)}.")
        if value > param.most:
            raise Refusal(f"{param.label} must be at most {figure(param.most)}.")
    return value


def checked_text(label: str, text: str, *, prose: bool = False) -> str:
    most = MOST_PROSE if prose else MOST_LETTERS
    if len(text) > most:
        raise Refusal(f"{label} takes at most {most:,} characters, not {len(text):,}.")
    if UNPRINTABLE.search(text):
        raise Refusal(f"{label} has a control character in it. Type it again as plain text.")
    return "\n".join(text.strip().splitlines()) if prose else tidied(text)
