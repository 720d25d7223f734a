"""A campaign that tests drive with the words that a user would type."""

import datetime as dt
import json

import pytest

from offpanel import Campaign, Refusal, read_file
from offpanel.commands import words
from offpanel.core.codec import encode

THURSDAY_EVENING = dt.datetime(2026, 10, 1, 20, 0, tzinfo=dt.UTC)


def plain(report):
    """A report as `--json` prints it."""
    return json.loads(encode(report))


class Table:
    def __init__(self, path, system="faserip", rules=None):
        self.real = THURSDAY_EVENING
        self.system = system
        self.campaign = Campaign.create(
            path, system, date=dt.date(1986, 1, 6), rules=rules, seed=1, clock=lambda: self.real
        )

    def __call__(self, *lines, player=None):
        """Run each line, and return the last one's report."""
        campaign = self.campaign.as_player(player) if player else self.campaign
        for line in lines:
            request = words.parse(words.split(line), self.system, read_file)
            do = campaign.preview if request.dry_run else campaign.do
            report = do(request.command, **({} if request.dry_run else {"note": request.note}))
        return report

    def refuses(self, line, because="", player=None):
        """Assert that a line is refused with these words, and changes nothing."""
        before = self.campaign.path.read_bytes()
        with pytest.raises(Refusal) as refusal:
            self(line, player=player)
        assert because in str(refusal.value)
        assert self.campaign.path.read_bytes() == before
        return str(refusal.value)

    def told(self, line="log --limit 10000", player=None):
        """The text of each line that a log shows."""
        return [line.text for entry in self(line, player=player).entries for line in entry.lines]
