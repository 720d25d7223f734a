"""Seeded FASERIP campaigns of any length, with the mix of entries that a real one has."""

import datetime as dt
from contextlib import suppress
from random import Random

from offpanel import Campaign, Refusal, Undo, Wait
from offpanel.systems.faserip import Add, Advance, Award, Buy, Discard, Give, Penalty, Rent, Roll, Spend

HEROES = ["Volt", "Sage", "Anvil", "Mirage", "Tempest", "Wren"]
VILLAINS = ["Undertow", "Cinder"]
CRIMES = ["robbery", "violent", "theft", "destructive"]
ENTRIES_A_NIGHT = 40


def move(rng):
    hero, other = rng.sample(HEROES, 2)
    moves = {
        30: lambda: Award([hero], stop=[rng.choice(CRIMES)], lives=[rng.randint(1, 3)]),
        8: lambda: Award(rng.sample(HEROES, 3), arrest=[rng.choice(CRIMES)], foe=["In"]),
        3: lambda: Award([rng.choice(VILLAINS)], karma=rng.randint(5, 50)),
        25: lambda: Roll(hero, rng.choice(["agility", "fighting"]), need="yellow", spend=rng.random() < 0.5),
        9: lambda: Penalty([hero], areas=rng.randint(1, 3)),
        10: lambda: Spend(hero, rng.randint(1, 5), on="expenses"),
        5: lambda: Buy(hero, rng.choice(["camera", "rifle", "bus ticket"])),
        4: lambda: Discard(hero, rng.choice(["camera", "rifle"])),
        2: lambda: Give(hero, other, rng.randint(1, 9)),
        1: lambda: Advance(hero, rng.choice(["reason", "psyche", "strength"])),
        0.5: Undo,
    }
    return rng.choices(list(moves.values()), list(moves))[0]()


def build(path, entries, seed=0):
    """Each night is 40 entries, and ends with a week passing."""
    rng, real = Random(seed), dt.datetime(1980, 1, 3, 20, tzinfo=dt.UTC)
    campaign = Campaign.create(path, "faserip", date=dt.date(1986, 1, 6), seed=seed, clock=lambda: real)
    with campaign.session() as session:
        for name in HEROES + VILLAINS:
            role = "hero" if name in HEROES else "villain"
            session.do(Add(name, "Gd Ex Ty Rm Ex Gd Ty", resources="Rm", role=role))
        session.do(Rent("Volt", "two-story house"))
        while (done := session.store.journal.length) < entries:
            with suppress(Refusal):
                session.do(Wait("1w") if done % ENTRIES_A_NIGHT == 20 else move(rng))
            real += dt.timedelta(weeks=done % ENTRIES_A_NIGHT == 20)
    return Campaign(path)
