"""Settings that make the whole run quicker, and keep it out of the user's own folders."""

import gc
import os

import pytest

# Idle BLAS threads would spin on the cores of the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A build makes many objects and little garbage.
gc.set_threshold(100_000)


@pytest.fixture(autouse=True, scope="session")
def _own_data_folder(tmp_path_factory):
    """An install by force keeps the map that it replaces in the user's data folder."""
    folder, name = tmp_path_factory.mktemp("data"), "running.earlier_maps.user_data_path"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(f"mapgen.pipeline.{name}", lambda *_, **__: folder)
        yield
