"""Dice that are fair, typed in from the table, or read back from the journal."""

import re
from collections.abc import Callable, Mapping

from offpanel.core.refusal import Refusal
from offpanel.core.text import counted, shortened

Faces = tuple[int, ...]
Typed = int | str | None
"""Dice rolled at the table, such as 41 or "4,8". None leaves the roll to Offpanel."""
Roller = Callable[[int], int]
"""Rolls one die with so many sides."""


class Dice:
    """The dice of one entry, keyed by purpose so that it can be decided again."""

    def __init__(self, roller: Roller, *recorded: Mapping[str, Faces]) -> None:
        self.rolled: dict[str, Faces] = {}
        self._roller = roller
        self._recorded = recorded

    def roll(self, purpose: str, sides: int, count: int = 1, *, typed: Typed = None) -> Faces:
        assert purpose not in self.rolled, f"{purpose} was rolled twice"
        if typed is not None:
            faces = read_faces(typed, sides, count)
        else:
            # A new past may call for fewer dice, more, or smaller ones. All that can stand do.
            throws = (dice.get(purpose, ())[:count] for dice in self._recorded)
            kept = max((faces for faces in throws if max(faces, default=0) <= sides), key=len, default=())
            faces = (*kept, *(self._roller(sides) for _ in range(count - len(kept))))
        self.rolled[purpose] = faces
        return faces

    def d100(self, purpose: str, *, typed: Typed = None) -> int:
        return self.roll(purpose, 100, typed=typed)[0]


def read_faces(typed: int | str, sides: int, count: int) -> Faces:
    """The faces in "4,8". As on real dice, a d10's 0 is ten and a d100's 00 is a hundred."""
    words = re.split(r"[\s,+]+", str(typed).strip())
    if len(words) != count:
        raise Refusal(
            f'This roll takes {counted(count, "die", "dice")}, not "{shortened(str(typed))}".'
            + (" Put commas between them." if count > 1 else "")
        )
    highest = {10: "0", 100: "00"}.get(sides)
    for word in words:
        if word != highest and not (re.fullmatch("[0-9]{1,3}", word) and 1 <= int(word) <= sides):
            raise Refusal(f'A d{sides} cannot show "{shortened(word)}". It runs from 1 to {sides}.')
    return tuple(sides if word == highest else int(word) for word in words)


def no_roller(sides: int) -> int:
    """For previews and replays, which may not roll anything new."""
    raise Refusal("This would roll dice, and a roll is saved before it is shown. Do it on its own.")
