"""The presets that come with mapgen."""

import os
from pathlib import Path

from mapgen.documents.checking import shown
from mapgen.errors import InputError, did_you_mean

_PACKAGE = Path(__file__).resolve().parents[2]


def presets() -> dict[str, Path]:
    """By name. A wheel holds them inside the package; a checkout, beside it."""
    packed = _PACKAGE / "_shipped" / "presets"
    folder = packed if packed.is_dir() else _PACKAGE.parent / "presets"
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def summary(path: Path) -> str:
    """A shipped preset's opening comment."""
    return path.read_text(encoding="utf-8").partition("\n")[0].removeprefix("#").strip()


def find_preset(name: str, folder: Path = Path()) -> Path:
    """A file, or else the shipped preset of that name."""
    shipped = presets()
    # os.path.isfile answers False, where Path.is_file raises, for a name that is too long.
    if os.path.isfile(folder / name):  # noqa: PTH113
        return folder / name
    if name.casefold() in shipped:
        return shipped[name.casefold()]
    for path in (folder / f"{name}.yaml", folder / f"{name}.yml"):
        if os.path.isfile(path):  # noqa: PTH113
            return path
    raise InputError(
        f"there is no preset file or shipped preset {shown(name)}. "
        f"Shipped: {', '.join(shipped)}.{did_you_mean(Path(name).stem, shipped)}"
    )
