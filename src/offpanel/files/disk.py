"""Reading a file that the user names."""

from os import PathLike
from pathlib import Path

from offpanel.core.refusal import Refusal
from offpanel.core.upload import MOST_BYTES, Upload


def read_file(path: str | PathLike[str]) -> Upload:
    """A file, ready to hand to a command."""
    try:
        with Path(path).open("rb") as file:
            return Upload(Path(path).name, file.read(MOST_BYTES + 1))
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}. Check its name and folder.") from None
