"""One reader's look at a campaign: all that a page may know."""

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from typing import Any, TypeVar, cast

from offpanel.campaign.access import acts_for
from offpanel.campaign.session import Session, writes
from offpanel.campaign.undo import own_last_action
from offpanel.core.blocks import Chart
from offpanel.core.books import AnyBooks
from offpanel.core.commands import Action, Command, ReportT
from offpanel.core.params import params
from offpanel.core.records import Character, oldest_first
from offpanel.core.refusal import Refusal
from offpanel.web.guest import Guest
from offpanel.web.history import history
from offpanel.web.host import Host
from offpanel.web.pages import View, views

HUES = 6
Memo = dict[tuple[bool, Hashable], Any]
"""What has been worked out for the pages that one change redraws."""
T = TypeVar("T")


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
    def cast(self) -> list[Character]:
        """Those in play: heroes, then teams, then anyone else."""
        return sorted(self.books.in_play(), key=lambda character: (character.hidden, character.is_team))

    @property
    def at_table(self) -> list[Character]:
        """The heroes and teams in play that players can see."""
        return [character for character in self.cast if not character.hidden]

    @property
    def heroes(self) -> list[Character]:
        return [character for character in self.at_table if not character.is_team]

    @cached_property
    def hues(self) -> dict[str, str]:
        """A colour for each hero in play, oldest first, so that a newcomer changes nobody's."""
        oldest = sorted(self.heroes, key=lambda hero: oldest_first(hero.id))
        teams = {team.name: "team" for team in self.at_table if team.is_team}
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
            raise Refusal("Nobody is in play yet. `add` a character, or `import` your group's files.")
        return self.hero or self.cast[0]

    def acts_for(self, character: Character) -> bool:
        return self.hero is None or acts_for(self.hero, character)

    def members_in_sight(self, team: Character) -> list[str]:
        """Those whom anyone who can see the team may know of."""
        members = map(self.books.character, team.members or ())
        return [member.name for member in members if team.hidden or not member.hidden]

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

    def ask(self, command: Command[ReportT]) -> ReportT:
        """A command's report, for this reader. Nothing is kept."""
        return self.session.preview(command) if writes(command) else self.session.do(command)

    def shared(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Something that depends on `books` alone. Those are the same for every player."""
        if (self.judge, key) not in self._memo:
            self._memo[self.judge, key] = work_out()
        return cast("T", self._memo[self.judge, key])

    def history(self, character: Character, *purses: str) -> Chart:
        return self.shared(("history", character.id, purses), lambda: history(self.books, character, purses))
