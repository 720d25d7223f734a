"""Templates, and what they can call."""

from collections.abc import Callable
from itertools import dropwhile
from typing import Any

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from offpanel.campaign.session import writes
from offpanel.commands import catalog
from offpanel.core import dates, text
from offpanel.core.blocks import Chart, cell_lines
from offpanel.core.codec import encode
from offpanel.core.refusal import Refusal
from offpanel.core.reports import Line, Receipt, Report
from offpanel.web import forms
from offpanel.web.guest import Guest
from offpanel.web.pages import FOLDER, View, named
from offpanel.web.posted import Values, command_from, complete
from offpanel.web.visit import Visit
from offpanel.web.wording import page_for, plainly, presets, summary_of


def plotted(chart: Chart, hues: dict[str, str]) -> dict[str, Any]:
    """What the browser draws, with a hero's series in their hue. Floats are only for placing the points."""
    scale = 100 if chart.percent else 1
    series = [
        [name, [float(value * scale) for value in values], hues.get(name)]
        for name, values in chart.series.items()
    ]
    return {"style": chart.style, "percent": chart.percent, "labels": list(chart.labels), "series": series}


def initials(name: str) -> str:
    firsts = "".join(next(filter(str.isalnum, word), "") for word in name.split())
    return (firsts[:2] or name[:1]).upper()


def spoilers(receipt: Receipt) -> list[Line]:
    """A preview's secrets, and later news: the next job can give one away by starting early.

    Paydays and bills stay in sight: they are what the preview is for.
    """
    later = dropwhile(lambda line: not line.secret, [] if receipt.entry else receipt.lines)
    return [line for line in later if line.secret or not line.movements]


ENVIRONMENT = Environment(
    loader=ChoiceLoader([FileSystemLoader(FOLDER / "templates"), FileSystemLoader(FOLDER / "systems")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
ENVIRONMENT.filters |= {
    function.__name__: function
    for function in (
        *(text.figure, text.signed, text.percent, text.odds, text.counted, text.listed, dates.spoken),
        *(cell_lines, initials, plainly, plotted, spoilers),
        *(page_for, presets, summary_of, catalog.explanation),
        *(forms.digest, forms.texts, forms.control, forms.on_request, writes),
    )
}
STYLES = ENVIRONMENT.globals["STYLES"] = ("page.css", "forms.css", "pieces.css", "pages.css")
ENVIRONMENT.filters |= {"title_of": text.labelled, "kind": lambda value: type(value).__name__}
TEMPLATES = frozenset(ENVIRONMENT.list_templates(["html", "css"]))
MOST_KEPT_LINES = 2000
_LINES: dict[tuple[bytes, bool], Markup] = {}


class Widgets:
    """`ui` in a template: the macros of the files in templates/ui, and the pieces that need Python."""

    def __init__(self, visit: Guest | None) -> None:
        self._visit = visit
        self._context = {"visit": visit, "ui": self}
        for name in ("display", "fields", "forms", "journal"):
            module = ENVIRONMENT.get_template(f"ui/{name}.html").make_module(self._context)
            vars(self).update({name: macro for name, macro in vars(module).items() if name[0] != "_"})

    def render(self, template: str, **context: Any) -> Markup:
        return Markup(ENVIRONMENT.get_template(template).render(self._context | context))

    def build(self, *args: Any, **options: Any) -> forms.Form | None:
        assert self._visit
        return forms.build(self._visit, *args, **options)

    def view(self, view: View) -> Markup:
        assert isinstance(self._visit, Visit)
        return self.render(view.template, **{"title": view.title, **view.prepare(self._visit)})

    def line(self, line: Line, dated: bool = False) -> Markup:
        """A line of the journal. Most are on every open page, change after change, so they are kept."""
        draw: Callable[[Line, bool], Markup] = vars(self)["draw_line"]
        if line.secret:  # Its cover has an id, which belongs to one page.
            return draw(line, dated)
        if len(_LINES) >= MOST_KEPT_LINES:
            _LINES.clear()
        key = (encode(line), dated)
        return _LINES.get(key) or _LINES.setdefault(key, draw(line, dated))

    def cards(self, on: str) -> Markup:
        assert isinstance(self._visit, Visit)
        return Markup().join(map(self.view, self._visit.views("card", on)))

    def report(self, report: Report) -> Markup:
        """A report by its game's reports/CLASS.html if there is one, and else by its blocks."""
        shared = f"reports/{type(report).__name__}.html"
        for template in (f"{self._visit and self._visit.system.name}/{shared}", shared):
            if template in TEMPLATES:
                return self.render(template, report=report)
        blocks = list(report.blocks())
        usual = list(Receipt.blocks(report)) if isinstance(report, Receipt) else []
        # A receipt's lines are drawn as the journal's are, with their covers, and not as a table.
        if usual and blocks[: len(usual)] == usual:
            return self.render("reports/Receipt.html", report=report, rest=blocks[len(usual) :])
        return self.render("reports/any.html", blocks=blocks)

    def answer(self, name: str, values: Values) -> Markup:
        """The report of a question, for a form with these values. Until they are all there, nothing."""
        assert self._visit
        command = self._visit.command(name)
        try:
            if not complete(command, values):
                return Markup()
            return self.report(self._visit.ask(command_from(command, values, self._visit.system.name)))
        except Refusal as refusal:
            return self.render("refusal.html", message=str(refusal), gentle=True)

    def drawn_part(self, name: str, values: Values) -> Markup:
        visit = self._visit
        assert isinstance(visit, Visit)
        outer = visit.values
        visit.values = {
            field: [v for v in given if isinstance(v, str) and v] for field, given in values.items()
        }
        try:
            return self.view(named(visit.views("part"), name))
        except Refusal as refusal:
            return self.render("refusal.html", message=str(refusal), gentle=True)
        finally:
            visit.values = outer

    def stylesheet(self) -> str:
        """The address of the game's own style.css, if it has one."""
        own = f"{self._visit and self._visit.system.name}/style.css"
        return f"/styles/{own}" if own in TEMPLATES else ""
