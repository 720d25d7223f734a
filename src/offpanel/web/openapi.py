"""The OpenAPI document, from the same declarations as everything else."""

from fractions import Fraction
from functools import cache
from importlib.metadata import version
from typing import Any

from msgspec import Struct, defstruct
from msgspec.json import schema_components
from msgspec.structs import fields

from offpanel import systems
from offpanel.campaign.session import writes
from offpanel.commands import catalog
from offpanel.core.codec import to_plain
from offpanel.core.commands import AnyCommand, Calculator
from offpanel.core.params import params
from offpanel.core.reports import Download
from offpanel.core.upload import Upload
from offpanel.web.forms import report_of

Schema = dict[str, Any]
ABOUT = (
    "Every command of a campaign. The token is the last part of a link from the Players page, and allows what "
    "that link allows. Names match in any letter case. Fractions are exact strings, and files are base64."
)
TROUBLE = {
    "401": "There is no good token",
    "403": "This player may not do that",
    "422": "Refused, and nothing has changed",
}
WRITING = [
    {
        "name": "preview",
        "in": "query",
        "schema": {"type": "boolean"},
        "description": "Report it, and keep nothing",
    },
    {"name": "note", "in": "query", "schema": {"type": "string"}, "description": "A note for the journal"},
    {
        "name": "Idempotency-Key",
        "in": "header",
        "schema": {"type": "string"},
        "description": "The same request with the same key is done once, and answered again",
    },
]


@cache
def keys_of(command: type[AnyCommand]) -> dict[str, str]:
    """The field behind each JSON key that a caller may give."""
    declared = {param.field for param in params(command)}
    return {field.encode_name: field.name for field in fields(command) if field.name in declared}


@cache
def document(system: str) -> Schema:
    commands = catalog.commands(system)
    types = list(
        dict.fromkeys(
            [*map(_request, commands.values()), *(r for c in commands.values() for r in _reports(c))]
        )
    )
    found, schemas = schema_components(types, schema_hook=_custom, ref_template="#/components/schemas/{name}")
    references = dict(zip(types, found, strict=True))
    paths: Schema = {}
    for topic, group in catalog.topics(system).items():
        for command in group:
            name, request = command.command_name(), references[_request(command)]
            body = schemas[request["$ref"].rpartition("/")[2]]
            answers = [references[report] for report in _reports(command)]
            operation = _operation(command, topic, answers)
            posted = operation | {"requestBody": {"content": {"application/json": {"schema": request}}}}
            paths[f"/api/{name}"] = {"post": posted | {"operationId": name}}
            if writes(command):
                paths[f"/api/{name}"]["post"]["parameters"] = WRITING
            elif all(param.kind is not Upload for param in params(command)):
                paths[f"/api/{name}"]["get"] = operation | {
                    "operationId": f"get-{name}",
                    "parameters": _query(body),
                }
            if issubclass(command, Calculator):
                free = {"operationId": f"calculate-{name}", "security": []}
                paths[f"/api/calculators/{system}/{name}"] = {"post": posted | free}
    error = {"type": "object", "properties": {"error": {"type": "string"}}, "required": ["error"]}
    return {
        "openapi": "3.1.0",
        "info": {
            "title": f"Offpanel: {systems.load(system).title}",
            "version": version("offpanel"),
            "description": ABOUT,
        },
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas | {"Error": error},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


@cache
def _request(command: type[AnyCommand]) -> type[Struct]:
    """A command's declared fields alone, with their defaults as JSON."""
    keys = keys_of(command)
    declared: list[Any] = [
        (f.name, f.type) if f.required else (f.name, f.type, to_plain(f.default))
        for f in fields(command)
        if f.encode_name in keys
    ]
    name, renames = command.command_name().title().replace("-", ""), {f: k for k, f in keys.items()}
    return defstruct(f"{name}Request", declared, kw_only=True, rename=renames, forbid_unknown_fields=True)


def _reports(command: type[AnyCommand]) -> list[Any]:
    """What it can answer with. Given nothing, a command may stand for another."""
    bare = command if any(param.required for param in params(command)) else type(command.from_values({}))
    return list(dict.fromkeys([report_of(command), report_of(bare)]))


def _operation(command: type[AnyCommand], topic: str, answers: list[Schema]) -> Schema:
    (summary, *detail), _ = catalog.explanation(command)
    answer = {"application/json": {"schema": answers[0] if len(answers) == 1 else {"anyOf": answers}}}
    error = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    return {
        "tags": [topic],
        "summary": summary,
        "description": "\n\n".join([*detail, *["For the game master only."] * (command.who == "judge")]),
        "responses": {
            "200": {
                "description": "Done",
                "content": {"*/*": {}} if report_of(command) is Download else answer,
            },
            **{status: {"description": why, "content": error} for status, why in TROUBLE.items()},
        },
    }


def _query(body: Schema) -> list[Schema]:
    return [
        {"name": key, "in": "query", "required": key in body["required"], "schema": schema}
        for key, schema in body["properties"].items()
    ]


def _custom(kind: type) -> Schema:
    if kind is Fraction:
        return {"type": ["string", "number"], "examples": ["9/20"]}
    raise NotImplementedError
