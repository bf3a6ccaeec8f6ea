"""Bytes as one line of text: deflated, in Base64."""

import base64
import zlib


def deflated(content: bytes) -> str:
    return base64.b64encode(zlib.compress(content, 2)).decode("ascii")


def inflated(text: str, limit: int) -> bytes:
    """Raises a ValueError for damage, and for more bytes than the limit, without unpacking them."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.b64decode(text), limit + 1)
    except (ValueError, zlib.error):
        raise ValueError("the packed data is damaged") from None
    if not unpacker.eof or len(content) > limit:
        raise ValueError("the packed data is cut short or too large")
    return content
