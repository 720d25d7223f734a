"""A command's declaration as a click command, and a line of words as a command."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from fractions import Fraction
from functools import lru_cache
from typing import Any

import click
from msgspec import Struct

from offpanel.campaign.session import writes
from offpanel.commands import catalog
from offpanel.core.commands import AnyCommand
from offpanel.core.params import Param, fill, params
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.upload import Upload

FileReader = Callable[[str], Upload]
METAVARS = {int: "N", Fraction: "N", date: "DATE", Upload: "FILE"}
NEGATIVE = re.compile(r"-[\d.¼-¾]")
# No argument can hold a NUL, so it can mark a negative number that click would take for an option.
NOT_AN_OPTION = "\0"
WORD = re.compile(r"""(?:"[^"]*"|(?<![^\s=])'[^']*'(?!\S)|[^\s"])+|(")""")
QUOTED = re.compile(r""""([^"]*)"|(?<![^=])'([^']*)'$""")


class Request(Struct, frozen=True):
    command: AnyCommand
    note: str = ""
    dry_run: bool = False
    output: str = ""
    """Where to save the file that the command makes."""


class Verb(click.Command):
    """The click command for a declaration."""

    def __init__(self, command: type[AnyCommand]) -> None:
        self.declared = command
        paragraphs, self.examples = catalog.explanation(command)
        inputs = [_parameter(param) for param in params(command)]
        if writes(command):
            inputs.append(click.Option(["--note", "_note"], help="A note for the log"))
            if not any(param.word == "dry-run" for param in params(command)):
                inputs.append(
                    click.Option(["--dry-run", "_dry_run"], is_flag=True, help="Show it, and keep nothing")
                )
        if catalog.makes_file(command):
            inputs.append(
                click.Option(["-o", "--output", "_output"], metavar="FILE", help="Where to save it")
            )
        super().__init__(
            command.command_name(), params=inputs, help="\n\n".join(paragraphs), short_help=paragraphs[0]
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [NOT_AN_OPTION * bool(NEGATIVE.match(arg)) + arg for arg in args])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        if rows := [(p.word.upper(), _help(p)) for p in params(self.declared) if p.positional]:
            with formatter.section("Arguments"):
                formatter.write_dl(rows)
        super().format_options(ctx, formatter)

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Examples"):
            for example in self.examples:
                formatter.write(f"  {ctx.command_path.rpartition(' ')[0]} {example}\n")

    def request(self, values: Mapping[str, Any], system: str | None, read_file: FileReader) -> Request:
        """What the values that click parsed ask for."""
        typed = {name: _unmarked(value) for name, value in values.items()}
        for param in params(self.declared):
            value = typed.get(param.field)
            if value and param.nested:
                inner = parse(value, system, read_file)
                typed[param.field] = inner.command
                # What follows the -- is easily taken for the end of the whole line.
                typed["_note"] = typed.get("_note") or inner.note
                typed["_dry_run"] = typed.get("_dry_run") or inner.dry_run
            elif param.nested:
                typed[param.field] = None
            elif value is not None and param.kind is Upload:
                if not value:
                    raise Refusal(f"{param.label} cannot be blank. Give a file's name.")
                typed[param.field] = read_file(value)
        note, output = typed.get("_note") or "", typed.get("_output") or ""
        return Request(fill(self.declared, typed), note, bool(typed.get("_dry_run")), output)


def _is_option(word: str) -> bool:
    return word.startswith("-") and not NEGATIVE.match(word)


def _unmarked(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unmarked, value))
    return value.removeprefix(NOT_AN_OPTION) if isinstance(value, str) else value


def _help(param: Param) -> str:
    notes = [", ".join(param.literals), "repeatable" * (param.many and not param.positional)]
    notes = [note for note in [*notes, "game master only" * param.judge] if note]
    return f"{param.help} ({'; '.join(notes)})" if notes else param.help


def _parameter(param: Param) -> click.Parameter:
    if param.positional:
        many = param.many or param.nested
        word = param.word.upper() + "..." * many
        metavar = word if param.required else f"[{'-- ' * param.nested}{word}]"
        return click.Argument(
            [param.field], required=param.required, nargs=-1 if many else 1, metavar=metavar
        )
    names = [f"--{param.word}", param.field]
    if param.kind is bool:
        return click.Option(names, is_flag=True, help=_help(param))
    metavar = "NAME" if param.names else METAVARS.get(param.kind, "TEXT")
    # Click keeps only the last of a repeated option, which would silently drop part of an award.
    return click.Option(
        names,
        required=param.required,
        multiple=True,
        metavar=metavar,
        help=_help(param),
        callback=None if param.many else _once,
    )


def _once(ctx: click.Context, option: click.Parameter, values: Sequence[str]) -> str | None:
    if len(values) > 1:
        raise click.UsageError(f"{option.opts[0]} can be given only once.", ctx)
    return values[0] if values else None


@lru_cache(maxsize=512)
def _verb(command: type[AnyCommand], given: frozenset[str]) -> Verb:
    """Click spends as long on an option that is left out as on one that is given, so a batch spares it those."""
    verb = Verb(command)
    if given <= {name for parameter in verb.params for name in parameter.opts}:
        verb.params = [
            p
            for p in verb.params
            if isinstance(p, click.Argument) or p.required or given.intersection(p.opts)
        ]
    return verb


def parse(words: Sequence[str], system: str | None, read_file: FileReader) -> Request:
    """The request in a line such as `award Volt --karma 5`."""
    rest = list(words)
    for prefix in ("offpanel", system):
        if len(rest) > 1 and rest[0].lower() == prefix:
            del rest[0]
    known = catalog.commands(system)
    name = rest[0].lower() if rest else ""
    if name not in known:
        raise unknown("command", name, known)
    verb = _verb(known[name], frozenset(word.partition("=")[0] for word in rest if _is_option(word)))
    try:
        values = verb.make_context(name, rest[1:], help_option_names=[]).params
    except click.UsageError as error:
        raise Refusal(error.format_message()) from None
    return verb.request(values, system, read_file)


def split(line: str) -> list[str]:
    """The words of a line. Quotes group words; backslashes and apostrophes are ordinary letters."""
    words = []
    for match in WORD.finditer(line.translate({0x201C: '"', 0x201D: '"'})):
        if match[1]:
            raise Refusal('A quotation mark (") is never closed. Add the other one.')
        words.append(QUOTED.sub(lambda quoted: quoted[1] or quoted[2] or "", match[0]))
    return words
