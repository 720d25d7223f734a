"""What the rest of a file means for the cost of any one thing in it."""

from functools import cached_property

from offpanel.core.text import shortened
from offpanel.systems.hero.designer.document import Node, Unmodelled
from offpanel.systems.hero.designer.prices import PRICES

SECTIONS = ("EQUIPMENT", "POWERS", "PERKS", "TALENTS", "MARTIALARTS", "SKILLS")
"""Where two things share a name, the one in the earlier section keeps it."""
POOLED = ("MULTIPOWER", "VPP")


class Save:
    """A character or a prefab."""

    def __init__(self, root: Node) -> None:
        self.root = root
        self.template = root["TEMPLATE"] or root.section("BASIC_CONFIGURATION")["TEMPLATE"]
        self.settings = root.section("RULES")
        self.sections = {tag: root.section(tag).children for tag in SECTIONS}
        self.things = [thing for things in self.sections.values() for thing in things]
        self.with_parts = [node for thing in self.things for node in (thing, *thing.parts)]
        self.by_id: dict[str, list[Node]] = {}
        for node in self.with_parts:
            self.by_id.setdefault(node["ID"], []).append(node)

    @property
    def is_prefab(self) -> bool:
        return self.root.tag == "PREFAB"

    @property
    def is_vehicle(self) -> bool:
        return self.template in PRICES.vehicles

    @cached_property
    def doubt(self) -> str:
        """Why no cost in this file can be verified, if that is so."""
        if any(child.tag == "TEMPLATE" for child in self.root.children):
            return "the file carries its own template, which can change any price"
        if not self.template:
            return "the file does not say which edition it is for"
        if "6E" not in self.template and self.template.startswith("builtIn."):
            return "the file is for the fifth edition"
        if self.template not in (*PRICES.people, *PRICES.vehicles):
            return f"the prices in the template {shortened(self.template)} are not known"
        if any(node.xmlid == "AUTOMATON" and node.option.startswith("NOSTUN") for node in self.with_parts):
            return "an automaton that takes no STUN pays other prices"
        return ""

    @cached_property
    def enhanced(self) -> dict[str, str]:
        """The skills that an enhancer makes cheaper, each with the enhancer's name."""
        enhancers = PRICES.skills.enhancers
        own = (*self.sections["SKILLS"], *self.sections["PERKS"])
        return {enhancers[node.xmlid]: node.title for node in own if node.xmlid in enhancers}

    @cached_property
    def _sharpened(self) -> dict[str, set[str]]:
        groups: dict[str, set[str]] = {}
        for node in self.with_parts:
            for group in (node.option, *(adder.xmlid for adder in node.adders)):
                groups.setdefault(group, set()).add(node.xmlid)
        return groups

    def group_has(self, group: str, trait: str) -> bool:
        """Whether every sense in a group has a trait, by nature or because it was bought for the group."""
        given = PRICES.senses.groups.get(group, ())
        return trait in given or any(trait in self._sharpened.get(scope, ()) for scope in (group, "ALL"))

    def find(self, id: str) -> Node | None:
        found = self.by_id.get(id, []) if id else []
        if len(found) > 1:
            raise Unmodelled(f"more than one thing in the file has the id {shortened(id, 20)}")
        return found[0] if found else None

    def framework_of(self, thing: Node) -> Node | None:
        """The Multipower or Variable Power Pool that a thing cannot be used without."""
        found = self.by_id.get(thing["PARENTID"], []) if thing["PARENTID"] else []
        is_one = len(found) == 1 and found[0].tag in POOLED and thing.tag not in POOLED
        return found[0] if is_one else None
