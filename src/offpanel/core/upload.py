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

        match = from_bytes(self.data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        if match is None:
            raise Refusal(f"{self.name} is not a text file. Save it as UTF-8 text and try again.")
        return str(match)
