"""Looking things up in a Foundry VTT actor, where anything may be missing and numbers may be strings."""

import html
import re
from typing import Any

from offpanel.mechanics.importing.harvest import printable


def at(document: Any, path: str) -> Any:
    """What lies at a dotted path, or None."""
    for key in path.split("."):
        document = document.get(key) if isinstance(document, dict) else None
    return document


def text_at(document: Any, path: str) -> str:
    """A word or a number as text, or "" if there is none."""
    value = at(document, path)
    return printable(str(value)) if isinstance(value, str | int) else ""


def prose_at(document: Any, path: str) -> str:
    """Text from one of Foundry's editors, without its HTML."""
    lines = re.sub(r"(?i)<br ?/?>|</(?:p|li|div|h\d)>", "\n", text_at(document, path))
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", lines))


def list_at(document: Any, path: str) -> list[Any]:
    """A list, which Foundry sometimes saves as an object with numbers for keys."""
    value = at(document, path)
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
