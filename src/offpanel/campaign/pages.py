"""An entry as it now stands, after every undo and retcon."""

from collections.abc import Iterable

from msgspec import Struct

from offpanel.core.entry import Entry, Event, Outcome, Tally


class Standing(Struct):
    """How an entry figures in the story."""

    number: int
    struck_by: int = 0
    """The undo or retcon that took it back, if any."""
    revised: Outcome | None = None


class Page(Struct, frozen=True):
    """An entry at its place in the story."""

    place: int
    entry: Entry
    standing: Standing
    opening: dict[str, Tally]
    """The accounts that it posts to, as they stood before it."""

    @property
    def outcome(self) -> Outcome:
        return self.standing.revised or self.entry.outcome

    @property
    def counts(self) -> bool:
        """Whether its events happened. An amendment's are only the difference between two stories."""
        return not self.standing.struck_by and not self.entry.amends

    @property
    def happened(self) -> list[Event]:
        return self.outcome.events if self.counts else []

    def tells(self, event: Event) -> bool:
        """Whether it is a line of the log. The story already has an amendment's effect, where that belongs."""
        return bool(event.text or event.postings) and not (self.entry.amends and event.chore)


def amend(story: list[Standing], entries: Iterable[Entry]) -> None:
    """Put more entries into a stretch of the story, along with whatever they amend."""
    standings = {standing.number: standing for standing in story}
    for entry in entries:
        standing = standings[entry.number] = Standing(entry.number)
        story.insert(story.index(standings[entry.before]) if entry.before else len(story), standing)
        if entry.amends:
            for number in entry.amends.strikes:
                standings[number].struck_by = entry.number
            for number in entry.amends.restores:
                standings[number].struck_by = 0
            for number, outcome in entry.amends.revised.items():
                standings[number].revised = outcome
