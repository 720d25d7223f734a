"""Offpanel keeps the books for everything between the fights in a tabletop campaign.

The commands that every game shares are here. Each game's own are in `offpanel.systems`.
"""

from offpanel.campaign.access import Forbidden
from offpanel.campaign.campaign import Campaign
from offpanel.campaign.log import Log, Nights
from offpanel.campaign.rebuild import Rebuild
from offpanel.campaign.retcon import Retcon
from offpanel.campaign.undo import Undo
from offpanel.campaign.verify import Verify
from offpanel.commands.batch import Batch
from offpanel.commands.catalog import calculate
from offpanel.core.refusal import Refusal
from offpanel.core.upload import Upload
from offpanel.files.disk import read_file, save
from offpanel.files.exporting import Export, Template
from offpanel.files.importing import Import
from offpanel.files.restoring import restore
from offpanel.mechanics.calendar import Wait, WhatIsDue
from offpanel.mechanics.characters import Annotate, BringIn, Mark, Rename, Reserve, Retire
from offpanel.mechanics.earnings import Earnings
from offpanel.mechanics.house_rules import AdoptRules, ListRules, SetRule
from offpanel.mechanics.purses import Adjust
from offpanel.mechanics.show import Overview

__all__ = [
    "Adjust",
    "AdoptRules",
    "Annotate",
    "Batch",
    "BringIn",
    "Campaign",
    "Earnings",
    "Export",
    "Forbidden",
    "Import",
    "ListRules",
    "Log",
    "Mark",
    "Nights",
    "Overview",
    "Rebuild",
    "Refusal",
    "Rename",
    "Reserve",
    "Retcon",
    "Retire",
    "SetRule",
    "Template",
    "Undo",
    "Upload",
    "Verify",
    "Wait",
    "WhatIsDue",
    "calculate",
    "read_file",
    "restore",
    "save",
]
