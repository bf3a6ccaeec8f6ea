"""The entries of `world.json`, format 4. Earlier formats have no key that these lack."""

from typing import Annotated, Any, Literal

from pydantic import Field

from mapgen.dominions.scripting import MAX_LINES
from mapgen.model.border import MIN_BORDER_LENGTH
from mapgen.model.ground import MAX_CELLS
from mapgen.model.invariants import MAX_NAME, MAX_PLANES, MAX_POPULATION, MAX_PROVINCES, MAX_SIDE
from mapgen.model.kinds import BorderKind, Climate, MagicPath, Realm, Size, Terrain
from mapgen.model.places import LONGEST_NAME
from mapgen.model.stage import Options
from mapgen.pipeline.presets.settings import MAX_PLAYER_NAME, MAX_PLAYERS, Seed

Coordinate = Annotated[float, Field(ge=-2 * MAX_SIDE, le=2 * MAX_SIDE)]
Point = tuple[Coordinate, Coordinate]
Line = Annotated[list[Point], Field(min_length=2, max_length=2000)]
LongLine = Annotated[list[Point], Field(min_length=2)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
FileName = Annotated[str, Field(min_length=1, max_length=255, pattern=r"^[^/\\:]+$")]
Lap = Annotated[int, Field(ge=-1, le=1)]
Cells = Annotated[int, Field(ge=2, le=MAX_CELLS)]


class PlayerEntry(Options):
    nation: str | None = None
    nation_id: int | None = Field(None, ge=5, le=499)
    realm: Realm = Realm.LAND
    team: Count | None = None
    terrain: tuple[Terrain, ...] = ()
    ring: tuple[Terrain, ...] | None = None
    near_sea: bool = False
    near_range: bool = False
    ideal_cold: int = Field(0, ge=-5, le=5)
    name: str | None = Field(None, max_length=MAX_PLAYER_NAME)
    team_name: str | None = Field(None, max_length=MAX_PLAYER_NAME)


class ProvinceEntry(Options):
    id: Count
    name: str = Field("", max_length=MAX_NAME)
    terrain: Terrain = Terrain.PLAINS
    size: Size = Size.NORMAL
    x: Count
    y: Count
    elevation: float = Field(0, ge=-1, le=1)
    climate: Climate = Climate.NORMAL
    look: str | None = Field(None, max_length=MAX_NAME)
    many_sites: bool = False
    site_paths: tuple[MagicPath, ...] = ()
    no_start: bool = False
    commands: list[str] = Field(default_factory=list, max_length=MAX_LINES)
    start: Count | None = None
    throne: bool = False
    gate: Count | None = None
    population: int | None = Field(None, ge=0, le=MAX_POPULATION)
    balanced_population: int | None = Field(None, ge=0, le=MAX_POPULATION)
    chunk: int | None = None
    cell: tuple[int, int] | None = None
    pinned: bool = False
    data: dict[str, Any] = Field(default_factory=dict)
    extent: float = Field(1.0, ge=0.1, le=100)
    sketched: bool = False


class ConnectionEntry(Options):
    between: tuple[Count, Count]
    kind: BorderKind = BorderKind.OPEN
    diagonal: bool = False
    pinned: bool = False
    data: dict[str, Any] = Field(default_factory=dict)
    offset: tuple[Lap, Lap] = (0, 0)
    bezier: Line | None = None
    line: Line | None = None


class LatticeEntry(Options):
    across: Point
    down: Point
    chunk: tuple[Annotated[Count, Field(ge=1)], Annotated[Count, Field(ge=1)]] | None = None
    stagger: Count = 0


class ShoreEntry(Options):
    cells: tuple[Cells, Cells]
    levels: str


class GroundEntry(Options):
    pitch: float = Field(ge=MIN_BORDER_LENGTH, le=MAX_SIDE)
    drawn: bool = False
    cells: tuple[Cells, Cells]
    levels: str
    outline: str | None = None
    shore: ShoreEntry | None = None


class ShapeEntry(Options):
    points: list[Point]
    fill: str | None = None
    stroke: str | None = None
    width: float = 2.0
    closed: bool = True
    opacity: float = 1.0
    holes: list[list[Point]] = Field(default_factory=list)
    on_ground: bool = False
    secret: bool = False


class LabelEntry(Options):
    text: str
    at: Point
    size: float = 18.0
    colour: str = "#2b2118"
    path: list[Point] = Field(default_factory=list)
    secret: bool = False


class DecorationEntry(Options):
    shape: ShapeEntry | None = None
    label: LabelEntry | None = None


class PlaceEntry(Options):
    name: str = Field("", max_length=LONGEST_NAME)
    label_at: Point | None = None
    pinned: bool = False
    data: dict[str, Any] = Field(default_factory=dict)


class TownEntry(PlaceEntry):
    x: Count
    y: Count
    province: Count
    population: int = Field(0, ge=0)
    port: bool = False


class RegionEntry(PlaceEntry):
    kind: str
    colour: str | None = None
    opacity: float | None = Field(None, ge=0, le=1)
    capital: Count | None = None
    tongue: str | None = Field(None, max_length=LONGEST_NAME)
    provinces: list[Count]
    line: LongLine | None = None
    outline: list[list[LongLine]] = Field(default_factory=list)


class RiverEntry(PlaceEntry):
    flow: float = Field(0, ge=0)
    into_river: Count | None = None
    into_region: Count | None = None
    line: LongLine


class RoadEntry(PlaceEntry):
    between: tuple[Count, Count]
    line: LongLine


class LaneEntry(PlaceEntry):
    between: tuple[Count, Count]
    kind: BorderKind = BorderKind.OPEN
    ports: tuple[Count, Count] | None = None
    line: LongLine | None = None


class PlaneEntry(Options):
    width: int
    height: int
    wrap: tuple[bool, bool]
    underground: bool = False
    lattice: LatticeEntry | None = None
    ground: GroundEntry | None = None
    provinces: list[ProvinceEntry] = Field(max_length=MAX_PROVINCES)
    connections: list[ConnectionEntry] = Field(max_length=3 * MAX_PROVINCES)
    towns: list[TownEntry] = Field(default_factory=list)
    regions: list[RegionEntry] = Field(default_factory=list)
    rivers: list[RiverEntry] = Field(default_factory=list)
    roads: list[RoadEntry] = Field(default_factory=list)
    lanes: list[LaneEntry] = Field(default_factory=list)
    decorations: list[DecorationEntry] = Field(default_factory=list)
    data: dict[str, Any] = Field(default_factory=dict)


class PictureEntry(Options):
    name: FileName
    look: Annotated[str, Field(pattern=r"^(_[a-z]{1,20})?$")] | None
    file: FileName


class OriginalEntry(Options):
    name: Annotated[str, Field(max_length=255)]
    pictures: list[PictureEntry] = Field(max_length=1000)
    guessed: bool
    text: str
    owners: str


class ImportedEntry(Options):
    game: Literal["dom4", "dom5", "dom6"]
    name: str
    repainted: bool
    changes: tuple[str, ...]
    before: dict[str, str]
    other_files: dict[str, str] = Field(default_factory=dict, max_length=100)
    planes: list[OriginalEntry] = Field(min_length=1, max_length=MAX_PLANES)


class WorldEntry(Options):
    format: int = Field(ge=1)
    name: str
    title: str | None = None
    seed: Seed
    preset: dict[str, Any]
    rules: dict[str, Any] | None = None
    players: list[PlayerEntry] = Field(max_length=MAX_PLAYERS)
    commands: list[str] = Field(default_factory=list, max_length=MAX_LINES)
    warnings: list[str] = Field(default_factory=list)
    data: dict[str, Any] = Field(default_factory=dict)
    planes: list[PlaneEntry] = Field(min_length=1, max_length=MAX_PLANES)
    imported: ImportedEntry | None = None
