"""FASERIP characters from rosters, stat blocks and Foundry."""

from offpanel.mechanics.importer import Importer
from offpanel.systems.faserip.importing.blocks import read_blocks
from offpanel.systems.faserip.importing.printed import Printed, settle
from offpanel.systems.faserip.importing.roster import ROSTER

IMPORTER = Importer(sheet=Printed, settle=settle, roster=ROSTER, text=read_blocks)
