"""The options of the `free` layout, what they ask of the land, and which cannot be met."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, field_serializer

from mapgen.dominions.limits import MAX_PROVINCES
from mapgen.errors import InputError, OptionError
from mapgen.geography.cell_grid import MIN_PITCH
from mapgen.geography.land.inputs.drawings import SeaTone
from mapgen.geography.land.inputs.pictures import MOST_ASPECT
from mapgen.geography.land.inputs.sketches import Sketch, read_heightmap, read_sketch
from mapgen.geography.land.shapes import Shape, margin_share
from mapgen.geography.land.spec import WATER_TOLERANCE, LandSpec
from mapgen.layouts.caves import CaveOptions, check_caves, surface_players, surface_shares
from mapgen.model import invariants
from mapgen.model.kinds import Realm
from mapgen.model.rules import USUAL_RING
from mapgen.model.world import World

Side = Annotated[int, Field(ge=256, le=invariants.MAX_SIDE)]

_LEAST_WATER_ROUND, _LEAST_WATER_BETWEEN = 0.15, 0.35
_WITHOUT_PLAYERS, _LEAST_TOTAL = 300, 24
_USUAL_EACH, _LEAST_EACH = 16, 9
_LONG, _FEWEST_ROUND_A_TUBE = 2, 3.5  # in widths, and in provinces of land
_LEAST_AREA = 13  # in provinces of land; one player above and the rest in caves can have less


class FreeOptions(CaveOptions):
    shape: Literal[Shape, "auto"] = "wilds"
    """The kind of world; a sketch takes its place. With auto, continents, but wilds for a duel."""
    provinces: int = Field(_USUAL_EACH, ge=_LEAST_EACH, le=144)
    """Provinces of land for each player. The sea comes on top."""
    total: int | None = Field(None, ge=_LEAST_TOTAL, le=invariants.MAX_PROVINCES)
    """Provinces of land and sea in all, in place of `provinces`. Without players it is 300."""
    size: tuple[Side, Side] | None = None
    """The picture's width and height in pixels. By default they follow from `pitch`.
    A sketch or heightmap keeps its proportions, and is made as large as fits within them."""
    pitch: int = Field(140, ge=MIN_PITCH, le=512)
    """Pixels across a province of land. It shrinks to keep each side of the picture within 4096."""
    water: float | None = Field(None, ge=0.05, le=0.75)
    """The share of the picture that is sea. Each shape has its own default."""
    landmasses: Literal["auto", "joined", "separate"] = "auto"
    """Whether necks join the land. With auto they do, but not on a sketch or without players."""
    continents: int | None = Field(None, ge=2, le=100)
    """How many landmasses the shapes `continents` and `archipelago` have."""
    sketch: str | None = Field(None, min_length=1)
    """The path of a picture or of GeoJSON coasts to follow, from the preset's folder."""
    heightmap: str | None = Field(None, min_length=1)
    """The path of a grey picture in 8 or 16 bits, whose brightness is the land's height."""
    sea_level: float | None = Field(None, ge=0, lt=1)
    """The grey of a heightmap's shore, as a share of white. It is needed unless that is evident."""
    sketch_sea: SeaTone = "auto"
    """Which is the sea in a black and white sketch. With auto, the one all round its edge."""
    thrones: int = Field(1, ge=0)
    """Throne sites for each player."""
    allies: int | None = Field(None, ge=3, le=8)
    """Moves from each capital to its nearest ally's; by default as many as to a rival's."""

    @field_serializer("sketch", "heightmap")
    def _without_its_folder(self, path: str | None) -> str | None:
        """A world is shared with others, who need not learn the host's folders."""
        return path and Path(path).name

    def shape_for(self, world: World) -> Shape:
        """Two continents would leave a duel only their necks to fight over."""
        if self.shape != "auto":
            return self.shape
        return "wilds" if len(world.players) == 2 else "continents"


def land_spec(world: World, options: FreeOptions) -> LandSpec:
    sketch = _sketch(options)
    realms = {index: world.players[index].realm for index in surface_players(world, options)}
    sea_players = [index for index, realm in realms.items() if realm == Realm.SEA]
    is_joined = bool(world.players) and not sketch
    spec = LandSpec(
        options.shape_for(world),
        sketch,
        world.wraps,
        asked_water=options.water,
        each=options.provinces,
        land_players=max(surface_shares(world, options) - len(sea_players), bool(world.players)),
        most=MAX_PROVINCES[world.game] - check_caves(world, options, options.provinces),
        pitch=options.pitch,
        total=options.total or (None if world.players else _WITHOUT_PLAYERS),
        size=_fitted(options.size, sketch),
        landmasses=options.continents,
        joined=is_joined if options.landmasses == "auto" else options.landmasses == "joined",
        players=list(realms),
        sea_groups=[sea_players] if sea_players else [],
        island_players=[index for index, realm in realms.items() if realm == Realm.ISLAND],
        ring=world.rules.ring or USUAL_RING,
    )
    if spec.has_ocean or world.rules.sea_nations == "together":
        return spec
    return replace(spec, sea_groups=[[player] for player in sea_players])


def _fitted(size: tuple[int, int] | None, sketch: Sketch | None) -> tuple[int, int] | None:
    """The largest picture within `size` that does not visibly stretch the sketch."""
    if not size or not sketch:
        return size
    width, height = size
    if math.isclose(width / height, sketch.aspect, rel_tol=0.01):
        return size
    return min(width, round(height * sketch.aspect)), min(height, round(width / sketch.aspect))


def _sketch(options: FreeOptions) -> Sketch | None:
    if options.sketch and options.heightmap:
        raise OptionError("heightmap", "give a sketch or a heightmap, not both")
    if not (path := options.sketch or options.heightmap):
        if options.sea_level is not None:
            raise OptionError("sea_level", "this needs a heightmap. For a shape, set 'water'")
        return None
    try:
        if options.heightmap:
            return read_heightmap(Path(path), options.sea_level)
        sketch = read_sketch(Path(path), options.sketch_sea, options.sea_level)
    except InputError as error:
        raise OptionError("sketch" if options.sketch else "heightmap", str(error)) from error
    if sketch.doubt:
        raise OptionError("sketch", sketch.doubt)
    return sketch


def check_free(world: World, options: FreeOptions) -> None:
    spec = land_spec(world, options)
    _refuse_what_would_be_ignored(world, options)
    _check_counts(world, options, spec)
    _check_width(options, spec)
    if spec.size:
        _check_size(spec.size, spec)
    if options.allies and (not world.players or world.players[0].team is None):
        raise OptionError("allies", "this needs players in teams")
    has_several = not spec.sketch and spec.shape in ("continents", "archipelago")
    advice = "only the shapes continents and archipelago have several"
    if options.continents and not has_several:
        raise OptionError("continents", advice)
    if options.landmasses == "separate" and world.players and not (has_several or spec.sketch):
        raise OptionError("landmasses", advice)
    _check_water(spec, has_several)
    if options.continents and options.continents > spec.land / _LEAST_EACH:
        raise OptionError("continents", f"there is land for at most {int(spec.land / _LEAST_EACH)}")
    if options.continents and not spec.joined:
        _check_sharing(spec.land_players, options.continents)


def _check_water(spec: LandSpec, has_several: bool) -> None:
    advice = "For less, choose the shape wilds or inland_sea"
    if has_several and spec.water < _LEAST_WATER_BETWEEN:
        message = f"parting landmasses takes at least {_LEAST_WATER_BETWEEN:.0%}. {advice}"
        raise OptionError("water", message)
    has_no_margin = spec.water + WATER_TOLERANCE < margin_share(spec.area, spec.aspect)
    if spec.has_ocean and has_no_margin and spec.water < _LEAST_WATER_ROUND:
        message = f"the ocean round so small a continent takes {_LEAST_WATER_ROUND:.0%}. {advice}"
        raise OptionError("water", message)


def _check_sharing(players: int, landmasses: int) -> None:
    """Separate landmasses may differ by a player, if that leaves nobody alone on one."""
    if players % landmasses and players < 2 * landmasses:
        fault = "a landmass empty" if players < landmasses else "only some without a neighbour"
        raise OptionError(
            "continents",
            f"{players} players cannot be shared equally among {landmasses}, which would leave "
            f"{fault}. Ask for another number, or for 'landmasses: joined'",
        )


def _refuse_what_would_be_ignored(world: World, options: FreeOptions) -> None:
    if options.provinces != _USUAL_EACH and (options.total or not world.players):
        cause = "'total' takes its place" if world.players else "the map has no players"
        advice = "Set 'total' to the number in all"
        raise OptionError("provinces", f"this is for each player, and {cause}. {advice}")
    if (options.sketch or options.heightmap) and options.water:
        raise OptionError("water", "a sketch has as much water as was drawn")


def _check_counts(world: World, options: FreeOptions, spec: LandSpec) -> None:
    key, limit = "total" if options.total else "provinces", MAX_PROVINCES[world.game]
    if spec.fewest > spec.most:
        total = spec.fewest + limit - spec.most
        message = f"the map would need {total} provinces, and {world.game} takes {limit}"
        raise OptionError(key, message)
    if not spec.land_players:
        return
    each = spec.land_each
    if each < _LEAST_EACH:
        raise OptionError(key, f"each player would have {each} of land, and needs {_LEAST_EACH}")
    if spec.area < _LEAST_AREA:
        raise OptionError(key, f"so small a surface cannot be cut; ask for {_LEAST_AREA} or more")
    if options.thrones > (free := max(each - 1 - spec.ring, 0)):
        raise OptionError(
            "thrones",
            f"a player has {free} provinces outside the capital's ring, so at most {free} "
            "thrones. Ask for fewer, or for more provinces",
        )


def _check_width(options: FreeOptions, spec: LandSpec) -> None:
    """Round too short a seam, two provinces would meet twice."""
    length = max(spec.aspect, 1 / spec.aspect)
    is_a_tube = length > _LONG and spec.wraps[spec.aspect > 1]
    provinces = min(spec.area, spec.total or math.inf)
    if is_a_tube and math.sqrt(provinces / length) < _FEWEST_ROUND_A_TUBE:
        message = "so narrow a map cannot wrap across. Ask for more provinces, or change 'wrap'"
        raise OptionError("size" if options.size else "sketch", message)


def _check_size(size: tuple[int, int], spec: LandSpec) -> None:
    if problem := invariants.size_problem(*size):
        cause = "with the sketch's proportions, " if spec.sketch else ""
        raise OptionError("size", cause + problem)
    if max(size) > MOST_ASPECT * min(size):
        raise OptionError("size", f"a map is at most {MOST_ASPECT} times as long as it is wide")
    if spec.shortfall > 1:
        least = [math.ceil(side * spec.shortfall) for side in size]
        raise OptionError("size", f"so many provinces need at least {least} pixels")
