"""The weeks of a forecast that need not be played out one by one."""

from datetime import datetime

from msgspec.structs import replace

from offpanel.core.amounts import MOST
from offpanel.core.dates import WEEK, months_after
from offpanel.core.records import CAMPAIGN, Character, Clock
from offpanel.mechanics.projects import Job
from offpanel.systems.faserip.homes import Dwelling
from offpanel.systems.faserip.rules import FaseripBooks, FaseripDraft
from offpanel.systems.faserip.sheet import ARREARS, RP
from offpanel.systems.faserip.wealth import lower_rank, means_of
from offpanel.systems.faserip.workshop.funding import Order, live_orders, pay_instalment, pay_towards, reserve
from offpanel.systems.faserip.workshop.records import Project


def quiet_weeks(future: FaseripBooks, holder: Character, short: int, *, shared: bool) -> int:
    """How many weeks from this payday are sure to go on as this one did, so that they can be added up.

    In them no project is paid off, no work ends, and the holder does not gain the RP that they are
    `short` of. Those come from the purse alone, unless instalments have a `shared` part in them.
    """
    orders = live_orders(future)
    payers = _payers(future, holder, orders)
    income = sum(means_of(future, payer).weekly for payer in payers)
    if not income:
        return 0
    saves = not future.balance(holder, ARREARS) and all(o.most for o in orders if o.owner == holder.id)
    gains = [future.need(Project, order.project).owed for order in orders]
    gains += [short] * (shared or saves or short <= _monthly(future, holder))
    limits = [gain // income for gain in gains]
    limits += [(job.ends(job.since) - future.now) // WEEK for job in future.all(Job) if job.since]
    limits += [_steady_weeks(future, payer, orders) for payer in payers]
    return max(0, min(limits) - 1)


def _steady_weeks(future: FaseripBooks, payer: Character, orders: list[Order]) -> int:
    """How long one purse keeps to its course: paying arrears, paying out all that is spare, or filling up."""
    means, rp, monthly = means_of(future, payer), future.balance(payer, RP), _monthly(future, payer)
    own = [order for order in orders if order.owner == payer.id]
    fixed = sum(order.most or 0 for order in own)
    # No bill comes twice in four weeks, so income like this keeps ahead of them.
    keeps_ahead = means.weekly and monthly <= 4 * (means.weekly - fixed)
    if not keeps_ahead or any(order.keep is not None for order in own):
        return 0
    can_fall = not payer.is_team and lower_rank(means.rank, future.rules)
    if arrears := future.balance(payer, ARREARS):
        return 0 if can_fall or means.room(0, means.weekly) < means.weekly else arrears // means.weekly
    if not all(order.most for order in own):
        never_capped = means.room(rp + monthly, means.weekly) == means.weekly
        # What is held back for a bill is gone once that is paid, so only the sum that is kept saves a rank.
        keeps_rank = future.rules.inventions.keep or not can_fall
        steady = never_capped and keeps_rank and rp == reserve(future, payer)
        return MOST if steady and not (fixed and monthly) else 0
    if rp <= monthly or (fixed and rp < 2 * monthly + future.rules.inventions.keep):
        return 0
    if fixed and not monthly and means.room(rp, fixed) == fixed:
        return MOST  # At the maximum, each payday brings back just what the instalments took.
    return means.room(rp, MOST) // means.weekly


def skip(future: FaseripDraft, holder: Character, weeks: int) -> None:
    """Pass quiet weeks in one step, so that a date decades away comes as quickly as one next month."""
    start, then, orders = future.now, future.now + weeks * WEEK, live_orders(future)
    future.put(replace(future.need(Clock, CAMPAIGN), now=then))
    for payer in _payers(future, holder, orders):
        means, own = means_of(future, payer), [order for order in orders if order.owner == payer.id]
        gain = weeks * means.weekly - sum(
            home.monthly.whole * (_times_billed(home, then) - _times_billed(home, start))
            for home in future.all(Dwelling, payer)
        )
        if future.balance(payer, ARREARS):
            future.post(payer, ARREARS, -gain, "spent")
            continue
        if all(order.most for order in own):
            paid_out = (weeks - 1) * sum(order.most or 0 for order in own)
            gain = min(gain, paid_out + means.room(future.balance(payer, RP), MOST))
        future.post(payer, RP, gain, "earned")
        for order in own:
            if order.most:
                pay_towards(future, future.need(Project, order.project), payer, weeks * order.most)
            else:
                pay_instalment(future, order.id)


def sinking(future: FaseripBooks, holder: Character) -> bool:
    """Whether bills outrun income, with arrears too deep for the purse to hold anything between them."""
    monthly = sum(home.monthly.whole for home in future.all(Dwelling, holder) if home.since <= future.now)
    outrun = 12 * monthly >= 53 * means_of(future, holder).weekly
    return outrun and future.balance(holder, ARREARS) > 2 * monthly


def _payers(future: FaseripBooks, holder: Character, orders: list[Order]) -> list[Character]:
    return [future.character(id) for id in dict.fromkeys([holder.id, *(order.owner for order in orders)])]


def _monthly(future: FaseripBooks, holder: Character) -> int:
    return sum(home.monthly.whole for home in future.all(Dwelling, holder))


def _times_billed(home: Dwelling, moment: datetime) -> int:
    months = (moment.year - home.since.year) * 12 + moment.month - home.since.month
    return max(0, months - (months_after(home.since, months) > moment))
