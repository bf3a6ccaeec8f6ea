"""Writes `frozen/`. Run in a checkout of the release: python -m tests.released.record"""

import inspect
import json
import re
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path

import click

import mapgen
from mapgen.cli import main
from tests.released import surface
from tests.released.using import (
    FROZEN,
    TINY,
    act,
    answer,
    on_show,
    outcome,
    plan_option,
    read_json,
    run,
    studio,
    verdict,
)

RELEASE = Path(mapgen.__file__).parents[1]
CONSTRUCTED = ["Border", "Label", "Lattice", "OptionError", "Plane", "Shape", "Torus"]


@mapgen.stage("style")
def annotate(world: mapgen.World, options: mapgen.Options, rng: mapgen.Random) -> mapgen.World:
    plane = world.surface
    world.data["saga"] = {"title": "Midgård", "verses": [1, 2.5, None, True]}
    plane.data["wind"] = "west"
    plane.provinces[3].data["ore"] = {"iron": 2}
    plane.provinces[3].name, plane.provinces[3].pinned = "Côte d'Or", True
    plane.connections[5].data["toll"] = 4
    plane.connections[5].pinned = True
    world.warn("The saga is unfinished.")
    return world


def balanced(**options):
    return {"populate": ["terrain", "features", {"balance": options}, "names"]}


def write_worlds(scratch):
    weights = {"farm": 3, "forest": 0.2, "large": 2, "fresh_water": 1.5}
    presets = {
        "caves": {"players": ["EA Agartha", "EA Pyrène", "EA Ulm"]},
        "teams": {"players": [{"team": team} for team in (1, 1, 2, 2)], "style": []},
        "dom5": {"game": "dom5", "wrap": "x", "players": ["EA Agartha", "LA Midgård"]},
        "sea": {"players": [{"realm": "sea"}, {"realm": "coast"}, {}], "style": []},
        "strict": balanced(strict=True, populations=True, weights=weights),
        "plugins": {
            "theme": {"base": "flat", "colours": {"forest": "#335522"}},
            "style": ["bezier", "compass", "annotate"],
            "export": [TINY["export"], {"geojson": {"units": "pixels"}}],
        },
    }
    plugins = [annotate, FROZEN / "plugins/compass.py", FROZEN / "plugins/geojson.py"]
    (folder := FROZEN / "worlds").mkdir()
    for name, preset in presets.items():
        mapgen.build(TINY | preset | {"name": name}, plugins=plugins, out=scratch)
        shutil.copy(scratch / name / "world.json", folder / f"{name}.json")

    # One hand edit that unbalances the worth, under three sets of rules.
    for name, rules in {
        "strict_missed": {},
        "strict_loose": {"limits": {"worth": 2}},
        "lenient_missed": {"strict": False},
    }.items():
        world = read_json(folder / "strict.json") | {"name": name}
        world["preset"]["populate"][2]["balance"] |= rules
        plane = world["planes"][0]
        capital = next(p["id"] for p in plane["provinces"] if p.get("start") == 0)
        ring = {
            end for c in plane["connections"] if capital in c["between"] for end in c["between"]
        }
        for province in plane["provinces"]:
            if province["id"] in ring - {capital} and mapgen.Terrain(province["terrain"]).is_land:
                province |= {"terrain": "farm", "size": "large"}
        (folder / f"{name}.json").write_text(json.dumps(world) + "\n")

    verdicts = {}
    for path in sorted(folder.iterdir()):
        status = run("export", path, "--out", scratch / "again").exit_code
        verdicts[path.stem] = {"status": status}
        if status == 0:
            verdicts[path.stem] |= verdict(read_json(scratch / "again" / path.stem / "report.json"))
    return verdicts


def write_studio():
    with studio("--data", FROZEN / "studio") as client:
        form = {"preset": "8player", "settings": TINY | {"name": "Rolled"}}
        views = [outcome(client, client.post("/api/rolls", json=form).json())]
        connections = views[0]["planes"][0]["connections"]
        border = next(c for c in connections if c["land"] and c["kind"] == "open")
        for change in (
            {"edit": "name", "province": 2, "name": "Pyrène"},
            {"edit": "border", "between": border["between"], "kind": "road"},
            {"edit": "title", "name": "Edited"},
        ):
            views.append(act(client, views[-1], "edit", change=change))
        steps = [views[-1]]
        for _ in range(3):
            steps.insert(0, act(client, steps[0], "undo"))
        act(client, act(client, steps[0], "redo"), "redo")
    return {"id": views[0]["id"], "position": 2, "steps": [on_show(view) for view in steps]}


def members(scratch):
    """Those on the API page, each with its parameters if it is called."""
    owners = surface.owners(scratch)
    page = (RELEASE / "docs/api.md").read_text("utf-8")
    names = {f"mapgen.{name}" for name in mapgen.__all__}
    names |= {"testing.sample_world", "testing.check_stage"}
    names |= set(re.findall(rf"`((?:{'|'.join(owners)})\.\w+)", page))
    found = {}
    for name in sorted(names - {"world.json", "world.output"}):
        owner, member = name.split(".")
        value = getattr(owners[owner], member)
        is_called = inspect.isroutine(value) or (owner == "mapgen" and member in CONSTRUCTED)
        found[name] = surface.parameters(value) if is_called else None
    return found


def accepted_values(stage, option):
    """Its default, its choices and its bounds, as far as a preset for two takes them."""
    allowed, values = option["allowed"], [option.get("default")]
    if choices := re.fullmatch(r"one of (.*)", allowed):
        values += choices[1].split(", ")
    if bounds := re.fullmatch(r"a (?:whole )?number from (\S+) to (\S+)", allowed):
        values += map(json.loads, bounds.groups())
    if allowed.startswith("true or false"):
        values += [True, False]
    accepted = []
    for value in values:
        with suppress(mapgen.InputError):
            plan_option(stage["name"], stage["phase"], option["name"], value)
            if value not in accepted:
                accepted.append(value)
    return accepted


def stages():
    return {
        stage["name"]: {
            "phase": stage["phase"],
            "provides": stage["provides"],
            "options": {
                option["name"]: values
                for option in stage["options"]
                if (values := accepted_values(stage, option))
            },
        }
        for stage in answer("stages")["stages"]
    }


def record(scratch):
    for name in ("presets", "plugins"):
        shutil.copytree(RELEASE / name, FROZEN / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(RELEASE / "mapgen/art/themes/parchment.yaml", FROZEN / "theme.yaml")
    mapgen.build(TINY | {"name": "Built"}, out=FROZEN / "out")
    answers = surface.json_answers(scratch)
    kinds = (mapgen.Terrain, mapgen.Size, mapgen.BorderKind, mapgen.Realm)
    promises = {
        "members": members(scratch),
        "kinds": {kind.__name__: {each.name: each.value for each in kind} for kind in kinds},
        "commands": {name: surface.flags(name) for name in main.list_commands(click.Context(main))},
        "json": {name: sorted(surface.key_paths(value)) for name, value in answers.items()},
        "stages": stages(),
        "worlds": write_worlds(scratch),
        "check": verdict(answers["check"]),
        "studio": write_studio(),
    }
    (FROZEN / "promises.json").write_text(json.dumps(promises, indent=1) + "\n")


if __name__ == "__main__":
    FROZEN.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        record(Path(temporary))
