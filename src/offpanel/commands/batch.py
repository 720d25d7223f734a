"""A file of commands, as one transaction."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar

from offpanel.campaign.retcon import Retold
from offpanel.campaign.session import Errand, Session
from offpanel.core.blocks import Block, Text
from offpanel.core.params import Arg
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Download, Receipt, Report
from offpanel.core.text import counted
from offpanel.core.upload import Upload
from offpanel.files.importing import Imported

MOST_SHOWN = 200
MOST_LINE = 50_000


class Batched(Report, frozen=True, kw_only=True):
    results: list[Report]
    """One for each command."""

    def blocks(self) -> Iterator[Block]:
        for result in self.results:
            # A long batch leaves out only the receipts that have nothing to add.
            if len(self.results) <= MOST_SHOWN or not _is_routine(result):
                yield from result.blocks()
        yield Text(f"{counted(len(self.results), 'command')} done.", "good")


def _is_routine(result: Report) -> bool:
    return isinstance(result, Receipt) and not (result.warnings or isinstance(result, Imported | Retold))


class Batch(Errand[Batched], frozen=True, tag="batch"):
    """Run a file of commands, one to a line: all of them or none. Each is an entry of its own.

    Blank lines, and lines that start with #, are skipped. Quotes group words, and a backslash is an
    ordinary letter.

    Example: batch thursday.txt
    """

    writes: ClassVar[bool] = True
    file: Annotated[Upload, Arg("The file, or - for standard input")]

    def run(self, session: Session) -> Batched:
        results, note, session.batching = [], session.note, True
        for number, line in enumerate(re.split(r"\r*\n|\r", self.file.text()), 1):
            if line.strip() and not line.lstrip().startswith("#"):
                try:
                    results.append(_run_line(session, line, note))
                except Refusal as refusal:
                    message = f"Line {number} of {self.file.name}: {refusal} Nothing in the batch was kept."
                    raise type(refusal)(message) from None
        if not results:
            raise Refusal(f"{self.file.name} has no commands in it. Write one to a line.")
        return Batched(results=results)


def _run_line(session: Session, line: str, note: str) -> Report:
    from offpanel.commands import words  # It needs the catalog, which lists this command.

    if len(line) > MOST_LINE:
        raise Refusal(f"A line takes at most {MOST_LINE:,} characters.")
    request = words.parse(words.split(line), session.system.name, session.read_file)
    if isinstance(request.command, Batch):
        raise Refusal("A batch cannot run another. Put its lines in this one.")
    do = session.preview if request.dry_run else session.do
    report: Report = do(request.command, note=request.note or note)
    if isinstance(report, Download):
        raise Refusal(f"{request.command.command_name()} makes a file, so run it on its own.")
    return report
