"""Bringing files in, and taking the campaign out."""

from offpanel.campaign.backups import backup_folder
from offpanel.web.pages import Context, page
from offpanel.web.visit import Visit


@page("Files", icon="files", order=85)
def files(visit: Visit) -> Context:
    campaign = visit.host.campaign
    return {"backups": backup_folder(campaign.path) if campaign and visit.owner else None}
