import numpy as np
import pytest

from mapgen.art.raster import paint
from mapgen.model.output import Output
from tests.art.sampler import sampler


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The sampler in its export phase, so that tests share its painting. Do not change it."""
    world = sampler()
    world._output = Output(tmp_path_factory.mktemp("sampler"))
    return world


@pytest.fixture(scope="session")
def picture(sample):
    return np.asarray(paint(sample, sample.surface)).astype(int)
