"""A second model of the first year, written apart from mapgen's own, to catch a gamed search.

Here an army picks a target anywhere that it can walk to, by distance and wealth, and keeps to it.
Some attacks fail, armies come at uneven intervals, and all move one after another.
"""

import random

from mapgen import BorderKind
from mapgen.fairness.limits import spread

WINTER, SUMMER = (9, 10, 11), (3, 4, 5)
DEFEATS = 0.1


def other_spreads(fairness, plays=200):
    """The largest spreads, within a realm, of the provinces and the population held in the end."""
    graph, people = fairness.graph, fairness.tables.yields("population").tolist()
    ways = [
        [(there, graph.border(here, there)) for there in graph.distances(here, within=1)]
        for here in range(len(people))
    ]
    chance = random.Random(99)
    provinces, income = [0] * len(graph.starts), [0.0] * len(graph.starts)
    for _ in range(plays):
        for site, player in play(graph.starts, ways, people, chance).items():
            if site != graph.starts[player].site:
                provinces[player] += 1
                income[player] += people[site]
    return [
        max(spread([held[each] for each in group]) for group in fairness.realms.values())
        for held in (provinces, income)
    ]


def play(starts, ways, people, chance):
    owners = {start.site: player for player, start in enumerate(starts)}
    first_month, greed = chance.randrange(12), chance.uniform(0, 0.8)
    musters = [0]
    while musters[-1] < 12:
        musters.append(musters[-1] + chance.randint(2, 4))
    armies = []
    for turn in range(12):
        month = (first_month + turn) % 12
        shut = {BorderKind.RIVER: month not in WINTER, BorderKind.PASS: month not in SUMMER}
        if turn in musters:
            armies += [{"of": n, "at": s.site, "to": None} for n, s in enumerate(starts)]
        chance.shuffle(armies)
        for army in armies:
            routes = explore(army, starts, ways, owners, shut)
            if army["to"] not in routes:
                army["to"] = min(
                    routes,
                    key=lambda site: routes[site][0] - greed * people[site] + chance.random() / 2,
                    default=None,
                )
            if army["to"] is not None:
                step = routes[army["to"]][1]
                if step in owners or chance.random() > DEFEATS:
                    owners.setdefault(step, army["of"])
                    army["at"] = step
    return owners


def explore(army, starts, ways, owners, shut):
    """The free sites that an army can attack through friendly land: the moves, and the first."""
    found, queue, free = {army["at"]: (0, None)}, [army["at"]], {}
    for here in queue:
        moves, first = found[here]
        for there, kind in ways[here]:
            if there not in found and not shut.get(kind):
                found[there] = (moves + 1, there if first is None else first)
                if there not in owners:
                    free[there] = found[there]
                elif not starts[army["of"]].opposes(starts[owners[there]]):
                    queue.append(there)
    return free
