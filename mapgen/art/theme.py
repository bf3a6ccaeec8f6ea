"""Themes: colours and a few settings, as YAML laid over one of the shipped themes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from PIL import ImageFont
from pydantic import BeforeValidator, Field

from mapgen.documents.checking import checked, shown, unknown
from mapgen.documents.nodes import Node, mistake
from mapgen.documents.yaml_file import read_yaml
from mapgen.errors import InputError
from mapgen.model.kinds import Terrain
from mapgen.model.stage import Options

Spec = str | dict[str, Any]
Borders = Literal["all", "land", "none"]

_SHIPPED = Path(__file__).parent / "themes"
_ROOT = "atlas"  # the one theme without a base; it names every colour
_PALETTES = ("colours", "winter")
_MERGED = (*_PALETTES, "looks")
_LONGEST_CHAIN = 10
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc")


def _colour(value: object) -> str:
    if isinstance(value, str) and re.fullmatch(r"#[0-9a-fA-F]{6}", value):
        return value.lower()
    raise ValueError(f"{shown(value)} is not a colour. Write it in quotes, like '#335522'.")


Colour = Annotated[str, BeforeValidator(_colour)]
Coordinate = Annotated[float, Field(ge=-60, le=60)]
LookName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


class SpriteShape(Options):
    """A polygon or a line, in pixels of a map with the standard pitch, round the sprite's foot."""

    points: tuple[tuple[Coordinate, Coordinate], ...] = Field(min_length=2, max_length=200)
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = Field(default=1, gt=0, le=8)
    closed: bool = True


class LookSprite(Options):
    shapes: tuple[SpriteShape, ...] = Field(min_length=1, max_length=50)
    """From back to front."""
    spacing: float = Field(default=36, ge=10, le=400)
    """Pixels from one to the next."""


class Look(Options):
    """A way to paint a province, other than by its terrain."""

    terrain: Terrain
    """Supplies the ground and the sprites."""
    colours: dict[str, Colour] = Field(default_factory=dict)
    winter: dict[str, Colour] = Field(default_factory=dict)
    sprites: tuple[LookSprite, ...] = Field(default=(), max_length=8)
    """They stand in place of the terrain's own."""


class ThemeFile(Options):
    """What a theme may say. Whatever it leaves out comes from its base."""

    base: str = _ROOT
    """A shipped theme's name, or the path of another theme file."""
    colours: dict[str, Colour] = Field(default_factory=dict)
    """Colours by name."""
    winter: dict[str, Colour] = Field(default_factory=dict)
    """The colours that differ in winter."""
    relief: float = Field(default=1, ge=0, le=2)
    """How strongly slopes are shaded."""
    texture: float = Field(default=1, ge=0, le=2)
    """How strongly the ground is mottled. At 0 each province is one even colour."""
    density: float = Field(default=1, ge=0, le=1)
    """The share of trees, hills, reeds and the like that is drawn."""
    sprites: bool = True
    """Without them, shading alone shows the ranges. Gates are always drawn."""
    borders: Borders = "all"
    """Where the lines between provinces are drawn."""
    border_opacity: float = Field(default=1, ge=0, le=1)
    outline: float = Field(default=0, ge=0, le=1)
    """Outlines run from a darker shade of what they surround, at 0, to the ink colour, at 1."""
    font: str | None = None
    """The path of a TrueType or OpenType file to letter with."""
    looks: dict[LookName, Look] = Field(default_factory=dict, max_length=50)
    """Further looks that provinces can take, by name."""


@dataclass(frozen=True)
class Theme:
    colours: Mapping[str, str]
    winter: Mapping[str, str]
    relief: float
    texture: float
    density: float
    sprites: bool
    borders: Borders
    border_opacity: float
    outline: float
    font: str | None
    looks: Mapping[str, Look]


def theme_names() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.yaml"))


def resolve_theme(spec: Spec | Node, folder: Path) -> Spec:
    """Check a preset's `theme`, and return it in a form that names no file but its font.

    Given as a `Node`, a mistake in the value itself is reported with the preset's line.
    """
    return _resolve(spec if isinstance(spec, Node) else Node.of(spec, "theme"), folder, 0)


def load_theme(spec: Spec) -> Theme:
    """The theme that a resolved spec stands for. No theme file is ever read."""
    settings = _settings(_resolve(Node.of(spec, "theme"), None, 0))
    looks = {name: Look(**look) for name, look in settings.pop("looks", {}).items()}
    return Theme(font=settings.pop("font", None), looks=looks, **settings)


def _resolve(node: Node, folder: Path | None, depth: int) -> Spec:
    if isinstance(node.value, str):
        return _resolve_name(node, folder, depth)
    if not isinstance(node.value, dict):
        raise InputError(f"{node.place}: a theme is a name, a path or a mapping")
    own = checked(ThemeFile, node.plain(), node.locate).model_dump(mode="json", exclude_unset=True)
    _check_colour_names(node, own, [])
    for name, look in own.get("looks", {}).items():
        _check_colour_names(node, look, ["looks", name])
    if own.get("font") is not None:
        own["font"] = _font_path(node, own["font"], folder)
    base = _resolve_name(Node(own.pop("base", _ROOT), node.locate(["base"])), folder, depth)
    return _overlay({"base": base} if isinstance(base, str) else base, own)


def _check_colour_names(node: Node, owner: dict[str, Any], within: list[str]) -> None:
    names = list(_settings(_ROOT)["colours"])
    for palette in _PALETTES:
        for name in owner.get(palette, {}):
            if name not in names:
                path = [*within, palette, name]
                raise mistake(node.locate(path), path, unknown("colour", name, names))


def _font_path(node: Node, name: str, folder: Path | None) -> str:
    """A font is too large to store, so a saved world keeps its path, even if the file goes."""

    def refusal(message: str) -> InputError:
        return mistake(node.locate(["font"]), ["font"], message)

    if not name.lower().endswith(_FONT_SUFFIXES) or not name.isprintable():
        raise refusal(f"a font is a file that ends in {', '.join(_FONT_SUFFIXES)}")
    # Someone else's world must not make Windows connect to another machine.
    if re.match(r"[/\\]{2}", name):
        raise refusal("a font must lie on this machine, not on a network share")
    if folder is None:
        return name
    path = (folder / name).absolute()
    try:
        ImageFont.FreeTypeFont(path)
    except OSError as error:
        raise refusal(f"cannot read {path} as a font") from error
    return str(path)


def _resolve_name(node: Node, folder: Path | None, depth: int) -> Spec:
    name: str = node.value
    if name.lower() in theme_names():
        return name.lower()
    if folder is None or not re.search(r"[/\\.]", name):
        raise InputError(f"{node.place}: {unknown('theme', name, theme_names())}")
    if depth == _LONGEST_CHAIN:
        raise InputError(f"{node.place}: themes name each other as their base, in a circle")
    path = folder / name
    return _resolve(read_yaml(path), path.parent, depth + 1)


def _overlay(below: dict[str, Any], above: dict[str, Any]) -> dict[str, Any]:
    palettes = {key: below.get(key, {}) | above[key] for key in _MERGED if key in above}
    return below | above | palettes


def _settings(spec: Spec) -> dict[str, Any]:
    own = dict(_shipped(spec) if isinstance(spec, str) else spec)
    return _overlay(_settings(own.pop("base")), own) if "base" in own else own


@cache
def _shipped(name: str) -> dict[str, Any]:
    settings: dict[str, Any] = read_yaml(_SHIPPED / f"{name}.yaml").plain()
    return settings
