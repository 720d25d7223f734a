"""What advancement costs in Karma."""

from collections.abc import Iterator
from typing import Annotated, Literal

from offpanel.core.blocks import Block, working_table
from offpanel.core.commands import Calculator
from offpanel.core.params import Arg, Opt
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Report
from offpanel.core.working import Step, Working
from offpanel.systems.faserip.ranks import Ladder
from offpanel.systems.faserip.rules import Advancement, Rules
from offpanel.systems.faserip.sheet import ABILITIES, SCORES


def track(what: str) -> str:
    """Which row of the advancement table prices a score or a power."""
    return "ability" if what in ABILITIES else what if what in SCORES else "power"


def raise_cost(start: int, goal: int, rates: Advancement, ladder: Ladder) -> Working:
    """Karma to raise a rank number, point by point."""
    if goal <= start:
        raise Refusal(f"Advancement goes up, so the new number must be above {start}.")
    crests = {
        rank.low: rank for rank in ladder.numbered if max(start, 0) < rank.low <= goal and rates.cresting
    }
    steps = []
    for top in sorted({*crests, goal}):
        numbers = range(start, top)
        karma = sum(max(rates.per_point * number, rates.least) for number in numbers)
        added = str(start) if len(numbers) == 1 else f"({start} + {'... + ' * (len(numbers) > 2)}{top - 1})"
        floor = f", at least {rates.least} a point" if rates.per_point * start < rates.least else ""
        steps.append(Step(f"{rates.per_point} x {added}{floor}", karma))
        if top in crests:
            steps.append(Step(f"cresting into {crests[top]}", rates.cresting))
        start = top
    return Working(steps)


def new_power_cost(number: int, rules: Rules, *, robot: bool = False) -> Working:
    per_point = rules.gains.robot_per_point if robot else rules.gains.power_per_point
    return Working(
        [Step("a new power", rules.gains.power), Step(f"{per_point} x {number}", per_point * number)]
    )


def talent_cost(rules: Rules, *, from_player: bool = False) -> Working:
    if from_player:
        return Working([Step("taught by a player character", rules.gains.talent_from_player)])
    return Working([Step("taught by a non-player character", rules.gains.talent)])


def contact_cost(resources: int, rules: Rules) -> Working:
    per_point = rules.gains.contact_per_point
    return Working(
        [
            Step("a new contact", rules.gains.contact),
            Step(f"{per_point} x Resources {resources}", per_point * resources),
        ]
    )


def read_number_of(what: str, text: str, ladder: Ladder) -> int:
    """A rank number. Popularity is the one score that can be negative."""
    return -ladder.number(text[1:]) if what == "popularity" and text.startswith("-") else ladder.number(text)


def read_goal(what: str, text: str, start: int, ladder: Ladder) -> int:
    """The number to advance to: one more if none is given, and for a bare rank, the first number in it."""
    if not text:
        return start + 1
    rank = ladder.spelled(text)
    return rank.low if rank and rank.numbered else read_number_of(what, text, ladder)


class Price(Report, frozen=True, kw_only=True):
    karma: int
    working: Working

    def blocks(self) -> Iterator[Block]:
        yield working_table(self.working, "", "Karma")


class Cost(Calculator[Price], frozen=True, tag="cost"):
    """Work out the Karma for any kind of advancement.

    Example: cost ability 14 16
    Example: cost new-power Rm --robot
    Example: cost contact Ex
    """

    kind: Annotated[
        Literal["ability", "resources", "popularity", "power", "new-power", "talent", "contact"],
        Arg("What is advanced"),
    ]
    start: Annotated[str, Arg("The rank or number now; a new power's rank; a contact's Resources")] = ""
    goal: Annotated[str, Arg("The rank or number to reach; one more if left out")] = ""
    robot: Annotated[bool, Opt("A new power is for a robot")] = False
    from_player: Annotated[bool, Opt("A talent is taught by a player character")] = False

    def calculate(self, rules: Rules) -> Price:
        working = self._working(rules)
        return Price(karma=working.whole, working=working)

    def _working(self, rules: Rules) -> Working:
        if self.kind == "talent":
            return talent_cost(rules, from_player=self.from_player)
        if not self.start:
            raise Refusal("Give a rank or a number too, like Good or 14.")
        start = read_number_of(self.kind, self.start, rules.ladder)
        if self.kind == "new-power":
            return new_power_cost(start, rules, robot=self.robot)
        if self.kind == "contact":
            return contact_cost(start, rules)
        goal = read_goal(self.kind, self.goal, start, rules.ladder)
        return raise_cost(start, goal, rules.advancement[self.kind], rules.ladder)
