"""One run of the command line: which campaign, who is reading, and how to answer."""

import os
import sys
from pathlib import Path
from typing import Any

import click

from offpanel.campaign.campaign import Campaign
from offpanel.campaign.database import SUFFIX
from offpanel.campaign.session import Errand
from offpanel.cli import downloads, progress, render
from offpanel.commands.catalog import calculate
from offpanel.commands.words import Request
from offpanel.core.blocks import Block, Text
from offpanel.core.codec import encode, in_ascii
from offpanel.core.commands import Calculator
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download, Receipt, Report
from offpanel.core.text import listed
from offpanel.core.upload import MOST_BYTES, Upload
from offpanel.files import disk
from offpanel.files.exporting import Template
from offpanel.systems import NAMES

ENVIRONMENT = "OFFPANEL_CAMPAIGN"


class NoCampaign(Refusal):
    """None was named, and the folder does not settle it."""


def read_file(path: str) -> Upload:
    return (
        Upload("standard input", sys.stdin.buffer.read(MOST_BYTES + 1))
        if path == "-"
        else disk.read_file(path)
    )


class Console:
    def __init__(self, ctx: click.Context) -> None:
        root = ctx.find_root().params
        self.named: str | None = root.get("campaign")
        self.json = bool(root.get("json") or ctx.params.get("_json"))
        self.player: str | None = (
            root.get("player") if ctx.params.get("_player") is None else ctx.params["_player"]
        )

    def path(self) -> Path:
        if named := self.named or os.environ.get(ENVIRONMENT):
            return Path(named)
        here = sorted(path for path in Path().glob(f"*{SUFFIX}") if path.is_file())
        if len(here) > 1:
            raise NoCampaign(
                f"This folder has several campaigns. Choose one with -c: {listed(map(str, here), 'or')}."
            )
        if not here:
            raise NoCampaign(
                "There is no campaign in this folder. Name one with -c, or start one with `offpanel new`."
            )
        return here[0]

    def campaign(self) -> Campaign:
        campaign = Campaign(self.path(), read_file=read_file)
        return campaign if self.player is None else campaign.as_player(self.player)

    def run(self, request: Request, system: str | None) -> None:
        command = request.command
        report = self._answer(request, system)
        if isinstance(report, Download):
            if handed := downloads.hand_over(report, request.output, json=self.json):
                self.show(handed)
            return
        self.show(report, *[Text("This was a dry run: nothing was kept.", "faint")] * request.dry_run)
        offer = command.offer(report) if isinstance(command, Errand) and not request.dry_run else None
        if offer and not self.json and sys.stdin.isatty() and click.confirm(offer[0]):
            self.run(Request(offer[1], request.note), system)

    def show(self, report: Report, *remarks: Block) -> None:
        if self.json:
            click.echo(as_json(report))
            return
        numbered = isinstance(report, Receipt) and report.entry
        render.echo([*report.blocks(), *([Text(f"Entry {numbered}", "faint")] if numbered else []), *remarks])

    def _answer(self, request: Request, system: str | None) -> Any:
        command = request.command
        if isinstance(command, Calculator) and not self._plays(system):
            return calculate(command)
        if isinstance(command, Template):
            if system is None:
                raise NoCampaign(f"Say which game, like `offpanel faserip template`: {listed(NAMES, 'or')}.")
            return command.for_game(system)
        campaign = self.campaign()
        with progress.shown():
            return campaign.preview(command) if request.dry_run else campaign.do(command, note=request.note)

    def _plays(self, system: str | None) -> bool:
        try:
            return self.campaign().system.name == system
        except NoCampaign:
            return False


def as_json(value: object) -> str:
    return in_ascii(encode(value)).decode()
