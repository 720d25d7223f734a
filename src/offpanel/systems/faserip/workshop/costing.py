"""What an invention costs, how long it takes, and the column of its secret FEAT."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import Annotated

from offpanel.core.dice import Faces, Typed
from offpanel.core.params import Opt
from offpanel.core.refusal import Refusal
from offpanel.core.text import figure
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.ranks import Rank
from offpanel.systems.faserip.rules import Rules
from offpanel.systems.faserip.workshop.parts import Part, rating

SIDES = 10
MOST_WORKERS = 10_000
Workers = Annotated[int, Opt("How many work on it, the inventor included", least=1, most=MOST_WORKERS)]
KitBash = Annotated[bool, Opt("Make a one-shot version from spare parts, in rounds")]
RandomFactor = Annotated[Typed, Opt("A special device's two d10, like 4,8; 0 is ten")]


def dice_needed(parts: Sequence[Part], typed: Typed = None) -> int:
    """Two for each special device."""
    count = 2 * sum(part.complexity > 0 for part in parts)
    if typed is not None and not count:
        raise Refusal("Only a special device has a random factor. Leave out the dice, or give a complexity.")
    return count


def part_costs(parts: Sequence[Part], faces: Faces, rules: Rules, *, kitbash: bool = False) -> list[Working]:
    """Each part's cost. With no dice, the random factors are left out."""
    dice = iter(faces)
    return [_part_cost(part, dice if faces else None, rules, kitbash) for part in parts]


def _part_cost(part: Part, dice: Iterator[int] | None, rules: Rules, kitbash: bool) -> Working:
    rates, size = rules.inventions, rules.sizes.get(part.size)
    steps = [
        Step(rating(name, number, rules), rates.per_point * number) for name, number in part.ranked.items()
    ]
    if part.complexity and dice:
        one, other = next(dice), next(dice)
        label = f"Random factor, ({one} + {other}) x {rates.random_factor}"
        steps.append(Step(label, (one + other) * rates.random_factor))
    if size:
        steps.append(Step(next(iter(size.also), part.size), size.cost))
    elif part.size.isdigit():
        steps.append(Step("Size, by the Judge", int(part.size)))
    else:
        raise Refusal(f'The house rules no longer have the size "{part.size}". Draw the design again.')
    cost, divisor = Working(steps), rules.kitbash.divisor
    if kitbash and divisor != 1:
        return cost.then(
            Step(f"From spare parts, divided by {figure(divisor)}", ceil(cost.total / divisor) - cost.total)
        )
    return cost


def total_cost(parts: Sequence[Part], faces: Faces, rules: Rules, *, kitbash: bool = False) -> Working:
    return Working([step for cost in part_costs(parts, faces, rules, kitbash=kitbash) for step in cost.steps])


def cost_spread(parts: Sequence[Part], rules: Rules, *, kitbash: bool = False) -> tuple[int, Fraction, int]:
    """The least, mean and most that it can cost, before any random factor is rolled."""
    least, mean, most = 0, Fraction(0), 0
    faces = range(1, SIDES + 1)
    for part in parts:
        rolls = [(one, other) for one in faces for other in faces] if part.complexity else [()]
        costs = [total_cost([part], roll, rules, kitbash=kitbash).whole for roll in rolls]
        least, mean, most = least + min(costs), mean + Fraction(sum(costs), len(costs)), most + max(costs)
    return least, mean, most


def work_for(cost: int, rules: Rules) -> int:
    """The hours that one worker takes."""
    return ceil(cost * rules.inventions.hours_per_rp)


def time_for(cost: int, workers: int, rules: Rules, *, kitbash: bool = False) -> int:
    """The hours that a crew takes or, for a kit-bash, the rounds."""
    if kitbash:
        return ceil(Fraction(cost, workers if rules.kitbash.shared else 1))
    return ceil(Fraction(work_for(cost, rules), workers))


def check_time(parts: Sequence[Part], rules: Rules, *, kitbash: bool = False) -> int:
    """The hours of one double-check or, for a kit-bash, the rounds. Helpers do not shorten it."""
    if kitbash:
        return rules.kitbash.check_rounds
    return max(rules.inventions.special_check_hours if part.complexity else part.highest for part in parts)


def secret_column(part: Part, reason: Rank, rules: Rules, *, kitbash: bool = False) -> Rank | None:
    """Reason, one column left for each rank that the part's highest is above it. None if no FEAT is made."""
    above = rules.ladder.of(part.highest).index - reason.index
    return rules.ladder.shifted(reason, -max(0, above)) if above > 0 or kitbash else None
