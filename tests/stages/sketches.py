"""Sketches as hosts might draw them, and how closely a map follows one."""

import numpy as np
from PIL import Image, ImageDraw

SIZE = (600, 400)
BLUE, GREEN = (60, 130, 220), (34, 177, 76)


def island(seed=0):
    """One ragged landmass."""
    rng, turns = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, 400)
    radius = 1 + sum(0.3 / n * np.sin(n * turns + rng.uniform(0, 7)) for n in range(2, 9))
    outline = np.c_[np.cos(turns), np.sin(turns)] * (radius / radius.max())[:, None]
    mask = Image.new("1", SIZE)
    ImageDraw.Draw(mask).polygon((outline * (285, 190) + (300, 200)).ravel().tolist(), 1)
    return np.array(mask)


def painted(land, sea=BLUE, ground=GREEN):
    return Image.fromarray(np.where(land[..., None], ground, sea).astype(np.uint8))


def overlap(plane, land):
    """Intersection over union of a plane's land and a sketch's."""
    is_dry = np.array([province.terrain.is_land for province in plane.provinces])
    made = is_dry[plane.ownership()]
    drawn = np.array(Image.fromarray(land).resize(plane.torus.size))
    return (made & drawn).sum() / (made | drawn).sum()
