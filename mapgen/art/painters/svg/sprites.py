"""The sprites as copies of symbols, in a layer for each kind."""

from mapgen.art.painters.svg.document import Document, Element
from mapgen.art.painters.svg.lines import LineWriter
from mapgen.art.scene.description import PlacedSprite, Sprite, SpriteKind, drawing_of
from mapgen.art.scene.sprites import buildings, caves, drylands, landforms, plants, waters

# From the bottom up. Those of a theme's looks and the weather's signs go in the last.
_LAYERS = ("waters", "hills", "plants", "mountains", "caves", "buildings", "signs")
_BY_MODULE = {
    waters.__name__: "waters",
    landforms.__name__: "hills",
    plants.__name__: "plants",
    drylands.__name__: "plants",
    caves.__name__: "caves",
    buildings.__name__: "buildings",
}
# Beyond this many, those that are only the ground's texture are left out, for the editors' sake.
_MOST_SPRITES = 50_000
_TEXTURE = {
    *(plants.grass, plants.flowers, plants.heather, plants.bush, plants.scrub, drylands.tussock),
    *(landforms.stones, landforms.cracks, waters.wave, waters.swell),
}


def _layer_of(kind: SpriteKind) -> str:
    if kind in (landforms.peak, landforms.low_peak, landforms.crag, landforms.foothill):
        return "mountains"
    return _BY_MODULE.get(kind.__module__, "signs")


def write_sprites(
    document: Document, lines: LineWriter, parent: Element, sprites: list[PlacedSprite]
) -> None:
    """Each symbol has a copy at each size with a short id, which halves the layers' text."""
    if len(sprites) > _MOST_SPRITES:
        sprites = [each for each in sprites if each.sprite.kind not in _TEXTURE]
    names = {sprite: sprite.name for sprite in dict.fromkeys(each.sprite for each in sprites)}
    for sprite, name in sorted(names.items(), key=lambda item: item[1]):
        symbol = document.add(document.defs, "symbol", id=name, overflow="visible")
        lines.drawing(symbol, drawing_of(sprite))
    kinds = {sprite: _layer_of(sprite.kind) for sprite in names}
    layers = {name: document.layer(name, parent) for name in _LAYERS if name in kinds.values()}
    sized: dict[tuple[Sprite, float], str] = {}
    for sprite, x, y, scale in sprites:
        if (sprite, scale) not in sized:
            sized[sprite, scale] = f"s{len(sized):x}"
            document.scaled(sized[sprite, scale], names[sprite], scale)
        document.place(layers[kinds[sprite]], sized[sprite, scale], x, y)
