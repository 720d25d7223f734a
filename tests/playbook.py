"""Seeded random play, from the file that each system has in playbooks/.

[opening] sets a campaign up. [moves] are what can happen, and [hidden] what hidden characters can do.
[looks] are a player's questions; the player is the first character added.
In a line, {a|b} picks a word, {1..9} a number, and {?1..9} a number that is secret.
A move that starts with ! may reveal a secret. Moves type in their dice, so that they can be played twice.
"""

import re
from pathlib import Path

from offpanel.commands.words import split


class Playbook:
    def __init__(self, system):
        text = (Path(__file__).parent / "playbooks" / f"{system}.txt").read_text("utf-8")
        parts = re.split(r"^\[(\w+)\]$", text, flags=re.MULTILINE)[1:]
        sections = {
            name: body.strip().splitlines() for name, body in zip(parts[::2], parts[1::2], strict=True)
        }
        self.opening, self.hidden, self.looks = sections["opening"], sections["hidden"], sections["looks"]
        self.moves = [move.removeprefix("!") for move in sections["moves"]]
        self.discreet_moves = [move for move in sections["moves"] if not move.startswith("!")]
        self.player = next(split(line)[1] for line in self.opening if line.startswith("add "))


def pick(templates, rng, secret_rng=None):
    def fill(match):
        if numbers := re.fullmatch(r"(\??)(-?\d+)\.\.(\d+)", match[1]):
            return str(((numbers[1] and secret_rng) or rng).randint(int(numbers[2]), int(numbers[3])))
        return rng.choice(match[1].split("|"))

    return re.sub(r"\{(.*?)\}", fill, rng.choice(templates))
