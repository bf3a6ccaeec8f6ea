"""Edits of the border between two provinces."""

from typing import Literal

from mapgen.editing import geometry
from mapgen.editing.differences import Difference
from mapgen.editing.edits.base import ConnectionEdit
from mapgen.editing.refusals import Refusal, border_label, label
from mapgen.model.kinds import BorderKind
from mapgen.model.world import World


class SetBorder(ConnectionEdit):
    sets = ("kind",)

    edit: Literal["border"] = "border"
    kind: BorderKind

    def change(self, world: World) -> str:
        connection = self.touched(world)
        if self.kind != BorderKind.OPEN and not connection.on_land:
            raise Refusal(f"A {self.kind} needs land on both sides.")
        connection.kind = self.kind
        what = "open" if self.kind == BorderKind.OPEN else f"a {self.kind}"
        return f"The border of {border_label(connection)} is now {what}"


class UnpinBorder(ConnectionEdit):
    edit: Literal["unpin_border"] = "unpin_border"

    def change(self, world: World) -> str:
        connection = self.touched(world)
        connection.pinned = False
        return f"Rebalancing may change the border of {border_label(connection)} again"


class Flip(ConnectionEdit):
    edit: Literal["flip"] = "flip"

    def asks_for(self, difference: Difference) -> bool:
        return difference.field == "link" and difference.old is None

    def change(self, world: World) -> str:
        flipped = geometry.flip(self.plane_in(world), self.touched(world))
        flipped.pinned = True
        return f"{label(flipped.a)} now borders {label(flipped.b)}"
