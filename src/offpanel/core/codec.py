"""JSON in and out, with fractions as exact strings."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any, TypeVar, cast

import msgspec

from offpanel.core.amounts import read_number
from offpanel.core.refusal import Refusal

T = TypeVar("T")


def fraction_to_text(value: Any) -> str:
    if isinstance(value, Fraction):
        return str(value)
    raise TypeError(f"{type(value).__name__} is not a value that the books can hold")


def text_to_fraction(kind: type, value: Any) -> Fraction:
    try:
        # Through its text, so that a rules file's 0.1 is a tenth and not the nearest float.
        return Fraction(read_number(str(value)))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


encode = msgspec.json.Encoder(enc_hook=fraction_to_text).encode


def in_ascii(data: bytes) -> bytes:
    """The same JSON in ASCII, which comes through any console, pipe and editor unharmed."""
    if data.isascii():
        return data
    import json

    return re.sub(r"[^\x00-\x7f]+", lambda letters: json.dumps(letters[0])[1:-1], data.decode()).encode()


@cache
def _decoder(kind: Any) -> Callable[[Any], Any]:
    return msgspec.json.Decoder(kind, dec_hook=text_to_fraction).decode


def decode(data: bytes | str | msgspec.Raw, kind: type[T]) -> T:
    return cast("T", _decoder(cast("Any", kind))(data))


def convert(plain: Any, kind: type[T]) -> T:
    """Check plain dicts and lists against a type, and build it."""
    return msgspec.convert(plain, kind, dec_hook=text_to_fraction)


def to_plain(value: Any) -> Any:
    """The dicts and lists that `encode` would write."""
    return msgspec.to_builtins(value, enc_hook=fraction_to_text)
