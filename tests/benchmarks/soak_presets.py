"""Random presets for the soak. Most are small, so that thousands can be built."""

import random

from mapgen.geography.land.shapes import WATER
from tests.benchmarks.soak_files import draw_sketch, write_mod

_DRY = {"sea": 0, "deep_sea": 0, "kelp": 0}
_PICKS = [
    "thrones",
    "rings",
    ["rings", "forest"],
    {"place": "all", "count": 3},
    {"terrain": "sea", "count": 2},
    {"place": "rings", "of": 1},
]
_GIFTS = {
    "climate": "colder",
    "many_sites": True,
    "site_paths": ["fire", "holy"],
    "no_start": True,
    "population": 12000,
    "poptype": 37,
    "sites": ["The Sunless Sea", 12],
    "fort": 2,
    "temple": True,
    "clear": True,
    "defenders": [{"commander": "Crystal Priestess", "units": {"Pegasus Rider": 15}}],
    "commands": ["unrest 30"],
}


class Chance(random.Random):
    def sometimes(self, usual, *others, odds=0.3):
        return self.choice(others) if self.random() < odds else usual


def random_preset(chance, folder, layout, effort):
    """`layout` is chunks, free or sketch. The files that the preset names go into `folder`."""
    sometimes = chance.sometimes
    for_nobody = layout != "chunks" and chance.random() < 0.15
    game = sometimes("dom6", "dom5", *["none"] * 3 * for_nobody, odds=0.3 + 0.4 * for_nobody)
    preset = {"players": 0} if for_nobody else random_lobby(chance, folder)
    players = preset["players"] or []
    options = _shared_options(chance, game, players)
    if layout == "chunks":
        options |= _chunk_options(chance)
    elif layout == "free":
        options |= _free_options(chance, players) | _shape_options(chance)
    else:
        options |= _free_options(chance, players)
        options |= draw_sketch(chance, folder, len(players))
        options["landmasses"] = sometimes("auto", "joined", "separate", odds=0.4)
    if game != "none" and chance.random() < 0.2:
        preset["scenario"] = _scenario(chance, players)
    return preset | {
        "seed": chance.randrange(10**9),
        # Evening out the simulated year takes half of a small build's time.
        "fairness": {"play": sometimes(False, True, odds=0.15)},
        "game": game,
        "wrap": sometimes("both", "x", "y", "none", "none", odds=0.3 + 0.4 * (layout == "sketch")),
        "theme": sometimes("flat", "atlas", "parchment", odds=0.1),
        "layout": {"chunks" if layout == "chunks" else "free": options},
        "populate": _populate(chance, effort if players else None, on_chunks=layout == "chunks"),
        "tessellate": {
            sometimes("centroid", "voronoi", odds=0.5): {"even": sometimes(True, False)}
        },
        "style": sometimes(
            "bezier", [], {"bezier": {"roughness": 0}}, {"bezier": {"roughness": 1}}
        ),
        "export": _export(chance, game),
    }


def random_lobby(chance, folder):
    sometimes = chance.sometimes
    count = sometimes(chance.randint(2, 5), *range(6, 13), odds=0.1)
    count = sometimes(count, *range(13, 33), 50, 100, odds=0.005)
    realms = sometimes(
        ["land"], ["land"] * 5 + ["sea", "cave", "coast", "island"], ["sea", "cave"], odds=0.35
    )
    lobby, players = {}, [{"realm": chance.choice(realms)} for _ in range(count)]
    if chance.random() < 0.2:
        mod, seats = write_mod(chance, folder, chance.randint(1, min(count, 4)))
        lobby["mods"], players[: len(seats)] = [mod], seats
    if teams := sometimes(0, 2, 2, 3, odds=0.15):
        players = [player | {"team": index % teams} for index, player in enumerate(players)]
    return lobby | {"players": players}


def _shared_options(chance, game, players):
    sometimes = chance.sometimes
    options = {"pitch": sometimes(64, 96, 137, 192, odds=0.06)}
    if not players:
        return options
    caves = sometimes("auto", False, game == "dom6", odds=0.15)
    if game == "dom6" and chance.random() < 0.2:
        gates = sometimes(1, 2, 3)
        caves = {
            "gates": gates,
            "provinces": 4 * gates + sometimes(0, 2, 5, odds=0.5),
            "systems": sometimes(None, 1, 2),
            "flooded": sometimes(1, 0, 3),
            "planes": sometimes(1, 2, 2, 3, odds=0.2),
        }
    return options | {
        "thrones": sometimes(1, 0, 2, 3),
        "caves": caves,
        "cave_thrones": sometimes("auto", False, caves not in (False, "auto")),
        "allies": sometimes(None, 3) if "team" in players[0] else None,
    }


def _chunk_options(chance):
    sometimes = chance.sometimes
    return {
        "size": sometimes([4, 4], [3, 3], [4, 3], [3, 4], [5, 4], [5, 5], [3, 7], [6, 6]),
        "jitter": sometimes(0.24, 0, 0.1, 0.25, 0.25),
        "stagger": sometimes(0, 1, 2, odds=0.15),
        "upright": sometimes(False, True, odds=0.1),
    }


def _free_options(chance, players):
    sometimes = chance.sometimes
    options = {"size": sometimes(None, (900, 600), (701, 903), (1500, 400), odds=0.1)}
    if not players:
        return options | {"total": sometimes(chance.randint(24, 80), 150, 300, odds=0.1)}
    if chance.random() < 0.1:
        return options | {"total": len(players) * chance.randint(14, 24)}
    return options | {"provinces": sometimes(chance.randint(11, 16), 9, 10, 24, odds=0.2)}


def _shape_options(chance):
    sometimes, shape = chance.sometimes, chance.choice(sorted(WATER))
    options = {"shape": shape, "water": sometimes(None, 0.05, 0.2, 0.5, 0.75)}
    if shape in ("continents", "archipelago"):
        options["landmasses"] = sometimes("auto", "separate", "separate", "joined", odds=0.5)
        options["continents"] = sometimes(None, 2, 2, 3, odds=0.2)
    return options


def _populate(chance, effort, on_chunks):
    sometimes = chance.sometimes
    shares = sometimes({}, _DRY, {"sea": 0.7}, {"waste": 3, "gorge": 0.1})
    if not on_chunks:  # a free layout has its own option for that
        shares = sometimes({}, {"waste": 0.3, "gorge": 0.02})
    features = sometimes(
        {},
        {"rivers": 0, "ranges": 0, "roads": 0},
        {"rivers": 0.3, "ranges": 0.3, "roads": 0.3, "passes": 0},
    )
    balance = {
        "ring": sometimes(5, 4, 6, 7, 8, odds=0.2),
        "symmetry": sometimes("none", "exact", odds=0.03 * on_chunks),
        "populations": sometimes(False, True),
        "sea_nations": sometimes("apart", "together"),
        "effort": effort,
    }
    return [
        {"terrain": {"shares": shares}},
        {"features": features},
        *([{"balance": balance}] if effort else []),
        *sometimes([], ["climate"], ["climate", "sites"] if effort else [], odds=0.15),
        "names",
    ]


def _scenario(chance, players):
    picks = _PICKS if players else _PICKS[3:5]  # the others need starts
    entries = [
        {"pick": chance.choice(picks), **dict(chance.sample(sorted(_GIFTS.items()), 3))}
        for _ in range(chance.randint(1, 3))
    ]
    return [*entries, {"commands": ["nohomelandnames"]}]


def _export(chance, game):
    if game == "none":
        return chance.sometimes(["svg", "geojson"], ["png"])
    quickest = {"dominions": {"image": "d6m"} if game == "dom6" else {"looks": "summer"}}
    return chance.sometimes(quickest, ["dominions", "svg", "preview"], ["svg"], odds=0.12)
