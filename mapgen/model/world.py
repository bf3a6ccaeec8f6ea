"""The whole map, as it passes from stage to stage."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal

from mapgen.model.figure import PluginFigure
from mapgen.model.imported.origin import Origin
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.output import Output
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.rules import Rules

Game = Literal["dom5", "dom6", "none"]
Wrap = Literal["both", "x", "y", "none"]


@dataclass
class Player:
    nation: str | None = None
    """As shown to people, such as 'EA Ulm'."""
    nation_id: int | None = None
    realm: Realm = Realm.LAND
    team: int | None = None
    """Any whole number; players with the same one are allies."""
    terrain: tuple[Terrain, ...] = ()
    """What the nation likes for its capital, best first."""
    ring: tuple[Terrain, ...] | None = None
    """Terrains that its capital's ring must hold; by default two of those that it likes."""
    near_sea: bool = False
    """Its ring must touch the sea, as a sailing nation's should."""
    near_range: bool = False
    """A mountain range must run along its ring."""
    ideal_cold: int = 0
    """The temperature that its nation prefers: cold above 0, and hot below."""
    name: str | None = None
    """The person who plays."""
    team_name: str | None = None
    """What the lobby calls the team, if that is not its number."""

    @property
    def team_label(self) -> str | None:
        """As shown after the word 'team'."""
        return None if self.team is None else self.team_name or str(self.team)


@dataclass(eq=False, repr=False)
class World:
    name: str
    seed: int
    players: list[Player]
    game: Game = "dom6"
    wrap: Wrap = "both"
    theme: str | dict[str, Any] = "atlas"
    planes: list[Plane] = field(default_factory=list)
    preset: dict[str, Any] = field(default_factory=dict)
    """The preset that made it, with every default filled in."""
    data: dict[str, Any] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    rules: Rules = field(default_factory=lambda: Rules(ring=None))
    """What counts as fair on this map."""
    figures: list[PluginFigure] = field(default_factory=list)
    """The figures that plugins add to the built-in ones."""
    title: str | None = None
    """What people call the map, where that cannot be the `name` of its files."""
    commands: list[str] = field(default_factory=list)
    """Scenario commands for the whole map, as lines of a .map."""
    origin: Origin | None = None
    """Where an imported map came from."""
    notebook_picture: ClassVar[Callable[["World"], bytes] | None] = None
    """Paints the PNG that a notebook shows. The pipeline sets it, since a model cannot paint."""

    def __repr__(self) -> str:
        return f"<World {self.name}: {len(self.players)} players, {len(self.provinces)} provinces>"

    def _repr_png_(self) -> bytes | None:
        return World.notebook_picture(self) if World.notebook_picture else None

    @property
    def wraps(self) -> tuple[bool, bool]:
        return self.wrap in ("both", "x"), self.wrap in ("both", "y")

    @property
    def surface(self) -> Plane:
        return self.planes[0]

    @property
    def provinces(self) -> list[Province]:
        """The provinces of all planes."""
        return [province for plane in self.planes for province in plane.provinces]

    @property
    def province_count(self) -> int:
        """The one count that people are shown: over all planes, and without cave walls."""
        return sum(province.terrain != Terrain.WALL for province in self.provinces)

    @property
    def starts(self) -> list[Province]:
        """The capitals, in the order of `players`."""
        capitals = [province for province in self.provinces if province.start is not None]
        return sorted(capitals, key=lambda province: province.start or 0)

    @property
    def gates(self) -> list[tuple[Province, Province]]:
        ends: dict[int, list[Province]] = {}
        for province in self.provinces:
            if province.gate is not None:
                ends.setdefault(province.gate, []).append(province)
        return [(pair[0], pair[1]) for _, pair in sorted(ends.items()) if len(pair) == 2]

    @property
    def output(self) -> Output:
        raise RuntimeError("world.output exists only in the export and validate phases")

    def warn(self, message: str) -> None:
        """Tell the user something, in the terminal and in the report."""
        if message not in self.warnings:
            self.warnings.append(message)


@dataclass(eq=False, repr=False, kw_only=True)
class ExportedWorld(World):
    """A world as the export and validate stages see it: the same parts, and a place to write."""

    destination: Output

    @classmethod
    def of(cls, world: World, output: Output) -> "ExportedWorld":
        parts = {part.name: getattr(world, part.name) for part in fields(World)}
        return cls(**parts, destination=output)

    @property
    def output(self) -> Output:
        return self.destination
