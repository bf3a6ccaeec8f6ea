# The public API. `__init__.py` reads this list, and imports each name on first use.
from . import testing as testing
from .art.api import heights as heights, paint as paint
from .art.atlas.options import AtlasOptions as AtlasOptions
from .balancing.operations import (
    balance as balance,
    place_thrones as place_thrones,
    seat_players as seat_players,
)
from .dominions.numbering import province_numbers as province_numbers
from .editing.reseating.api import reseat as reseat
from .errors import (
    CheckFailed as CheckFailed,
    InputError as InputError,
    MapgenError as MapgenError,
    OptionError as OptionError,
    StageError as StageError,
)
from .fairness.figure_decorator import figure as figure
from .fairness.graph import MoveGraph as MoveGraph
from .geography.operations import noise as noise, triangulate as triangulate
from .geography.seating import fit_rings as fit_rings
from .gridfinder import Grid as Grid, GridError as GridError, find_grid as find_grid
from .importing.api import import_map as import_map
from .model.border import Border as Border
from .model.decorations import Label as Label, Shape as Shape
from .model.kinds import (
    BorderKind as BorderKind,
    Climate as Climate,
    MagicPath as MagicPath,
    Medium as Medium,
    Realm as Realm,
    Size as Size,
    Terrain as Terrain,
)
from .model.parts import (
    Connection as Connection,
    Lattice as Lattice,
    Province as Province,
    Triangle as Triangle,
)
from .model.places import (
    Lane as Lane,
    Region as Region,
    River as River,
    Road as Road,
    Town as Town,
)
from .model.plane import Plane as Plane
from .model.rules import Rules as Rules
from .model.stage import Options as Options, Random as Random, stage as stage
from .model.torus import Torus as Torus
from .model.world import Player as Player, World as World
from .pipeline.api import build as build, load as load
from .pipeline.checking import check as check
