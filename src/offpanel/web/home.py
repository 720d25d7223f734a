"""What the app keeps in the user's own folders: the game master's keys, recent campaigns and new files."""

import re
from datetime import datetime
from itertools import chain
from pathlib import Path

import platformdirs
from msgspec import Struct

from offpanel.campaign.backups import backup_folder, data_folder
from offpanel.campaign.database import SUFFIX
from offpanel.campaign.links import hashed, new_token
from offpanel.core.refusal import Refusal

KEYS_KEPT = 50
RECENT_KEPT = 12
BACKUPS_LISTED = 10
UNSAFE_IN_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


class Backup(Struct, frozen=True, order=True):
    taken: datetime
    campaign: str
    path: Path


class Home:
    def __init__(self, data: Path | None = None, campaigns: Path | None = None) -> None:
        self.data = data or data_folder()
        self.campaigns = campaigns or platformdirs.user_documents_path() / "Offpanel"

    def new_key(self) -> str:
        """A token for this computer's owner. Those of earlier runs stay good, so an open page does too."""
        token = new_token()
        self._push("keys", hashed(token), KEYS_KEPT)
        return token

    def knows(self, token: str) -> bool:
        return bool(token) and hashed(token) in self._lines("keys")

    def remember(self, campaign: Path) -> None:
        self._push("recent", str(campaign.resolve()), RECENT_KEPT)

    def recent(self) -> list[Path]:
        """The campaigns that were opened lately, then any others in this folder or the campaigns folder."""
        others = (sorted(folder.resolve().glob(f"*{SUFFIX}")) for folder in (Path(), self.campaigns))
        paths = chain(map(Path, self._lines("recent")), *others)
        return [path for path in dict.fromkeys(paths) if path.is_file()]

    def backups(self) -> list[Backup]:
        """The latest few of each campaign that was opened lately, even one whose file has gone."""
        found = []
        for campaign in map(Path, self._lines("recent")):
            files = backup_folder(campaign).glob(f"*{SUFFIX}")
            own = (Backup(datetime.fromtimestamp(f.stat().st_mtime), campaign.stem, f) for f in files)
            found += sorted(own, reverse=True)[:BACKUPS_LISTED]
        return found

    def path_for(self, name: str) -> Path:
        """Where a new campaign of this name goes."""
        stem = " ".join(UNSAFE_IN_NAMES.sub(" ", name.removesuffix(SUFFIX)).split()).strip(". ")
        if not stem or len(stem) > 60:
            raise Refusal("Give the campaign a name of up to 60 letters, like Thursdays.")
        try:
            self.campaigns.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise _unwritable(self.campaigns, error) from None
        return self.campaigns / f"{stem}{SUFFIX}"

    def _lines(self, name: str) -> list[str]:
        file = self.data / f"{name}.txt"
        return file.read_text("utf-8", "surrogateescape").splitlines() if file.is_file() else []

    def _push(self, name: str, line: str, most: int) -> None:
        lines, draft = list(dict.fromkeys([line, *self._lines(name)]))[:most], self.data / f"{name}.new"
        try:
            self.data.mkdir(parents=True, exist_ok=True)
            draft.write_text("\n".join(lines), "utf-8", "surrogateescape")
            draft.replace(self.data / f"{name}.txt")
        except OSError as error:
            raise _unwritable(self.data, error) from None


def _unwritable(folder: Path, error: OSError) -> Refusal:
    return Refusal(f"Offpanel cannot write to {folder}: {error.strerror}. Allow that, and try again.")
