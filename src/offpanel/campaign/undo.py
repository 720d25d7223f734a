"""Taking an entry back, as if it had never happened."""

from datetime import datetime
from typing import Annotated, ClassVar

from offpanel.campaign.access import Forbidden, check_in_play
from offpanel.campaign.index import actor_mark
from offpanel.campaign.pages import Page
from offpanel.campaign.replay import Replay, same_choice
from offpanel.campaign.session import Errand, Session, actions_of
from offpanel.core.dice import no_roller
from offpanel.core.entry import Amendment, Outcome
from offpanel.core.params import Arg
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import shortened


class Undo(Errand[Receipt], frozen=True, tag="undo"):
    """Take back the last entry, or any earlier one. Nothing is deleted, and an undo can be undone.

    It is refused if a later action would come out differently. A player can take back their own
    last action, unless it rolled dice or revealed something.

    Example: undo
    Example: undo 12
    """

    writes: ClassVar[bool] = True
    entry: Annotated[int | None, Arg("Its number in the log", least=1, judge=True)] = None

    def run(self, session: Session) -> Receipt:
        target = self._target(session)
        undone = target.entry.amends or Amendment()
        strikes, restores = {target.entry.number, *undone.restores}, set(undone.strikes)
        pages = [page_numbered(session, number) for number in strikes | restores]
        _check_unamended(target, pages, strikes)
        replay = Replay(session, min(page.place for page in pages), no_roller)
        for page in replay.pages():
            number = page.entry.number
            if number in strikes:
                replay.strike(page, "Undone")
            elif number in restores:
                replay.restore(page)
            if not page.entry.amends and (number in restores or (page.counts and number not in strikes)):
                # Entries older than the amendment being undone go back to how they were, whatever that is.
                _decide_again(replay, page, target, strict=number > target.entry.number)
        return session.receipt(DONE, *replay.write(Undo(target.entry.number)))

    def _target(self, session: Session) -> Page:
        if session.reader.hero:
            return own_last_action(session, session.reader.hero)
        if self.entry:
            return standing_page(session, self.entry)
        # Passing over undos lets one undo after another walk back through the evening.
        for page in session.store.story.pages(backwards=True, first=2):
            if not page.standing.struck_by and page.entry.kind != self.command_name():
                return page
        raise Refusal("There is nothing to undo.")


def own_last_action(session: Session, hero: Character) -> Page:
    """The entry that a player's undo would take back."""
    check_in_play(hero, session.system.game_master)
    page = next(session.store.story.pages(actor_mark(hero.id), backwards=True), None)
    if page is None:
        raise Refusal("You have done nothing that could be undone.")
    if page.outcome.dice or actions_of(session.system.name)[page.entry.kind].reveals:
        raise Forbidden(
            f"Your last action rolled dice or revealed something, so only the {session.system.game_master} can undo it."
        )
    return page


def page_numbered(session: Session, number: int) -> Page:
    page = session.store.story.page_of(number)
    if page is None:
        raise Refusal(f"There is no entry {number}. The journal ends at {session.store.journal.length}.")
    return page


def standing_page(session: Session, number: int) -> Page:
    """A page that can be undone or retconned."""
    page = page_numbered(session, number)
    if page.place == 1:
        raise Refusal("Entry 1 starts the campaign, and always stays. Name a later one.")
    if undone_by := page.standing.struck_by:
        raise Refusal(f"Entry {number} is already undone. To bring it back, undo entry {undone_by}.")
    return page


def described(page: Page) -> str:
    told = (event.text for event in page.outcome.events if event.text)
    return f"entry {page.entry.number} ({shortened(next(told, page.entry.kind), 80)})"


def _check_unamended(target: Page, pages: list[Page], strikes: set[int]) -> None:
    for page in pages:
        number, struck_by = page.entry.number, page.standing.struck_by
        if struck_by != (0 if number in strikes else target.entry.number):
            blocker = f"entry {struck_by}" if struck_by else "a later entry"
            raise Refusal(f"Since then, {blocker} has changed {described(page)}. Undo that first.")


def _reports(outcome: Outcome) -> list[tuple[datetime, str]]:
    return [(event.at, event.text) for event in outcome.events if event.chore and event.secret]


def _decide_again(replay: Replay, page: Page, target: Page, *, strict: bool) -> None:
    session = replay.session
    try:
        outcome = replay.again(page)
        # Moving a report on a secret, such as a double-check's, would let a player have it for nothing.
        peeks = session.reader.hero and _reports(outcome) != _reports(page.outcome)
        if not peeks and (same_choice(page.outcome, outcome) or not strict):
            return
        trouble = "would come out differently."
    except Refusal as refusal:
        trouble = f"would be refused: {refusal}"
    if session.reader.hero:
        raise Refusal(
            f"Something that happened later depends on it. Ask the {session.system.game_master} to undo it."
        )
    raise Refusal(
        f"Without entry {target.entry.number}, {described(page)} {trouble} "
        f"Undo entry {page.entry.number} first, or use retcon."
    )
