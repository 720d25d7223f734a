"""Small Hero Designer files, built piece by piece."""

from itertools import count
from xml.etree.ElementTree import fromstring
from xml.sax.saxutils import quoteattr

from offpanel.mechanics.importing.harvest import Harvest
from offpanel.systems.hero import SYSTEM
from offpanel.systems.hero.designer.reading import read

IDS = count(1000)


def element(tag, *inside, **attributes):
    written = "".join(f" {name.upper()}={quoteattr(str(value))}" for name, value in attributes.items())
    return f"<{tag}{written}>{''.join(inside)}</{tag}>"


def _piece(tag):
    def piece(xmlid, *inside, base=0, levels=0, **attributes):
        """An xmlid like "FOCUS/OAF" gives the option too."""
        xmlid, _, option = xmlid.partition("/")
        attributes = {"id": next(IDS), "alias": xmlid.title(), **attributes}
        attributes |= {"optionid": option} if option else {}
        return element(tag or xmlid, *inside, xmlid=xmlid, basecost=base, levels=levels, **attributes)

    return piece


power, skill, perk, trait = map(_piece, ("POWER", "SKILL", "PERK", None))


def mod(xmlid, base=0, *inside, **attributes):
    return _piece("MODIFIER")(xmlid, *inside, base=base, **attributes)


def adder(xmlid, base=0, *inside, **attributes):
    return _piece("ADDER")(xmlid, *inside, base=base, **attributes)


def framework(tag, *inside, **attributes):
    return _piece(tag)("GENERIC_OBJECT", *inside, **{"alias": tag.title(), **attributes})


def blast(dice, *inside, **attributes):
    return power("ENERGYBLAST", *inside, levels=dice, **attributes)


OAF = mod("FOCUS/OAF", -1)


def save(*extra, name="Wren", xp=0, template="builtIn.Heroic6E.hdt", root="CHARACTER", **sections):
    return element(
        root,
        element("BASIC_CONFIGURATION", experience=xp),
        element("CHARACTER_INFO", character_name=name),
        *(element(tag.upper(), *things) for tag, things in sections.items()),
        *extra,
        template=template,
    )


def found_in(xml):
    harvest = Harvest(SYSTEM.rulebook.rules(), "test.hdc")
    read(fromstring(xml), harvest)
    return harvest.found[0]


def costs(*powers, **file):
    """(Active, Real) of the last of these powers, or else why it is in doubt."""
    entries = found_in(save(*file.pop("extra", ()), powers=powers, **file)).sheet.items
    entry = [entry for entry in entries if entry.form == "spell" or "Vehicle" in file.get("template", "")][-1]
    return entry.doubt or (sum(p.active for p in entry.powers), sum(p.real for p in entry.powers))
