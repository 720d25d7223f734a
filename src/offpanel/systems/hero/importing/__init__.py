"""HERO characters from Hero Designer and from rosters."""

from typing import TYPE_CHECKING

from offpanel.mechanics.importing.harvest import Harvest
from offpanel.mechanics.importing.importer import Importer, Xml
from offpanel.systems.hero.importing.printed import Printed
from offpanel.systems.hero.importing.roster import ACCOUNTS, ROSTER
from offpanel.systems.hero.importing.settling import settle

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def _read_save(root: "Element", harvest: Harvest) -> None:
    from offpanel.systems.hero.designer.reading import read

    read(root, harvest)


IMPORTER = Importer(
    sheet=Printed,
    settle=settle,
    roster=ROSTER,
    accounts=ACCOUNTS,
    xml=Xml("Hero Designer", ("CHARACTER", "PREFAB"), _read_save),
)
