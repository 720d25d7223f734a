"""Two campaigns that differ only in secrets give a player the same output, word for word."""

from contextlib import suppress
from random import Random

import pytest

from offpanel import Forbidden, Refusal, systems
from offpanel.campaign.session import writes
from offpanel.cli import render
from offpanel.commands import catalog
from offpanel.core.commands import Calculator
from offpanel.core.params import params
from offpanel.core.reports import Download
from playbook import Playbook, pick
from table import plain


def seen(table, line, player):
    try:
        report = table(line, player=player)
    except Refusal as refusal:
        return type(refusal), str(refusal)
    return (
        report.data
        if isinstance(report, Download)
        else (plain(report), list(render.lines(report.blocks(), 100)))
    )


def questions(system, playbook):
    """Every command that only reads and needs no argument, and the playbook's own."""
    return [
        name
        for name, command in catalog.commands(system).items()
        if not writes(command)
        and not issubclass(command, Calculator)
        and not any(p.required for p in params(command))
    ] + playbook.looks


def witnessed(table, playbook, seed, secret_seed):
    rng, secret_rng = Random(seed), Random(secret_seed)
    table(*(pick([line], rng, secret_rng) for line in playbook.opening))
    for step in range(1, 61):
        for _ in range(secret_rng.randrange(3)):
            with suppress(Refusal):
                table(pick(playbook.hidden, secret_rng))
        line = pick([*playbook.discreet_moves, "undo"], rng, secret_rng)
        outcome = seen(table, line, playbook.player)
        if outcome[0] is Forbidden and line != "undo":
            with suppress(Refusal):
                table(line)
        yield outcome
        if step % 20 == 0:
            yield from (seen(table, look, playbook.player) for look in questions(table.system, playbook))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("system", systems.NAMES)
def test_secrets_change_nothing_that_a_player_sees(new_table, system, seed):
    one, other, playbook = new_table(system), new_table(system), Playbook(system)
    twins = zip(
        witnessed(one, playbook, seed, 100 + seed), witnessed(other, playbook, seed, 200 + seed), strict=True
    )
    for here, there in twins:
        assert here == there
    assert plain(one("log --limit 1000")) != plain(other("log --limit 1000"))
