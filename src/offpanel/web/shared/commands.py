"""Every command, each with the form that its declaration gives."""

from offpanel.campaign.access import Forbidden
from offpanel.commands import catalog
from offpanel.core.params import params
from offpanel.core.records import Character
from offpanel.core.text import folded, labelled
from offpanel.web.openapi import keys_of
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit
from offpanel.web.wording import summary_of


@page("More", icon="more", order=1000)
def more(visit: Visit) -> Context:
    wanted = folded(visit.query.get("find", ""))
    topics = {
        topic: [
            command
            for command in commands
            if visit.may(command.command_name())
            and wanted in folded(f"{labelled(command.command_name())} {summary_of(command)} {topic}")
        ]
        for topic, commands in catalog.topics(visit.system.name).items()
    }
    return {"topics": {topic: commands for topic, commands in topics.items() if commands}}


@page("Action")
def do(visit: Visit) -> Context:
    """/do/NAME, with any fields filled in from the address."""
    name = visit.path.strip("/").partition("/")[2]
    if not visit.may(name):
        raise Forbidden(f"That is for the {visit.system.game_master} to do.")
    command, start = visit.command(name), dict(visit.values)
    about = next((param for param in params(command) if param.names is Character and param.positional), None)
    if about and "hero" in start:
        start.setdefault(about.field, start["hero"])
    return {"title": labelled(name), "name": name, "command": command, "start": start}


@page("API")
def api(visit: Visit) -> Context:
    return {"topics": catalog.topics(visit.system.name), "keys_of": keys_of, "params": params}
