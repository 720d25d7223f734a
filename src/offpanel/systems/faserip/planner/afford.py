"""When can I afford it?"""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated

from msgspec import Struct

from offpanel.core.blocks import Block, Chart, Table, Text
from offpanel.core.commands import Query
from offpanel.core.dates import spoken
from offpanel.core.params import Arg, Opt
from offpanel.core.records import Character
from offpanel.core.refusal import Refusal, unknown
from offpanel.core.reports import Report
from offpanel.core.text import counted, figure
from offpanel.systems.faserip.paying import need_points
from offpanel.systems.faserip.planner.routes import SAVING, Route, by_instalments, by_rising, by_saving
from offpanel.systems.faserip.prices import listed_as
from offpanel.systems.faserip.rules import FaseripBooks
from offpanel.systems.faserip.sheet import RP
from offpanel.systems.faserip.shop import for_sale
from offpanel.systems.faserip.wealth import means_of
from offpanel.systems.faserip.workshop.blueprints import Blueprint
from offpanel.systems.faserip.workshop.costing import cost_spread
from offpanel.systems.faserip.workshop.funding import orders_for
from offpanel.systems.faserip.workshop.records import Project

MOST_POINTS = 12


class Goal(Struct, frozen=True):
    name: str
    rp: int
    invention: bool
    """Only an invention can be paid for in instalments."""
    project: Project | None = None


class Forecast(Report, frozen=True, kw_only=True):
    name: str
    goal: str
    rp: int
    held: int
    weeks: int | None
    """The paydays until the purse holds it, by plain saving; None if it never does."""
    date: dt.date | None
    reason: str | None
    capped: bool
    routes: list[Route]

    def blocks(self) -> Iterator[Block]:
        if self.weeks == 0:
            yield Text(f"{self.name} has {figure(self.held)} RP, enough for {self.goal} now.", "good")
            return
        if self.date and self.weeks:
            when = f"on {spoken(self.date)}, after {counted(self.weeks, 'payday')}"
            yield Text(f"{self.name} will have enough for {self.goal} {when}.", "strong")
        else:
            yield Text(
                f"Saving alone does not bring {self.goal} within {self.name}'s reach. {self.reason}",
                "warning",
            )
        if others := self.routes[1:]:
            rows = [[route.way, route.when, route.reason or route.catch] for route in others]
            yield Table(["Route", "When", "Note"], rows, "Other ways")
        if chart := self._chart():
            yield chart

    def _chart(self) -> Chart | None:
        routes = [route for route in self.routes if route.weeks] or self.routes[:1]
        last = max(max(route.progress, default=0) for route in routes)
        weeks = sorted({last * point // MOST_POINTS for point in range(MOST_POINTS + 1)})
        series = {r.way: [r.after(week) for week in weeks] for r in routes}
        labels = [f"week {week}" if week else "now" for week in weeks]
        return Chart(f"RP towards {self.goal}", labels, {**series}) if last else None


class Plan(Query[Forecast], frozen=True, tag="plan"):
    """When can I afford it? The date, counting income, bills, arrears, instalments and the maximum.

    If the maximum is in the way, it compares instalments with saving up to a higher rank.

    Example: plan Volt --rp 80
    Example: plan Volt "used sports car"
    """

    hero: Annotated[str, Arg("The hero or team", names=Character)]
    goal: Annotated[str, Arg("A listed item, a saved design, or a project to pay off", choices=for_sale)] = ""
    rp: Annotated[int | None, Opt("A sum to reach instead")] = None

    def answer(self, books: FaseripBooks) -> Forecast:
        need_points(books)
        hero = books.character(self.hero)
        goal, held = self._goal(books, hero), books.balance(hero, RP)
        if hero.status != "active":
            raise Refusal(f"{hero.name} is not in play, and has no paydays. `bring-in` changes that.")
        means, price, project = means_of(books, hero), goal.rp, goal.project
        paying = project and orders_for(books, project)
        capped = means.maximum is not None and price > max(means.maximum, held) and not paying
        if capped:
            reason = f"{means.rank} Resources hold at most {figure(means.maximum or 0)} RP."
            routes = [Route(way=SAVING, reason=reason, progress={0: held})]
            routes += [by_instalments(books, hero, price, project)] if goal.invention else []
            routes.append(by_rising(books, hero, price, project))
        else:
            routes = [by_saving(books, hero, price, project)]
        saving = routes[0]
        return Forecast(
            name=hero.name,
            goal=goal.name,
            rp=goal.rp,
            held=held,
            weeks=saving.weeks,
            date=saving.date,
            reason=saving.reason,
            capped=capped,
            routes=routes,
        )

    def _goal(self, books: FaseripBooks, hero: Character) -> Goal:
        if bool(self.goal) == (self.rp is not None):
            raise Refusal("Name one goal: an item, a design, a project, or a sum with --rp.")
        if self.rp is not None:
            return Goal(f"{figure(self.rp)} RP", self.rp, invention=True)
        rules = books.rules
        projects = sorted(books.named(Project, self.goal), key=lambda project: project.owner != hero.id)
        if project := next((project for project in projects if project.owed), None):
            name = f"the {figure(project.owed)} RP owed on {project.name}"
            return Goal(name, project.owed, invention=True, project=project)
        models: list[Blueprint | Project] = [*books.named(Blueprint, self.goal), *projects]
        if model := min(models, key=lambda model: model.owner != hero.id, default=None):
            least, _, most = cost_spread(model.parts, rules)
            return Goal(f"{model.name} ({'up to ' * (least < most)}{figure(most)} RP)", most, invention=True)
        if ware := listed_as(self.goal, rules.shop):
            price = rules.shop[ware].price
        elif (ware := listed_as(self.goal, rules.homes)) and rules.homes[ware].price:
            price = rules.homes[ware].price or 0
        else:
            names = [*for_sale(rules), *(design.name for design in books.all(Blueprint))]
            raise Refusal(f"{unknown('item, design or project', self.goal, names)} For a sum, give --rp.")
        return Goal(f"the {ware} ({figure(price)} RP)", price, invention=False)
