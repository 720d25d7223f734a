"""What the books hold about a character: purses, characteristics and skills."""

from fractions import Fraction

from offpanel.core.records import Character, Record
from offpanel.core.refusal import Refusal
from offpanel.core.system import Purse
from offpanel.core.text import search_words
from offpanel.systems.hero.rules import HeroBooks, PoolName

GP = "gp"
XP = "xp"
"""Its balance is the XP not yet spent."""
POOLS: dict[PoolName, str] = {
    "equipment": "Equipment",
    "vehicle": "Vehicle/Base",
    "follower": "Follower/Contact",
}
"""Each pool is also a purse, of the CP put into it."""
PURSES = {XP: Purse("XP", "CP"), GP: Purse("gp", "GP")} | {
    pool: Purse(f"CP in {title}", "CP") for pool, title in POOLS.items()
}
CHARACTERISTICS = (
    *("STR", "DEX", "CON", "INT", "EGO", "PRE"),
    *("OCV", "DCV", "OMCV", "DMCV", "SPD", "PD", "ED", "REC", "END", "BODY", "STUN"),
)
USUAL_CHARACTERISTIC = 10


def characteristic_roll(value: int) -> int:
    return 9 + round(Fraction(value, 5))


class Sheet(Record, frozen=True, kw_only=True, tag="sheet"):
    """It has the character's id. A party has none."""

    characteristics: dict[str, int] = {}
    """By their short names, such as PRE."""
    skills: dict[str, int] = {}
    """The roll for each."""
    pool_extra: dict[PoolName, int] = {}
    """Points above or below what the rules give a pool, for a sheet that states its size."""

    def skill(self, words: str) -> int | None:
        """The best roll among the skills with these words: "enchant potion" finds "PS: Enchanting Potions"."""
        wanted = search_words(words)
        rolls = [
            roll
            for name, roll in self.skills.items()
            if all(any(word.startswith(start) for word in search_words(name)) for start in wanted)
        ]
        return max(rolls, default=None)


def sheet_of(books: HeroBooks, character: Character) -> Sheet:
    if character.is_team:
        raise Refusal(
            f"{character.name} is a party, with no sheet or Kit of its own. Name one of its members."
        )
    return books.need(Sheet, character.id)


def earned_xp(books: HeroBooks, character: Character) -> int:
    """All the XP that a character ever had, spent or not."""
    return max(0, int(sum(books.total(character, XP, flow) for flow in ("opening", "earned", "adjusted"))))
