"""What the games can take, and what mapgen agrees to read."""

import re

from mapgen.errors import InputError
from mapgen.model import invariants
from mapgen.model.output import is_safe_file_name

MAX_PROVINCES = {"dom6": 1900, "dom5": 1500, "none": invariants.MAX_PROVINCES}
"""Over all planes, with a margin below what is known or reported."""
SAFE_PROVINCES_DOM5 = 1000
"""No source gives that game's limit; 1500 is only reported."""
LOADABLE_PROVINCES = {"dom6": 1988, "dom5": 1500, "dom4": 1500}
"""Beyond these, someone else's map is at fault."""
MAX_NEIGHBOURS = 20
"""Gates included. Dominions 6 drops further links without a word."""
MAX_PLANES = 8
MIN_IMAGE_SIDE = 256
SAFE_IMAGE_SIDE = 4096
NATION_IDS = range(5, 500)
"""Lower ids are independents and monsters."""
MAX_POPULATION = 50_000

MAX_NAME = 30
MAX_TITLE = 40
MAX_FREE_NAME, MAX_FREE_TITLE = 60, 200
"""Of a map for no game. The name leaves room for the endings of its files."""
MAX_PROVINCE_NAME = 30
MAX_DESCRIPTION = 500

MAX_MAP_BYTES = 64 * 1024 * 1024
MAX_PIXELS = 200_000_000
MAX_IMAGE_SIDE = 32_767
"""A .d6m holds coordinates in 16 signed bits."""

LOOKS = ("plain", "forest", "waste", "farm", "swamp", "highland", "kelp", "water")
"""The terrain images of Dominions 6, by the suffix of their file names."""

_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
RESERVED_SUFFIX = re.compile(f"_({'|'.join(('winter', 'plane', *LOOKS))})", re.IGNORECASE)


def name_problem(name: str, game: str = "dom6") -> str | None:
    """Why a map's folder and files cannot have this base name, or None if they can."""
    if game == "none":
        if len(name) <= MAX_FREE_NAME and is_safe_file_name(name):
            return None
        return f"a map's name is one that a file can have, of up to {MAX_FREE_NAME} characters"
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name):
        return (
            "a map's name starts with a letter and has only the letters A to Z, digits and _, "
            "since other names fail in multiplayer"
        )
    if len(name) > MAX_NAME:
        return f"a map's name has at most {MAX_NAME} characters, not {len(name)}"
    if reserved := RESERVED_SUFFIX.search(name):
        return (
            f"the game takes '{reserved.group()}' in a map's name for one of its own suffixes; "
            "leave out the underscore"
        )
    if _DEVICE.fullmatch(name):
        return f"Windows keeps the name '{name}' for a device"
    return None


def title_problem(title: str, game: str) -> str | None:
    most = MAX_FREE_TITLE if game == "none" else MAX_TITLE
    if len(title) > most:
        return f"a map's title has at most {most} characters, not {len(title)}"
    return None


def check_image_size(width: int, height: int, source: str) -> None:
    """Refuse a picture too large to read or write, before any memory is taken for it."""
    if width * height > MAX_PIXELS or max(width, height) > MAX_IMAGE_SIDE:
        raise InputError(
            f"{source} gives a picture of {width}x{height} pixels; the limit is "
            f"{MAX_PIXELS // 10**6} megapixels, and {MAX_IMAGE_SIDE} pixels a side"
        )
