"""Sample campaigns, played out from each system's demo.txt."""

import datetime as dt
from os import PathLike
from pathlib import Path

from offpanel import systems
from offpanel.campaign.campaign import Campaign, local_time
from offpanel.commands.batch import Batch
from offpanel.core.dates import WEEK
from offpanel.core.upload import Upload

NIGHT = "\n# Night"


def make_demo(path: str | PathLike[str], system: str = "faserip") -> Campaign:
    """Make a lived-in campaign of invented heroes, played a night a week until last week."""
    script = (systems.FOLDER / systems.load(system).name / "demo.txt").read_text("utf-8")
    opening, *nights = script.split(NIGHT)
    real = local_time().replace(hour=20, minute=0) - WEEK * len(nights)
    start = dt.date.fromisoformat(opening.split()[-1])
    campaign = Campaign.create(path, system, date=start, seed=1986, clock=lambda: real)
    try:
        for night in nights:
            campaign.do(Batch(Upload("demo.txt", (NIGHT + night).encode())))
            real += WEEK
    except BaseException:
        Path(path).unlink()
        raise
    return Campaign(path)
