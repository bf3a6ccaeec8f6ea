"""The options that the `png` and `svg` stages and `mapgen.paint` share."""

from typing import Literal, Self

from pydantic import Field

from mapgen.model.options import Options
from mapgen.model.places import LONGEST_NAME
from mapgen.model.plane import Plane
from mapgen.model.world import World

_PROVINCE_WIDTH = 100  # in the scale bar's unit, unless the options give a distance


class AtlasOptions(Options):
    """What the `png` and `svg` stages and `paint` add to the painting."""

    view: Literal["auto", "political", "physical", "plain"] = "auto"
    """`political` tints the countries, `physical` leaves them out, and `plain` is the painting
    alone. `auto` is political where there are countries, physical on other maps for no game that
    have places, and otherwise plain."""
    region: str | None = Field(None, min_length=1)
    """Show only the country, sea, island or other region of this name, and its surroundings."""
    labels: bool | None = None
    """Mark the towns, and name them and the other places. On unless the view is plain."""
    names: bool = False
    """Write the provinces' names on it too, where there is room."""
    label_size: float = Field(1, ge=0.3, le=4)
    """Scales all lettering. Smaller letters leave room for more names."""
    borders: Literal["full", "faint", "none"] | None = None
    """The lines between provinces: on an atlas faint with `names` and none without, and
    otherwise full."""
    title: bool | str | None = None
    """`true`, `false` or a text of your own. An atlas has it and the next four by default."""
    frame: bool | None = None
    """A frame, which lies within the picture's edge."""
    compass: bool | None = None
    """A compass rose."""
    key: bool | None = None
    """A key to the towns' marks."""
    scale_bar: bool | None = None
    """A scale bar."""
    distance: float | None = Field(None, ge=1e-3, le=10**9)
    """The width of the whole map in the scale bar's unit. By default a province is 100 across."""
    unit: str = Field("km", max_length=LONGEST_NAME // 5)
    """The scale bar's unit, such as `miles` or `days' march`."""

    def per_pixel(self, plane: Plane) -> float:
        """The length of one of the plane's pixels, in the `unit`."""
        return self.distance / plane.torus.width if self.distance else _PROVINCE_WIDTH / plane.pitch

    def filled_in(self, world: World, plane: Plane) -> Self:
        """With a choice for `auto`, and for each switch that was left open."""
        view = _usual_view(world, plane) if self.view == "auto" else self.view
        # A game's map keeps its borders and gets no frame, unless someone asks for a view.
        is_atlas = view != "plain" and (world.game == "none" or self.view != "auto")
        usual = {
            "labels": view != "plain",
            "borders": "full" if not is_atlas else "faint" if self.names else "none",
            **dict.fromkeys(("title", "frame", "compass", "key", "scale_bar"), is_atlas),
        }
        unset = {key: value for key, value in usual.items() if getattr(self, key) is None}
        return self.model_copy(update={"view": view, **unset})


def _usual_view(world: World, plane: Plane) -> str:
    if plane.countries or any(each.colour for each in plane.regions):
        return "political"
    has_places = plane.regions or plane.towns or plane.rivers
    return "physical" if world.game == "none" and has_places else "plain"
