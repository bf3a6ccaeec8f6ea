"""Where rules come from, and that builds, `check` and saved worlds all go by them."""

import json
import subprocess
import sys

import pytest

import mapgen
from mapgen import MoveGraph, Random, Rules, World, figure, stage
from mapgen.pipeline.presets.layers import Override, draft_of
from mapgen.pipeline.presets.plan import plan_build
from tests.making import SMALL, run

QUICK = SMALL | {"name": "Map", "export": {"dominions": {"looks": "summer"}}, "validate": []}


def rules_of(**preset):
    return plan_build(draft_of({"players": 2, **preset})).world.rules


def test_rules_under_balance_move_to_the_fairness_key_which_wins_over_them():
    balance = {"ring": 6, "effort": 9, "weights": {"farm": 2, "swamp": 0.5}}
    preset = {"populate": ["terrain", {"balance": balance}], "fairness": {"weights": {"farm": 3}}}
    world = plan_build(draft_of({"players": 2, **preset})).world
    assert world.preset["fairness"] == {"ring": 6, "weights": {"farm": 3, "swamp": 0.5}}
    assert world.preset["populate"][1]["balance"]["effort"] == 9
    assert (world.rules.ring, world.rules.weights.farm) == (6, 3)


@pytest.mark.parametrize(
    "change",
    [
        "fairness.strict=false",
        "fairness={strict: false}",
        "populate.balance.strict=false",
        "populate.balance={strict: false}",
        "options.balance.strict=false",
    ],
)
def test_one_rule_changes_and_the_others_stay(change):
    rules = plan_build(draft_of("tournament", [Override.parse(change)])).world.rules
    assert (rules.strict, rules.limits.territory) == (False, 0)


def test_without_any_rules_rings_need_only_be_equal():
    assert rules_of(populate=["terrain"]).ring is None
    assert rules_of(populate=["terrain"], fairness={"strict": True}).ring == 5


def test_a_misspelt_limit_is_refused():
    with pytest.raises(mapgen.InputError, match=r"fairness.limits.wroth.*Did you mean 'worth'"):
        rules_of(fairness={"limits": {"wroth": 0.1}})


def test_a_plugins_balancer_supplies_rules(tmp_path):
    class Mine(Rules):
        vigour: int = 1

    @stage("populate", provides=["balance"])
    def mine(world: World, options: Mine, rng: Random) -> World:
        return world

    preset = QUICK | {"populate": ["terrain", {"mine": {"ring": 7, "limits": {"worth": 0.5}}}]}
    mapgen.build(preset, plugins=[mine], out=tmp_path)
    world = mapgen.load(tmp_path / "Map")
    assert (world.rules.ring, world.rules.limits.worth) == (7, 0.5)
    assert [len(world.surface.neighbours(capital)) for capital in world.starts] == [7, 7]


def test_check_agrees_with_a_build_when_it_is_given_its_rules(tmp_path):
    preset = QUICK | {"players": 5, "fairness": {"resources": {"farm": 3}}}
    mapgen.build(preset, out=tmp_path)
    (tmp_path / "rules.yaml").write_text("fairness: {resources: {farm: 3}}")
    folder = tmp_path / "Map"
    report = json.loads((folder / "report.json").read_bytes())
    assert report["misses"] == []
    assert mapgen.check(folder).misses
    for rules in (preset, folder, folder / "world.json", tmp_path / "rules.yaml"):
        assert mapgen.check(folder, rules=rules).to_dict()["spreads"] == report["spreads"]
    assert run("check", folder, "--rules", folder, "--strict-all").exit_code == 0


def test_strict_holds_the_basic_limits_and_strict_all_the_rest(tmp_path):
    preset = QUICK | {"players": 4, "fairness": {"play": False}}
    mapgen.build(preset, out=tmp_path)
    folder = tmp_path / "Map"
    assert json.loads((folder / "report.json").read_bytes())["misses"] == []
    assert [run("check", folder, flag).exit_code for flag in ("--strict", "--strict-all")] == [0, 1]
    saved = json.loads((folder / "world.json").read_bytes())
    for strict, status in ((True, 0), ("all", 1)):
        saved["rules"] |= {"play": True, "strict": strict}
        (folder / "world.json").write_text(json.dumps(saved))
        assert run("export", folder, "--out", tmp_path).exit_code == status


def test_the_terminal_fits_80_columns_and_marks_a_lone_start(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    mapgen.build(QUICK | {"players": ["EA Ulm", "EA Arcoscephale", "EA R'lyeh"]}, out=tmp_path)
    brief, full = (run("check", tmp_path / "Map", *flag).stdout for flag in ([], ["--figures"]))
    assert max(map(len, (brief + full).splitlines())) <= 80
    assert "has no other sea start to compare with" in " ".join(brief.split())
    assert "ring_resources" in brief
    assert "EA Ulm" not in brief
    lone = [line for line in full.splitlines() if "R'lyeh" in line and "." in line]
    assert lone and all("(" in line for line in lone)


@figure(gap=1)
def forests(graph: MoveGraph, capital: int) -> int:
    """Forests <b>near</b> the capital."""
    return sum("forest" in graph.sites[site].traits for site in graph.distances(capital, within=2))


@figure(gap=0)
def far_thrones(graph: MoveGraph, capital: int) -> int:
    return sum(graph.sites[site].throne for site in graph.distances(capital, within=4))


@pytest.fixture(scope="module")
def balanced_without_plugins(tmp_path_factory):
    out = tmp_path_factory.mktemp("plain")
    mapgen.build(QUICK | {"players": 6, "fairness": {"play": False}}, out=out)
    return out / "Map"


@pytest.mark.parametrize("plugin", ["ports", forests, far_thrones])
def test_balance_and_strict_honour_a_plugins_figure(plugin, balanced_without_plugins, tmp_path):
    name = getattr(plugin, "name", plugin)
    limits = {"ports": 0} if name == "ports" else {}
    preset = QUICK | {"players": 6, "fairness": {"strict": True, "play": False, "limits": limits}}
    mapgen.build(preset, plugins=[plugin], out=tmp_path)
    report = json.loads((tmp_path / "Map/report.json").read_bytes())
    assert len(report["fairness"][name]) == 6
    page = (tmp_path / "Map/report.html").read_text("utf-8")
    assert name in page
    assert "<b>near" not in page
    # Without the figure in the search, the same seed misses it.
    assert name in str(
        mapgen.check(balanced_without_plugins, rules=preset, plugins=[plugin]).misses
    )


def test_a_plugins_figure_takes_its_limit_from_the_preset_and_survives_without_it(tmp_path):
    @figure(gap=1)
    def capital_number(graph: MoveGraph, capital: int) -> int:
        return 100 * [start.site for start in graph.starts].index(capital)

    preset = QUICK | {"fairness": {"strict": True, "play": False}}
    brief = {"populate.balance.effort": 3}
    with pytest.raises(mapgen.CheckFailed, match="capital_number is 0 to 100"):
        mapgen.build(preset, plugins=[capital_number], overrides=brief, out=tmp_path)
    lax = {"fairness.limits.capital_number": 100}
    mapgen.build(preset, plugins=[capital_number], overrides=lax, out=tmp_path)
    result = run("export", tmp_path / "Map", "--out", tmp_path)
    assert "skipped the figure 'capital_number'" in result.stderr
    assert mapgen.load(tmp_path / "Map").rules.limits.capital_number == 100


def test_a_figure_that_fails_or_takes_a_used_name_is_named():
    @figure(spread=0.1)
    def broken(graph, capital):
        return "many"

    @figure(gap=1)
    def reach(graph, capital):
        return 1

    with pytest.raises(mapgen.StageError, match="the figure 'broken' gave no number"):
        mapgen.build(SMALL, plugins=[broken], write=False)
    with pytest.raises(mapgen.InputError, match="two figures are named 'reach'"):
        mapgen.build(SMALL, plugins=[reach], write=False)


TRIAL = """
from mapgen.fairness import figures as f
f.FIGURES.append(f.Figure("trial", f.ECONOMY, "Income within two moves",
    f.Weighted("population", lambda tables: tables.open.within(2) * 1.0), f.Spread(0.1, 0.2), 2))

import json, sys, mapgen
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.schema import schema_text
from mapgen.studio.views import _fairness
from tests.making import run
from tests.test_manual import figure_table

world = mapgen.build(json.loads(sys.argv[1]), out=sys.argv[2])
result = mapgen.check(sys.argv[2] + "/Map")
assert not result.misses
for shown in (run("check", sys.argv[2] + "/Map").stdout, result.to_html(), figure_table(),
              schema_text(Registry()), json.dumps(_fairness(world))):
    assert "trial" in shown
"""


def test_one_entry_in_the_table_shows_everywhere_and_is_balanced(tmp_path):
    preset = json.dumps(QUICK | {"players": 4})
    subprocess.run([sys.executable, "-c", TRIAL, preset, tmp_path], check=True)
