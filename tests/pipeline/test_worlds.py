import json
import random
import shutil
from pathlib import Path

import pytest

import mapgen
from mapgen.model.invariants import geometry_problems
from mapgen.pipeline.running.redrawing import redraw
from mapgen.pipeline.worldfile.reader import parse_world
from mapgen.pipeline.worldfile.writer import FORMAT_VERSION, world_json
from tests.making import CHEAP, SMALL, contents, made, run

# Saved by earlier releases. Never regenerate them: they stand for what users have stored.
FORMAT_1 = Path(__file__).with_name("world_format_1.json")
FORMAT_2 = Path(__file__).with_name("world_format_2.json")

PRESET = SMALL | {"name": "Mine", "players": ["EA Ulm", "EA Ermor"]}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    out = tmp_path_factory.mktemp("original")
    mapgen.build(PRESET | {"export": {"dominions": {"looks": "summer"}}}, out=out)
    return out


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "out") / "Mine"


def edited(change, indent=1):
    data = json.loads(FORMAT_1.read_bytes())
    change(data)
    return json.dumps(data, indent=indent).encode()


def assert_within(old, new):
    """`new` may have more keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_within(value, new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_within(*pair)
    else:
        assert old == new


def without_default_yields(stored):
    """Those were guesses, and give way to the measured ones."""
    balance = [step["balance"] for step in stored["preset"]["populate"] if "balance" in step]
    for rules in (*balance, stored.get("rules", {})):
        rules.pop("weights", None)
        rules.pop("resources", None)
    return stored


def with_rules_under_balance(saved):
    for step in saved["preset"]["populate"]:
        step.get("balance", {}).update(saved["preset"]["fairness"])
    return saved


def test_a_format_1_world_opens_whole(tmp_path):
    world = mapgen.load(FORMAT_1)
    stored, again = json.loads(FORMAT_1.read_bytes()), json.loads(world_json(world))
    assert (again.pop("format"), stored.pop("format")) == (FORMAT_VERSION, 1)
    assert_within(without_default_yields(stored), with_rules_under_balance(again))
    assert (world.rules.ring, world.rules.play) == (5, False)
    assert [player.nation for player in world.players] == ["EA Ulm", "EA Agartha"]
    assert world.data == {"motto": ["kept", 1]}
    assert len(world.surface.decorations) == 2
    assert run("export", FORMAT_1, "--out", tmp_path).exit_code == 0


def test_a_format_2_world_opens_whole():
    stored, again = json.loads(FORMAT_2.read_bytes()), json.loads(world_json(mapgen.load(FORMAT_2)))
    assert (again.pop("format"), stored.pop("format")) == (FORMAT_VERSION, 2)
    assert_within(without_default_yields(stored), with_rules_under_balance(again))


def test_export_gives_the_bytes_that_the_build_did(tmp_path):
    mapgen.build(PRESET, out=tmp_path)
    folder = tmp_path / "Mine"
    assert run("export", folder / "world.json", "--out", tmp_path / "again").exit_code == 0
    assert contents(tmp_path / "again" / "Mine") == contents(folder)


def test_export_in_another_game_renumbers_nations(folder, tmp_path):
    changes = ["--set", "game=dom5", "--set", "theme=parchment", "--set", "name=Old"]
    assert run("export", folder, "--out", tmp_path, *changes).exit_code == 0
    old = mapgen.load(tmp_path / "Old")
    assert ([p.nation_id for p in old.players], old.theme) == ([7, 6], "parchment")
    assert "#domversion 450" in (tmp_path / "Old" / "Old.map").read_text()


def test_export_refuses_what_would_change_the_map(folder):
    result = run("export", folder, "--set", "players=4")
    assert result.exit_code == 2
    assert "can change only its name, game, theme, export, validate" in result.stderr


def test_an_edited_world_goes_back_into_its_folder_without_force(folder):
    path = folder / "world.json"
    name = mapgen.load(path).provinces[0].name
    path.write_bytes(path.read_text().replace(f'"{name}"', '"Home"').encode("utf-16"))
    assert run("export", path, "--out", folder.parent).exit_code == 0
    assert '"Home"' in (folder / "Mine.map").read_text()
    with pytest.raises(mapgen.InputError, match=r"world.json \(changed since"):
        mapgen.build(CHEAP, out=folder.parent)


def test_a_nation_changed_by_hand_is_the_one_pinned(folder):
    path = folder / "world.json"
    path.write_text(path.read_text().replace('"EA Ulm", "nation_id": 13', '"EA Marverni"'))
    assert run("export", path, "--out", folder.parent).exit_code == 0
    assert {start.nation for start in mapgen.load(path).players} == {"EA Marverni", "EA Ermor"}
    assert "#specstart 12 " in (text := (folder / "Mine.map").read_text())
    assert "#specstart 13 " not in text


def test_export_says_when_the_worlds_own_folder_is_left_alone(folder, tmp_path):
    assert "is left as it was" in run("export", folder, "--out", tmp_path / "other").stderr
    assert "is left as it was" not in run("export", folder, "--out", folder.parent).stderr


def test_a_start_moved_by_hand_narrows_the_grid_check(folder):
    world = mapgen.load(folder)
    capital = world.starts[0]
    world.surface.neighbours(capital)[0].start, capital.start = 0, None
    (folder / "world.json").write_bytes(world_json(world))
    assert run("export", folder, "--out", folder.parent).exit_code == 0
    assert mapgen.load(folder).surface.lattice.chunk is None


def test_an_absent_plugins_exporter_is_skipped_and_remembered(tmp_path):
    path = tmp_path / "world.json"
    path.write_bytes(edited(lambda data: data["preset"].update(export=[{"mine": {"x": 1}}, "svg"])))
    result = run("export", path, "--out", tmp_path, "--json")
    assert "skipped 'mine'" in result.stderr
    assert mapgen.load(json.loads(result.stdout)["folder"]).preset["export"][0] == {
        "mine": {"x": 1}
    }


def first(data, kind):
    return data["planes"][0][kind][0]


@pytest.mark.parametrize(
    ("change", "fragment"),
    [
        (lambda d: d.update(format=FORMAT_VERSION + 1), "newer mapgen"),
        (lambda d: d.update(name="../up"), "name"),
        (lambda d: d["players"][0].update(nation="EA Marverni"), "13 is the id of EA Ulm"),
        (lambda d: d["players"][0].update(nation="EA Agartha", nation_id=None), "listed twice"),
        (lambda d: d["preset"].update(game="dom5"), "not of EA Ulm"),
        (lambda d: d["preset"].update(plugins=["x.py"]), "cannot have 'plugins'"),
        (lambda d: d["preset"].update(theme="/etc/theme.yaml"), "theme"),
        (lambda d: d["preset"].update(populate={"balance": {"ring": 9}}), "from 4 to 8"),
        (lambda d: first(d, "provinces").update(terrain="forrest"), "Did you mean 'forest'?"),
        (lambda d: first(d, "provinces").update(thrones=True), "Did you mean 'throne'?"),
        (lambda d: first(d, "provinces").update(start=0, throne=False), "has 2 starts"),
        (lambda d: first(d, "provinces").update(x=150, y=150), "round its centre"),
        (lambda d: first(d, "connections").update(between=[0, 999]), "no province 999"),
        (lambda d: d["planes"][0]["connections"].pop(), "leave a gap"),
        (lambda d: d["planes"][0].update(width=30_000, height=30_000), "200 megapixels"),
    ],
)
def test_a_bad_edit_is_named_with_its_line(change, fragment):
    with pytest.raises(mapgen.InputError, match=r"^world\.json:\d+: ") as caught:
        parse_world(edited(change), "world.json")
    assert fragment in str(caught.value)


def test_the_line_is_the_edited_one():
    lines = FORMAT_1.read_text(encoding="utf-8").split("\n")
    number = next(n for n, line in enumerate(lines, 1) if '"id": 7,' in line)
    lines[number - 1] = lines[number - 1].replace('"size": "', '"size": "very ')
    with pytest.raises(mapgen.InputError, match=rf"w:{number}: planes\[0\].provinces\[7\].size"):
        parse_world("\n".join(lines).encode(), "w")


def test_a_connection_without_a_border_gets_one():
    world = parse_world(edited(lambda data: first(data, "connections").pop("bezier")), "world.json")
    assert world.surface.connections[0].border.bezier


@pytest.mark.parametrize("wrap", ["both", "none"])
def test_redrawing_after_a_flip_leaves_the_rest_alone(wrap):
    world = made(players=2, wrap=wrap)
    plane = world.surface
    for connection in [c for c in plane.connections if c.diagonal][::5]:
        before = {c: c.border for c in plane.connections}
        plane.flip(connection)
        redraw(world)
        assert not list(geometry_problems(world))
        # The new link and the four sides round it. Mending may take a few more; measured: 7 at
        # most.
        assert 5 <= sum(c.border is not before.get(c) for c in plane.connections) <= 20


def test_mangled_worlds_open_or_give_a_clear_error():
    chance = random.Random(1)
    junk = [None, -1, 0, 1, 10**30, 0.5, "x", "", [], [[]], {}, {"a": 1}, True, [0, 0], "sea"]

    def mangle(data):
        while True:
            key = chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
            if not (data[key] and isinstance(data[key], dict | list)) or chance.random() < 0.15:
                data[key] = chance.choice(junk)
                return
            data = data[key]

    refused = 0
    for _ in range(60):
        try:
            parse_world(edited(mangle, indent=None), "world.json")
        except mapgen.InputError as error:
            refused += 1
            assert str(error).startswith("world.json")
    assert refused > 30, "too little of the damage was noticed to try the errors"


@pytest.mark.parametrize(
    "content", [b"", b"[]", b"{", b"\x89PNG\0", b"[" * 99_999, b'{"format": NaN}'], ids=len
)
def test_what_is_no_world_is_refused(content):
    with pytest.raises(mapgen.InputError, match=r"^world\.json"):
        parse_world(content, "world.json")
