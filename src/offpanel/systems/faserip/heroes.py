"""Adding characters and correcting their sheets."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from offpanel.core.commands import Action
from offpanel.core.params import Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import listed
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import NewName, RoleOption, Someone, introduce
from offpanel.systems.faserip.ranks import HIGHEST_NUMBER
from offpanel.systems.faserip.rules import FaseripDraft, rank_names
from offpanel.systems.faserip.sheet import (
    KARMA,
    RP,
    Sheet,
    joined,
    new_sheet,
    read_abilities,
    read_power,
    read_ranks,
    sheet_of,
    spelling_in,
    titled,
)
from offpanel.systems.faserip.wealth import means_of

ResourcesOption = Annotated[str, Opt("The Resources rank", choices=rank_names)]
StartingRP = Annotated[int | None, Opt("Resource Points in hand, if not one week's income")]
Popularity = Annotated[int | None, Opt("The Popularity number", least=-HIGHEST_NUMBER, most=HIGHEST_NUMBER)]
Health = Annotated[int | None, Opt("Health, if not the sum of the first four abilities")]
Powers = Annotated[Sequence[str], Opt('A power and its rank, like "Flight=Rm"')]
Talents = Annotated[Sequence[str], Opt("A talent")]
Contacts = Annotated[Sequence[str], Opt("A contact")]


def open_karma(books: FaseripDraft, hero: Character, karma: int | None) -> None:
    working = sheet_of(books, hero).starting_karma
    books.tell(f"{hero.name}'s starting Karma", hero, working=working if karma is None else None)
    books.post(hero, KARMA, working.total if karma is None else karma, "opening")


def open_purse(books: FaseripDraft, holder: Character, rp: int | None) -> None:
    if books.rules.resources.points:
        means = means_of(books, holder)
        working = Working([Step(f"one week's income at {means.rank}", means.weekly)])
        books.tell(f"{holder.name}'s starting RP", holder, working=working if rp is None else None)
        books.post(holder, RP, working.total if rp is None else rp, "opening")


def with_health(sheet: Sheet, health: int | None) -> Sheet:
    if health is None:
        return sheet
    return replace(sheet, extra_health=health - replace(sheet, extra_health=0).health)


def _with_extras(books: FaseripDraft, sheet: Sheet, asked: "Add | Edit") -> Sheet:
    powers = dict(sheet.powers)
    for name, number in (read_power(text, books.rules, books.warnings) for text in asked.power):
        powers[spelling_in(powers, name) or name] = number
    scores = dict(sheet.scores)
    if asked.abilities:
        scores |= read_abilities(asked.abilities, books.rules, books.warnings)
    if asked.resources:
        (scores["resources"],) = read_ranks([asked.resources], books.rules, books.warnings)
    if asked.popularity is not None:
        scores["popularity"] = asked.popularity
    talents, contacts = joined(sheet.talents, asked.talent), joined(sheet.contacts, asked.contact)
    return replace(sheet, scores=scores, powers=powers, talents=talents, contacts=contacts)


class Add(Action[Receipt], frozen=True, tag="add"):
    """Add a character.

    Example: add Volt --abilities "Gd Ex Ty Rm Ex Gd Ty" --resources Gd --power "Lightning=Rm"
    """

    name: NewName
    abilities: Annotated[str, Opt('Seven ranks in FASERIP order, like "Gd Ex Ty Rm Gd(14) Gd Ty"')]
    resources: ResourcesOption = ""
    popularity: Popularity = None
    karma: Annotated[int | None, Opt("Starting Karma, if not Reason + Intuition + Psyche")] = None
    rp: StartingRP = None
    health: Health = None
    power: Powers = ()
    talent: Talents = ()
    contact: Contacts = ()
    robot: Annotated[bool, Opt("A robot, whose new powers cost less")] = False
    role: RoleOption = "hero"

    def decide(self, books: FaseripDraft) -> Receipt:
        hero = introduce(books, self.name, self.role)
        blank = replace(new_sheet(hero, books.rules), robot=self.robot)
        books.put(with_health(_with_extras(books, blank, self), self.health))
        open_karma(books, hero, self.karma)
        open_purse(books, hero, self.rp)
        return DONE


class Edit(Action[Receipt], frozen=True, tag="edit"):
    """Correct a sheet, at no cost in Karma. A team has only its Resources to edit.

    Example: edit Volt --set agility=Rm --talent Electronics
    """

    character: Someone
    set: Annotated[Sequence[str], Opt('One score or power, like "agility=Rm"')] = ()
    abilities: Annotated[str, Opt("All seven ranks, in FASERIP order")] = ""
    resources: ResourcesOption = ""
    popularity: Popularity = None
    health: Health = None
    power: Powers = ()
    talent: Talents = ()
    contact: Contacts = ()
    remove: Annotated[Sequence[str], Opt("A power, talent or contact to take away")] = ()
    robot: Annotated[Literal["yes", "no"] | None, Opt("Whether they are a robot")] = None

    def decide(self, books: FaseripDraft) -> Receipt:
        character = books.character(self.character)
        if character.is_team and self != Edit(self.character, resources=self.resources):
            raise Refusal(f"{character.name} is a team, so only its Resources can be edited.")
        old = books.get(Sheet, character.id) or Sheet(id=character.id, owner=character.id, scores={})
        new = with_health(self._edited(books, _with_extras(books, old, self)), self.health)
        changes = [
            f"{titled(what)} {books.rules.ladder.written(number)}"
            for what, number in new.numbers.items()
            if old.numbers.get(what) != number
        ]
        had, has = ([*sheet.powers, *sheet.talents, *sheet.contacts] for sheet in (old, new))
        changes += [f"gains {name}" for name in has if name not in had and name not in new.powers]
        changes += [f"loses {name}" for name in had if name not in has]
        changes += [f"Health {new.health}"] * (new.health != old.health)
        changes += ["a robot" if new.robot else "no robot"] * (new.robot != old.robot)
        if not changes:
            raise Refusal(f"That leaves {character.name}'s sheet as it is. Give something to change.")
        books.tell(f"{character.name}'s sheet is edited: {listed(changes)}", character)
        books.put(new)
        return DONE

    def _edited(self, books: FaseripDraft, sheet: Sheet) -> Sheet:
        for text in self.set:
            word, _, rank = text.rpartition("=")
            if not word:
                raise Refusal(f'Write what to set like "agility=Rm", not "{text}".')
            (number,) = read_ranks([rank], books.rules, books.warnings)
            sheet = replace(sheet.changed(sheet.spelled(word.strip()), number), in_play=sheet.in_play)
        for word in self.remove:
            name = choose("power, talent or contact", word, [*sheet.powers, *sheet.talents, *sheet.contacts])
            sheet = replace(
                sheet,
                powers={power: number for power, number in sheet.powers.items() if power != name},
                talents=tuple(talent for talent in sheet.talents if talent != name),
                contacts=tuple(contact for contact in sheet.contacts if contact != name),
            )
        return sheet if self.robot is None else replace(sheet, robot=self.robot == "yes")
