"""Text files, however an editor saved them."""

import codecs
from pathlib import Path

from mapgen.errors import InputError

MEGABYTE = 1024 * 1024

# UTF-32 first: its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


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
    encoding = _encoding(content)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise InputError(f"{source} is damaged: it is not valid {encoding} text") from error
        text = content.decode("cp1252", errors="replace")
    if "\0" in text:
        raise InputError(f"{source} is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    head = content[:200]
    for zeros, others, encoding in ((1, 0, "utf-16-le"), (0, 1, "utf-16-be")):
        if head[zeros::2].count(0) > len(head) / 3 and 0 not in head[others::2]:
            return encoding
    return "utf-8"
