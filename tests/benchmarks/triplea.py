"""How fair TripleA's own AI finds our maps. It needs the engine, as the tests do.

    python -m tests.benchmarks.triplea --players 2 --maps 16 --games 100 preset symmetric random

Each game gives the first turn to the next start. One that nobody has won after the last round goes
to the highest income. The engine's dice and its AI take no seed, so no two runs are the same.
"""

import argparse
import json
import tempfile
from pathlib import Path

import networkx as nx
import numpy as np

import mapgen
from plugins.triplea.game import game_of, links_of
from plugins.triplea.game_xml import game_xml
from tests.plugins.triplea.engine import MISSING, Engine, is_installed

ROUNDS = 30
NEAREST_RANDOM_STARTS = 3  # moves
KINDS = {
    "preset": {},
    # What the basic figures alone give, with incomes from the terrain.
    "uneven": {
        "populate": ["terrain", "features", "balance", "names"],
        "options.balance.populations": False,
        "fairness.play": False,
    },
    "symmetric": {
        "layout": {"chunks": {"thrones": 2}},
        "options.balance.symmetry": "exact",
    },
    "random": {
        "populate": ["terrain", "features", "random_starts", "names"],
        "fairness.attempts": 1,
    },
}


@mapgen.stage("populate", requires=["terrain"])
def random_starts(world, options, rng):
    """Move the starts to any land from which they can walk to each other."""
    provinces = world.surface.provinces
    land = links_of(world).subgraph(p.id for p in provinces if p.terrain.is_land)
    mainland = sorted(max(nx.connected_components(land), key=len))
    for capital in world.starts:
        capital.start = None
    free = [each for each in mainland if not provinces[each].throne]
    for player in range(len(world.players)):
        chosen = int(rng.choice(free))
        provinces[chosen].start = player
        near = nx.single_source_shortest_path_length(land, chosen, NEAREST_RANDOM_STARTS - 1)
        free = [each for each in free if each not in near]
    return world


def play_map(engine, folder, world, games, ai):
    """The wins of each start, and of each place in the order of turns."""
    capitals, count = world.starts, len(world.starts)
    result = {"wins": [0] * count, "by_turn": [0] * count, "decided": 0, "rounds": 0}
    for number in range(games):
        for index, capital in enumerate(capitals):
            capital.start = (index - number) % count
        game = game_of(world)
        (folder / "game.xml").write_text(game_xml(game), encoding="utf-8")
        outcome = engine.play(folder / "game.xml", ai, ROUNDS)
        incomes = outcome["incomes"][-1]
        names = [nation.name for nation in game.nations]
        leader = max(np.random.default_rng(number).permutation(names), key=incomes.get)
        turn = names.index((outcome["winners"] or [leader])[0])
        result["wins"][(turn + number) % count] += 1
        result["by_turn"][turn] += 1
        result["decided"] += bool(outcome["winners"])
        result["rounds"] += len(outcome["incomes"])
    for index, capital in enumerate(capitals):
        capital.start = index
    return result | described(world)


def described(world):
    """For each start, what might explain its wins."""
    game = game_of(world)
    land = game.links.subgraph(t.province.id for t in game.territories if not t.is_water)
    moves = [nx.single_source_shortest_path_length(land, capital.id) for capital in world.starts]
    return {
        "income": [game.income(nation) for nation in game.nations],
        "exposure": [sum(1 / own[c.id] for c in world.starts if own.get(c.id)) for own in moves],
    }


def summary(results):
    wins = np.array([each["wins"] for each in results])
    games, count = wins[0].sum(), wins.shape[1]
    shares = wins / games
    lines = [
        f"{len(wins)} maps, {games} games each; 90% intervals by resampling the maps",
        f"best start of the median map: {interval(shares, lambda s: np.median(s.max(axis=1)))}",
        f"deviation of a start's true share: {interval(shares, lambda s: deviation(s, games))}",
        f"wins by turn: {np.sum([r['by_turn'] for r in results], axis=0) / wins.sum()}",
        f"won within {ROUNDS} rounds: {sum(r['decided'] for r in results) / wins.sum():.0%}",
        f"mean rounds: {sum(r['rounds'] for r in results) / wins.sum():.1f}",
    ]
    luck = np.random.default_rng(0).multinomial(games, [1 / count] * count, 10_000)
    lines.append(f"best start by luck alone: {np.median(luck.max(axis=1)) / games:.1%}")
    for figure in ("income", "exposure"):
        values = np.array([each[figure] for each in results], float)
        values -= values.mean(axis=1, keepdims=True)
        if values.std() > 1e-9:
            both = np.stack([values, shares], axis=1)
            lines.append(f"correlation with {figure}: {interval(both, correlation)}")
    return "\n  ".join(lines)


def deviation(shares, games):
    """The standard deviation round an equal share, less what luck explains."""
    fair = 1 / shares.shape[1]
    luck = (shares * (1 - shares)).mean() / (games - 1)
    return np.sqrt(max(((shares - fair) ** 2).mean() - luck, 0))


def correlation(both):
    return np.corrcoef(both[:, 0].ravel(), both[:, 1].ravel())[0, 1]


def interval(maps, statistic):
    draws = np.random.default_rng(0).integers(len(maps), size=(2000, len(maps)))
    low, high = np.nanquantile([statistic(maps[draw]) for draw in draws], [0.05, 0.95])
    return f"{statistic(maps):.3f} ({low:.3f} to {high:.3f})"


def measure(kind, players, seeds, games, ai="Easy", preset="triplea"):
    results = []
    for seed in seeds:
        world = mapgen.build(
            preset,
            seed=seed,
            players=players,
            overrides=KINDS[kind] | {"style": []},
            plugins=[random_starts],
            write=False,
        )
        # The engine keeps about a megabyte of each game, so each map gets a new one.
        with tempfile.TemporaryDirectory() as name, Engine(Path(name)) as engine:
            results.append({"seed": seed} | play_map(engine, Path(name), world, games, ai))
        print(kind, json.dumps(results[-1]), flush=True)
    print(f"{kind}, {players} players, {ai} AI: {summary(results)}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("kinds", nargs="+", choices=KINDS)
    parser.add_argument("--preset", default="triplea")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--maps", type=int, default=16)
    parser.add_argument("--games", type=int, default=100, help="a multiple of the players")
    parser.add_argument("--seed", type=int, default=1001, help="that of the first map")
    parser.add_argument("--ai", default="Easy", choices=["Easy", "Fast", "Hard"])
    given = parser.parse_args()
    if not is_installed():
        parser.error(MISSING)
    seeds = range(given.seed, given.seed + given.maps)
    for kind in given.kinds:
        measure(kind, given.players, seeds, given.games, given.ai, given.preset)


if __name__ == "__main__":
    main()
