"""The three dice, written plain, Marvel, plain, and what edges and trouble do to them."""

import re
from typing import Annotated

from offpanel.core.dice import Dice, Faces, Typed, read_faces
from offpanel.core.params import Opt
from offpanel.core.refusal import Refusal
from offpanel.core.text import counted, shortened
from offpanel.systems.d616.rules import MOST_EDGES

MARVEL = 1
"""The place of the Marvel die, counting from 0."""
M = 1
"""The face of the Marvel die that counts as 6, and makes a roll Fantastic."""
PLACES = (0, 1, 2)
SIDES = (1, 2, 3, 4, 5, 6)
ULTIMATE = (6, M, 6)
DIE_NAMES = ("first die", "Marvel die", "last die")
Edges = Annotated[int, Opt("How many edges", most=10 * MOST_EDGES)]
Troubles = Annotated[int, Opt("How many troubles", most=10 * MOST_EDGES)]
TypedDice = Annotated[Typed, Opt("The dice rolled at the table, like 4,M,3")]


def fantastic(dice: Faces) -> bool:
    return dice[MARVEL] == M


def marvel_value(dice: Faces) -> int:
    return 6 if fantastic(dice) else dice[MARVEL]


def total(dice: Faces) -> int:
    return dice[0] + marvel_value(dice) + dice[2]


def succeeds(dice: Faces, bonus: int, target: int) -> bool:
    return dice == ULTIMATE or total(dice) + bonus >= target


def merit(place: int, face: int) -> int:
    """Ranks the faces. M counts as 6, and is better than a 6."""
    return 7 if (place, face) == (MARVEL, M) else face


def best_die(dice: Faces) -> int:
    """The place of the die that trouble takes. On a tie, the Marvel die goes."""
    return max(PLACES, key=lambda place: (merit(place, dice[place]), place == MARVEL))


def after_edge(dice: Faces, place: int, face: int) -> Faces:
    better = merit(place, face) > merit(place, dice[place])
    return (*dice[:place], face, *dice[place + 1 :]) if better else dice


def after_trouble(dice: Faces, face: int) -> Faces:
    place = best_die(dice)
    worse = dice != ULTIMATE and merit(place, face) < merit(place, dice[place])
    return (*dice[:place], face, *dice[place + 1 :]) if worse else dice


def net_edges(edges: int, troubles: int) -> int:
    """Edges and troubles cancel one for one. What is left of trouble is negative."""
    if abs(edges - troubles) > MOST_EDGES:
        raise Refusal(
            f"That comes to {luck(edges - troubles)}. A roll takes at most {MOST_EDGES}, after they cancel."
        )
    return edges - troubles


def luck(edges: int) -> str:
    """Such as "2 edges" or "1 trouble"."""
    return counted(abs(edges), "trouble" if edges < 0 else "edge")


def shown(place: int, face: int) -> str:
    return "M" if (place, face) == (MARVEL, M) else str(face)


def faces(dice: Faces) -> list[str]:
    return [shown(place, face) for place, face in enumerate(dice)]


def read_dice(typed: int | str) -> Faces:
    """The dice in "4,M,3", "4 1 3" or "4M3"."""
    text = str(typed).strip()
    words = list(text) if text.isalnum() else re.split(r"[\s,+]+", text)
    if len(words) != len(PLACES):
        raise Refusal(
            f'Give three dice with the Marvel die in the middle, like 4,M,3, not "{shortened(text)}".'
        )
    return tuple(read_die(place, word) for place, word in enumerate(words))


def read_die(place: int, typed: int | str) -> int:
    if str(typed).strip().upper() != "M":
        return read_faces(typed, len(SIDES), 1)[0]
    if place != MARVEL:
        raise Refusal(f"The {DIE_NAMES[place]} has no M. Only the Marvel die, the middle one, does.")
    return M


def roll_three(dice: Dice, purpose: str, typed: Typed) -> Faces:
    numbers = None if typed is None else ",".join(map(str, read_dice(typed)))
    return dice.roll(purpose, len(SIDES), len(PLACES), typed=numbers)


def roll_one(dice: Dice, purpose: str, place: int, typed: Typed) -> int:
    return dice.roll(purpose, len(SIDES), typed=None if typed is None else read_die(place, typed))[0]
