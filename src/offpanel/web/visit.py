"""One reader's look at a campaign: all that a page may know."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import dropwhile
from typing import Any, TypeVar, cast
from urllib.parse import parse_qs, urlencode, urlsplit

from offpanel.campaign.access import acts_for
from offpanel.campaign.log import Logged
from offpanel.campaign.session import Session, writes
from offpanel.campaign.undo import own_last_action
from offpanel.campaign.view import Reader
from offpanel.commands import catalog
from offpanel.core.blocks import Chart
from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, AnyCommand, Calculator, Command, ReportT
from offpanel.core.dates import DAY
from offpanel.core.params import Param, params
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import Line, Receipt
from offpanel.core.system import AnySystem
from offpanel.web.forms import MOST_IN_MENU
from offpanel.web.host import Host
from offpanel.web.pages import View, views

CHART_POINTS = 12
HUES = 6
ANY_PLAYER = Character(id="")
Memo = dict[tuple[bool, Hashable], Any]
"""What has been worked out for the pages that one change redraws."""
T = TypeVar("T")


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

    @cached_property
    def crowded(self) -> bool:
        """Whether there are too many characters for a menu, so that names are typed."""
        return False

    def names(self, param: Param, owner: str | None) -> list[str]:
        return []

    def ask(self, command: Command[ReportT]) -> ReportT:
        if not isinstance(command, Calculator):
            raise Refusal(f"{command.command_name()} needs a campaign.")
        return cast("ReportT", catalog.calculate(command))


class Visit(Guest):
    """The game master or a player, for the length of one transaction."""

    def __init__(
        self, session: Session, url: str = "/", *, host: Host, owner: bool = False, memo: Memo | None = None
    ) -> None:
        super().__init__(session.system, url)
        self._memo = {} if memo is None else memo
        self.session = session
        self.host = host
        self.owner = owner
        """True for the person at the computer, who can also open other campaigns."""
        self.page = ""
        self.hero = session.reader.hero
        self.judge = self.hero is None

    @property
    def books(self) -> AnyBooks:
        """The books as this reader may see them."""
        return self.session.reader.books

    @cached_property
    def rules(self) -> Any:
        return self.books.rules

    @property
    def previews_at(self) -> str:
        return "/preview"

    @cached_property
    def everyone(self) -> list[Character]:
        """Those in play, then the rest. A big reserve is left out."""
        if self.judge and not self.crowded:
            found = self.books.all(Character)
        else:
            found = [seen for c in self.session.store.cast() if (seen := self.books.get(Character, c.id))]
        return sorted(found, key=lambda character: (character.status != "active", character.name.casefold()))

    @cached_property
    def crowded(self) -> bool:
        return self.judge and self.session.store.headcount() > MOST_IN_MENU

    @cached_property
    def cast(self) -> list[Character]:
        """Those in play: heroes, then teams, then anyone else."""
        return sorted(self.books.in_play(), key=lambda character: (character.hidden, character.is_team))

    @property
    def heroes(self) -> list[Character]:
        return [character for character in self.cast if not character.hidden and not character.is_team]

    @cached_property
    def hues(self) -> dict[str, str]:
        """A colour for each hero in play, oldest first, so that a newcomer changes nobody's."""
        oldest = sorted(self.heroes, key=lambda hero: [int(number) for number in hero.id.split(".")])
        teams = {team.name: "team" for team in self.cast if team.is_team and not team.hidden}
        return teams | {hero.name: str(number % HUES) for number, hero in enumerate(oldest)}

    @property
    def playable(self) -> list[Character]:
        return [character for character in self.cast if self.acts_for(character)]

    @cached_property
    def chosen(self) -> Character:
        """Whom the page is about: ?hero=NAME, else the reader's own, else the first in play."""
        if name := self.query.get("hero"):
            return self.books.find(Character, name)
        if not self.hero and not self.cast:
            raise Refusal("Nobody is in play yet. Add a character, or import your group's files.")
        return self.hero or self.cast[0]

    def acts_for(self, character: Character) -> bool:
        return self.hero is None or acts_for(self.hero, character)

    @contextmanager
    def as_player(self) -> Iterator[Session]:
        """The session, seeing for a while only what any player sees."""
        self.session.play(self.hero or ANY_PLAYER)
        try:
            yield self.session
        finally:
            self.session.play(self.hero)

    def covered(self, logged: Logged) -> list[Line]:
        """The lines of an entry that the game master sees and the players do not."""
        page = self.session.store.story.page_of(logged.entry) if logged.entry else None
        events = page.outcome.events if page else []
        hidden = {(e.at, e.text) for e in events if not all(map(self._public.sees, e.about))}
        return [line for line in logged.lines if (line.at, line.text) in hidden]

    def spoilers(self, receipt: Receipt) -> list[Line]:
        """A preview's secrets, and later news: the next job can give one away by starting early.

        Paydays and bills stay in sight: they are what the preview is for.
        """
        later = dropwhile(lambda line: not line.secret, [] if receipt.entry else receipt.lines)
        return [line for line in later if line.secret or not line.movements]

    def untold(self, receipt: Receipt) -> list[Line]:
        """A receipt's spoilers, and its lines that name someone hidden."""
        hidden = [character.name for character in self.cast if character.hidden]
        spoilers = set(map(id, self.spoilers(receipt)))
        return [
            line
            for line in receipt.lines
            if id(line) in spoilers or any(name in line.text for name in hidden)
        ]

    @cached_property
    def _public(self) -> Reader:
        return Reader(self.books, ANY_PLAYER)

    def undoable(self) -> bool:
        """Whether this player has a last action that they may take back."""
        try:
            return bool(self.hero and own_last_action(self.session, self.hero))
        except Refusal:
            return False

    def views(self, kind: str, on: str = "") -> list[View]:
        mine = (view for view in views(self.system.name) if self.judge or view.who == "player")
        return [view for view in mine if view.kind == kind and view.on == on]

    def may(self, name: str, fixed: Mapping[str, Any] | None = None) -> bool:
        command, fixed = self.command(name), fixed or {}
        if self.hero is None:
            return True
        if command.who == "judge" or (issubclass(command, Action) and self.hero.status != "active"):
            return False
        owned = (fixed.get(p.field) for p in params(command) if p.own and p.names is Character)
        return all(self.acts_for(self.books.find(Character, n)) for n in owned if n and isinstance(n, str))

    def names(self, param: Param, owner: str | None) -> list[str]:
        """The names to offer for a field."""
        assert param.names
        if param.names is Character:
            return [c.name for c in self.everyone if not param.own or self.acts_for(c)]
        if owner:
            return [record.name for record in self.books.all(param.names, self.books.find(Character, owner))]
        mine = {c.id for c in self.everyone if not param.own or self.acts_for(c)} | {""}
        records = [record for record in self.books.all(param.names) if self.judge or record.owner in mine]
        owners = Counter(name for name, _ in {(record.name, record.owner) for record in records})
        return [self.books.full_name(r) if owners[r.name] > 1 and not param.of else r.name for r in records]

    def ask(self, command: Command[ReportT]) -> ReportT:
        """A command's report, for this reader. Nothing is kept."""
        return self.session.preview(command) if writes(command) else self.session.do(command)

    def shared(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Something that depends on `books` alone. Those are the same for every player."""
        if (self.judge, key) not in self._memo:
            self._memo[self.judge, key] = work_out()
        return cast("T", self._memo[self.judge, key])

    def history(self, character: Character, *purses: str) -> Chart:
        """Balances over the whole campaign, at a bounded number of dates."""
        return self.shared(("history", character.id, purses), lambda: self._history(character, purses))

    def _history(self, character: Character, purses: tuple[str, ...]) -> Chart:
        first, last = self.books.start.date(), self.books.now.date()
        span = (last - first).days
        days = sorted({first + DAY * (span * step // CHART_POINTS) for step in range(CHART_POINTS + 1)})
        past = [self.books.on(day) for day in days]
        labels = [f"{day.day} {day:%b}" + f" {day.year}" * (first.year != last.year) for day in days]
        series = {
            self.system.purses[purse].label: [then.exact_balance(character, purse) for then in past]
            for purse in purses or self.system.purses
        }
        return Chart("", labels, {label: row for label, row in series.items() if purses or any(row)})
