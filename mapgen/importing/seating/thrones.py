"""A throne site for each player, as near to one start as to another."""

import numpy as np

from mapgen.fairness.figures import NEAR_THRONE
from mapgen.fairness.measurement import Fairness
from mapgen.importing.seating.judging import Judge, Values, drawn
from mapgen.model.stage import Random

_SWEEPS, _FEWEST_STEPS, _MOST_STEPS = 25, 100, 1500
_HOT, _COLD = 0.075, 0.005
_FURTHEST = 12  # moves; stands for a throne that cannot be reached
_UNREACHED, _ADJACENT, _UNEVEN_CLAIM, _MOVE = 1.0, 0.15, 0.15, 0.01


def fairest_thrones(fairness: Fairness, shunned: set[int], rng: Random) -> list[int]:
    tables, graph = fairness.tables, fairness.graph
    nearest = tables.open.moves.min(axis=0)
    sites = np.flatnonzero(np.isfinite(nearest) & (nearest >= fairness.floor("throne")))
    sites = sites[~np.isin(sites, list(shunned))]
    count = min(len(graph.starts), len(sites))
    if not count:
        return []
    moves, shut = (np.minimum(d.moves[:, sites], _FURTHEST) for d in (tables.open, tables.shut))
    near, claims = (moves <= NEAR_THRONE).astype(float), tables.open.shares[:, sites]
    adjacent = np.array([np.isin(sites, list(graph.touching[site])) for site in sites.tolist()])
    judge = Judge(fairness, ["throne", "shut_throne", "thrones_near"])

    def costs(others: np.ndarray) -> Values:
        """Of each site, as the one further throne."""
        values = {
            name: np.minimum(table, table[:, others].min(axis=1, initial=_FURTHEST)[:, None])
            for name, table in (("throne", moves), ("shut_throne", shut))
        }
        values["thrones_near"] = near + near[:, others].sum(axis=1)[:, None]
        total: Values = judge.costs(values)[0] + _MOVE * values["throne"].mean(axis=0)
        total += _UNREACHED * (values["throne"] == _FURTHEST).sum(axis=0)
        total += _UNEVEN_CLAIM * (claims + claims[:, others].sum(axis=1)[:, None]).std(axis=0)
        total += _ADJACENT * (adjacent[others].sum(axis=0) + adjacent[others][:, others].sum() / 2)
        total[others] = np.inf
        return total

    chosen = rng.choice(len(sites), count, replace=False)
    least, best = np.inf, chosen.copy()
    steps = min(max(_SWEEPS * count, _FEWEST_STEPS), _MOST_STEPS)
    for step, heat in enumerate(np.geomspace(_HOT, _COLD, steps).tolist()):
        weighed = costs(np.delete(chosen, step % count))
        if weighed.min() < least:
            chosen[step % count] = weighed.argmin()
            least, best = weighed.min(), chosen.copy()
        chosen[step % count] = drawn(weighed, heat, rng)
    return sorted(sites[best].tolist())
