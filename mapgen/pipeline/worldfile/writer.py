"""A world as the text of `world.json`: a line for each province, connection and border."""

import json
from dataclasses import asdict
from typing import Any
from weakref import WeakKeyDictionary

from mapgen.fairness.options import FairnessOptions
from mapgen.model.border import Border
from mapgen.model.decorations import Label, Shape
from mapgen.model.ground import Ground
from mapgen.model.invariants import plain_data
from mapgen.model.kinds import Climate
from mapgen.model.parts import Connection, Province
from mapgen.model.plane import Plane
from mapgen.model.rules import Rules
from mapgen.model.world import World
from mapgen.pipeline.worldfile.imported import imported_entry
from mapgen.pipeline.worldfile.levels import stored_ground
from mapgen.pipeline.worldfile.places import stored_places

WORLD_FILE = "world.json"
FORMAT_VERSION = 4
_MARKS = ("many_sites", "site_paths", "no_start", "commands")
_FLAGS = ("throne", "pinned", "diagonal", "many_sites", "no_start", "sketched")


# The studio writes a world after each edit, with the ground and most borders of the last one.
_written: WeakKeyDictionary[Border | Ground, str] = WeakKeyDictionary()


class _Line(str):
    """JSON that is already written, and stays on one line."""


def _line(value: Any) -> _Line:
    return _Line(json.dumps(value, ensure_ascii=False, allow_nan=False, default=plain_data))


def _laid_out(value: Any, indent: str = "") -> str:
    if isinstance(value, _Line):
        return value
    if not value or not isinstance(value, dict | list):
        return _line(value)
    inner = indent + "  "
    if isinstance(value, dict):
        rows = [f"{_line(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    else:
        rows = [_laid_out(item, inner) for item in value]
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    return f"{opener}\n{inner}" + f",\n{inner}".join(rows) + f"\n{indent}{closer}"


def _set_fields(owner: object, *names: str) -> dict[str, Any]:
    """The named fields, without those that are unset."""
    values = {name: getattr(owner, name) for name in names}
    values |= {flag: bool(values[flag]) or None for flag in _FLAGS if flag in values}
    return {name: value for name, value in values.items() if not _is_unset(value)}


def _is_unset(value: Any) -> bool:
    return value is None or (isinstance(value, dict | list | tuple) and not value)


def _province(province: Province) -> _Line:
    names = "id name terrain size x y elevation start throne gate population chunk cell pinned data"
    entry = _set_fields(
        province, *names.split(), "balanced_population", "look", "sketched", *_MARKS
    )
    if province.extent != 1:
        entry["extent"] = province.extent
    if province.climate != Climate.NORMAL:
        entry["climate"] = province.climate
    return _line(entry)


def _connection(connection: Connection, with_border: bool) -> _Line:
    entry: dict[str, Any] = {"between": [connection.a.id, connection.b.id]}
    entry |= _set_fields(connection, "kind", "diagonal", "pinned", "data")
    if connection.offset != (0, 0):
        entry["offset"] = connection.offset
    if not (with_border and (border := connection.border)):
        return _line(entry)
    if border not in _written:
        _written[border] = _line({"bezier" if border.bezier else "line": border.points})
    return _Line(f"{_line(entry)[:-1]}, {_written[border][1:]}")


def _ground(ground: Ground) -> _Line:
    if ground not in _written:
        _written[ground] = _line(stored_ground(ground))
    return _Line(_written[ground])


def _decoration(decoration: Shape | Label) -> _Line:
    entry = asdict(decoration)
    if not decoration.secret:
        del entry["secret"]
    return _line({"shape" if isinstance(decoration, Shape) else "label": entry})


def _plane(plane: Plane, with_borders: bool) -> dict[str, Any]:
    return {
        "width": plane.torus.width,
        "height": plane.torus.height,
        "wrap": _line(plane.torus.wraps),
        "underground": bool(plane.underground),
        "lattice": _line(plane.lattice and asdict(plane.lattice)),
        **({"ground": _ground(plane.ground)} if plane.ground else {}),
        "provinces": [_province(province) for province in plane.provinces],
        "connections": [_connection(each, with_borders) for each in plane.connections],
        **{key: list(map(_line, entries)) for key, entries in stored_places(plane).items()},
        "decorations": [_decoration(each) for each in plane.decorations],
        "data": _line(plane.data),
    }


def _resolved(rules: Rules) -> dict[str, Any]:
    """With every limit listed, whichever class the rules were made with."""
    return FairnessOptions(**rules.model_dump(serialize_as_any=True)).model_dump(mode="json")


def world_json(world: World) -> bytes:
    preset = world.preset | {"game": world.game, "wrap": world.wrap, "theme": world.theme}
    document = {
        "format": FORMAT_VERSION,
        "name": world.name,
        **_set_fields(world, "title"),
        "seed": world.seed,
        "preset": {
            key: [_line(item) for item in value] if isinstance(value, list) else _line(value)
            for key, value in preset.items()
        },
        "rules": {key: _line(value) for key, value in _resolved(world.rules).items()},
        "players": [_line(asdict(player)) for player in world.players],
        **_set_fields(world, "commands"),
        "warnings": world.warnings,
        "data": _line(world.data),
        "planes": [_plane(plane, with_borders=not world.origin) for plane in world.planes],
    }
    if world.origin:
        document["imported"] = imported_entry(world)
    # A lone surrogate, which only an escape can have brought in, goes back as that escape.
    return (_laid_out(document) + "\n").encode(errors="backslashreplace")
