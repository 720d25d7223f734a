"""A file that a user hands over."""

from msgspec import Struct

from offpanel.core.refusal import Refusal

MOST_BYTES = 32 * 2**20


class Upload(Struct, frozen=True):
    name: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > MOST_BYTES:
            raise Refusal(f"{self.name} is larger than the limit of {MOST_BYTES // 2**20} MB.")

    def text(self) -> str:
        from charset_normalizer import from_bytes

        # Its scores for likely prose would take a short UTF-8 file with a euro sign in it for Windows text.
        matches = from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100)
        match = min(matches, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
        if match is None or "\0" in str(match):
            raise Refusal(f"{self.name} is not a text file. Save it as UTF-8 text and try again.")
        return str(match)
