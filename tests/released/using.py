"""mapgen as its users reach it."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import mapgen
from mapgen.cli import main

ROOT = Path(__file__).parents[2]
FIRST, SECOND = RELEASES = [
    ROOT / "tests/released/frozen" / each for each in ("8ab8a4b", "e0aaa49")
]
# These come from the graph alone. The others rest on yields, which better data may change.
FIGURES = ["ring", "reach", "rival", "throne", "territory"]
TINY = {
    "players": 2,
    "seed": 1,
    "theme": "flat",
    "layout": {"chunks": {"size": [3, 3], "pitch": 64}},
    "export": {"dominions": {"looks": "summer"}},
}


def read_json(path):
    return json.loads(path.read_bytes())


def expected(release):
    return read_json(release / "expected.json")


def stored(pattern):
    """A test's parameter `path`, for each release's files of a kind."""
    paths = [path for release in RELEASES for path in sorted(release.glob(pattern))]
    return pytest.mark.parametrize("path", paths, ids=lambda p: f"{p.parts[-3]}-{p.stem}")


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def answer(*arguments):
    """What a command prints with --json."""
    return json.loads(run(*arguments, "--json").stdout)


class _Started(Exception):
    pass


@mapgen.stage("layout")
def halt(world: mapgen.World, options: mapgen.Options, rng: mapgen.Random) -> mapgen.World:
    raise _Started


def plan(preset, overrides=None, plugins=(), layout="chunks"):
    """Have a preset checked whole, and stop at its first stage. A refusal is an InputError."""
    overrides = {"layout": ["halt", layout]} | (overrides or {})
    with pytest.raises(mapgen.StageError) as stopped:
        mapgen.build(preset, overrides=overrides, plugins=[halt, *plugins])
    assert isinstance(stopped.value.__cause__, _Started)


def plan_option(stage, phase, option, value):
    """Plan a preset that gives a built-in stage one option."""
    plan(
        {"players": 2, "seed": 1, "tessellate": stage if phase == "tessellate" else "centroid"},
        {f"{phase}.{stage}.{option}": value},
    )


def verdict(report):
    """The released figures of a report, and those of them that miss their limits."""
    return {
        "fairness": {k: v for k, v in (report.get("fairness") or {}).items() if k in FIGURES},
        "missed": sorted({miss["figure"] for miss in report.get("misses", [])} & set(FIGURES)),
    }
