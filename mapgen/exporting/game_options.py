"""The options of an export for Dominions, and which of them suit a world."""

from typing import Literal

from pydantic import Field

from mapgen.dominions import limits
from mapgen.errors import OptionError, Remedy
from mapgen.model.stage import Options
from mapgen.model.world import World


class DominionsOptions(Options):
    image: Literal["tga", "d6m"] = "tga"
    """A painted image, or (Dominions 6) the relief from which the game paints the map itself."""
    looks: Literal["summer", "winter", "all"] = "winter"
    """The images to paint: summer alone, winter too, or (Dominions 6) every terrain's as well."""
    title: str | None = Field(None, max_length=limits.MAX_TITLE)
    """The title in the game's list of maps; the map's name by default."""
    description: str | None = Field(None, max_length=limits.MAX_DESCRIPTION)
    """Shown when the map is picked, before the line that tells how to set the game up."""
    reveal: bool = True
    """In Dominions 6, show the whole picture from the first turn."""
    game_caves: bool = False
    """Let Dominions 6 dig its own random caves under the surface. Fairness cannot count them."""
    exclusive_starts: bool = False
    """Forbid starting anywhere but on the marked starts, which leaves no room for extra players."""
    ascension_points: int | None = Field(None, ge=1, le=600)
    """The throne points that win the game; by default the host decides."""
    site_frequency: int | None = Field(None, ge=0, le=100)
    """How common magic sites are; by default the host decides."""
    sail_distance: int | None = Field(None, ge=1, le=10)
    """The sea provinces that sailors may cross; the game's default is 2."""


def check_options(world: World, options: DominionsOptions) -> None:
    if world.game == "none":
        raise OptionError(
            "",
            "a map for no game has no game files",
            Remedy("Choose others", "export: [svg, png, geojson]"),
        )
    if world.game == "dom5" and options.image == "d6m":
        raise OptionError("image", "d6m needs Dominions 6; Dominions 5 takes only tga")
    if world.origin and not world.origin.repainted and options.image == "d6m":
        raise OptionError(
            "image", "an imported map keeps its own pictures", Remedy("Paint new ones", "--repaint")
        )
    if world.origin and options.game_caves:
        raise OptionError("game_caves", "an imported map keeps what its author chose")
    if world.game == "dom5" and options.game_caves:
        raise OptionError("game_caves", "this needs Dominions 6; Dominions 5 has one plane")
    if world.game == "dom5" and options.looks == "all":
        raise OptionError("looks", "all needs Dominions 6; Dominions 5 takes summer or winter")
