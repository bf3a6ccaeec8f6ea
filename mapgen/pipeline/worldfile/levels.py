"""A plane's height field as one line of text: its bytes, deflated, in Base64."""

import base64
import zlib

import numpy as np
from numpy.typing import NDArray


def packed(levels: NDArray[np.int8]) -> str:
    return base64.b64encode(zlib.compress(levels.tobytes())).decode("ascii")


def unpacked(text: str, columns: int, rows: int) -> NDArray[np.int8]:
    """Raises a ValueError unless the text holds exactly that many cells."""
    try:
        # One byte more than is right shows that there are too many, without unpacking them all.
        content = zlib.decompressobj().decompress(base64.b64decode(text), columns * rows + 1)
    except (ValueError, zlib.error):
        raise ValueError("the heights are damaged") from None
    if len(content) != columns * rows:
        raise ValueError(f"the heights are not {columns} by {rows} cells")
    return np.frombuffer(content, dtype=np.int8).reshape(rows, columns)
