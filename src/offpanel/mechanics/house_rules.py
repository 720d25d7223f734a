"""Reading and changing a campaign's rules."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Annotated, Any, Self

from msgspec import Struct
from msgspec.structs import replace

from offpanel.core.blocks import Block, Cell, Heading, Table, Text
from offpanel.core.books import AnyBooks
from offpanel.core.codec import encode
from offpanel.core.commands import Action, Query
from offpanel.core.draft import AnyDraft
from offpanel.core.params import Arg, Opt
from offpanel.core.records import CAMPAIGN, HouseRules
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import DONE, Receipt, Report
from offpanel.core.rulebook import Settings, flattened, read_toml
from offpanel.core.text import folded
from offpanel.core.upload import Upload

SWITCHES = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}


def written(value: Any) -> str:
    """A setting's value as it would be typed."""
    return value if isinstance(value, str) else encode(value).decode()


def _change_rules(books: AnyDraft, overlay: str, *, may_agree: bool = False) -> None:
    rulebook = books.system.rulebook
    before, after = (dict(flattened(rulebook.settings(text))) for text in (books.overlay, overlay))
    changed = [path for path in after | before if before.get(path) != after.get(path)]
    if not changed and not may_agree:
        raise Refusal("The rules already say that.")
    if not changed:
        books.tell("A file of house rules is read, and changes none")
    for path in changed:
        was = f" (was {written(before[path])})" if path in before else ""
        books.tell(f"House rule: {'.'.join(path)} is {written(after.get(path, 'gone'))}{was}")
    # The overlay holds every other house rule too, and undoing one of those does not change this choice.
    books.chore(partial(books.put, HouseRules(id=CAMPAIGN, overlay=overlay)))
    # Running records, such as the pace of work, follow the new rules from this moment.
    for character in books.in_play():
        books.chore(partial(books.system.tidy, books, character))


class SetRule(Action[Receipt], frozen=True, tag="set-rule"):
    """Change one setting, from now on. `rules` lists them all.

    Example: set-rule karma.lives.each 25
    """

    setting: Annotated[str, Arg("Its dotted name")]
    value: Annotated[str, Arg("A number, a word, true or false")]

    def decide(self, books: AnyDraft) -> Receipt:
        change = self._value()
        for key in reversed(self.setting.split(".")):
            change = {key: change}
        _change_rules(books, books.system.rulebook.amend(books.overlay, change))
        return DONE

    def _value(self) -> Any:
        try:
            return read_toml(f"value = {self.value}")["value"]
        except Refusal:
            return SWITCHES.get(folded(self.value), self.value)


class AdoptRules(Action[Receipt], frozen=True, tag="adopt-rules"):
    """Take on a preset or a TOML file of house rules, from now on.

    Example: adopt-rules players-book
    Example: adopt-rules --reset
    """

    preset: Annotated[str, Arg("One of the presets that `rules` lists")] = ""
    file: Annotated[Upload | None, Opt("A TOML file of settings")] = None
    reset: Annotated[bool, Opt("Drop the present house rules first")] = False
    settings: Settings = {}

    def prepare(self, books: AnyBooks) -> Self:
        if self.preset and self.file:
            raise Refusal("Give a preset or a file, one at a time.")
        if not (self.preset or self.file or self.settings or self.reset):
            raise Refusal("Name a preset, give a file, or reset the rules.")
        if self.file:
            return replace(self, file=None, settings=read_toml(self.file.text()))
        if self.preset:
            return replace(self, settings=read_toml(books.system.rulebook.preset(self.preset)))
        return self

    def decide(self, books: AnyDraft) -> Receipt:
        overlay = books.system.rulebook.amend("{}" if self.reset else books.overlay, self.settings)
        # A group's file may only spell out the usual rules, and must still start a campaign.
        _change_rules(books, overlay, may_agree=not (self.preset or self.reset))
        return DONE


class Setting(Struct, frozen=True):
    name: str
    value: Any
    default: Any
    section: str
    about: str


class RuleList(Report, frozen=True, kw_only=True):
    settings: list[Setting]
    sections: dict[str, str]
    """What each section of the rules is about."""
    presets: list[str]

    def blocks(self) -> Iterator[Block]:
        for section, settings in groupby(self.settings, key=lambda setting: setting.section):
            yield Heading(section)
            if self.sections[section]:
                yield Text(self.sections[section], "faint")
            yield _section_table(section, list(settings))
        if not self.settings:
            yield Text("There are no house rules.")
        if self.presets:
            yield Text(f"Presets: {', '.join(self.presets)}", "faint")


def _section_table(section: str, settings: list[Setting]) -> Table:
    """A list of settings or, where the section is itself a table, a grid."""
    cells = {tuple(s.name.removeprefix(f"{section}.").rsplit(".", 1)): _marked(s) for s in settings}
    if any(setting.about for setting in settings) or any(len(place) != 2 for place in cells):
        return Table((), [[s.name, _marked(s), Text(s.about, "faint")] for s in settings])
    rows, columns = (list(dict.fromkeys(names)) for names in zip(*cells, strict=True))
    grid = [[row, *(cells.get((row, column), "") for column in columns)] for row in rows]
    return Table([f"{section}.ROW.COLUMN", *columns], grid)


def _marked(setting: Setting) -> Cell:
    if setting.value == setting.default:
        return written(setting.value)
    usually = "" if setting.default is None else f"; usually {written(setting.default)}"
    return Text(f"{written(setting.value)} (house rule{usually})", "strong")


class ListRules(Query[RuleList], frozen=True, tag="rules"):
    """List the rules in force, with what each setting means.

    Example: rules karma
    Example: rules --changed
    """

    search: Annotated[str, Arg("Only settings with this in their name")] = ""
    changed: Annotated[bool, Opt("Only the house rules")] = False

    def answer(self, books: AnyBooks) -> RuleList:
        rulebook = books.system.rulebook
        about, defaults = rulebook.explanations, dict(flattened(rulebook.defaults))
        settings = []
        for path, value in flattened(rulebook.settings(books.overlay)):
            parents = (".".join(path[:depth]) for depth in range(len(path) - 1, 0, -1))
            section = next((parent for parent in parents if parent in rulebook.tables), path[0])
            name = ".".join(path)
            settings.append(Setting(name, value, defaults.get(path), section, about.get(name, "")))
        found = [setting for setting in settings if folded(self.search) in folded(setting.name)]
        if not found:
            raise unknown("setting", self.search, (setting.name for setting in settings))
        found = [setting for setting in found if not self.changed or setting.value != setting.default]
        sections = {setting.section: about.get(setting.section, "") for setting in found}
        return RuleList(settings=found, sections=sections, presets=list(rulebook.presets))
