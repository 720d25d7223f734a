"""Putting a sheet in the books, and keeping Health, Focus and Karma in step with their maxima."""

from msgspec.structs import replace

from offpanel.core.records import Character
from offpanel.core.working import Working
from offpanel.systems.d616 import scores
from offpanel.systems.d616.rules import VITALS, D616Draft, Rules
from offpanel.systems.d616.sheet import KARMA, Sheet, sheet_of


def maxima(sheet: Sheet, rules: Rules) -> dict[str, Working]:
    """Health, Focus and Karma when they are full, by purse."""
    vitals: dict[str, Working] = {vital: scores.maximum(sheet, vital, rules) for vital in VITALS}
    return vitals | {KARMA: scores.base_karma(sheet, rules)}


def full_values(sheet: Sheet, rules: Rules) -> dict[str, int]:
    return {purse: working.whole for purse, working in maxima(sheet, rules).items()}


def enrol(
    books: D616Draft, character: Character, sheet: Sheet, current: dict[str, int] | None = None
) -> None:
    """Give a newcomer their sheet, with full Health, Focus and Karma unless `current` says otherwise."""
    books.put(replace(sheet, id=character.id, owner=character.id, full=full_values(sheet, books.rules)))
    for purse, working in maxima(sheet, books.rules).items():
        amount = (current or {}).get(purse, working.whole)
        usual = working if amount == working.whole else None
        books.tell(f"{character.name}'s starting {purse.title()}", character, working=usual)
        books.post(character, purse, amount, "opening")


def revise(books: D616Draft, character: Character, new: Sheet) -> None:
    """Replace a sheet. Health, Focus and Karma move with their maxima, so what was lost stays lost."""
    was, now = sheet_of(books, character).full, full_values(new, books.rules)
    books.put(replace(new, full=now))
    for vital in VITALS:
        held = books.balance(character, vital)
        # A change on paper neither fells anyone nor raises the dead.
        living = max(held + now[vital] - was[vital], min(held, 1), 1 - now[vital])
        books.post(character, vital, (-now[vital] if held <= -was[vital] else living) - held, "adjusted")
    books.post(character, KARMA, max(now[KARMA] - was[KARMA], -books.balance(character, KARMA)), "adjusted")


def follow_house_rules(books: D616Draft, character: Character) -> None:
    """A house rule that changes a maximum does what an edit would."""
    sheet = sheet_of(books, character)
    if sheet.full != full_values(sheet, books.rules):
        books.tell(f"{character.name}'s scores follow the house rules", character)
        revise(books, character, sheet)
