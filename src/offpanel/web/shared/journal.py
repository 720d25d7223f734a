"""The Journal, and changing its past."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from offpanel.campaign.log import Log
from offpanel.campaign.logged import Logged, LogPage
from offpanel.campaign.past import Before
from offpanel.campaign.session import AMENDMENTS, actions_of
from offpanel.campaign.undo import page_numbered
from offpanel.commands import catalog
from offpanel.core.books import AnyBooks, Books
from offpanel.core.codec import decode
from offpanel.core.commands import Action, AnyAction
from offpanel.core.params import Param, params
from offpanel.core.records import Record
from offpanel.core.refusal import Refusal
from offpanel.core.text import labelled
from offpanel.web.pages import Context, page
from offpanel.web.posted import Values, command_from
from offpanel.web.visit import Visit

FILTERS = ("name", "text", "kind", "night", "since", "until", "entry")
MOST_PER_PAGE = 30
MOST_LINES = 200


@page("Journal", icon="book", order=60)
def journal(visit: Visit) -> Context:
    trouble, found = "", LogPage(entries=[], page=1, more=False, whole=False)
    try:
        log = _log(visit, visit.values)
        found = visit.shared(log, lambda: visit.ask(log))
    except Refusal as refusal:
        trouble = str(refusal)
    latest = found.entries[::-1]
    filtered = any(name in visit.query for name in FILTERS)
    return {
        "trouble": trouble,
        "found": found,
        "nights": [(night, list(entries)) for night, entries in groupby(latest, lambda logged: logged.night)],
        "filtered": filtered,
        "mine": None if filtered or found.page > 1 else _own_last(visit, latest),
        "kinds": {kind: labelled(kind) for kind in sorted([*actions_of(visit.system.name), *AMENDMENTS])},
    }


def _log(visit: Visit, values: Values) -> Log:
    log = command_from(Log, values, visit.system.name)
    assert isinstance(log, Log)
    # One line more than is shown, to tell that there are more.
    return replace(log, limit=MOST_PER_PAGE, most_lines=MOST_LINES + 1)


def _own_last(visit: Visit, latest: list[Logged]) -> Logged | None:
    """The entry that a player's undo would take back."""
    if not (visit.hero and visit.undoable()):
        return None
    return next((e for e in latest if e.by == visit.hero.name and not e.undone and e.kind != "undo"), None)


@page("Retcon", who="judge")
def retcon(visit: Visit) -> Context:
    log = _log(visit, {"entry": visit.values.get("entry", ())})
    logged = next(iter(visit.ask(log).entries), None) if log.entry else None
    if not log.entry or logged is None:
        raise Refusal("Choose the entry to change in the Journal, with its Retcon button.")
    actions = {
        name: kind for name, kind in catalog.commands(visit.system.name).items() if issubclass(kind, Action)
    }
    how = visit.query.get("how", "replace")
    name = visit.query.get("command", logged.kind)
    start: dict[str, Any] = {}
    if how == "replace" and {name, logged.kind} <= {*actions}:
        old = page_numbered(visit.session, log.entry)
        then = Books(Before(visit.session.store, old.place), visit.system)
        start = _as_typed(visit.books, then, decode(old.entry.action, actions[logged.kind]))
        if name != logged.kind:
            # Another action starts with whom and what this one was about.
            about = {(p.field, p.names, p.many) for p in params(actions[logged.kind]) if p.names}
            shared = {p.field for p in params(actions[name]) if (p.field, p.names, p.many) in about}
            start = {field: value for field, value in start.items() if field in shared}
    return {
        "logged": logged,
        "how": how,
        "name": name if name in actions else "",
        "actions": {name: labelled(name) for name in sorted(actions)},
        "start": start,
        "show": _given(actions[name], start) if start and name == logged.kind else None,
    }


def _given(action: type[AnyAction], start: dict[str, Any]) -> list[str]:
    """The fields to be corrected. The rest fold away, and so does a secret roll."""
    return [p.field for p in params(action) if p.required or (p.field in start and not p.judge)]


def _as_typed(now: AnyBooks, then: AnyBooks, action: AnyAction) -> dict[str, Any]:
    """A stored action's values, with names in place of its ids."""
    typed = {}
    for param in params(type(action)):
        value = getattr(action, param.field)
        if value == param.default:
            continue
        with suppress(Refusal):  # What an undo has since taken away is left for the game master to name.
            if kind := param.names:
                ids = value if param.many else [value]
                value = [_name(now if now.get(kind, id) else then, param, kind, id) for id in ids]
            typed[param.field] = value
    return typed


def _name(books: AnyBooks, param: Param, kind: type[Record], id: str) -> str:
    """As the field's menu has it: with the owner's name, if someone else has a thing of that name."""
    record = books.need(kind, id)
    alone = param.of or all(other.owner == record.owner for other in books.named(kind, record.name))
    return record.name if alone else books.full_name(record)
