"""The preview's badges, and the key below the map."""

import colorsys
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PIL import Image

from mapgen.art.painters.lettering import text_width, write
from mapgen.art.painters.raster import Artwork
from mapgen.art.painters.stamps import stamp_of
from mapgen.art.preview.own_art import OwnArt
from mapgen.art.scene.description import Sprite, SpriteKind, drawing_of
from mapgen.art.scene.lanes import open_lanes
from mapgen.art.scene.palette import Palette, ProvinceStyle, Tint
from mapgen.art.scene.pen import Drawing, Pen, box, oval
from mapgen.art.scene.plantings import plantings_of, weather_of
from mapgen.art.scene.rivers import bridge
from mapgen.art.scene.sprites import buildings, caves, landforms
from mapgen.model.kinds import BorderKind, Climate, Size, Terrain
from mapgen.model.plane import Plane
from mapgen.model.world import Player, World

START, THRONE = "#b3261e", "#f2c12e"
# Dark enough for pale letters. The last two go only to teams of those names.
_TEAM_COLOURS = {
    "blue": "#1f4fc4",
    "orange": "#c75b00",
    "purple": "#7d22b0",
    "black": "#222222",
    "pink": "#cc2288",
    "teal": "#007c8a",
    "green": "#14702a",
    "red": START,
    "yellow": "#8f7500",
}
_FOR_ANY_TEAM = list(_TEAM_COLOURS.values())[:-2]
_GOLDEN_RATIO = 0.618
_SWATCH, _ROW, _MARGIN, _TEXT = (52, 32), 42, 16, 15


def start_colour(player: Player, players: list[Player]) -> str:
    """Allies share one, and every other team has another. A team called Red is red."""
    if player.team is None:
        return START
    names = {each.team: (each.team_name or "").lower() for each in players if each.team is not None}
    named = {team: _TEAM_COLOURS[name] for team, name in names.items() if name in _TEAM_COLOURS}
    if player.team in named:
        return named[player.team]
    spare = [colour for colour in _FOR_ANY_TEAM if colour not in named.values()]
    rank = sorted(names.keys() - named.keys()).index(player.team)
    if rank < len(spare):
        return spare[rank]
    hue = 0.1 + 0.8 * (rank * _GOLDEN_RATIO % 1)
    channels = colorsys.hsv_to_rgb(hue, 0.7, 0.4 + 0.15 * (rank % 2))
    return "#" + bytes(round(255 * each) for each in channels).hex()


def start_badge(colour: str) -> Drawing:
    """A keep on a shield."""
    pen = Pen("start")
    shield = [(-10, -11), (10, -11), (10, 2), (7, 8), (0, 13), (-7, 8), (-10, 2)]
    pen.fill([(x * 1.22, y * 1.18) for x, y in shield], Tint("paper"))
    pen.shape(shield, Tint(colour), 1.2)
    keep = [(-5.5, -7), (-3, -7), (-3, -4.5), (-1.2, -4.5), (-1.2, -7), (0, -7)]
    keep = [(0, 2), (-1.5, 3), (-1.5, 6), (-4.5, 6), (-4, -1), (-5.5, -2.5), *keep]
    pen.fill([*keep, *[(-x, y) for x, y in keep[::-1]]], Tint("paper"))
    return pen.marks


def throne_badge() -> Drawing:
    """A crown on a dark disc."""
    pen = Pen("throne")
    pen.fill(oval(0, 0, 13, 13), Tint("paper"))
    pen.fill(oval(0, 0, 11.5, 11.5), Tint("#3a2a52"))
    crown = [(-6, 5.5), (-8, -4.5), (-3.5, 0), (0, -7.5), (3.5, 0), (8, -4.5), (6, 5.5)]
    pen.fill(crown, Tint(THRONE))
    return pen.marks


def stamp(
    image: Image.Image, drawing: Drawing, at: tuple[float, float], scale: float, palette: Palette
) -> None:
    drawn = stamp_of(drawing, scale, 4)
    coloured = drawn.coloured(palette)
    image.paste(coloured, (round(at[0]) + drawn.left, round(at[1]) + drawn.top), coloured)


def _swatch(palette: Palette, ground: Tint | str, *things: tuple[Drawing, float]) -> Image.Image:
    """A patch of ground with drawings on it, each fitted to its height at a share of its width."""
    image = Image.new("RGB", _SWATCH, palette.rgb(ground))
    for drawing, across in things:
        points = np.concatenate([mark.points for mark in drawing])
        low, high = points.min(axis=0), points.max(axis=0)
        scale = min((_SWATCH[1] - 4) / (high[1] - low[1] + 1), 1)
        x, y = np.multiply(_SWATCH, (across, 0.5)) - (low + high) / 2 * scale
        stamp(image, drawing, (x, y), scale, palette)
    return image


def _band(name: str, half: float) -> Drawing:
    pen = Pen(name)
    pen.shape(box(-40, -half, 40, half), Tint(name), 1.2)
    return pen.marks


def _track() -> Drawing:
    pen = Pen("track")
    pen.fill(oval(0, 0, 6, 14), Tint("road"))
    for y in range(-12, 12, 5):
        pen.line([(0, y), (0, y + 3)], Tint("wood", -0.1), 1.8)
    return pen.marks


def _lane(pen: Pen) -> None:
    pen.line([(-18, 0), (18, 0)], Tint("paper"), 6)
    for x in (-10, 3):
        pen.line([(x, 0), (x + 7, 0)], Tint("ink"), 2.6)
    for x in (-18, 18):
        pen.fill(oval(x, 0, 4, 4), Tint("ink"))


def _ground_entries(art: Artwork, palette: Palette) -> Iterator[tuple[str, Image.Image]]:
    """Each terrain, look and climate mark that the plane shows."""
    context, looks = art.scene.context, art.theme.looks

    def swatch(terrain: Terrain, style: ProvinceStyle, sign: SpriteKind) -> Image.Image:
        pair = [
            (drawing_of(Sprite(sign, index, style)), at) for index, at in enumerate((0.3, 0.72))
        ]
        return _swatch(palette, Tint(terrain, style=style), *(pair if art.theme.sprites else ()))

    shown = {
        (style.look, each) for each, style in zip(context.terrains, context.styles, strict=True)
    }
    for look, terrain in sorted(shown, key=lambda each: (each[0], list(Terrain).index(each[1]))):
        sign = plantings_of(terrain, look, looks.get(look))[0].kinds[0]
        style = ProvinceStyle(look, sunless=art.plane.underground and terrain.is_water)
        name = terrain.replace("sea", "flooded cave") if style.sunless else terrain
        yield (look or name).replace("_", " "), swatch(terrain, style, sign)
    ground = Terrain.CAVE if art.plane.underground else Terrain.PLAINS
    for climate in Climate:
        weather = weather_of(ground, climate)
        if weather and any(style.climate == climate for style in context.styles):
            yield climate.value, swatch(ground, ProvinceStyle(climate=climate), weather.kinds[0])


def _badges(plane: Plane, players: list[Player]) -> dict[str, Drawing]:
    """Those that the plane has, by their captions."""
    starts = sorted(each.start for each in plane.provinces if each.start is not None)
    badges = {}
    for player in (players[start] for start in starts):
        caption = "start" if player.team is None else f"team {player.team_label}"
        badges[caption] = start_badge(start_colour(player, players))
    if any(each.throne for each in plane.provinces):
        badges["throne"] = throne_badge()
    return badges


def _entries(
    art: Artwork | OwnArt, palette: Palette, badges: dict[str, Drawing]
) -> list[tuple[str, Image.Image]]:
    plane = art.plane

    def drawn(kind: SpriteKind, *places: float) -> list[tuple[Drawing, float]]:
        return [(drawing_of(Sprite(kind, index)), at) for index, at in enumerate(places)]

    river = (_band("river", 4), 0.5)
    borders = {
        BorderKind.RIVER: [river],
        BorderKind.BRIDGE: [river, (bridge(np.zeros(2), np.array([0, 1.0]), 1), 0.5)],
        BorderKind.PASS: [(_track(), 0.5), *drawn(landforms.low_peak, 0.05, 1)],
        BorderKind.CLIFF: drawn(landforms.peak, 0.2, 0.85, 0.52),
        BorderKind.ROAD: [(_band("road", 2.5), 0.5)],
    }
    if not art.theme.sprites:
        borders[BorderKind.PASS] = [(_band("pass", 9), 0.5), (_track(), 0.5)]
        borders[BorderKind.CLIFF] = [(_band("cliff", 9), 0.5), (_band("snow", 4), 0.5)]
    has_towns = art.theme.sprites and not plane.underground
    marks: dict[str, tuple[SpriteKind, bool]] = {
        "gate": (caves.gate, any(each.gate is not None for each in plane.provinces)),
        "large province": (
            buildings.town,
            has_towns and any(each.size == Size.LARGE for each in plane.provinces),
        ),
    }
    on_ground: Callable[..., Image.Image] = partial(
        _swatch, palette, "cave" if plane.underground else "plains"
    )
    secrets = [(name, on_ground((badge, 0.5))) for name, badge in badges.items()]
    if isinstance(art, OwnArt):  # only the badges are ours
        return secrets
    marks["lane"] = _lane, any(not lane.ports for lane in open_lanes(plane))
    kinds = {each.kind for each in plane.connections}
    return [
        *_ground_entries(art, palette),
        *((kind.value, on_ground(*things)) for kind, things in borders.items() if kind in kinds),
        *secrets,
        *((name, on_ground(*drawn(kind, 0.5))) for name, (kind, used) in marks.items() if used),
    ]


def legend(
    world: World, art: Artwork | OwnArt, title: str, width: int, secrets: bool
) -> Image.Image:
    """A strip with the title, and a sample of everything that the plane has."""
    badges = _badges(art.plane, world.players) if secrets else {}
    return _strip(art, title, width, _entries(art, Palette(art.theme), badges))


def land_legend(art: Artwork | OwnArt, title: str, width: int) -> Image.Image:
    """A strip with the title and the terrains."""
    palette = Palette(art.theme)
    if isinstance(art, Artwork):
        return _strip(art, title, width, list(_ground_entries(art, palette)))
    shown = {province.terrain for province in art.plane.provinces}
    plain = [(each.replace("_", " "), _swatch(palette, each)) for each in Terrain if each in shown]
    return _strip(art, title, width, plain)


def _strip(
    art: Artwork | OwnArt, title: str, width: int, entries: list[tuple[str, Image.Image]]
) -> Image.Image:
    palette = Palette(art.theme)
    placed, x, y = [], _MARGIN, _ROW + 4
    for name, swatch in entries:
        needed = _SWATCH[0] + round(text_width(name, _TEXT, art.font)) + 28
        if x + needed > width and x > _MARGIN:
            x, y = _MARGIN, y + _ROW
        placed.append((name, swatch, x, y))
        x += needed
    strip, ink = Image.new("RGB", (width, y + _ROW + 4), palette.rgb("paper")), palette.rgb("ink")
    strip.paste(ink, (0, 0, width, 2))
    title_size = min(20, int(20 * (width - 2 * _MARGIN) / text_width(title, 20, art.font)))
    write(strip, (_MARGIN - 5, _ROW / 2 + 3), title, title_size, ink, centred=False, font=art.font)
    for name, swatch, x, y in placed:
        strip.paste(ink, (x - 1, y - 1, x + swatch.width + 1, y + swatch.height + 1))
        strip.paste(swatch, (x, y))
        at = (x + swatch.width + 4, y + swatch.height / 2)
        write(strip, at, name, _TEXT, ink, centred=False, font=art.font)
    return strip
