"""Text files, however an editor saved them."""

import math
from pathlib import Path

import charset_normalizer

from mapgen.errors import InputError

MEGABYTE = 1024 * 1024

# With ASCII in the list, the library picks plausible UTF-8 without trying the rest.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, limit: int) -> str:
    """The text of a file of at most `limit` bytes, with LF line ends."""
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is {'a folder' if path.is_dir() else 'special'}, not a file")
        with path.open("rb") as file:
            content = file.read(min(path.stat().st_size, limit) + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"cannot read {path}: {error}") from error
    return decode(content, str(path), limit)


def decode(content: bytes, source: str, limit: int) -> str:
    if len(content) > limit:
        raise InputError(f"{source} is larger than the limit of {limit / MEGABYTE:g} MB")
    matches = charset_normalizer.from_bytes(
        content,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,  # any other suits prose, and refuses a short file with a few symbols
        steps=1,
        chunk_size=8192,  # in one long sample, a few odd characters do not count against UTF-8
        preemptive_behaviour=False,
    )
    # Best first. Other encodings almost never make valid UTF-8, but for UTF-16 with its zeros.
    in_utf_8 = (each for each in matches if "utf_8" in each.could_be_from_charset)
    match = matches.best() if b"\0" in content else next(in_utf_8, matches.best())
    if match is None or "\0" in (text := str(match)):
        raise InputError(f"{source} is not a text file, or is damaged. Save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
