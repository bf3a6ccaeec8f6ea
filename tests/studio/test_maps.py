"""Rolling, editing and keeping maps through the routes."""

import io
import json
import zipfile

from PIL import Image

from mapgen.pipeline.worldfile.writer import world_json
from mapgen.studio import store
from tests.editing.hands import SMALL, make, small
from tests.studio.client import opened

PLUGIN = '''
import pathlib, time
import mapgen

class Waiting(mapgen.Options):
    words: str = "hello"
    """What to say."""
    source: pathlib.Path | None = None

@mapgen.stage("populate")
def greet(world, options: Waiting, rng):
    """Say something, once the test lets it."""
    while pathlib.Path(__file__).with_suffix(".hold").exists():
        time.sleep(0.01)
    world.warn(options.words)
    return world
'''


def name_of(view, province=0):
    return view["planes"][0]["provinces"][province]["name"]


def test_the_downloaded_preset_builds_the_same_map(studio, tmp_path):
    players = [{"nation": "EA Ulm", "team": 1}, {"nation": "EA T'ien Ch'i", "team": 2}]
    studio.roll(SMALL | {"players": players, "seed": None})
    (tmp_path / "again.yaml").write_bytes(studio.fetch("preset"))
    assert world_json(make(tmp_path / "again.yaml")) == studio.fetch("world")


def test_every_shipped_preset_fills_the_form(studio):
    for name in studio.get("choices")["presets"]:
        form = studio.get(f"presets/{name}")
        offered = {stage["name"] for stage in form["stages"]}
        assert {next(iter(step)) for step in form["settings"]["populate"]} <= offered


def test_a_plugin_has_options_can_be_cancelled_and_gets_no_path(tmp_path):
    (plugin := tmp_path / "greet.py").write_text(PLUGIN)
    with opened(tmp_path, [plugin]) as studio:
        (stage,) = (s for s in studio.get("presets/duel")["stages"] if s["name"] == "greet")
        assert stage["schema"]["properties"]["words"]["default"] == "hello"

        def with_options(**options):
            return SMALL | {"populate": ["terrain", {"greet": options}]}

        refused = studio.try_roll(with_options(source=str(plugin)))
        assert "names a file" in refused.json()["error"]

        plugin.with_suffix(".hold").touch()
        started = studio.try_roll(with_options())
        studio.http.delete(f"/api/tasks/{started.json()['id']}").raise_for_status()
        plugin.with_suffix(".hold").unlink()
        assert studio.wait(started)["state"] == "cancelled"
        assert studio.get("maps") == []

        assert studio.roll(with_options(words="hi"))["warnings"] == ["hi"]


def test_edits_and_their_history_survive_a_restart(tmp_path):
    with opened(tmp_path) as studio:
        original = name_of(studio.open(small()))
        studio.edit(edit="name", province=0, name="One")
        studio.edit(edit="name", province=0, name="Two")
        before = studio.travel("undo")
    with opened(tmp_path) as studio:
        (card,) = studio.get("maps")
        studio.map = studio.get(f"maps/{card['id']}")
        assert studio.map == before
        assert name_of(studio.travel("redo")) == "Two"
        studio.travel("undo")
        assert name_of(studio.travel("undo")) == original
        assert "nothing to undo" in studio.post("undo").json()["error"]
        assert studio.edit(edit="name", province=0, name="Three")["redo"] is None
    assert len(list((tmp_path / "data" / "maps" / card["id"]).glob("*.json"))) == 3


def test_a_tab_that_is_behind_cannot_overwrite_an_edit(studio):
    stale = studio.open(small())
    studio.edit(edit="name", province=0, name="First")
    studio.map = stale
    assert studio.try_edit(edit="name", province=0, name="Second").status_code == 409
    assert name_of(studio.get(f"maps/{stale['id']}")) == "First"


def test_only_untouched_rolls_are_deleted_to_make_room(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MAX_UNTOUCHED_ROLLS", 2)
    maps = store.MapStore(tmp_path)
    kept = maps.add(small(), "Rolled", "duel")
    maps.keep(kept.id)
    rolls = [maps.add(small(), "Rolled", "duel").id for _ in range(3)]
    assert {entry.id for entry in maps.entries()} == {kept.id, *rolls[1:]}
    (maps.folder_of(kept) / "entry.json").write_text("{")
    assert {entry.id for entry in maps.entries()} == set(rolls[1:])


def test_the_picture_follows_terrain_and_season_but_not_names(studio):
    plane = studio.open(small())["planes"][0]
    summer = studio.fetch("planes/0/summer")
    assert list(Image.open(io.BytesIO(summer)).size) == plane["size"]
    assert studio.fetch("planes/0/winter") != summer
    renamed = studio.edit(edit="name", province=0, name="Elm")
    assert renamed["planes"][0]["picture"] == plane["picture"]
    field = next(p for p in plane["provinces"] if p["terrain"] == "plains")
    studio.edit(edit="terrain", province=field["id"], terrain="waste")
    assert studio.fetch("planes/0/summer") != summer


def test_an_export_is_validated_holds_the_edits_and_installs(studio, tmp_path):
    studio.open(small("export=[]", "validate=[]", "name=Arena"))
    studio.edit(edit="name", province=0, name="Elm")
    exported = studio.result(studio.post("export"))
    assert set(exported["verified"]) == {"readback", "grid"}
    archive = zipfile.ZipFile(io.BytesIO(studio.fetch("files/Arena.zip")))
    assert b'"Elm"' in archive.read("Arena/Arena.map")
    assert b"Elm" in studio.fetch("files/Arena.svg")
    assert studio.http.get(f"{studio.at}/files/.mapgen.json").status_code == 404

    installed = tmp_path / "game" / "Arena" / "Arena.map"
    assert studio.result(studio.post("install"))["folder"] == str(installed.parent)
    studio.edit(edit="name", province=0, name="Oak")
    assert "“Replace an earlier" in studio.wait(studio.post("install"))["error"]
    assert b'"Elm"' in installed.read_bytes()
    studio.result(studio.post("install", replace=True))
    assert b'"Oak"' in installed.read_bytes()


def test_a_strict_map_made_unfair_is_not_exported(studio):
    view = studio.open(small("populate.balance.strict=true"))
    provinces = view["planes"][0]["provinces"]
    territory = [p for p in provinces if p["claims"] == [0] and p["start"] is None]
    own = max(territory, key=lambda province: province["worth"])
    assert studio.edit(edit="terrain", province=own["id"], terrain="waste")["fairness"]["misses"]
    assert "strict is set" in studio.wait(studio.post("export"))["error"]


def test_a_damaged_world_is_explained(studio):
    document = json.loads(world_json(small()))
    document["planes"][0]["provinces"][3]["terrain"] = "lava"
    for content, words in ((json.dumps(document), "lava"), ("not json", "not valid JSON")):
        assert words in studio.try_world(content)["error"]


def test_a_deleted_map_leaves_the_disk_at_the_next_start(tmp_path):
    maps = store.MapStore(tmp_path)
    kept, deleted = (maps.add(small(), "Opened") for _ in range(2))
    maps.remove(deleted.id)
    store.MapStore(tmp_path)
    assert [path.name for path in (tmp_path / "maps").iterdir()] == [kept.id]
