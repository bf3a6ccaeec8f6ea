"""The picture to show players: the map with its names, numbers, starts, thrones and legend."""

from io import BytesIO

from PIL import Image

from mapgen.art.painters.raster import artwork
from mapgen.art.preview import framing
from mapgen.art.preview.legend import legend, stamp, start_badge, throne_badge
from mapgen.art.preview.names import Names
from mapgen.art.preview.own_art import LONGEST_SIDE, OwnArt
from mapgen.art.scene.description import Sprite, figure_of
from mapgen.art.scene.palette import Palette
from mapgen.dominions.nations import GAME_TITLES
from mapgen.dominions.numbering import running_numbers
from mapgen.model.depths import lower_plane_name
from mapgen.model.imported.plane import ImportedPlane
from mapgen.model.plane import Plane
from mapgen.model.world import World

_PITCH, _CAVE_PITCH = 128, 160  # enough for a name to fit in its province
_TEXT_SIZE = 14
_NARROWEST = 560  # for the title


def preview(world: World, plane: Plane, secrets: bool = True) -> Image.Image:
    """Without `secrets` nothing in it depends on where the starts and thrones are."""
    view = view_of(plane, secrets)
    art = _own_art(world, plane) or artwork(world, plane)
    picture = art.picture.copy() if isinstance(art, OwnArt) else view.of(art.summer)
    palette = Palette(art.theme)
    names = Names(world, art, view, _TEXT_SIZE, running_numbers(world), secrets)
    for province in filter(names.has_badge, plane.provinces):
        badge = Sprite(throne_badge if province.start is None else start_badge, 0)
        x, y = view.place(province.centre)
        stamp(picture, figure_of(badge), (x, y), 1, palette)
    names.write_on(picture)
    width = max(picture.width, _NARROWEST) if plane.underground else picture.width
    strip = legend(art, _title(world, plane, secrets), width, secrets)
    image = Image.new("RGB", (width, picture.height + strip.height), palette.rgb("wall"))
    image.paste(picture, ((width - picture.width) // 2, 0))
    image.paste(strip, (0, picture.height))
    return image


def _own_art(world: World, plane: Plane) -> OwnArt | None:
    if isinstance(plane, ImportedPlane) and world.origin and not world.origin.repainted:
        return OwnArt(world, plane, view_of(plane).size)
    return None


def view_of(plane: Plane, secrets: bool = True) -> framing.View:
    if isinstance(plane, ImportedPlane):  # as its author framed it
        return framing.whole(
            plane, min(_PITCH / plane.pitch, LONGEST_SIDE / max(plane.torus.size), 1)
        )
    if plane.underground:
        return framing.round_the_caves(plane, min(_CAVE_PITCH / plane.pitch, 1))
    frame = framing.round_the_rings if secrets else framing.whole
    return frame(plane, min(_PITCH / plane.pitch, 1))


def _title(world: World, plane: Plane, secrets: bool) -> str:
    title = world.title or world.name
    if plane.underground:
        title += f", the {lower_plane_name(world.planes.index(plane))}"
    facts = [
        title,
        f"{len(world.players)} players" if world.players else None,
        f"{world.province_count} provinces",
        GAME_TITLES.get(world.origin.game if world.origin else world.game),
    ]
    if secrets and not world.origin:  # with the seed, anyone could build the map again and look
        facts.append(f"seed {world.seed}")
    return "  ·  ".join(filter(None, facts))


def notebook_picture(world: World) -> bytes:
    picture = BytesIO()
    preview(world, world.surface).save(picture, "PNG", compress_level=1)
    return picture.getvalue()
