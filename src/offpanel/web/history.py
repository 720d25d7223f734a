"""A character's balances over the whole campaign, as a chart."""

from collections.abc import Sequence

from offpanel.core.blocks import Chart
from offpanel.core.books import AnyBooks
from offpanel.core.dates import chart_labels, dates_across
from offpanel.core.records import Character

STEPS = 12
"""However long the campaign, so that the chart takes no longer as it grows."""


def history(books: AnyBooks, character: Character, purses: Sequence[str]) -> Chart:
    """With no purses named, it has each that ever held anything."""
    days = dates_across(books.start.date(), books.now.date(), STEPS)
    past = [books.on(day) for day in days]
    series = {
        books.system.purses[purse].label: [then.exact_balance(character, purse) for then in past]
        for purse in purses or books.system.purses
    }
    return Chart("", chart_labels(days), {label: row for label, row in series.items() if purses or any(row)})
