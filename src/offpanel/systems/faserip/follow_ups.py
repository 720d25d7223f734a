"""What a hero can do about a roll after seeing it."""

from typing import Annotated

from msgspec.structs import replace

from offpanel.core.params import Arg
from offpanel.core.refusal import Refusal
from offpanel.core.working import Step, Working
from offpanel.mechanics.rolls import FollowUp
from offpanel.systems.faserip import rolls
from offpanel.systems.faserip.karma import FromPool, pay_karma
from offpanel.systems.faserip.ranks import COLOURS, Need, reaches
from offpanel.systems.faserip.rolls import Feat, Rolled
from offpanel.systems.faserip.rules import FaseripDraft


class Boost(FollowUp[Rolled], frozen=True, tag="boost"):
    """Pay the shortfall on a roll for which Karma was declared.

    Example: boost Volt yellow
    """

    colour: Annotated[Need | None, Arg("The colour to reach, if not the one that was needed")] = None
    pool: FromPool = False

    def decide(self, books: FaseripDraft) -> Rolled:
        hero, feat = books.character(self.hero), self.open_roll(books, Feat)
        wanted = self.colour or feat.need
        if not feat.declared or feat.pulled:
            why = "has been pulled" if feat.pulled else "had no Karma declared before the die"
            raise Refusal(f"{hero.name}'s roll {why}, so it stands at {feat.colour}.")
        if reaches(feat.colour, wanted):
            raise Refusal(
                f"{hero.name}'s roll is already {feat.colour}. Name a better colour, or let it stand."
            )
        column = books.rules.ladder.rank(feat.column)
        lowest, cost = column.lowest_roll(wanted), rolls.standing(books, feat).boosts[wanted]
        shortfall = lowest - feat.die
        working = Working(
            [Step(f"from {feat.die} to {lowest}", shortfall), Step("already paid", cost - shortfall)]
        )
        books.tell(f"{hero.name} raises the {feat.name} roll to {wanted}", hero, working=working)
        pay_karma(books, hero, cost, f"reaching {wanted}", pool=self.pool or feat.pool)
        return rolls.keep(
            books, rolls.at_total(feat, column, lowest, paid=feat.paid + cost), succeeded=feat.success
        )


class Pull(FollowUp[Rolled], frozen=True, tag="pull"):
    """Pay 50 Karma to lower an Edged, Shooting or Energy attack by one colour.

    It must be the hero's next move after `roll --attack`.

    Example: pull Volt
    """

    pool: FromPool = False

    def decide(self, books: FaseripDraft) -> Rolled:
        hero, feat = books.character(self.hero), self.open_roll(books, Feat)
        if not feat.attack:
            raise Refusal("Only an Edged, Shooting or Energy attack can be pulled. Roll one with --attack.")
        if not rolls.standing(books, feat).can_pull:
            raise Refusal(
                f"{hero.name}'s roll {'has been pulled once' if feat.pulled else 'missed'}, and stands."
            )
        lower = COLOURS[COLOURS.index(feat.colour) - 1]
        books.tell(f"{hero.name} pulls the {feat.attack} attack from {feat.colour} to {lower}", hero)
        pay_karma(books, hero, books.rules.feats.pull_karma, "pulling it", pool=self.pool or feat.pool)
        return rolls.keep(books, replace(feat, colour=lower, pulled=True), succeeded=feat.success)


class Stand(FollowUp[Rolled], frozen=True, tag="stand"):
    """Let a roll stand, with no more Karma on it. Acting again does the same.

    Example: stand Volt
    """

    def decide(self, books: FaseripDraft) -> Rolled:
        hero, feat = books.character(self.hero), self.open_roll(books, Feat)
        books.tell(f"{hero.name} lets the {feat.name} roll stand at {feat.colour}", hero)
        books.remove(feat)
        return replace(rolls.standing(books, feat), boosts={}, can_pull=False)
