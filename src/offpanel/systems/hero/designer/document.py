"""A Hero Designer file as a tree of plain nodes."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec import Struct

from offpanel.core.text import shortened
from offpanel.mechanics.importing.harvest import as_name

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

NUMBER = re.compile(r"[+-]?[0-9]{1,9}(\.[0-9]{1,20}(E-?[0-9])?)?")


class Unmodelled(Exception):
    """A cost cannot be vouched for. The message says why, in words that follow "because"."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmodelled(otherwise)


class Node(Struct, frozen=True, eq=False):
    """An element: a section, a power, a modifier, an adder and so on."""

    tag: str
    attributes: dict[str, str] = {}
    children: list["Node"] = []
    text: str = ""
    """Its notes, or its own prose."""

    def __getitem__(self, attribute: str) -> str:
        return self.attributes.get(attribute, "").strip()

    @property
    def xmlid(self) -> str:
        return self["XMLID"]

    @property
    def option(self) -> str:
        return self["OPTIONID"] or self["OPTION"]

    @property
    def title(self) -> str:
        """What Hero Designer calls it."""
        return shortened(as_name(self["ALIAS"] or self["NAME"] or self.xmlid or self.tag))

    @property
    def name(self) -> str:
        """What its owner calls it."""
        return as_name(self["NAME"]) or self.title

    @property
    def base(self) -> Fraction:
        return self.number("BASECOST")

    @property
    def levels(self) -> int:
        return self.whole("LEVELS")

    @property
    def adders(self) -> list["Node"]:
        return [child for child in self.children if child.tag == "ADDER"]

    @property
    def modifiers(self) -> list["Node"]:
        return [child for child in self.children if child.tag == "MODIFIER"]

    @property
    def parts(self) -> list["Node"]:
        return [child for child in self.children if child.tag not in ("ADDER", "MODIFIER")]

    def says(self, attribute: str) -> bool:
        return self[attribute].upper().startswith("Y")

    def number(self, attribute: str, default: int = 0) -> Fraction:
        text = self[attribute] or str(default)
        if not NUMBER.fullmatch(text):
            raise Unmodelled(f'{self.title} has "{shortened(text, 20)}" for its {attribute}')
        return Fraction(text)

    def whole(self, attribute: str, default: int = 0) -> int:
        number = self.number(attribute, default)
        if number.denominator != 1:
            raise Unmodelled(f"{self.title} has a fraction for its {attribute}")
        return int(number)

    def section(self, tag: str) -> "Node":
        """The child with this tag, or an empty one."""
        return next((child for child in self.children if child.tag == tag), Node(tag))

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def node_of(element: "Element") -> Node:
    children = [node_of(child) for child in element if child.tag != "NOTES"]
    return Node(element.tag, element.attrib, children, element.findtext("NOTES") or element.text or "")
