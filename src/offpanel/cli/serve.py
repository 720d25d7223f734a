"""`offpanel serve`."""

from contextlib import suppress
from threading import Thread

import click

from offpanel.campaign.campaign import Campaign
from offpanel.cli.console import Console, NoCampaign, as_json
from offpanel.core.refusal import Refusal

PORT = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="8616 if left out")
SHARE = click.option("--share", is_flag=True, help="Let phones on this network in, each by its own link")
NO_BROWSER = click.option("--no-browser", is_flag=True, help="Only print the link")


@click.command(epilog="\b\nExamples:\n  offpanel serve --share")
@PORT
@SHARE
@NO_BROWSER
@click.pass_context
def serve(ctx: click.Context, port: int | None, share: bool, no_browser: bool) -> None:
    """Open the web app. With no campaign at hand, its first page starts or reopens one."""
    console, campaign = Console(ctx), None
    with suppress(NoCampaign):
        campaign = Campaign(console.path())
    run(console, campaign, port, share=share, browser=not no_browser)


def run(console: Console, campaign: Campaign | None, port: int | None, *, share: bool, browser: bool) -> None:
    import webbrowser

    from offpanel.web.home import Home
    from offpanel.web.host import Host
    from offpanel.web.server import Server, listen

    if console.player is not None:
        raise Refusal("The web app gives each player a link of their own. Leave out --as.")
    with listen(port, share=share) as listener:
        host = Host(Home(), campaign, share=share)
        server = Server(host, listener)
        link = server.link(host.home.new_key())
        players = "The Players page has their links." if share else "To let phones in, open the Players page."
        told = f"The game master's link: {link}\nKeep it to yourself. {players} Ctrl+C stops Offpanel."
        click.echo(as_json({"link": link}) if console.json else told)
        if browser:
            Thread(target=webbrowser.open, args=[link], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()
