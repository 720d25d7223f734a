"""A command's declaration as the fields of a form."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from typing import Any, TypeVar, get_args

from msgspec import NODEFAULT, Struct

from offpanel.campaign.session import Errand, writes
from offpanel.core.commands import AnyCommand
from offpanel.core.params import Param, params
from offpanel.core.records import Character
from offpanel.core.reports import Report
from offpanel.core.text import labelled
from offpanel.core.upload import Upload
from offpanel.web import menus
from offpanel.web.guest import Guest
from offpanel.web.visit import Visit

MOST_UNFOLDED = 5
MOST_SUGGESTED = 300
# In a browser, a control with one of these names hides the form's own property, which the scripts need.
SHADOWING = frozenset({"form", "id", "elements", "dataset", "reset", "remove", "before", "after", "children"})
Choices = Mapping[str, str] | Iterable[str]
"""Values, or values with their labels."""


class Field(Struct, frozen=True):
    name: str
    label: str
    help: str
    widget: str
    """text, number, date, prose, lines, tick, ticks, menu or file."""
    required: bool
    many: bool
    values: list[str]
    options: dict[str, str]
    covered: set[str]
    """The values that name someone off-panel, or their things, and are shown only on request."""
    placeholder: str
    id: str

    @property
    def value(self) -> str:
        return "\n".join(self.values)

    def parted(self, options: Mapping[str, str] | None = None) -> tuple[dict[str, str], dict[str, str]]:
        """Its options, or these in their place: those in sight, and those under a cover."""
        pairs = (self.options if options is None else options).items()
        return (
            {value: label for value, label in pairs if value not in self.covered},
            {value: label for value, label in pairs if value in self.covered},
        )


class Form(Struct, frozen=True):
    id: str
    name: str
    title: str
    writes: bool
    fields: dict[str, Field]
    fixed: list[tuple[str, str]]
    main: list[Field]
    folded: list[Field]
    """The fields under "More options"."""
    values: dict[str, list[str]]
    """What it would send if nothing were typed."""

    def __getitem__(self, field: str) -> Field:
        return self.fields[field]

    def plus(self, extra: Mapping[str, Any]) -> dict[str, list[str]]:
        return self.values | {name: texts(value) for name, value in extra.items()}


def digest(*things: object) -> str:
    return sha256(ascii(things).encode()).hexdigest()[:16]


def control(field: str) -> str:
    """The name of a field's control. `read_form` turns it back."""
    return f"{field}_" if field in SHADOWING else field


def report_of(command: type[AnyCommand]) -> Any:
    """The type of report that a command declares."""
    bases = [command, *(base for kind in command.__mro__ for base in vars(kind).get("__orig_bases__", ()))]
    return next((arg for base in bases for arg in get_args(base) if not isinstance(arg, TypeVar)), Report)


def on_request(command: type[AnyCommand]) -> bool:
    """Whether it may take long, as making a file does, and so waits for its button."""
    return issubclass(command, Errand)


def texts(value: Any) -> list[str]:
    """A value as a form would send it."""
    if isinstance(value, list | tuple):
        return [text for one in value for text in texts(one)]
    return [] if value is None or value is False or value == "" else ["on" if value is True else str(value)]


def build(
    visit: Guest,
    name: str,
    fixed: Mapping[str, Any] | None = None,
    *,
    show: Sequence[str] | None = None,
    more: Sequence[str] | bool = True,
    start: Mapping[str, Any] | None = None,
    choices: Mapping[str, Choices] | None = None,
    prefix: str = "",
) -> Form | None:
    """The form for a command, or None if this reader could not use it with those values fixed."""
    command, fixed, start, choices = visit.command(name), fixed or {}, start or {}, choices or {}
    if not visit.may(name, fixed):
        return None
    declared = {param.field: param for param in params(command)}
    assert {*fixed, *(show or ()), *choices} <= {*declared}, f"{name} has only {list(declared)}"
    id = visit.unique(f"{name}-{digest(fixed, show)}")
    usable = [
        param
        for param in declared.values()
        if param.field not in fixed and not param.nested and (visit.judge or not param.judge)
    ]
    fields = {
        param.field: _field(visit, param, fixed, start.get(param.field), choices.get(param.field), id, prefix)
        for param in usable
    }
    if show is None:
        show = [p.field for p in usable if p.required or p.positional]
        others = [p.field for p in usable if p.field not in show]
        show += [field for at, field in enumerate(others, len(show)) if field in start or at < MOST_UNFOLDED]
    rest = [field for field in (fields if more is True else more or ()) if field not in show]
    hidden = [(control(prefix + field), text) for field, value in fixed.items() for text in texts(value)]
    return Form(
        id=id,
        name=name,
        title=labelled(name),
        writes=writes(command),
        fields=fields,
        fixed=hidden,
        main=[fields[field] for field in show if field in fields],
        folded=[fields[field] for field in rest if field in fields],
        values={prefix + name: f.values for name, f in fields.items()}
        | {prefix + f: texts(v) for f, v in fixed.items()},
    )


def _field(
    visit: Guest,
    param: Param,
    fixed: Mapping[str, Any],
    start: Any,
    choices: Choices | None,
    form: str,
    prefix: str,
) -> Field:
    closed, covered = choices is not None, set()
    if param.names and isinstance(visit, Visit):
        owner = fixed.get(param.of)
        covered = set() if owner else menus.off_panel(visit, param)
        if choices is None:
            choices = menus.names(visit, param, owner)
            typed = param.names is Character and menus.crowded(visit)
            closed = not typed and len(choices) <= menus.MOST_IN_MENU
    elif choices is None:
        choices, closed = param.options(visit.rules), bool(param.literals)
    options = dict(choices) if isinstance(choices, Mapping) else {choice: choice for choice in choices}
    widget = _widget(param, closed=closed)
    default = [] if param.default is NODEFAULT else texts(param.default)
    values = texts(start)
    if not values and param.required and param.names and not param.many:
        values = _obvious(visit, param, options, covered)
    if widget in ("menu", "ticks"):
        values = values or default
        options |= {value: value for value in values if value not in options}
    return Field(
        name=control(prefix + param.field),
        label=param.label,
        help=param.help,
        widget=widget,
        required=param.required,
        many=param.many,
        values=values,
        options=options if closed else dict(islice(options.items(), MOST_SUGGESTED)),
        covered=covered - {*values},
        placeholder=", ".join(default),
        id=f"{form}-{param.field}",
    )


def _obvious(visit: Guest, param: Param, options: Mapping[str, str], covered: set[str]) -> list[str]:
    """The name that goes without saying: a player's own, or the only one."""
    if visit.hero and param.own and visit.hero.name in options:
        return [visit.hero.name]
    return [name for name in options if name not in covered] if len(options) == 1 else []


def _widget(param: Param, *, closed: bool) -> str:
    if param.many:
        return "ticks" if closed else "lines"
    if closed:
        return "menu"
    # A phone's number pad has no minus sign and no slash.
    counts = param.kind is int and param.least >= 0
    plain = "number" if counts else "prose" if param.prose else "text"
    return {bool: "tick", Upload: "file", dt.date: "date", Fraction: "text"}.get(param.kind, plain)
