"""Short ways to make worlds and run commands, for tests."""

from click.testing import CliRunner

import mapgen
from mapgen.cli import main
from mapgen.fairness.worlds import measure_world
from mapgen.pipeline.presets.layers import Override, draft_of
from mapgen.pipeline.presets.plan import plan_build
from mapgen.pipeline.running.attempts import fairest_graph
from mapgen.pipeline.running.runner import Runner

# A whole build in a fraction of a second.
BARE = {"base": "flat", "density": 0}  # sprites are most of the painting
SMALL = {"players": 2, "seed": 1, "theme": BARE, "layout": {"chunks": {"pitch": 64}}}
# The least from a start to a rival, with 14 provinces a player or more: docs/geography.md.
RIVAL_MOVES = 4


def made(**preset):
    return mapgen.build({"seed": 1, **preset}, write=False)


def populated(**preset):
    """A world without borders, which is all that fairness needs."""
    plan = plan_build(draft_of({"seed": 1, **preset}))
    return fairest_graph(plan, Runner())


def figures_of(world):
    fairness = measure_world(world)
    return {name: fairness.values(name) for name in fairness.figures}


def lobby(realms):
    return [{"realm": realm} for realm in realms.split()]


def run(*arguments):
    return CliRunner().invoke(main, [str(each) for each in arguments], catch_exceptions=False)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


# Nothing but the .map and one image, with no search for fairness.
CHEAP = SMALL | {
    "name": "Mine",
    "populate": ["terrain", "names"],
    "export": ["dominions"],
    "validate": ["readback"],
    "options": {"dominions": {"looks": "summer"}},
}


def planned_text(folder, text, *changes):
    """The plan of a preset file with this text."""
    (folder / "my.yaml").write_text(text, encoding="utf-8")
    return plan_build(draft_of(folder / "my.yaml", map(Override.parse, changes)))


def map_lines(folder, name="Mine"):
    lines = (folder / name / f"{name}.map").read_text("ascii").splitlines()
    return [line for line in lines if not line.startswith("#pb")]
