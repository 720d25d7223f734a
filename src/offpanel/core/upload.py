"""A file that a user hands over."""

from msgspec import Struct

from offpanel.core.refusal import Refusal

MOST_BYTES = 32 * 2**20
NARROW, WIDE = ["utf_8", "utf_16", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be"]


class Upload(Struct, frozen=True):
    name: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > MOST_BYTES:
            raise Refusal(f"{self.name} is larger than the limit of {MOST_BYTES // 2**20} MB.")

    def text(self) -> str:
        from charset_normalizer import from_bytes

        wide = b"\0" in self.data
        # Its scores for likely prose would take a short UTF-8 file with a euro sign in it for Windows text.
        matches = from_bytes(self.data, cp_isolation=WIDE if wide else NARROW, threshold=100)
        # Any bytes make UTF-16 of some kind. With no byte-order mark, only the right reading is mostly ASCII.
        likely = [match for match in matches if not wide or match.bom or _is_mostly_ascii(str(match))]
        match = min(likely, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
        if match is None or "\0" in str(match):
            raise Refusal(f"{self.name} is not a text file. Save it as UTF-8 text and try again.")
        return str(match)


def _is_mostly_ascii(text: str) -> bool:
    return 2 * len(text.encode("ascii", "ignore")) > len(text)
