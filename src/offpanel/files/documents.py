"""XML and JSON from elsewhere, within limits."""

import re
from io import StringIO
from typing import TYPE_CHECKING, Any, cast

import msgspec

from offpanel.core.refusal import Refusal

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MOST_DEPTH = 64
MOST_ELEMENTS = 200_000


def xml_root(text: str, file: str) -> "Element":
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, iterparse

    # The text is decoded already, and its declaration may name an encoding that it was saved out of.
    body = re.sub(r"\A\s*<\?xml[^>]*>", "", text)
    depth = count = 0
    try:
        for event, element in iterparse(StringIO(body), ("start", "end")):  # noqa: B007
            depth += 1 if event == "start" else -1
            count += event == "start"
            if depth > MOST_DEPTH or count > MOST_ELEMENTS:
                raise Refusal(
                    f"{file} is past the limit of {MOST_ELEMENTS:,} XML elements, nested {MOST_DEPTH} deep."
                )
    except DefusedXmlException:
        raise Refusal(
            f"{file} declares XML entities, which no character file needs. Save it afresh."
        ) from None
    except (ParseError, ValueError) as error:
        raise Refusal(f"{file} is damaged XML ({error}). Save it afresh.") from None
    return cast("Element", element)


def json_value(text: str, file: str) -> Any:
    too_deep = Refusal(f"{file} is past the limit of JSON nested {MOST_DEPTH} deep.")
    try:
        # Decimals stay as they were written, to be read exactly.
        value = msgspec.json.Decoder(float_hook=str).decode(text)
    except RecursionError:
        raise too_deep from None
    except (msgspec.DecodeError, ValueError) as error:
        raise Refusal(f"{file} is damaged ({error}). Export it afresh.") from None
    level = [value]
    for _ in range(MOST_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    if level:
        raise too_deep
    return value
