"""The working behind a number."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import force_setattr

from offpanel.core.amounts import Amount, exact
from offpanel.core.text import figure


class Step(Struct, frozen=True, omit_defaults=True):
    """One line of working. It adds its amount, multiplies by it, or (=) states the result so far."""

    label: str
    amount: Amount
    op: Literal["+", "x", "="] = "+"

    def __post_init__(self) -> None:
        force_setattr(self, "amount", exact(self.amount))

    @property
    def figure(self) -> str:
        return figure(self.amount) if self.op == "+" else f"{self.op} {figure(self.amount)}"

    def __str__(self) -> str:
        return f"{self.label}{':' if self.op == '+' else ''} {self.figure}"


class Working(Struct, frozen=True):
    """Steps, and the total that they come to."""

    steps: list[Step]
    total: Amount = 0

    def __post_init__(self) -> None:
        total: Amount = 0
        for step in self.steps:
            total = {"+": total + step.amount, "x": total * step.amount, "=": step.amount}[step.op]
        force_setattr(self, "total", exact(total))

    @property
    def whole(self) -> int:
        """The total, where the rule has already made it a whole number."""
        assert isinstance(self.total, int), self
        return self.total

    def then(self, *steps: Step) -> "Working":
        return Working([*self.steps, *steps])

    def settled(self, why: str, total: Amount) -> "Working":
        """With a step that brings it to this total, unless it is there already."""
        return self if total == self.total else self.then(Step(why, total, "="))

    def __str__(self) -> str:
        return "; ".join(map(str, self.steps))
