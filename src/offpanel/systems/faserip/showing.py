"""Gathering a profile from the books."""

import datetime as dt
from collections import Counter

from msgspec import UNSET
from msgspec.structs import replace

from offpanel.core.dates import next_monthly
from offpanel.core.records import Character
from offpanel.core.text import figure
from offpanel.mechanics.characters import identity
from offpanel.mechanics.purses import statement
from offpanel.systems.faserip import wealth
from offpanel.systems.faserip.feats import stunt_cost, stunt_need
from offpanel.systems.faserip.fund import Purpose, worded
from offpanel.systems.faserip.homes import Dwelling
from offpanel.systems.faserip.karma import Pool, pool_of
from offpanel.systems.faserip.money import OUTSIDER, Debt
from offpanel.systems.faserip.profile import Holding, Practice, Profile, Residence
from offpanel.systems.faserip.rolls import KnownStunt
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import ABILITIES, ARREARS, FUND, KARMA, RP, Sheet
from offpanel.systems.faserip.shop import Borrowed, Possession
from offpanel.systems.faserip.workshop.gear import Alien, with_suit, worn_suit
from offpanel.systems.faserip.workshop.records import in_hand
from offpanel.systems.faserip.workshop.status import inventions


def profile(books: FaseripBooks, character: Character) -> Profile:
    rules, held = books.rules, books.get(Sheet, character.id)
    sheet = held or Sheet(id="", scores={})
    means = wealth.means_of(books, character) if held else wealth.means_at(rules.ladder.of(0), rules)
    streak = wealth.streak_of(books, character) if held else wealth.Streak(id="")
    purpose = books.get(Purpose, character.id)
    pool = character if books.get(Pool, character.id) else pool_of(books, character)
    higher = wealth.higher_rank(means.rank, rules) if streak.can_rise else None
    arrears = books.balance(character, ARREARS)
    projects, suit = in_hand(books, character), worn_suit(books, character)
    alerts = [
        f"{figure(arrears)} RP in arrears, to be taken from the next income." if arrears else "",
        f"Can rise to {higher} Resources for {sheet.scores['resources']} Karma, with `promote`."
        if higher
        else "",
        wealth.fall_warning(books, character) if character.status == "active" else "",
    ]
    return Profile(
        **identity(books, character),
        alerts=[alert for alert in alerts if alert],
        abilities={ability: sheet.scores[ability] for ability in ABILITIES if ability in sheet.scores},
        powers=sheet.powers,
        ranks={what: rules.ladder.of(number).name for what, number in sheet.numbers.items()},
        health=sheet.health,
        popularity=sheet.scores.get("popularity", 0),
        robot=sheet.robot,
        talents=sheet.talents,
        contacts=sheet.contacts,
        stunts=[
            Practice(
                s.name,
                s.power,
                s.tries,
                s.successes,
                stunt_need(s, rules.stunts),
                stunt_cost(s, rules.stunts),
            )
            for s in books.all(KnownStunt, character)
        ],
        karma=books.balance(character, KARMA),
        karma_earned=int(books.total(character, KARMA, "earned")),
        karma_spent=-sum(int(books.total(character, purse, "spent")) for purse in (KARMA, FUND)),
        karma_lost=-sum(int(books.total(character, purse, "lost")) for purse in (KARMA, FUND)),
        karma_working=statement(books, character, KARMA),
        fund=books.balance(character, FUND),
        fund_for=worded(purpose.name) if purpose else None,
        pool=pool.name if pool else None,
        pool_karma=books.balance(pool, KARMA) if pool else 0,
        resources=means.rank.name if held else None,
        resources_number=sheet.scores.get("resources", 0),
        points=rules.resources.points,
        rp=books.balance(character, RP),
        rp_working=statement(books, character, RP),
        weekly=means.weekly,
        maximum=means.maximum,
        cash=means.cash,
        arrears=arrears,
        weeks_at_maximum=streak.weeks_full,
        weeks_broke=streak.weeks_broke,
        can_promote=higher is not None,
        debts=_debts(books, character),
        possessions=_holdings(books, character)
        + [Holding(p.name, 1, False) for p in projects if p.state in ("ready", "broken")],
        homes=sorted(_residence(home, books.now) for home in books.all(Dwelling, character)),
        inventions=[replace(i, flawed=UNSET) for i in inventions(books, projects, character)],
        wearing=suit.name if suit else None,
        suit=with_suit(Sheet(id="", scores={}), suit).numbers,
        health_now=with_suit(sheet, suit).health,
        alien={alien.name: alien.grasp for alien in books.all(Alien, character)},
    )


def _debts(books: FaseripBooks, character: Character) -> dict[str, int]:
    owed: Counter[str] = Counter()
    for debt in books.all(Debt, character):
        owed[books.name(debt.lender) if debt.lender else OUTSIDER] += debt.rp
    return dict(sorted(owed.items()))


def _holdings(books: FaseripBooks, character: Character) -> list[Holding]:
    counts: Counter[tuple[str, bool]] = Counter()
    items: list[Possession | Borrowed] = [*books.all(Possession, character), *books.all(Borrowed, character)]
    for item in items:
        counts[item.name, isinstance(item, Borrowed)] += item.count
    return [Holding(name, count, borrowed) for (name, borrowed), count in counts.items()]


def _residence(home: Dwelling, now: dt.datetime) -> Residence:
    if home.since > now:
        return Residence(home.name, "building", home.monthly.whole, home.since.date())
    return Residence(home.name, home.tenure, home.monthly.whole, next_monthly(home.since, now).date())
