"""The picture to show players: the map with its names, numbers, starts, thrones and legend."""

from PIL import Image

from mapgen.art.labels import Box, place
from mapgen.art.legend import START, legend, stamp, start_badge, throne_badge
from mapgen.art.lettering import lettered, text_width
from mapgen.art.palette import Palette
from mapgen.art.raster import summer
from mapgen.art.scene import Sprite, figure_of
from mapgen.art.theme import load_theme
from mapgen.dominions.numbering import numbers
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus
from mapgen.model.world import World

_PITCH = 128  # enough for a name to fit in its province
_NAME_SIZE, _NATION_SIZE, _BADGE = 13, 16, 28
_LONGEST_TEXT = 40


def preview(world: World, plane: Plane) -> Image.Image:
    palette, painted = Palette(load_theme(world.theme)), summer(world, plane)
    scale = min(_PITCH / plane.pitch, 1)
    size = (round(painted.width * scale), round(painted.height * scale))
    strip = legend(plane, palette, _title(world, plane), size[0])
    image = Image.new("RGB", (size[0], size[1] + strip.height))
    image.paste(painted.resize(size, Image.Resampling.HAMMING))
    for province in plane.provinces:
        if _has_badge(province):
            badge = Sprite(throne_badge if province.start is None else start_badge, 0)
            stamp(image, figure_of(badge), (province.x * scale, province.y * scale), 1, palette)
    for label, box in placed_labels(world, plane, palette, Torus(*size)):
        image.paste(label, (round(box.x - box.width / 2), round(box.y - box.height / 2)), label)
    image.paste(strip, (0, size[1]))
    return image


def _title(world: World, plane: Plane) -> str:
    game = "Dominions 5" if world.game == "dom5" else "Dominions 6"
    facts = [
        f"{len(world.players)} players",
        f"{len(plane.provinces)} provinces",
        game,
        f"seed {world.seed}",
    ]
    return "  ·  ".join([world.name + (", the caves" if plane.underground else ""), *facts])


def _has_badge(province: Province) -> bool:
    return province.start is not None or province.throne


def placed_labels(
    world: World, plane: Plane, palette: Palette, frame: Torus
) -> list[tuple[Image.Image, Box]]:
    """Each province's label and its place in a picture of the frame's size."""
    scale, number_of = frame.width / plane.torus.width, numbers(plane)
    # Starts choose first, then thrones.
    provinces = sorted(plane.provinces, key=lambda each: (each.start is None, not each.throne))
    labels = [
        _label(world, each, number_of[each.id], palette, plane.pitch * scale) for each in provinces
    ]
    wanted, badges = [], []
    for province, label in zip(provinces, labels, strict=True):
        x, y = province.x * scale, province.y * scale
        if _has_badge(province):
            badges.append(Box(x, y, _BADGE, _BADGE))
            y += (_BADGE + label.height) / 2
        wanted.append(Box(x, y, *label.size))
    return list(zip(labels, place(wanted, badges, frame, 5), strict=True))


def _label(
    world: World, province: Province, number: int, palette: Palette, pitch: float
) -> Image.Image:
    ink, paper = palette.rgb("ink"), palette.rgb("paper")
    if not (province.terrain.is_land or province.terrain.is_water):
        return lettered(str(number), _NAME_SIZE - 2, palette.rgb("cave"), palette.rgb("wall"))
    lines = []
    if province.start is not None:
        player = world.players[province.start]
        nation = (player.nation or f"Player {province.start + 1}")[:_LONGEST_TEXT]
        team = "" if player.team is None else f" (team {player.team})"
        lines.append(lettered(nation + team, _NATION_SIZE, paper, palette.rgb(START)))
    rows = [str(number)]
    for word in province.name[:_LONGEST_TEXT].split():
        if text_width(f"{rows[-1]} {word}", _NAME_SIZE) < 0.8 * pitch:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    lines += [lettered(row, _NAME_SIZE, ink, paper) for row in rows]
    if province.gate is not None:
        lines.append(lettered(f"gate {province.gate}", _NAME_SIZE, ink, palette.rgb("gate")))
    return _stacked(lines)


def _stacked(lines: list[Image.Image]) -> Image.Image:
    overlap = 9  # each line has clear margins
    width = max(line.width for line in lines)
    block = Image.new("RGBA", (width, sum(line.height - overlap for line in lines) + overlap))
    top = 0
    for line in lines:
        block.alpha_composite(line, ((width - line.width) // 2, top))
        top += line.height - overlap
    return block
