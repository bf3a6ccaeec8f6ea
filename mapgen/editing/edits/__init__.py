"""The edits that a user can make. `applying.apply_edit` checks one and adds what must follow."""

from typing import Any

from mapgen.documents.checking import checked, unknown
from mapgen.editing.edits.base import Edit
from mapgen.editing.edits.borders import Flip, SetBorder, UnpinBorder
from mapgen.editing.edits.contents import MoveStart, Rename, SetDefenders, SetMarks, SetThrone
from mapgen.editing.edits.land import MoveCentre, Paint, SetSize, SetTerrain, Unpin
from mapgen.editing.edits.places import (
    FreeLabel,
    MakeCapital,
    MoveLabel,
    MoveTown,
    PaintCountry,
    RenamePlace,
    SetColour,
)
from mapgen.editing.edits.whole_map import Relax, RenameMap, SetTheme, SetWorkshop
from mapgen.errors import InputError

_KINDS: list[type[Edit]] = [
    *(SetTerrain, Paint, SetSize, MoveCentre, Unpin),
    *(Rename, MoveStart, SetThrone, SetMarks, SetDefenders),
    *(SetBorder, UnpinBorder, Flip),
    *(RenamePlace, FreeLabel, MoveLabel, MoveTown, MakeCapital, SetColour, PaintCountry),
    *(RenameMap, SetTheme, SetWorkshop, Relax),
]
_EDITS = {kind.model_fields["edit"].default: kind for kind in _KINDS}


def parse_edit(data: Any) -> Edit:
    """From plain data such as {"edit": "size", "province": 3, "size": "large"}."""
    name = data.get("edit") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in _EDITS:
        raise InputError(unknown("edit", name, list(_EDITS)))
    return checked(_EDITS[name], data, lambda path: "This edit")
