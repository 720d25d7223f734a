"""What a form sent, as a command."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from litestar.datastructures import UploadFile

from offpanel.commands import catalog
from offpanel.core.commands import AnyCommand
from offpanel.core.params import Param, fill, params
from offpanel.core.refusal import Refusal, choose
from offpanel.core.upload import Upload
from offpanel.web.host import AnyRequest

Values = Mapping[str, Sequence[str | Upload]]
MOST_TAPS = 99
NO = ("false", "no", "off", "0")
PASTED = "pasted text"


async def read_form(request: AnyRequest) -> Values:
    values: dict[str, list[str | Upload]] = {}
    for control, value in (await request.form()).multi_items():
        name = control.removesuffix("_")
        if not isinstance(value, UploadFile):
            values.setdefault(name, []).append(value or "")
        elif value.filename:
            values.setdefault(name, []).append(Upload(value.filename, await value.read()))
    return values


def text_of(values: Values, name: str) -> str:
    return next((value for value in values.get(name, ()) if isinstance(value, str) and value.strip()), "")


def upload_of(values: Values, name: str) -> Upload | None:
    """A chosen file, or else what was pasted."""
    chosen = next((value for value in values.get(name, ()) if isinstance(value, Upload)), None)
    pasted = text_of(values, name)
    if chosen and pasted:
        raise Refusal("Choose a file or paste its text, not both.")
    return Upload(PASTED, pasted.encode()) if pasted else chosen


def command_from(command: type[AnyCommand], values: Values, system: str, prefix: str = "") -> AnyCommand:
    """Blank fields are left out, and so is anything that the command has no field for."""
    return fill(command, {p.field: _typed(p, values, system, prefix + p.field) for p in params(command)})


def complete(command: type[AnyCommand], values: Values) -> bool:
    """Whether there is something in each required field."""
    required = (param for param in params(command) if param.required)
    return all(_typed(param, values, "", param.field) not in (None, []) for param in required)


def _typed(param: Param, values: Values, system: str, name: str) -> Any:
    if param.kind is Upload:
        return upload_of(values, name)
    if param.many:
        return list(_several(values, name))
    if len({value for value in values.get(name, ()) if value}) > 1:
        raise Refusal(f"{param.label} takes one choice. Untick the others.")
    text = text_of(values, name) or _joined(values.get(f"{name}+", ()))
    if text and param.nested:
        known = catalog.commands(system)
        return command_from(known[choose("command", text, known)], values, system, f"{name}.")
    return (text.lower() not in NO if param.kind is bool else text) if text else None


def _joined(words: Sequence[str | Upload]) -> str:
    """Several inputs called NAME+ make one line."""
    return " ".join(word for word in words if isinstance(word, str)).strip()


def _several(values: Values, name: str) -> Iterator[str]:
    """Ticked boxes and lines of text, then the counters: stop*robbery=2 is robbery twice."""
    for value in values.get(name, ()):
        yield from (line for line in value.splitlines() if line.strip()) if isinstance(value, str) else ()
    for counter in values:
        field, _, choice = counter.partition("*")
        if field == name and choice and (taps := text_of(values, counter).strip()):
            if len(taps) > 2 or not taps.isdecimal():
                raise Refusal(f"Count {choice} with a whole number, up to {MOST_TAPS}.")
            yield from [choice] * int(taps)
