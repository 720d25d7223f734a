"""The games. Each is a folder here that offers a SYSTEM, and is loaded only when it is wanted."""

from importlib import import_module
from pathlib import Path
from typing import cast

from offpanel.core.books import RulesT
from offpanel.core.refusal import choose
from offpanel.core.rulebook import Rulebook
from offpanel.core.system import AnySystem

FOLDER = Path(__file__).parent
NAMES = tuple(sorted(rules.parent.name for rules in FOLDER.glob("*/rules.toml")))


def load(name: str) -> AnySystem:
    return cast("AnySystem", import_module(f"{__name__}.{choose('system', name, NAMES)}").SYSTEM)


def home_of(command: object) -> str | None:
    """The system that declares a command, or None if they all share it."""
    package, _, rest = type(command).__module__.partition(f"{__name__}.")
    return rest.partition(".")[0] if rest and not package else None


def rulebook(name: str, kind: type[RulesT], open_tables: tuple[str, ...] = ()) -> Rulebook[RulesT]:
    """A system's rules.toml, with the presets in the folder beside it."""
    presets = {path.stem: path.read_text("utf-8") for path in sorted((FOLDER / name).glob("presets/*.toml"))}
    return Rulebook(kind, (FOLDER / name / "rules.toml").read_text("utf-8"), presets, open_tables)
