"""Other people's real maps and pictures, which are kept beside the checkout and never in it."""

import os
from pathlib import Path

import pytest

SHARED = Path(os.environ.get("MAPGEN_SAMPLES") or Path(__file__).resolve().parents[2] / "shared")


def shared(relative):
    """The path of a sample, or a skip where the samples are absent."""
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"third-party sample {relative} is absent (set MAPGEN_SAMPLES)")
    return path
