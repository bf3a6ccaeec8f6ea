"""Words for province names: a stem and an ending, or a stem and a capitalised place."""

from collections.abc import Iterator
from itertools import count

from mapgen.model.kinds import Terrain
from mapgen.model.stage import Random

_QUALIFIERS = ("Upper", "Lower", "Great", "Little", "Far", "Old")

WORDS = {
    Terrain.PLAINS: (
        "Amber Barley Bright Broad Clover Crow Dun Elder Fair Gold Hare Hart Heather High "
        "Kestrel Lark Long Mead Oxen Ram Red Rook Sedge Sun Swift Thistle Wend Wide Wind Yarrow",
        "field mark lea wold stead moor Downs Plain Steppe March Heath",
    ),
    Terrain.FARM: (
        "Apple Bee Butter Corn Flax Good Green Hay Honey Hop Lamb Malt Mill Oat Pear Plough "
        "Plum Rye Sheaf Sickle Tithe Wheat",
        "croft garth ham ton wick dale worth Acres Vale Hundred",
    ),
    Terrain.FOREST: (
        "Alder Ash Badger Beech Birch Boar Bramble Dark Dusk Elm Fern Fox Hazel Holly Lynx Moss "
        "Oak Owl Pine Raven Rowan Stag Thorn Wolf Yew",
        "wood holt shaw hurst grove Forest Weald Chase Thicket",
    ),
    Terrain.HIGHLAND: (
        "Cairn Cloud Copper Eagle Flint Frost Giant Goat Granite Grey Hawk Horn Iron Ling Scree "
        "Slate Stone Storm Thunder Tin",
        "fell crag tor ridge scar Heights Hills Uplands",
    ),
    Terrain.SWAMP: (
        "Adder Bittern Black Drowned Eel Fever Frog Grim Heron Leech Midge Mist Newt Peat Reed "
        "Rush Sallow Toad Willow Wisp",
        "mire fen marsh carr Bog Slough Morass Sump",
    ),
    Terrain.WASTE: (
        "Ashen Bitter Bleak Bone Burnt Cinder Dry Dust Ember Glass Jackal Kiln Ochre Pale Rust "
        "Salt Scorch Skull Thirst Vulture",
        "reach Waste Barrens Sands Dunes Flats Desert",
    ),
    Terrain.SEA: (
        "Azure Cormorant Foam Gale Gannet Gull Herring Mackerel Mariner Pearl Petrel Sail Seal "
        "Silver Siren Spray Squall Tern Tide Whale",
        "water Sea Bay Sound Gulf Firth Roads",
    ),
    Terrain.DEEP_SEA: (
        "Anchor Blind Cold Fathom Ink Kraken Lantern Leviathan Midnight Serpent Silent Starless "
        "Sunken Wreck",
        "Deep Abyss Depths Basin Main Gyre",
    ),
    Terrain.KELP: (
        "Bladder Coral Dulse Emerald Frond Jade Limpet Otter Ribbon Seahorse Tangle Turtle "
        "Urchin Wrack",
        "Shoals Beds Banks Shallows Gardens Reef",
    ),
    Terrain.GORGE: (
        "Angler Basalt Brimstone Broken Conger Hagfish Jagged Riven Smoking Sundered",
        "Trench Rift Gorge Chasm Cleft",
    ),
    Terrain.CAVE: (
        "Bat Candle Deep Echo Gloom Hollow Hush Mole Murk Nether Pillar Shade Soot Under "
        "Whisper Worm",
        "delve vault Cavern Halls Grotto Warren Gallery",
    ),
    Terrain.FOREST_CAVE: (
        "Blewit Bracket Foxfire Gill Glow Lichen Mildew Morel Puffball Spore Toadstool Truffle",
        "Grove Garden Hollow Bower Thickets",
    ),
    Terrain.DRIP_CAVE: (
        "Chalk Damp Drip Lime Olm Seep Sinter Tallow Trickle Weeping",
        "well Pools Cistern Sink Springs",
    ),
    Terrain.CRYSTAL_CAVE: (
        "Agate Amethyst Beryl Garnet Gleam Jasper Onyx Opal Prism Quartz Topaz",
        "Geode Lode Seam Spires Chamber",
    ),
    Terrain.WALL: (
        "Adamant Ancient Blank Cold Dead Dense Dumb Eldest Gneiss Hard Heavy Mute Old Root "
        "Schist Sealed Sheer Shut Solid Stark Still Sunless Unhewn Vast",
        "Rock Stone Wall Bedrock Mass Strata Bulwark Footing",
    ),
}
RIVER_STEMS = (
    "Aldra Arle Brenn Carrow Corve Dorn Eddle Ellen Fallow Glim Harle Irven Kenn Lidder Lorne "
    "Marl Nene Orrel Perrin Quill Ravel Senn Tavel Tirren Ulle Vesper Wyle Yare"
)
RANGE_STEMS = (
    "Anvilhorn Blackcomb Coldhelm Crowspire Dunhorn Foehn Gaunt Grimhelm Hoarcap Highcrown "
    "Ironcomb Kingspike Longcrest Ravenhorn Redspine Sawback Skarn Stormhelm Tallspire Whitecomb"
)
_FLOODED = (
    "Blind Chill Drowned Dim Ebon Glimmer Hushed Moonless Pallid Shiver Sleeping Slow Sombre "
    "Sunless Unlit Wan",
    "Mere Tarn Lake Sump Pool Lagoon Flood",
)


def words_for(terrain: Terrain, underground: bool) -> tuple[list[str], list[str]]:
    """Stems and endings."""
    stems, endings = _FLOODED if underground and terrain.is_water else WORDS[terrain]
    return stems.split(), endings.split()


def place_words(terrain: Terrain, underground: bool = False) -> list[str]:
    """The endings that are words of their own, such as Hills."""
    return [ending for ending in words_for(terrain, underground)[1] if ending[0].isupper()]


def name_supply(stems: list[str], endings: list[str], rng: Random) -> Iterator[str]:
    """Names without end, using every stem before any comes again."""
    order = [(stems[i], int(rng.integers(len(endings)))) for i in rng.permutation(len(stems))]
    made = []
    for lap in range(len(endings)):
        for stem, first in order:
            ending = endings[(first + lap) % len(endings)]
            made.append(f"{stem} {ending}" if ending[:1].isupper() else stem + ending)
            yield made[-1]
    yield from (f"{qualifier} {name}" for qualifier in _QUALIFIERS for name in made)
    yield from (f"{name} {number}" for number in count(2) for name in made)
