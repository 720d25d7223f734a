"""Writes the pages in reference/ from the commands' declarations. `make docs` runs it."""

import re
from pathlib import Path

import click
from msgspec.structs import fields

from offpanel import systems
from offpanel.cli import main
from offpanel.commands import catalog
from offpanel.commands.words import Verb
from offpanel.core.params import params
from offpanel.core.reports import Receipt
from offpanel.web import openapi
from offpanel.web.forms import report_of

NOTICE = "<!-- Made by `make docs` from the declarations. Edit those, not this. -->"


def groups():
    """The shared commands, and then each system's own, by topic."""
    yield "Every system", None, catalog.topics(None)
    for name in systems.NAMES:
        yield systems.load(name).title, name, systems.load(name).commands


def cell(text):
    return text.replace("|", "\\|")


def table(head, rows):
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(cell, line))} |" for line in lines) if rows else ""


def usage(command, prefix, paragraphs, arguments=(), examples=()):
    ctx = click.Context(command)
    options = [p.get_help_record(ctx) for p in command.params if not p.name.startswith("_")]
    rows = [[f"`{word}`", about] for word, about in [*arguments, *filter(None, options)] if about]
    yield f"#### {command.name}"
    yield from paragraphs
    yield "\n".join(
        ["```text", " ".join([prefix, command.name, *command.collect_usage_pieces(ctx)]), *examples, "```"]
    )
    yield table(["Input", "Meaning"], rows)


def command_line():
    yield "# Commands"
    yield (
        "[Campaigns](../campaigns.md) has the options that all commands take. "
        "With a campaign at hand, the system's name can be left out."
    )
    yield "## Before and around a campaign"
    yield "### Starting"
    for command in main.STARTING.values():
        yield from usage(
            command,
            "offpanel",
            [" ".join(command.help.split())],
            examples=re.findall("offpanel .*", command.epilog),
        )
    for title, system, topics in groups():
        yield f"## {title}"
        prefix = f"offpanel {system or ''}".strip()
        for topic, commands in topics.items():
            yield f"### {topic}"
            for command in commands:
                paragraphs, examples = catalog.explanation(command)
                arguments = [
                    (p.word.upper(), p.help + f" ({', '.join(p.literals)})" * bool(p.literals))
                    for p in params(command)
                    if p.positional
                ]
                paragraphs[-1] += " For the game master only." * (command.who == "judge")
                yield from usage(
                    Verb(command), prefix, paragraphs, arguments, [f"{prefix} {line}" for line in examples]
                )


def python():
    yield "# Python reference"
    yield (
        "Give a command to `Campaign.do`; see [Python](../python.md). The [command reference](commands.md) "
        "explains each field. A report's fields are also its JSON keys. Import `Show` from your system, "
        "and it gives that system's profile."
    )
    for title, system, topics in groups():
        yield f"## {title}: `{f'offpanel.systems.{system}' if system else 'offpanel'}`"
        reports, rows = {}, []
        for command in (command for commands in topics.values() for command in commands):
            report = report_of(command)
            inputs = ", ".join(p.field if p.required else f"{p.field}={p.default!r}" for p in params(command))
            rows.append([command.command_name(), f"`{command.__name__}({inputs})`", report.__name__])
            reports[report] = None
        yield table(["Command", "Record", "Report"], rows)
        if system:
            reports[systems.load(system).profile.__annotations__["return"]] = None
        rows = []
        for report in filter(fields, reports):
            extends = report is not Receipt and issubclass(report, Receipt)
            own = [f for f in fields(report) if not extends or f.name not in Receipt.__struct_fields__]
            rows.append(
                [report.__name__, ", ".join(["a Receipt's"] * extends + [f"`{f.encode_name}`" for f in own])]
            )
        yield table(["Report", "Fields"], rows)


def http():
    yield "# HTTP reference"
    yield (
        "[The web app](../web.md#the-api) explains tokens, previews and retries. A running server has the full "
        "schemas at `/api/openapi.json`. Fields in bold are required. A calculator also answers with no token at "
        "`POST /api/calculators/SYSTEM/NAME`."
    )
    yield table(["Status", "Meaning"], [["200", "Done"], *map(list, openapi.TROUBLE.items())])
    for title, system, topics in groups():
        document, rows = openapi.document(system or systems.NAMES[0]), []
        for command in (command for commands in topics.values() for command in commands):
            path = f"/api/{command.command_name()}"
            required = {param.field for param in params(command) if param.required}
            keys = [
                f"**{key}**" if field in required else key for key, field in openapi.keys_of(command).items()
            ]
            methods = ", ".join(sorted(document["paths"][path])).upper()
            rows.append(
                [
                    f"`{path}`",
                    methods,
                    "Game master" if command.who == "judge" else "Players too",
                    ", ".join(keys),
                ]
            )
        yield f"## {title}"
        yield table(["Path", "Methods", "Who", "Fields"], rows)


def pages():
    made = {"commands.md": command_line(), "python.md": python(), "http.md": http()}
    return {name: "\n\n".join([NOTICE, *filter(None, parts)]) + "\n" for name, parts in made.items()}


if __name__ == "__main__":
    folder = Path(__file__).parent / "reference"
    folder.mkdir(exist_ok=True)
    for name, text in pages().items():
        (folder / name).write_text(text, "utf-8", newline="\n")
