"""Rules for a game that is not Dominions: figures to ignore, and exposure."""

import json

import numpy as np
import pytest

import mapgen
from mapgen.balancing.seating_figures import Between
from mapgen.balancing.start_sites import FAR
from mapgen.fairness.graph import MoveGraph, Site, Start
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.options import FairnessOptions
from mapgen.model.kinds import BorderKind, Medium
from tests.making import SMALL


def starts_in_a_row(teams=(None, None, None), **rules):
    borders = {(site, site + 1): BorderKind.OPEN for site in range(8)}
    starts = [Start(site, team) for site, team in zip((0, 4, 8), teams, strict=True)]
    graph = MoveGraph([Site(Medium.LAND, ("plains",))] * 9, borders, [], starts)
    return Fairness(graph, FairnessOptions(ring=None, **rules), "none")


def test_the_start_in_the_middle_is_the_most_exposed():
    fairness = starts_in_a_row(limits={"exposure": 0.1})
    assert fairness.values("exposure") == [0.375, 0.5, 0.375]
    assert "exposure" in [miss.figure for miss in fairness.misses()]
    assert "exposure" not in starts_in_a_row().figures
    assert starts_in_a_row((1, 1, 2), limits={"exposure": 0.1}).values("exposure")[:2] == [None] * 2


def test_the_search_measures_exposure_alike():
    distances = np.abs(np.subtract.outer(range(10), range(10))).astype(np.float32)
    distances[9] = distances[:, 9] = FAR
    apart = Between(distances, np.array([[0, 1, 8]]), 1, np.array([[4, 9]]))
    exposure = apart.nearness(~np.eye(3, dtype=bool))
    assert exposure.T.tolist() == [[0.375, 0.5, 0.375], [0.125, 0, 0.125]]


def test_an_ignored_figure_is_neither_judged_nor_shown(tmp_path):
    assert "ring_income" in [miss.figure for miss in starts_in_a_row().misses()]
    ignoring = starts_in_a_row(ignore=["ring_income"])
    assert "ring_income" not in [miss.figure for miss in ignoring.misses()]
    preset = SMALL | {"name": "Map", "export": [], "fairness": {"ignore": ["opening"]}}
    mapgen.build(preset, out=tmp_path)
    shown = json.loads((tmp_path / "Map/report.json").read_text())["fairness"]
    assert "opening" not in shown and "resources" in shown
    assert mapgen.load(tmp_path / "Map").rules.ignore == ("opening",)


@pytest.mark.parametrize("name", ["territory", "openning"])
def test_only_a_play_figure_can_be_ignored(name):
    with pytest.raises(mapgen.InputError, match=f"unknown play figure '{name}'"):
        mapgen.build(SMALL | {"fairness": {"ignore": [name]}}, write=False)
