"""Looking at one character, or at the whole table."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Any, TypeVar, cast

from offpanel.core.blocks import Block, Heading, Text
from offpanel.core.books import AnyBooks
from offpanel.core.commands import AnyCommand, Query
from offpanel.core.dates import midnight, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Profile, Report, profiles_table
from offpanel.core.text import counted

ProfileT = TypeVar("ProfileT", bound=Profile)
PastDate = Annotated[dt.date | None, Opt("As things stood at the end of this game date")]
Everyone = Annotated[bool, Opt("Include those in reserve or retired")]


class TableTop(Report, frozen=True, kw_only=True):
    system: str
    date: dt.date
    time: dt.time
    characters: list[Profile]
    teams: list[Profile]
    off_table: int
    """How many more are in reserve or retired."""

    def blocks(self) -> Iterator[Block]:
        yield Heading(f"{self.date:%A} {spoken(dt.datetime.combine(self.date, self.time))}")
        for heading, profiles in (("Name", self.characters), ("Team", self.teams)):
            if profiles:
                yield profiles_table(heading, profiles)
        for profile in [*self.characters, *self.teams]:
            yield from (Text(f"{profile.name}: {alert}", "warning") for alert in profile.alerts)
        if not self.characters:
            yield Text("Nobody is in play yet. Use `add`, `import` or `bring-in`.", "faint")
        if self.off_table:
            yield Text(
                f"{counted(self.off_table, 'other')} in reserve or retired; --all shows them.", "faint"
            )


class Overview(Query[TableTop], frozen=True, tag="table"):
    """Show the date and everyone in play.

    Example: table --all
    """

    date: PastDate = None
    all: Everyone = False

    def answer(self, books: AnyBooks) -> TableTop:
        then = books.on(self.date) if self.date else books
        headcount = then.source.headcount()
        if not headcount and then.now < books.start:
            raise books.silent_on(then.now.date())
        profile = then.system.profile if self.all else then.system.at_a_glance
        shown = [profile(then, c) for c in (then.all(Character) if self.all else then.in_play())]
        return TableTop(
            system=books.system.name,
            date=then.now.date(),
            time=(then.now if then is books else midnight(then.now)).time(),
            characters=[profile for profile in shown if profile.members is None],
            teams=[profile for profile in shown if profile.members is not None],
            off_table=headcount - len(shown),
        )


class Show(Query[ProfileT], frozen=True, tag="show"):
    """Show a character's sheet and balances or, without a name, the whole table.

    Example: show Volt
    Example: show --date 1986-01-06
    """

    name: Annotated[str, Arg("The character or team", names=Character)] = ""
    date: PastDate = None
    all: Everyone = False

    @classmethod
    def from_values(cls, values: dict[str, Any]) -> AnyCommand:
        return cls(**values) if values.get("name") else Overview(values.get("date"), values.get("all", False))

    def answer(self, books: AnyBooks) -> ProfileT:
        if not self.name:
            raise Refusal("Show needs a name. Overview shows the whole table.")
        then = books.on(self.date) if self.date else books
        character = then.get(Character, self.name)
        if character is None and then.now < books.start:
            raise books.silent_on(then.now.date())
        if character is None:
            raise Refusal(f"{books.name(self.name)} was not in play on {spoken(then.now.date())}.")
        return cast("ProfileT", books.system.profile(then, character))
