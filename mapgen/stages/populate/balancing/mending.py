"""Making up for the rivers, ranges and roads that had to give way."""

from collections import Counter
from dataclasses import astuple, dataclass

from mapgen.model.kinds import BorderKind
from mapgen.model.parts import Connection
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.stages.populate.tracing import Tracer


@dataclass(frozen=True)
class Tally:
    """How many borders have each feature."""

    rivers: int
    ranges: int
    cliffs: int
    roads: int
    bridge_share: float

    @classmethod
    def of(cls, plane: Plane) -> "Tally":
        kinds = Counter(connection.kind for connection in plane.connections)
        rivers = kinds[BorderKind.RIVER] + kinds[BorderKind.BRIDGE]
        ranges = kinds[BorderKind.PASS] + kinds[BorderKind.CLIFF]
        bridge_share = kinds[BorderKind.BRIDGE] / max(rivers, 1)
        return cls(rivers, ranges, kinds[BorderKind.CLIFF], kinds[BorderKind.ROAD], bridge_share)

    def scaled(self, factor: float) -> "Tally":
        rivers, ranges, cliffs, roads = (round(count * factor) for count in astuple(self)[:4])
        return Tally(rivers, ranges, cliffs, roads, self.bridge_share)

    def beyond(self, other: "Tally") -> "Tally":
        return Tally(
            self.rivers - other.rivers,
            self.ranges - other.ranges,
            self.cliffs - other.cliffs,
            self.roads - other.roads,
            self.bridge_share,
        )


def trace_missing(tracer: Tracer, missing: Tally) -> None:
    """New ranges are all passes, so that no distance changes."""
    tracer.ranges(missing.ranges)
    tracer.rivers(missing.rivers, missing.bridge_share)
    tracer.roads(missing.roads)


def mend(plane: Plane, before: Tally, fresh: list[Connection], rng: Random) -> None:
    """Rejoin chains across `fresh` connections, and trace as many features as were lost."""
    tracer = Tracer(plane, rng)
    tracer.close_gaps(fresh)
    tracer.dry_up_strays()
    trace_missing(tracer, before.beyond(Tally.of(plane)))
