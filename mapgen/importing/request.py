"""What is asked of an import."""

from collections.abc import Sequence
from dataclasses import dataclass

from mapgen.dominions.masks import Edition
from mapgen.pipeline.presets.layers import Override, PresetSource
from mapgen.pipeline.presets.registry import Plugin


@dataclass(frozen=True)
class Request:
    players: int | None = None
    """Seat this many, in place of the map's own starts."""
    lobby: PresetSource | None = None
    """Or the players of this preset, by its rules of fairness."""
    ignore_nostart: bool = False
    balance: bool = False
    repair: bool = False
    repaint: bool = False
    seed: int | None = None
    game: Edition | None = None
    """The game that the map is of, where its file does not tell. An override converts it."""
    overrides: Sequence[Override] = ()
    """As with --set."""
    plugins: Sequence[Plugin] = ()

    @property
    def seats(self) -> bool:
        return self.players is not None or self.lobby is not None
