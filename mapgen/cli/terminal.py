"""Keeping users' text harmless on a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """The text with control characters spelled out, so that none acts as an escape code."""
    return _CONTROL.sub(lambda match: ascii(match.group())[1:-1], text)
