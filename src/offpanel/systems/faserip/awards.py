"""Earning Karma."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from offpanel.core.commands import Action
from offpanel.core.dates import next_weekly, spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, choose
from offpanel.core.reports import DONE, Receipt
from offpanel.core.text import because, counted, squashed
from offpanel.core.working import Step, Working
from offpanel.mechanics.characters import distinct
from offpanel.mechanics.purses import split
from offpanel.systems.faserip.karma import deeds_of, known_pool, this_week
from offpanel.systems.faserip.rules import Crime, FaseripBooks, FaseripDraft, Rules, rank_names
from offpanel.systems.faserip.sheet import KARMA, SOCIAL, sheet_of

Heroes = Annotated[Sequence[str], Arg("One or more heroes; a team stands for its members", names=Character)]
Reason = Annotated[str, Opt("What it was for")]


def crime_names(rules: Rules) -> list[str]:
    return list(rules.crimes)


def crime(word: str, rules: Rules) -> tuple[str, Crime]:
    """A class of crime, with its name for a sentence."""
    plain = squashed(word).removesuffix("crimes").removesuffix("crime")
    plain = plain.replace("offence", "offense").replace("meanour", "meanor")
    key = choose("class of crime", plain if plain in map(squashed, rules.crimes) else word, rules.crimes)
    name = key.replace("-", " ")
    return (f"{name} crime" if key in ("violent", "destructive", "other") else name), rules.crimes[key]


def heroes_among(books: FaseripBooks, ids: Sequence[str]) -> list[Character]:
    """The characters named, with a team standing for its members in play."""
    heroes: dict[str, Character] = {}
    for named in distinct(books, ids):
        members = [named] if named.members is None else [books.character(id) for id in named.members]
        heroes |= {hero.id: hero for hero in members if hero is named or hero.status == "active"}
    if not heroes:
        raise Refusal("That team has no members in play. Name the heroes.")
    return list(heroes.values())


def defeating(number: int, rules: Rules) -> Step:
    if number < rules.karma.weakest_foe:
        return Step(f"defeating a foe of {rules.ladder.written(number)}, too weak to count", 0)
    return Step(f"defeating a foe of {rules.ladder.of(number)} rank", number)


def saving(lives: int, rules: Rules) -> Step:
    karma, most = lives * rules.karma.per_life, rules.karma.most_for_lives
    return Step(f"saving {counted(lives, 'life', 'lives')}{', capped' * (karma > most)}", min(karma, most))


class Award(Action[Receipt], frozen=True, tag="award"):
    """Give Karma. What a group earned is added up, split evenly and rounded down.

    Commitments, appearances and gaming awards are personal, so each hero named gets them whole.

    Example: award Volt Sage --stop robbery --arrest robbery --foe In --lives 2
    Example: award Volt --weekly --commitments 1
    Example: award Sage --karma 15 --reason "talked the jumper down"
    """

    heroes: Heroes
    stop: Annotated[Sequence[str], Opt("A crime that they stopped", choices=crime_names)] = ()
    arrest: Annotated[Sequence[str], Opt("A crime for which they made the arrest", choices=crime_names)] = ()
    lives: Annotated[Sequence[int], Opt("Lives saved by one action", least=1)] = ()
    foe: Annotated[Sequence[str], Opt("The highest rank of a foe they defeated", choices=rank_names)] = ()
    defeated: Annotated[Sequence[str], Opt("A foe they defeated who is in the books", names=Character)] = ()
    karma: Annotated[int | None, Opt("Any other amount")] = None
    charity: Annotated[int | None, Opt("Karma for a publicized act of charity")] = None
    charity_act: Annotated[
        Literal["none", "green", "yellow", "red"] | None, Opt("An act of charity, by the FEAT that it took")
    ] = None
    appearance: Annotated[bool, Opt("An appearance for charity")] = False
    unpublicized: Annotated[bool, Opt("Nobody heard of the charity, so it cannot raise Popularity")] = False
    commitments: Annotated[int, Opt("Personal commitments made and kept")] = 0
    weekly: Annotated[bool, Opt("Kept up the week's ordinary commitments")] = False
    role_play: Annotated[int, Opt("Karma for good role-play")] = 0
    stump: Annotated[int, Opt("Karma for stumping the Judge")] = 0
    humour: Annotated[bool, Opt("Made the table laugh")] = False
    each: Annotated[bool, Opt("Give everyone the whole award, with no split")] = False
    pool: Annotated[bool, Opt("Put the group's award in their Karma pool; a guest keeps their share")] = False
    reason: Reason = ""

    def decide(self, books: FaseripDraft) -> Receipt:
        heroes = heroes_among(books, self.heroes)
        group = Working(list(self._together(books)))
        personal = {hero.id: list(self._alone(books, hero)) for hero in heroes}
        if not group.steps and not any(personal.values()):
            raise Refusal("Say what the award is for, such as --stop robbery or --karma 10.")
        share = split(group, 1 if self.each else len(heroes)) if group.steps else group
        pooled = self._fill_pools(books, heroes, group, share) if self.pool and group.steps else []
        for hero in heroes:
            self._earn(books, hero, (Working([]) if hero in pooled else share).then(*personal[hero.id]))
            self._remember(books, hero)
        self._warn_of_generosity(books)
        return DONE

    def _together(self, books: FaseripBooks) -> Iterator[Step]:
        rules = books.rules
        for name, values in (crime(word, rules) for word in self.stop):
            yield Step(f"stopping {name}", values.stop)
        for name, values in (crime(word, rules) for word in self.arrest):
            yield Step(f"arrest for {name}", values.arrest)
        yield from (saving(lives, rules) for lives in self.lives)
        yield from (defeating(rules.ladder.number(rank), rules) for rank in self.foe)
        for foe in self.defeated:
            numbers = sheet_of(books, books.character(foe)).numbers
            yield defeating(max(n for what, n in numbers.items() if what not in SOCIAL), rules)
        if self.charity is not None:
            yield Step("charity", self.charity)
        if self.charity_act:
            feat = "" if self.charity_act == "none" else f" that took a {self.charity_act} FEAT"
            yield Step(f"an act of charity{feat}", rules.karma.charity[self.charity_act])
        if self.karma is not None:
            yield Step(self.reason or "the Judge's award", self.karma)

    def _alone(self, books: FaseripBooks, hero: Character) -> Iterator[Step]:
        awards = books.rules.karma
        if self.appearance:
            popularity, most = max(0, sheet_of(books, hero).scores["popularity"]), awards.most_for_appearance
            yield Step(f"a charity appearance at Popularity {popularity}", min(popularity, most))
        if self.commitments:
            yield Step(
                f"keeping {counted(self.commitments, 'commitment')}", self.commitments * awards.commitment
            )
        if self.weekly:
            if deeds_of(books, hero).weekly_award == this_week(books):
                coming = spoken(next_weekly(books.start, books.now))
                raise Refusal(f"{hero.name} has had this week's award. The next week starts on {coming}.")
            yield Step("the week's commitments", awards.weekly)
        for label, karma in (("role-play", self.role_play), ("stumping the Judge", self.stump)):
            if karma:
                yield Step(label, karma)
        if self.humour:
            yield Step("humour", awards.humour)

    def _earn(self, books: FaseripDraft, earner: Character, working: Working) -> None:
        books.tell(
            f"{earner.name} earns Karma{because(self.reason)}" if working.steps else "",
            earner,
            working=working,
        )
        books.post(earner, KARMA, working.total, "earned")

    def _remember(self, books: FaseripDraft, hero: Character) -> None:
        if self.weekly:
            books.put(replace(deeds_of(books, hero), weekly_award=this_week(books)))
        if (self.charity is not None or self.charity_act or self.appearance) and not self.unpublicized:
            books.put(replace(deeds_of(books, hero), charity=books.now))

    def _fill_pools(
        self, books: FaseripDraft, heroes: list[Character], group: Working, share: Working
    ) -> list[Character]:
        """Put each member's share in their pool, and say whose went there. A guest keeps theirs."""
        pools = {hero: team for hero in heroes if (team := known_pool(books, hero))}
        if not pools:
            raise Refusal(
                "None of them shares a Karma pool. Award it to the heroes, or form a `team` with one."
            )
        for team, members in Counter(pools.values()).items():
            shares = share.then(Step(f"for {counted(members, 'member')}", members, "x"))
            # With nobody else to share it, there is no remainder to drop.
            self._earn(books, team, group if members == len(heroes) and not self.each else shares)
        return list(pools)

    def _warn_of_generosity(self, books: FaseripDraft) -> None:
        awards = books.rules.karma
        if self.role_play > awards.most_for_role_play:
            books.warn(f"Role-play usually earns at most {awards.most_for_role_play}.")
        if self.stump > awards.most_for_stumping:
            books.warn(f"Stumping the Judge usually earns at most {awards.most_for_stumping}.")
