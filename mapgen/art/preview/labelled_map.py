"""The map with a title and a legend: in full for the host, and without its secrets for players."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

from PIL import Image

from mapgen.art.painters.raster import artwork, game_artwork
from mapgen.art.preview import framing
from mapgen.art.preview.legend import (
    land_legend,
    legend,
    stamp,
    start_badge,
    start_colour,
    throne_badge,
)
from mapgen.art.preview.lobby import land
from mapgen.art.preview.names import Names
from mapgen.art.preview.own_art import LONGEST_SIDE, OwnArt, shows_own_art
from mapgen.art.scene.palette import Palette
from mapgen.dominions.nations import GAME_TITLES
from mapgen.dominions.numbering import province_numbers
from mapgen.model.depths import lower_plane_name
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.plane import Plane
from mapgen.model.world import World

_PITCH, _CAVE_PITCH = 128, 160  # enough for a name to fit in its province
_LOBBY_PITCH = 96  # it has no names
_TEXT_SIZE = 14
_NARROWEST = 560  # for the title


def preview(world: World, plane: Plane, secrets: bool = True) -> Image.Image:
    """Without `secrets` it marks no starts or thrones, but still shows every province."""
    view = view_of(plane)
    if not (secrets or plane.underground or isinstance(plane, ImportedPlane)):
        view = framing.shifted_at_random(plane, view.scale, world.seed)
    art = _own_art(world, plane) or (artwork if secrets else game_artwork)(world, plane)
    palette = Palette(art.theme)
    names = Names(world, art, view, _TEXT_SIZE, province_numbers(world), secrets)
    with ThreadPoolExecutor(1) as other_core:
        if isinstance(art, OwnArt):
            shrunk = other_core.submit(art.picture.copy)
        else:
            shrunk = other_core.submit(view.of, art.painted(winter=False))
        labels = names.placed()
    picture = shrunk.result()
    for province in filter(names.has_badge, plane.provinces):
        if province.start is None:
            badge = throne_badge()
        else:
            badge = start_badge(start_colour(world.players[province.start], world.players))
        x, y = view.place(province.centre)
        stamp(picture, badge, (x, y), 1, palette)
    for label, box in labels:
        picture.paste(label, (round(box.x - box.width / 2), round(box.y - box.height / 2)), label)
    width = max(picture.width, _NARROWEST) if plane.underground else picture.width
    strip = legend(world, art, _title(world, plane), width, secrets)
    return _above(picture, strip, palette)


def lobby_picture(world: World) -> Image.Image:
    """The surface without its provinces."""
    plane = world.surface
    art = _own_art(world, plane) or artwork(world, plane)
    view = framing.whole(plane, min(view_of(plane).scale, _LOBBY_PITCH / plane.pitch))
    picture = land(world, plane, view.scale)
    if picture.size != view.size:
        picture = picture.resize(view.size, Image.Resampling.HAMMING)
    strip = land_legend(art, _title(world, plane), picture.width)
    return _above(picture, strip, Palette(art.theme))


def _above(picture: Image.Image, strip: Image.Image, palette: Palette) -> Image.Image:
    width = strip.width
    image = Image.new("RGB", (width, picture.height + strip.height), palette.rgb("wall"))
    image.paste(picture, ((width - picture.width) // 2, 0))
    image.paste(strip, (0, picture.height))
    return image


def _own_art(world: World, plane: Plane) -> OwnArt | None:
    if isinstance(plane, ImportedPlane) and shows_own_art(world):
        return OwnArt(world, plane, view_of(plane).size)
    return None


def view_of(plane: Plane) -> framing.View:
    if isinstance(plane, ImportedPlane):  # as its author framed it
        return framing.whole(
            plane, min(_PITCH / plane.pitch, LONGEST_SIDE / max(plane.torus.size), 1)
        )
    if plane.underground:
        return framing.round_the_caves(plane, min(_CAVE_PITCH / plane.pitch, 1))
    return framing.round_the_rings(plane, min(_PITCH / plane.pitch, 1))


def _title(world: World, plane: Plane) -> str:
    title = world.title or world.name
    if plane.underground:
        title += f", the {lower_plane_name(world.planes.index(plane))}"
    facts = [
        title,
        f"{len(world.players)} players" if world.players else None,
        f"{world.province_count} provinces",
        GAME_TITLES.get(world.origin.game if world.origin else world.game),
    ]
    return "  ·  ".join(filter(None, facts))


def notebook_picture(world: World) -> bytes:
    picture = BytesIO()
    preview(world, world.surface).save(picture, "PNG", compress_level=1)
    return picture.getvalue()
