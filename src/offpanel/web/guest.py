"""What a form may know with no campaign: a game, and the page's address."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import parse_qs, urlencode, urlsplit

from offpanel.commands import catalog
from offpanel.core.commands import AnyCommand, Calculator, Command, ReportT
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.system import AnySystem


class Guest:
    """Someone with a game's calculators and no campaign."""

    hero: Character | None = None
    """The reader's own hero. The game master has none."""
    judge = True

    def __init__(self, system: AnySystem, url: str = "/") -> None:
        self.system = system
        self.path = urlsplit(url).path
        self.values = parse_qs(urlsplit(url).query)
        self._ids: Counter[str] = Counter()

    @property
    def query(self) -> dict[str, str]:
        """The address's parameters or, for a part, the form's fields. `values` has the repeated ones."""
        return {name: values[0] for name, values in self.values.items() if values}

    @property
    def rules(self) -> Any:
        return self.system.rulebook.rules()

    @property
    def hues(self) -> dict[str, str]:
        return {}

    @property
    def previews_at(self) -> str:
        return f"/calculators/{self.system.name}"

    def url(self, path: str = "", **query: object) -> str:
        """An address. With no path it is this page's, with some parameters changed."""
        given = {name: value for name, value in ({} if path else self.values).items() if name not in query}
        encoded = urlencode(given | {name: value for name, value in query.items() if value}, doseq=True)
        return (path or self.path) + f"?{encoded}" * bool(encoded)

    def unique(self, id: str) -> str:
        """An element id that stays the same each time this page is drawn."""
        self._ids[id] += 1
        return f"{id}-{self._ids[id]}"

    def command(self, name: str) -> type[AnyCommand]:
        known = catalog.commands(self.system.name)
        if name not in known:
            raise unknown("command", name, known)
        return known[name]

    def may(self, name: str, fixed: Mapping[str, Any] | None = None) -> bool:
        """Whether to offer a command. This only tidies the page: the session decides what is allowed."""
        return issubclass(self.command(name), Calculator)

    def ask(self, command: Command[ReportT]) -> ReportT:
        if not isinstance(command, Calculator):
            raise Refusal(f"{command.command_name()} needs a campaign.")
        return cast("ReportT", catalog.calculate(command))
