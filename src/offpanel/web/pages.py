"""How pages are declared, and how a game's own are found.

Each decorator takes a function from a Visit to its template's variables. The template has the function's
name, and lies beside the module for a game's page, or in `templates` for one that all games share.
"""

import pkgutil
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from offpanel.core.commands import Who
from offpanel.core.refusal import Refusal

FOLDER = Path(__file__).parent
Context = dict[str, Any]
Prepare = Callable[[Any], Context]
"""It is given a Visit."""


class View(Struct, frozen=True):
    kind: Literal["page", "hero", "card", "part"]
    prepare: Prepare
    title: str = ""
    icon: str = ""
    who: Who = "player"
    order: int = 50
    on: str = ""

    @property
    def name(self) -> str:
        return self.prepare.__name__.replace("_", "-")

    @property
    def template(self) -> str:
        _, own, rest = self.prepare.__module__.partition(".systems.")
        return f"{rest.partition('.')[0] if own else 'pages'}/{self.prepare.__name__}.html"


def page(title: str, *, icon: str = "", who: Who = "player", order: int = 50) -> Callable[[Prepare], View]:
    """A page at /NAME. With an icon it is in the menu, where a phone shows the first four by `order`."""
    return lambda prepare: View("page", prepare, title, icon, who, order)


def hero_page(prepare: Prepare) -> View:
    """The page of `visit.chosen`, in place of the plain one."""
    return View("hero", prepare)


def card(on: str, *, who: Who = "player", order: int = 50) -> Callable[[Prepare], View]:
    """Something more for the page of this name, shown where that page says `ui.cards`."""
    return lambda prepare: View("card", prepare, who=who, order=order, on=on)


def part(prepare: Prepare) -> View:
    """A piece of a form that is drawn again as it is typed in. `visit.query` holds the form's values."""
    return View("part", prepare)


@cache
def views(system: str) -> list[View]:
    """The shared views and a game's own, in order."""
    found = {}
    for package in ("shared", f"systems.{system}"):
        for module in pkgutil.iter_modules([str(FOLDER.joinpath(*package.split(".")))]):
            for value in vars(import_module(f"{__package__}.{package}.{module.name}")).values():
                if isinstance(value, View):
                    found[value.kind, value.on, value.name] = value
    return sorted(found.values(), key=lambda view: view.order)


class Missing(Refusal):
    """There is no such page, for this reader."""


def named(views: Iterable[View], name: str) -> View:
    for view in views:
        if view.name == name:
            return view
    raise Missing("There is no such page, or it is the game master's.")
