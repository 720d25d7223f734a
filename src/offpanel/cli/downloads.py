"""Handing a file to someone at a terminal."""

import sys
from collections.abc import Iterator
from pathlib import Path

import click

from offpanel.core.blocks import Block, Text
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download, Report
from offpanel.core.text import counted
from offpanel.files.disk import save


class Saved(Report, frozen=True, kw_only=True):
    file: str
    bytes: int
    replaced: bool

    def blocks(self) -> Iterator[Block]:
        yield Text(
            f"{'Replaced' if self.replaced else 'Wrote'} {self.file} ({counted(self.bytes, 'byte')}).", "good"
        )


class Inline(Report, frozen=True, kw_only=True):
    """A text file, for --json."""

    name: str
    text: str


def hand_over(download: Download, output: str, *, json: bool) -> Report | None:
    """Save it and say so or, if it is text and no file is named, print it."""
    is_json = download.media_type == "application/json"
    is_text = is_json or download.media_type.startswith("text/")
    if output != "-" and (output or not is_text):
        path = Path(output or download.name)
        replaced = path.is_file()
        if replaced and not output:
            raise Refusal(f"{path} already exists. Name the file to write with -o.")
        save(download, path)
        return Saved(file=str(path), bytes=len(download.data), replaced=replaced)
    if not is_text and (json or sys.stdout.isatty()):
        raise Refusal(f"{download.name} is not text. Name the file to write with -o.")
    if json and not is_json:
        return Inline(name=download.name, text=download.data.decode("utf-8-sig"))
    click.echo(download.data.decode("utf-8-sig") if sys.stdout.isatty() else download.data, nl=False)
    return None
