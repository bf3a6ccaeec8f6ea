import json
import re
from pathlib import Path

import pytest

from mapgen.art.theme import ThemeFile, load_theme, resolve_theme, theme_names
from mapgen.errors import InputError
from mapgen.model.kinds import Terrain


def test_every_shipped_theme_colours_every_terrain_differently():
    assert theme_names() == ["atlas", "flat", "parchment", "relief"]
    for name in theme_names():
        theme = load_theme(resolve_theme(name.upper(), Path()))
        assert theme.colours.keys() == load_theme("atlas").colours.keys() >= theme.winter.keys()
        assert len({theme.colours[terrain] for terrain in Terrain}) == len(Terrain)


def test_a_mapping_changes_one_colour_of_its_base():
    theme = load_theme(resolve_theme({"base": "flat", "colours": {"forest": "#335522"}}, Path()))
    assert theme.colours == {**load_theme("flat").colours, "forest": "#335522"}
    assert theme.relief == 0


def test_a_chain_of_files_resolves_to_a_spec_without_paths(tmp_path):
    (tmp_path / "looks").mkdir()
    (tmp_path / "looks/old.yaml").write_text("base: parchment\ncolours: {sea: '#112233'}")
    (tmp_path / "looks/mine.yaml").write_text("base: old.yaml\nrelief: 2", encoding="utf-16")
    spec = resolve_theme({"base": "looks/mine.yaml", "colours": {"ink": "#00000A"}}, tmp_path)
    assert json.loads(json.dumps(spec)) == {
        "base": "parchment",
        "relief": 2,
        "colours": {"sea": "#112233", "ink": "#00000a"},
    }


def test_loading_never_follows_a_path(tmp_path):
    path = tmp_path / "mine.yaml"
    path.write_text("relief: 0")
    for spec in (str(path), {"base": str(path)}):
        with pytest.raises(InputError, match="unknown theme"):
            load_theme(spec)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("relief: 1\ncolors: {}", r"mine.yaml:2: colors: .*Did you mean 'colours'"),
        ("colours:\n  forrest: '#335522'", r"mine.yaml:2: colours.forrest: .*mean 'forest'"),
        ("winter:\n  sea: #335522", r"mine.yaml:2: winter.sea: .*in quotes"),
        ("\nrelief: 7", r"mine.yaml:2: relief: .*from 0 to 2"),
        ("base: atlass", r"mine.yaml:1: .*Did you mean 'atlas'"),
        ("base: mine.yaml", "in a circle"),
        ("base: missing.yaml", "cannot read .*missing.yaml"),
        ("- atlas", "a name, a path or a mapping"),
    ],
)
def test_a_mistake_is_located_and_explained(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        resolve_theme("mine.yaml", tmp_path)


def test_the_manual_names_every_key_and_colour():
    manual = (Path(__file__).parents[2] / "docs/themes.md").read_text(encoding="utf-8")
    named = set(re.findall(r"`(\w+)`", manual))
    assert {*ThemeFile.model_fields, *load_theme("atlas").colours, *theme_names()} <= named
